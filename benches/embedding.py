"""What an app pays, beside OpenSpiel's gin rummy in the same run: `python benches/embedding.py [SECONDS]`.

The two take turns in short rounds, so that a busy machine slows both alike. Each figure is the median round's.
"""

import itertools
import random
import statistics
import subprocess
import sys
import time
import timeit

import pyspiel

import remeld

ROUNDS = 7
PLAYERS = 4
GIN = pyspiel.load_game("gin_rummy")


def remeld_deal(variant, bot, seed):
    """Plays a deal, dealing and scoring included, and returns its number of steps."""
    game, steps = remeld.Game(variant, PLAYERS, seed=seed), 0
    while not game.is_over:
        game.apply(bot.choose(game.view(game.seat)))
        steps += 1
    return steps


def gin_step(state, chance, observe):
    if state.is_chance_node():
        state.apply_action(chance.choice(state.chance_outcomes())[0])
        return
    if observe:
        state.observation_tensor()
    state.apply_action(chance.choice(state.legal_actions()))


def gin_deal(chance, observe):
    """A deal of random moves. Each card that chance deals counts as a step, which favours OpenSpiel."""
    state, steps = GIN.new_initial_state(), 0
    while not state.is_terminal():
        gin_step(state, chance, observe)
        steps += 1
    return steps


def steps_a_second(play_deal, seconds):
    start, steps = time.perf_counter(), 0
    while (spent := time.perf_counter() - start) < seconds:
        steps += play_deal()
    return steps / spent


def report_loops(seconds):
    chance, seeds = random.Random(1), itertools.count()
    loops = {
        "gin rummy, no observation": lambda: gin_deal(chance, observe=False),
        "gin rummy, observed": lambda: gin_deal(chance, observe=True),
    }
    pairs = [("machiavelli", "random"), *((variant.name, "greedy") for variant in remeld.list_variants())]
    for variant, name in pairs:
        bot = remeld.bot(name)
        loops[f"{variant}, {name}"] = lambda variant=variant, bot=bot: remeld_deal(variant, bot, next(seeds))
    rounds = [[steps_a_second(loop, seconds / ROUNDS) for loop in loops.values()] for _ in range(ROUNDS)]
    rates = [statistics.median(column) for column in zip(*rounds, strict=True)]
    print(f"{'View, bot and apply':28}{'steps/s':>10}{'x gin':>8}{'x observed':>12}")
    for name, rate in zip(loops, rates, strict=True):
        print(f"{name:28}{rate:10,.0f}{rate / rates[0]:8.2f}{rate / rates[1]:12.2f}")


def report_copies():
    chance, state = random.Random(1), GIN.new_initial_state()
    for _ in range(40):
        gin_step(state, chance, observe=False)
    copies = {"gin rummy, clone()": state.clone}
    for variant in ("machiavelli", "zap"):
        game = remeld.Game(variant, PLAYERS, seed=1)
        for _ in range(15):
            game.apply(remeld.bot("greedy").choose(game.view(game.seat)))
        copies[f"{variant}, copy()"] = game.copy
    rounds = [[timeit.timeit(copy, number=2000) / 2000 for copy in copies.values()] for _ in range(ROUNDS)]
    times = [statistics.median(column) for column in zip(*rounds, strict=True)]
    print(f"\n{'Copy in mid-deal':28}{'microsec.':>10}{'x faster':>10}")
    for name, spent in zip(copies, times, strict=True):
        print(f"{name:28}{spent * 1e6:10.2f}{times[0] / spent:10.1f}")


def report_imports():
    print(f"\n{'In a new process':42}{'ms':>6}")
    for code in ("import remeld", "import remeld; remeld.Game('machiavelli')"):
        script = f"import time; start = time.perf_counter(); {code}; print(time.perf_counter() - start)"
        times = [float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(ROUNDS)]
        print(f"{code:42}{statistics.median(times) * 1e3:6.1f}")


if __name__ == "__main__":
    report_loops(float(sys.argv[1]) if len(sys.argv) > 1 else 2.0)
    report_copies()
    report_imports()
