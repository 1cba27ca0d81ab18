"""Ways to drive the reinforcement-learning environment."""

import copy
import random
from types import ModuleType

import remeld
from remeld.env import COMMIT, env
from remeld.plugin import Variant, hookimpl


def offered(table):
    return table.last()[0]["action_mask"].nonzero()[0].tolist()


def wander(table, seed):
    """Plays an episode at random, pausing before each step."""
    chance = random.Random(seed)
    table.reset(seed=seed)
    while not any(table.last(observe=False)[2:4]):
        yield table
        table.step(chance.choice(offered(table)))


def finished(table, seed=0):
    for _ in wander(table, seed):
        pass
    return table


def part(table, name, agent=None):
    return table.observe(agent or table.agent_selection)["observation"][table.layout[name]].tolist()


def started(game, **settings):
    table = env(game.rules, render_mode="ansi", **settings)
    table.reset(options={"game": game})
    return table


def branch(table, action):
    """The environment after one more step within the same move."""
    twin = copy.copy(table)
    twin.step(action)
    return twin


def reachable_sets(table):
    """Every set of cards that the masks let the agent commit. No card may lead to a dead end."""
    found, seen, waiting = set(), set(), [((), table)]
    cards = {table.action_of(card): card for card in table.rules.cards}
    while waiting:
        chosen, here = waiting.pop()
        actions = offered(here)
        assert actions, f"a dead end after {chosen}"
        assert not chosen or {*actions} <= {*cards, COMMIT}
        if COMMIT in actions:
            found.add(remeld.CardSet([cards[index] for index in chosen]))
        for action in actions:
            if action in cards and (more := tuple(sorted((*chosen, action)))) not in seen:
                seen.add(more)
                waiting.append((more, branch(here, action)))
    return found


def variant(name, base="machiavelli", **hooks):
    """Registers a variant whose hooks are given without their `remeld_`."""
    hooks["variant"] = lambda: Variant(name, base=base)
    plugin = ModuleType(name)
    vars(plugin).update({f"remeld_{hook}": hookimpl(function) for hook, function in hooks.items()})
    remeld.register(plugin)
    return name
