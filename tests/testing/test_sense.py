"""Variants that run without an error, and make no sense as games."""

import pytest

from helpers.authoring import POKING, hook, registered
from remeld.testing import CheckFailed, check_variant

BONUS = hook("options()", "return [Option('bonus', 5, 'A bonus.')]")
DRAWS = hook("perform(changes)", "changes.announce('poked')")
SENSELESS = {
    "winners lose": (
        [hook("score_deal(ending)", "return Score([-len(hand) for hand in ending.hands], lowest(ending.points))")],
        "higher scores than the losers.*lowest total wins",
    ),
    "unread option": ([BONUS], "no hook reads the option bonus"),
    "misspelt option": ([BONUS, hook("deck(options)", "return Deck(hand_size=options.get('bonsu', 7))")], "bonus"),
    "no play": ([hook("veto(action)", "return 'no' if action.play else None")], "refused every play"),
    "blocked": ([hook("limits()", "return Limits(barred='AC AD AH AS KC KD KH KS')")], "ended blocked"),
    "never listed": ([POKING.replace("[POKE]", "[]"), DRAWS], "'poke' could never be taken"),
    "for another action": ([POKING, "@hookimpl\n@only('prod')\ndef remeld_perform():\n    pass"], "no remeld_perform"),
    "does nothing": (
        [
            POKING.replace("draws=1, ", ""),
            hook("perform(action, changes)", "if action.kind == 'prod': changes.end('x')"),
        ],
        "changed nothing",
    ),
}


@pytest.mark.parametrize("name", SENSELESS)
def test_the_check_names_the_cause(name, tmp_path):
    parts, cause = SENSELESS[name]
    with pytest.raises(CheckFailed, match=cause) as caught:
        check_variant(registered(tmp_path, *parts), players=2, deals=1)
    assert caught.value.check == "sense"


@pytest.mark.parametrize(
    "reader",
    [
        hook("on_event(changes, options)", "if changes.seat > 5: changes.announce(str(options['bonus']))"),
        "KEY = 'bonus'\ndef size(options): return options[KEY]\n"
        + hook("deck(options)", "return Deck(size(options) // 2)"),
        hook("deck(options)", "return Deck(hand_size=options[''.join(['bo', 'nus'])])"),
    ],
    ids=["in a rare case", "through a helper", "by a name that is built"],
)
def test_an_option_that_is_read_passes(reader, tmp_path):
    assert check_variant(registered(tmp_path, BONUS, reader), players=2, deals=1).deals == 1
