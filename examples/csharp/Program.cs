// Plays a match of two deals, and prints its scores. Seat 0 follows the hints. Usage: Program [VARIANT [SEED]]
using System;
using System.Linq;
using Remeld;

public static class Program
{
    public static int Main(string[] arguments)
    {
        string variant = arguments.ElementAtOrDefault(0) ?? "rummikub";
        ulong seed = ulong.Parse(arguments.ElementAtOrDefault(1) ?? "7");
        try
        {
            using (var engine = new Engine())
            using (var match = new Match(engine, variant, 3, seed, "{\"match_deals\": 2}"))
            {
                while (!match.IsOver)
                {
                    Console.Write($"seat {match.Seat}: ");
                    Move move = match.Seat == 0 ? FollowHint(match) : match.BotMove("greedy");
                    Console.WriteLine($"{move.action} {string.Join(" ", move.cards ?? new string[0])}");
                }
                using (var loaded = Match.Load(engine, match.Save()))
                    for (int seat = 0; seat < 3; seat++)
                        Console.WriteLine($"seat {seat} scores {loaded.Result.scores[seat]} and holds {loaded.View(seat).hand.Length}");
            }
            return 0;
        }
        catch (RemeldException error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    static Move FollowHint(Match match)
    {
        Move hint = match.Hint();
        return hint.cards.Length > 0 ? match.Apply(hint) : match.DefaultMove();
    }
}
