"""How near the chances that advice states come to what happens: `python benches/calibration.py --help`.

One bot plays every seat. In rounds picked at random, each seat asks for advice with that bot assumed. The first move
advised is then made with the hands as they really are, and the bot plays on with each of several shuffles of the stock.
"""

import argparse
import random
import statistics
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import remeld

BANDS = 5
SHUFFLES = 20
# The chance that a round is picked at any one move. It must not depend on how long the deal goes on to be.
PICKED = 0.02
# A band with fewer positions says too little to be shown.
FEWEST = 20


class Trial(NamedTuple):
    deal: tuple[remeld.Rules, str, int]
    stated: float
    happened: float


def outcome(game: remeld.Game, move: remeld.Action, bot: str, chance: random.Random) -> float:
    """How often the seat to move wins after `move`, over shuffles of the cards that are still in the stock."""
    start, wins = remeld.Game(game.rules, seed=game.seed), []
    drawn, left = start.stock[: len(start.stock) - len(game.stock)], list(game.stock)
    for _ in range(SHUFFLES if left else 1):
        chance.shuffle(left)
        again = remeld.Game.from_cards(game.rules, start.hands, [*drawn, *left], start.view(0).loose, seed=game.seed)
        for _, made in game.moves:
            again.apply(made)
        again.apply(move)
        wins.append(game.seat in again.play_out(bot).winners)
    return statistics.fmean(wins)


def as_typed(view: remeld.View) -> remeld.View:
    """The view as someone would type it in, with nothing of its past."""
    seats = [(view.seat + step) % view.rules.players for step in range(1, view.rules.players)]
    return remeld.typed_view(
        remeld.Position(view.rules, view.table, view.hand, view.loose, view.opened[view.seat]),
        [view.hand_sizes[seat] for seat in seats],
        unopened=[place for place, seat in enumerate(seats, 1) if not view.opened[seat]],
        passed=[place for place, seat in enumerate(seats, 1) if view.passed[seat]],
        retired=view.retired,
        phase=view.phase,
    )


def rounds(rules: remeld.Rules, bot: str, samples: int, is_typed: bool) -> Iterator[tuple[list[Trial], float]]:
    """For each round that is picked: its trials, and the sum of the seats' chances."""
    player, chance = remeld.bot(bot), random.Random(f"{rules.variant} {rules.players} {bot}")
    playing = {phase.name for phase in rules.turn.phases if any(step.action == "play" for step in phase.steps)}
    for deal in range(2**32):
        game = remeld.Game(rules, seed=deal)
        asked: dict[int, Trial] | None = None
        while (result := game.result) is None:
            view = game.view(game.seat)
            if asked is None and chance.random() < PICKED:
                asked = {}
            if asked is not None and game.seat not in asked and view.phase in playing:
                best = remeld.advise(as_typed(view) if is_typed else view, samples=samples, seed=deal, assume=bot)[0]
                asked[game.seat] = Trial((rules, bot, deal), best.win.mean, outcome(game, best.action, bot, chance))
                if len(asked) == rules.players:
                    yield list(asked.values()), sum(trial.stated for trial in asked.values())
                    asked = None
            game.apply(player.choose(view))
        if asked:
            # A seat that the deal ended before has its result as its chance.
            known = sum(seat not in asked for seat in result.winners)
            yield list(asked.values()), known + sum(trial.stated for trial in asked.values())


def error(trials: list[Trial]) -> str:
    """What was stated less what happened, in points, with a 95% interval for which each deal counts once."""
    if len(trials) < FEWEST:
        return "few"
    mean = statistics.fmean(trial.stated - trial.happened for trial in trials)
    by_deal: dict[object, float] = defaultdict(float)
    for trial in trials:
        by_deal[trial.deal] += trial.stated - trial.happened - mean
    half = 1.96 * sum(part**2 for part in by_deal.values()) ** 0.5 / len(trials)
    return f"{100 * mean:+.1f} ± {100 * half:.1f}"


def summary(by_variant: list[list[Trial]], sums: list[float]) -> list[str]:
    by_band: list[list[Trial]] = [[] for _ in range(BANDS)]
    for trial in (trial for trials in by_variant for trial in trials):
        by_band[min(int(trial.stated * BANDS), BANDS - 1)].append(trial)
    half = 1.96 * statistics.stdev(sums) / len(sums) ** 0.5
    return [*map(error, by_band + by_variant), f"{statistics.fmean(sums):.2f} ± {half:.2f}"]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=200, help="for each bot, number of players and variant")
    parser.add_argument("--samples", type=int, default=200)
    parser.add_argument("--bots", nargs="+", default=["club", "greedy", "fair-hoarder"])
    parser.add_argument("--players", nargs="+", type=int, default=[2, 4])
    parser.add_argument("--variants", nargs="+", default=["rummikub", "machiavelli", "carousel"])
    parser.add_argument("--typed", action="store_true", help="ask about typed positions, in place of a game's views")
    given = parser.parse_args()

    bands = [f"{100 * band // BANDS} to {100 * (band + 1) // BANDS}%" for band in range(BANDS)]
    row("Bot", "Players", *bands, *given.variants, "Sum of the seats")
    row(*["---"] * (3 + BANDS + len(given.variants)))
    every: list[list[Trial]] = [[] for _ in given.variants]
    every_sum: list[float] = []
    for bot in given.bots:
        for players in given.players:
            by_variant: list[list[Trial]] = [[] for _ in given.variants]
            sums = []
            for variant, trials, kept in zip(given.variants, by_variant, every, strict=True):
                for some, total in rounds(remeld.rules(variant, players), bot, given.samples, given.typed):
                    trials += some
                    sums.append(total)
                    if len(trials) >= given.positions:
                        break
                kept += trials
            every_sum += sums
            row(f"`{bot}`", players, *summary(by_variant, sums))
    row("All", "", *summary(every, every_sum))


if __name__ == "__main__":
    main()
