"""Piles that come apart and together by themselves, and plans that outlast other players' moves."""

import pickle
import random

import pytest

import remeld
from helpers.staging import move
from helpers.support import DATA, VARIANTS
from remeld import CardSet, Draft, Game, InputError, Match
from remeld.json import dumps, read_draft, to_data


def draft_of(table, hand="", variant="rummikub", **options):
    return Draft(Game.from_cards(variant, [f"{hand} k13", "o13"], table=table, opened=True, **options))


def table_of(draft):
    return " / ".join(f"{pile}{'?' if pile.problem else ''}" for pile in draft.piles.values())


@pytest.mark.parametrize(
    ("table", "dropped", "wanted", "rules"),
    [
        ("b3 b4 b5 b6 b7", "b5", "b3 b4 b5 / b5 b6 b7", {}),
        ("b3 b4 b5 b6 b7", "b4", "b3 b4? / b4 b5 b6 b7", {}),
        ("b3 b4 b5 b6 b7", "b6", "b3 b4 b5 b6 / b6 b7?", {}),
        ("b4 b5 b6 b7", "b5 b6", "b4 b5 b6 / b5 b6 b7", {}),
        ("b3 j b5 b6 b7", "b5", "b3 j=b4 b5 / b5 b6 b7", {}),
        ("b3 b4 b5 b6 b7", "b8", "b3 b4 b5 b6 b7 b8", {}),
        ("b3 b4 j b6 b7", "b5", "b3 b4 b5 b6 b7 j=b8", {}),
        ("b1 b2 b3 b4 b5 b6 b7", "b4", "b1 b2 b3 b4 / b4 b5 b6 b7", {"min_run": 4}),
        ("b1 b2 b3 b4 b5 b6 b7", "b3", "b1 b2 b3? / b3 b4 b5 b6 b7", {"min_run": 4}),
        ("g16 g17 g18", "g17", "g16 g17 / g17 g18", {"min_run": 2, "suits": 6, "ranks": 20}),
        ("r2 r3 r4 change b6 b7", "r4", "r2 r3 r4 / r4 change b6 b7", {"variant": "twist"}),
    ],
)
def test_a_drop_splits_a_pile_wherever_on_it_the_cards_land(table, dropped, wanted, rules):
    for at in range(len(table.split()) + 1):
        draft = draft_of(table, dropped, **rules)
        assert draft.move(dropped, "hand", 0, at, split=True) == 0
        # Cards that are not a meld yet stay in the order in which they were put down.
        assert [sorted(pile.split()) for pile in table_of(draft).replace("?", " ?").split(" / ")] == [
            sorted(pile.split()) for pile in wanted.replace("?", " ?").split(" / ")
        ]
        assert len(draft.problems) == wanted.count("?")


@pytest.mark.parametrize("dropped", ["k9", "b9", "b3"])
def test_a_card_that_is_no_use_stays_where_it_is_dropped(dropped):
    draft = draft_of("b3 b4 b5 b6 b7", dropped)
    draft.move(dropped, "hand", 0, split=True)
    assert table_of(draft) == f"b3 b4 b5 b6 b7 {dropped}?"


@pytest.mark.parametrize(
    ("table", "taken", "wanted"),
    [
        ("r2 r3 r4 r5 r6 r7 r8", "r5", "r2 r3 r4 / r6 r7 r8 / r5?"),
        ("r2 r3 r4 r5 r6 r7 r8", "r4", "r2 r3? / r5 r6 r7 r8 / r4?"),
        ("r2 r3 r4 r5 r6", "r4", "r2 r3 r5 r6? / r4?"),
        ("r2 r3 r4 r5 r6", "r2", "r3 r4 r5 r6 / r2?"),
        ("r1 r2 r3 r4 r5 r6 j=r7", "r4", "r1 r2 r3 / r5 r6 j=r7 / r4?"),
        ("r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11", "r4 r8", "r1 r2 r3 / r5 r6 r7 / r9 r10 r11 / r4 r8?"),
        ("b7 o7 r7 k7", "o7", "b7 r7 k7 / o7?"),
    ],
)
def test_a_run_parts_where_a_card_is_taken_out(table, taken, wanted):
    draft = draft_of(table)
    assert draft.move(taken, 0, split=True) == 1
    assert table_of(draft) == wanted
    draft.undo()
    assert (list(draft.piles), draft.can_undo) == ([0], False)


def test_without_split_a_pile_keeps_all_that_is_left_in_it():
    draft = draft_of("r2 r3 r4 r5 r6 r7 r8 / b3 b4 b5 b6 b7", "b5")
    draft.move("r5", 0)
    draft.move("b5", "hand", 1)
    assert table_of(draft) == "r2 r3 r4 r6 r7 r8? / b3 b4 b5 b6 b7 b5? / r5?"


def test_two_stubs_part_once_either_is_a_meld_and_several_melds_are_laid_at_once():
    draft = draft_of("r2 r3 r4 r5 r6", "r1 b1 b2 b3 o5 k5 b5 k7 k8 k9")
    draft.move("r4", 0, split=True)
    draft.move("r1", "hand", 0, split=True)
    draft.move("b1 b2 b3 o5 k5 b5 k7 k8 k9", "hand", split=True)
    assert table_of(draft) == "r1 r2 r3 / r5 r6? / r4? / b1 b2 b3 / o5 k5 b5 / k7 k8 k9"


@pytest.mark.parametrize("piece", [0, 1])
def test_pieces_join_again_when_the_card_is_taken_back_or_the_gap_is_filled(piece):
    draft = draft_of("b3 b4 b5 b6 b7", "b5")
    draft.move("b5", "hand", 0, split=True)
    draft.move("b5", piece, "hand", split=True)
    assert (table_of(draft), list(draft.piles)) == ("b3 b4 b5 b6 b7", [0])

    draft = draft_of("r2 r3 r4 j r6 r7 r8", "r5")
    draft.move("j", 0, split=True)
    assert draft.move("r5", "hand", 2 * piece, split=True) in draft.piles
    assert table_of(draft) == "r2 r3 r4 r5 r6 r7 r8 / j=r5?"


def test_what_the_player_has_parted_stays_apart():
    draft = draft_of("r2 r3 r4 r5 r6 r7", "r8")
    draft.move("r8", "hand", draft.move("r5 r6 r7", 0, split=True), split=True)
    assert table_of(draft) == "r2 r3 r4 / r5 r6 r7 r8"


def test_a_split_survives_json_and_a_pickle():
    draft = draft_of("b3 b4 b5 b6 b7 / r1 j r3", "b5")
    draft.move("b5", "hand", 0, split=True)
    draft.move("j", 1, split=True)
    draft.undo()
    assert [pile.get("split_from") for pile in to_data(draft.public())["piles"]] == [None, 0, None]
    loaded, unpickled = read_draft(to_data(draft), draft._game), pickle.loads(pickle.dumps(draft))
    assert dumps(loaded) == dumps(unpickled) == dumps(draft)
    for one in (draft, unpickled):
        one.redo()
    assert dumps(unpickled) == dumps(draft)
    loaded.move("b5", 2, "hand", split=True)
    assert table_of(loaded) == "b3 b4 b5 b6 b7 / r1 j=r2 r3"


def test_a_released_pickle_keeps_its_undos():
    draft = pickle.loads((DATA / "formats" / "0.2.0" / "values.pickle").read_bytes())["draft"]
    assert (str(draft.piles[8]), str(draft.piles[0])) == ("b3 r3", "b1 j=o1 r1 k1")
    draft.undo()
    assert (draft.laid, draft.can_undo, draft.can_redo) == (CardSet(), False, True)


@pytest.mark.parametrize("change", [{"number": 0}, {"number": 2**32}, {"number": -1}, {"cards": "r1"}, {"card": []}])
def test_a_stored_pile_of_the_wrong_shape_is_refused(change):
    draft = draft_of("b3 b4 b5 / r1 r2 r3")
    stored = to_data(draft)
    stored["piles"][1] |= change
    with pytest.raises(InputError, match="is not a draft"):
        read_draft(stored, draft._game)


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_moves_lose_no_card_and_leave_other_piles_alone(variant):
    game, chance, bot = Game(variant, 3, seed=3), random.Random(variant), remeld.bot("greedy")
    while len((view := game.view(game.seat)).table) < 6 and not game.is_over:
        game.apply(bot.choose(view))
    draft = Draft(game)
    for _ in range(150):
        before = dict(draft.piles)
        source = chance.choice([*before, *["hand"] * bool(draft.hand)])
        card = chance.choice(list(before[source].cards if source in before else draft.hand))
        target = draft.move(card, source, chance.choice([*before, None]), split=True)
        after = draft.piles
        assert CardSet([card for pile in after.values() for card in pile.cards]) == view.table.cards + draft.laid
        assert target in after
        family = {number: number if pile.split_from is None else pile.split_from for number, pile in before.items()}
        touched = {family.get(source), family.get(target)}
        assert all(after[number] == pile for number, pile in before.items() if family[number] not in touched)
        if chance.random() < 0.2:
            draft.reset()


def planning():
    hands = ["b8 o4 k4 o9 o10 o11", "r7 b2 k1 k2 k3 o13", "o1 o2"]
    game = Game.from_cards("rummikub", hands, table="r3 r4 r5 r6 / b3 b4 b5 b6 b7", opened=True)
    plan = Draft(game, 1)
    plan.move("r7", "hand", 0)
    plan.move("k1 k2 k3", "hand")
    plan.move("b2", "hand", 1)
    return game, plan


def test_a_plan_outlasts_a_draw_with_its_undos():
    game, plan = planning()
    before = dict(plan.piles)
    game.apply("draw")
    plan.catch_up()
    assert (plan.piles, plan.problems) == (before, ())
    plan.undo()
    assert plan.commit().cards == CardSet("r7 k1 k2 k3")


@pytest.mark.parametrize(
    ("table", "laid"),
    [
        ("r3 r4 r5 r6 / b3 b4 b5 b6 b7 / o9 o10 o11", "r7 b2 k1 k2 k3"),
        ("r3 r4 r5 r6 / b3 b4 b5 b6 b7 b8", "r7 k1 k2 k3"),
    ],
)
def test_a_plan_keeps_what_another_play_has_not_touched(table, laid):
    game, plan = planning()
    move(game, table)
    plan.catch_up()
    assert (plan.laid, plan.problems) == (CardSet(laid), ())
    plan.undo()
    assert table_of(plan) == table


def test_nothing_is_kept_after_the_seats_own_play_or_in_the_next_deal():
    game = Game.from_cards("machiavelli", ["2C 3C 4C 2C 3C 4C KD", "9S"])
    draft = Draft(game)
    draft.move("2C 3C 4C", "hand")
    draft.commit()
    draft.catch_up()
    assert (table_of(draft), draft.can_undo) == ("2C 3C 4C", False)

    match, bot = Match("machiavelli", 2, seed=1, match_deals=2), remeld.bot("greedy")
    plan = Draft(match, 1)
    while not match.results:
        if plan.hand:
            plan.move(plan.hand, "hand")
        match.apply(bot.choose(match.view(match.seat)))
        plan.catch_up()
    assert (plan.hand, plan.piles) == (match.view(1).hand, {})
