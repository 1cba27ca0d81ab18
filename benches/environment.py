"""Steps a second with random legal actions: the environment of each variant, beside two gin rummies.

A step is one observation, one mask and one action. Run it as `python benches/environment.py [SECONDS]`.
"""

import random
import sys
import time

import remeld
from remeld.env import env


def aec_episode(table, chance):
    table.reset(seed=chance.getrandbits(31))
    steps = 0
    for _ in table.agent_iter():
        seen, _, terminated, truncated, _ = table.last()
        if terminated or truncated:
            table.step(None)
        else:
            table.step(chance.choice(seen["action_mask"].nonzero()[0].tolist()))
            steps += 1
    return steps


def open_spiel_episode(game, chance):
    state, steps = game.new_initial_state(), 0
    while not state.is_terminal():
        if not state.is_chance_node():
            state.observation_tensor()
            steps += 1
        state.apply_action(chance.choice(state.legal_actions()))
    return steps


def pettingzoo_gin_rummy():
    from pettingzoo.classic import gin_rummy_v4

    return gin_rummy_v4.env()


def open_spiel_gin_rummy():
    import pyspiel

    return pyspiel.load_game("gin_rummy")


def report(name, episode, subject, seconds):
    chance, steps, start = random.Random(1), 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        steps += episode(subject, chance)
    print(f"{name:22}{steps / spent:10,.0f} steps a second")


def main(seconds):
    for variant in remeld.list_variants():
        report(variant.name, aec_episode, env(variant.name), seconds)
    for name, episode, make, needs in [
        ("OpenSpiel gin rummy", open_spiel_episode, open_spiel_gin_rummy, "open_spiel"),
        ("PettingZoo gin rummy", aec_episode, pettingzoo_gin_rummy, "pettingzoo==1.24.3 rlcard pygame-ce"),
    ]:
        try:
            subject = make()
        except ImportError:
            print(f"{name:22}not measured; it needs: pip install {needs}")
        else:
            report(name, episode, subject, seconds)


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 3)
