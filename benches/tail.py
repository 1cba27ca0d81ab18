"""The slowest moves. `python benches/tail.py slow` times the slow positions beside a plain integer program in HiGHS.
`python benches/tail.py deals N [FIRST]` plays N deals under random options, and prints each move that is slow or
gives up as a line for `slow.jsonl`.
"""

import json
import random
import sys
import time
from collections import Counter
from functools import lru_cache
from itertools import combinations

import highspy
from workloads import POSITIONS

import remeld

COLOURS = "borkgpwm"
VARIANTS = ("machiavelli", "rummikub", "carousel", "vatikan", "sabra", "robbers", "twist", "manipulation", "shanghai")
OPTIONS = {
    "packs": range(1, 5),
    "jokers": range(7),
    "hand_size": range(5, 31),
    "joker_rule": ("free", "pinned", "anchored", "frozen"),
    "ace": ("low", "high", "either", "wrap"),
    "max_play": range(3, 13),
    "suits": range(2, 9),
    "ranks": range(3, 27),
    "min_run": range(2, 7),
    "min_group": range(2, 9),
    "runs": (False,),
    "groups": (False,),
    "repeat_suits": (True,),
    "jokers_per_meld": range(1, 4),
    "group_joker": ("declared", "either", "both"),
    "opening_points": range(10, 101),
    "opening_jokers": ("count", "zero", "barred"),
    "opening_then_table": (False, True),
}
SLOW_SECONDS = 1.0
DEALS_A_SETTING = 10


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def short_melds(line):
    """The runs and groups that do not split in two, as tiles."""
    options = {"suits": 4, "ranks": 13, "min_run": 3, "min_group": 3} | line["options"]
    colours, ranks = COLOURS[: options["suits"]], list(range(1, options["ranks"] + 1))
    order = [*ranks, 1] if line["variant"] == "machiavelli" else ranks
    for size in range(options["min_run"], min(2 * options["min_run"], len(ranks) + 1)):
        for first in range(len(order) - size + 1):
            yield from ([f"{colour}{rank}" for rank in order[first : first + size]] for colour in colours)
    for size in range(options["min_group"], 2 * options["min_group"]):
        for group in combinations(colours, size):
            yield from ([f"{colour}{rank}" for colour in group] for rank in ranks)


def most_by_highs(line):
    """The most cards that a play lays, with free jokers, and the time of the solver alone."""
    table = Counter(tile.split("=")[0] for tile in line["table"].replace("/", " ").split())
    hand, model = Counter(line["hand"].split()), highspy.Highs()
    model.setOptionValue("output_flag", False)
    model.setOptionValue("threads", 1)
    uses = {"j": []}
    for meld in short_melds(line):
        made = model.addIntegral(ub=4)
        for tile in meld:
            uses.setdefault(tile, []).append(made)
    for tile in [*uses][1:] if table["j"] + hand["j"] else ():
        stand_ins = model.addIntegral()
        uses[tile].append(-1 * stand_ins)
        uses["j"].append(stand_ins)
    for tile in filter(uses.get, uses):
        model.addConstr(model.qsum(uses[tile]) - model.addIntegral(ub=hand[tile], obj=-1) == table[tile])
    _, seconds = timed(model.run)
    return -round(model.getObjectiveValue()), seconds


def report_slow():
    print("| Position | Cards | Remeld, ms | HiGHS, ms | Ratio |\n|---|---|---|---|---|")
    for line in map(json.loads, (POSITIONS / "slow.jsonl").read_text(encoding="utf-8").splitlines()):
        rules = remeld.rules(line["variant"], line["players"], **line["options"])
        position = remeld.Position(rules, line["table"], line["hand"], opened=line["opened"])
        play, seconds = min((timed(position.best_play) for _ in range(3)), key=lambda result: result[1])
        most, rival = len(play.cards) if play else 0, "|"
        if "most_cards" in line:
            expected, theirs = most_by_highs(line)
            if most != expected:
                sys.exit(f"{line['id']}: Remeld lays {most} cards, and HiGHS {expected}")
            rival = f"{theirs * 1e3:.1f} | {seconds / theirs:.3f}"
        print(f"| {line['id']} | {most} | {seconds * 1e3:.2f} | {rival} |")


@lru_cache(maxsize=1)
def random_setting(number):
    """A variant, a number of players and up to five options, which together are legal."""
    chance = random.Random(number)
    while True:
        names = chance.sample(list(OPTIONS), chance.randint(1, 5))
        options = {name: chance.choice(OPTIONS[name]) for name in names}
        setting = {"variant": chance.choice(VARIANTS), "players": chance.randint(2, 6), "options": options}
        try:
            remeld.rules(setting["variant"], setting["players"], **options)
        except (remeld.RulesError, remeld.PluginError):
            continue
        return setting


def moves(number):
    """The time of each move of one deal, which is infinite if the search gives up, and its position."""
    setting = random_setting(number // DEALS_A_SETTING)
    game = remeld.Game(setting["variant"], setting["players"], seed=number, **setting["options"])
    greedy, first = remeld.bot("greedy"), remeld.bot("hoarder" if number % 2 else "greedy")
    while not game.is_over:
        view = game.view(game.seat)
        try:
            action, seconds = timed((greedy if game.seat else first).choose, view)
        except remeld.SearchLimit:
            yield float("inf"), view.position
            return
        yield seconds, view.position
        game.apply(action)


def report_deals(count, first=0):
    slowest, limits = (0.0, first), 0
    for number in range(first, first + count):
        seconds, position = max(moves(number), key=lambda move: move[0])
        if seconds == float("inf"):
            limits += 1
        else:
            slowest = max(slowest, (seconds, number))
        if seconds > SLOW_SECONDS:
            cards = {"table": str(position.table), "hand": str(position.hand), "opened": position.opened}
            line = {"id": f"deal-{number}", **random_setting(number // DEALS_A_SETTING), **cards}
            print(f"{seconds:.1f} s:", json.dumps(line), flush=True)
    print(f"{count} deals: {limits} gave up, and the slowest other move took {slowest[0]:.3f} s, in deal {slowest[1]}")
    sys.exit(limits > 0)


if __name__ == "__main__":
    if sys.argv[1:2] == ["deals"]:
        report_deals(*map(int, sys.argv[2:]))
    else:
        report_slow()
