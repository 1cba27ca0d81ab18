// Plays a deal between bots, and prints its scores. Usage: Deal [VARIANT [SEED]]
using System;
using System.IO;
using System.Linq;
using System.Runtime.Serialization;
using System.Runtime.Serialization.Json;
using System.Text;

// As much of the JSON as is needed here. Unity's JsonUtility can fill the same classes.
[Serializable] public class Ending { public long[] scores; }
[Serializable] public class Status { public int game; public bool is_over; public Ending result; }
[Serializable] public class Move { public string action; [OptionalField] public string[] cards; }
[Serializable] public class Made { public int seat; public Move move; public Status status; }

public static class Deal
{
    public static int Main(string[] arguments)
    {
        string variant = arguments.ElementAtOrDefault(0) ?? "rummikub";
        ulong seed = ulong.Parse(arguments.ElementAtOrDefault(1) ?? "7");
        try
        {
            using (var engine = new Remeld.Engine()) Print(Play(engine, variant, seed).scores);
            return 0;
        }
        catch (Remeld.RemeldException error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    static Ending Play(Remeld.Engine engine, string variant, ulong seed)
    {
        var status = Read<Status>(engine.Call("create", $"{{\"variant\": \"{variant}\", \"players\": 3, \"seed\": {seed}}}"));
        while (!status.is_over)
        {
            var made = Read<Made>(engine.Call("bot_move", $"{{\"game\": {status.game}, \"bot\": \"greedy\"}}"));
            Console.WriteLine($"seat {made.seat}: {made.move.action} {string.Join(" ", made.move.cards ?? new string[0])}");
            status = made.status;
        }
        engine.Call("close", $"{{\"game\": {status.game}}}");
        return status.result;
    }

    static void Print(long[] scores)
    {
        for (int seat = 0; seat < scores.Length; seat++) Console.WriteLine($"seat {seat} scores {scores[seat]}");
    }

    static T Read<T>(string json)
    {
        using (var stream = new MemoryStream(Encoding.UTF8.GetBytes(json)))
            return (T)new DataContractJsonSerializer(typeof(T)).ReadObject(stream);
    }
}
