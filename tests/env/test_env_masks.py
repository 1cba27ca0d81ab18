"""Every offered action can be completed, and every legal move can be reached."""

from contextlib import suppress
from functools import reduce
from itertools import islice

import pytest

import remeld
from helpers.env import branch, finished, offered, part, reachable_sets, started, variant, wander
from helpers.spread import each_rule_set, rules_of
from helpers.support import VARIANTS
from remeld import Action, Card, CardSet, Game
from remeld._play import reach
from remeld.env import COMMIT, DRAW, FIRST_KIND, FIRST_VALUE, KNOCK, PASS, _choice, env
from remeld.plugin import Limits, Phase, Turn, custom, draw, play

SIMPLE = {"draw": DRAW, "pass": PASS, "knock": KNOCK}


def is_legal(game, move):
    with suppress(remeld.IllegalMove):
        game.check(move)
        return True
    return False


def compare_with_the_engine(table, seeds, most_cards=9, steps=150):
    """Checks the start of each move whose plays are few enough to list, and counts the legal and refused sets."""
    legal_count = refused_count = 0
    for seed in seeds:
        for _ in islice(wander(table, seed), steps):
            game = table.game
            position = game.view(game.seat).position._without_veto()
            if any(part(table, "chosen")) or len(position.playable_cards()) > most_cards:
                continue
            verdicts = {one.cards: is_legal(game, one) for one in position.plays()}
            legal = {cards for cards, verdict in verdicts.items() if verdict}
            assert reachable_sets(table) == legal
            for cards in legal:
                assert COMMIT in offered(reduce(branch, [table.action_of(card) for card in cards][::-1], table))
            assert {slot for kind, slot in SIMPLE.items() if is_legal(game, kind)} == {*offered(table)} & {
                *SIMPLE.values()
            }
            legal_count, refused_count = legal_count + len(legal), refused_count + len(verdicts) - len(legal)
    return legal_count, refused_count


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {}) for name in VARIANTS),
        ("shanghai", {"two_card_rule": True}),
        ("machiavelli", {"packs": 3, "jokers": 3, "joker_rule": "anchored", "ace": "wrap", "max_play": 4}),
        ("robbers", {"max_turn": 4, "must_play": "always"}),
    ],
)
def test_the_masks_reach_exactly_the_legal_sets(name, options):
    assert compare_with_the_engine(env(name, **options), range(3))[0] > 30


@each_rule_set
def test_the_masks_are_exact_under_every_rule_on_melds(name):
    assert compare_with_the_engine(env(rules_of(name)), range(2), most_cards=6, steps=70)[0] > 10


def test_the_masks_honour_a_plugins_limits():
    name = variant("limited", limits=lambda: Limits(fewest=2, most=6, barred="7H 7S"))
    assert compare_with_the_engine(env(name), range(3), steps=70)[0] > 30


def test_the_masks_honour_the_limits_of_steps():
    steps = [play(most=1), play(fewest=3, most=3, uses_table=False), draw()]
    name = variant("stepped", turn=lambda: Turn([Phase("turn", steps)]))
    assert compare_with_the_engine(env(name), range(2), steps=70)[0] > 10


def test_both_copies_of_a_card_can_be_chosen():
    table = started(Game.from_cards("machiavelli", ["7H 7H 8H 9H 7C 7S", "2C"]))
    assert CardSet("7H 7H 8H 9H 7C 7S") in reachable_sets(table)


def odd_only(action):
    return "lay an odd number of cards" if action.play and len(action.play.cards) % 2 == 0 else None


def find_odd(view):
    return next((one for one in view.position.plays() if len(one.cards) % 2), None)


def no_early_knock(view, action):
    return "too early" if action.kind == "knock" and view.turns < 30 else odd_only(action)


@pytest.mark.parametrize(
    ("base", "hooks"),
    [
        ("machiavelli", {"veto": odd_only}),
        ("carousel", {"veto": no_early_knock}),
        ("shanghai", {"veto": odd_only, "find_play": find_odd}),
    ],
)
def test_the_masks_reach_exactly_the_sets_that_a_veto_accepts(base, hooks):
    legal, refused = compare_with_the_engine(env(variant("odd", base, **hooks)), range(3), most_cards=7)
    assert min(legal, refused) > 20


def test_a_veto_leaves_no_dead_end_when_there_are_too_many_sets_to_try(monkeypatch):
    monkeypatch.setattr(reach, "SETS_TRIED", 0)
    name = variant("seven", veto=lambda action: "lay seven" if action.play and len(action.play.cards) != 7 else None)
    game = Game.from_cards(name, ["3H 4H 5H 6H 7H 3S 4S 5S 6S 7S 5C 5D", "2C"])
    found = reachable_sets(started(game, allow_missed_plays=True))
    assert set() < found < {one.cards for one in game.view(0).position._without_veto().plays(fewest=7, most=7)}


def test_a_veto_on_breaking_melds_gets_the_tidy_table():
    def no_breaking(view, action):
        kept = not action.play or all(any(old.cards <= new.cards for new in action.play.table) for old in view.table)
        return None if kept else "melds may only grow"

    table, tidy_count = env(variant("tidy", veto=no_breaking)), 0
    for _ in islice(wander(table, 1), 70):
        position = table.game.view(table.game.seat).position._without_veto()
        if not any(part(table, "chosen")) and len(position.playable_cards()) <= 7:
            tidy = {one.cards for one in position.plays() if position.hint(one).broken == 0}
            assert reachable_sets(table) >= tidy
            tidy_count += len(tidy)
    assert tidy_count > 10


def test_a_plugin_that_leaves_no_move_is_named_and_the_step_changes_nothing():
    table = env(variant("stuck", veto=lambda view: "no" if view.seat == 1 else None))
    with pytest.raises(remeld.PluginError, match="stuck leaves seat 1 no legal move"):
        table.step(DRAW)
    assert (table.agent_selection, table.game.moves) == ("player_0", [])


def test_a_search_that_spends_its_budget_truncates(monkeypatch):
    table = started(Game.from_cards("machiavelli", ["7H 8H 9H 2C", "3C 4D"]))
    hard = remeld.Position(table.rules, hand=remeld.rules("machiavelli", packs=1).cards - "7H 2C")
    monkeypatch.setattr(_choice.Choice, "after", lambda choice, slot: hard.best_play(budget=1))
    table.step(Card("7H").index)
    assert table.last()[2:4] == (False, True)
    assert "budget" in table.last()[4]["truncated"]


@pytest.mark.parametrize("first", range(4))
def test_a_zap_counts_its_target_from_the_mover(first):
    table = started(Game.from_cards("zap", ["JK 2C 9D", "JK 3C TD", "JK 4C JD", "JK 5C QD"], first=first))
    assert offered(table) == [DRAW, FIRST_KIND]
    table.step(FIRST_KIND)
    assert offered(table) == [FIRST_VALUE + 1, FIRST_VALUE + 2, FIRST_VALUE + 3]
    assert (part(table, "chosen")[FIRST_KIND], part(table, "argument")) == (1, [1])
    table.step(FIRST_VALUE + 2)
    assert table.game.moves == [(first, Action("zap", target=(first + 2) % 4))]
    assert part(table, "missed_turns") == [0, 1, 0, 0]


def spellings(table, taken=()):
    """Every way to make one of the plugin's own moves."""
    for action in offered(table):
        if taken or action >= FIRST_KIND:
            after = branch(table, action)
            if moves := after.game.moves:
                yield moves[0][1], (*taken, action)
            else:
                yield from spellings(after, (*taken, action))


def with_own_actions(actions, **hooks):
    steps = [play(), draw(), *(custom(kind, draws=1) for kind in {action.kind for action in actions})]
    turn = Turn([Phase("turn", steps)])
    return env(variant("busy", turn=lambda: turn, actions=lambda: actions, perform=lambda: None, **hooks))


def test_cards_flags_and_small_numbers_have_slots_of_their_own():
    actions = [Action("ask", card=Card(card), twice=flag) for card in ("7H", "JK") for flag in (False, True)]
    actions += [Action("bid", cards=3, suit="H"), Action("bid", cards=15, suit="H"), Action("wait")]
    assert dict(spellings(with_own_actions(actions))) == {
        actions[0]: (FIRST_KIND, 26, FIRST_VALUE),
        actions[1]: (FIRST_KIND, 26, FIRST_VALUE + 1),
        actions[2]: (FIRST_KIND, 52, FIRST_VALUE),
        actions[3]: (FIRST_KIND, 52, FIRST_VALUE + 1),
        actions[4]: (FIRST_KIND + 1, FIRST_VALUE + 3),
        actions[5]: (FIRST_KIND + 1, FIRST_VALUE + 15),
        actions[6]: (FIRST_KIND + 2,),
    }


def test_any_number_of_own_actions_can_each_be_reached_once():
    actions = [Action("bid", amount=amount) for amount in range(-20, 280)]
    actions += [Action(f"spell_{letter}") for letter in "abcdefghijkl"]
    actions += [Action("mix", value=value) for value in (True, 1, "1", "red", Card("AC"))]
    actions += [Action("mix"), Action("mix", other=1), Action("bid", amount=1000)]
    table = with_own_actions(actions, veto=lambda action: "too much" if action == actions[-1] else None)
    found = list(spellings(table))
    assert len(found) == len(actions) - 1
    assert {action for action, _ in found} == set(actions[:-1])
    assert max(len(steps) for _, steps in found) == 4
    for action, steps in found:
        assert table.actions_for(action) == list(steps)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_bot_can_take_a_seat(name):
    table, player = env(name), remeld.bot("random")
    table.reset(seed=4)
    while not (game := table.game).is_over:
        move = player.choose(game.view(game.seat))
        for action in table.actions_for(move):
            table.step(action)
        *before, (_, made) = table.game.moves
        assert before == game.moves
        assert made.play.cards == move.play.cards if move.play else made == move


def test_actions_for_goes_on_from_the_cards_chosen_and_refuses_the_rest():
    game = Game.from_cards("machiavelli", ["7H 8H 9H TH 2C", "3C 4D"])
    table, position = started(game), game.view(0).position._without_veto()
    table.step(Card("7H").index)
    assert table.actions_for(position.lay("7H 8H 9H")) == [Card("8H").index, Card("9H").index, COMMIT]
    for move in ("draw", "forfeit", position.lay("8H 9H TH"), remeld.Play("7H 7C 7S", "7H 7C 7S")):
        with pytest.raises(remeld.IllegalMove, match="no actions lead from here"):
            table.actions_for(move)
    with pytest.raises(remeld.IllegalMove, match="over"):
        finished(table).actions_for("draw")
