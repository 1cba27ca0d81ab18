"""`help()` explains every public name, its examples run, and the defaults that it shows are the real ones."""

import doctest
import inspect

import pytest

import remeld
from reference.api import members

PUBLIC = {name: getattr(remeld, name) for name in remeld.__all__ if callable(getattr(remeld, name))}
for owner, kind in list(PUBLIC.items()):
    if isinstance(kind, type):
        PUBLIC |= {f"{owner}.{name}": member for name, member in members(kind).items()}
EXAMPLES = [name for name, value in PUBLIC.items() if ">>>" in (value.__doc__ or "")]


def test_every_public_name_is_explained():
    assert [name for name, value in PUBLIC.items() if not inspect.getdoc(value)] == []
    assert {"Card", "CardSet", "Position", "Position.solve", "View", "Action", "best_plays"} <= set(EXAMPLES)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"remeld": remeld, **PUBLIC}
    example = doctest.DocTestParser().get_doctest(inspect.getdoc(PUBLIC[name]), names, name, None, 0)
    assert doctest.DocTestRunner(verbose=False).run(example).failed == 0


def shown_defaults(function):
    parameters = inspect.signature(function).parameters.values()
    return {one.name: one.default for one in parameters if one.default is not one.empty}


def test_the_defaults_that_are_shown_are_the_real_ones():
    rules = remeld.rules("rummikub")
    position = remeld.Position(rules, "k1 k2 k3 k4", "r1 r2 r4 b4 r13 b13 j")
    calls = [(getattr(position, name),) for name in ("best_play", "solve", "hint", "can_play", "playable_cards")]
    calls += [(remeld.Position, rules), (remeld.CardSet,), (remeld.Table,), (remeld.Play, "r1 r2 r3", "r1 r2 r3")]
    calls += [(position.lay, "r1 r2 j"), (remeld.best_plays, [position]), (remeld.leftovers, rules, position.hand)]
    for function, *given in calls:
        assert function(*given, **shown_defaults(function)) == function(*given), function
    shown = shown_defaults(position.solve)
    assert (shown["goal"], shown["ties"], shown["fewest"]) == ("cards", "all", 1)
