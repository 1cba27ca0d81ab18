import copy
import random

import numpy
import pytest

import remeld
from helpers.staging import move, refused, snapshot
from helpers.support import VARIANTS
from remeld import AmbiguousJoker, CardSet, Draft, Game, InputError, Match, Meld
from remeld.json import to_data
from remeld.plugin import Variant, hookimpl


def drafting(table, hand, variant="machiavelli", loose="", **options):
    """A game in which seat 0 has laid `table`, and a draft for seat 1, who holds `hand`."""
    options.setdefault("jokers", 4)
    game = Game.from_cards(variant, [CardSet(table) + "KD", hand], loose=loose, **options)
    if table:
        move(game, table)
    else:
        game.apply("draw")
    return game, Draft(game)


def layout(draft):
    return {number: str(pile) for number, pile in draft.piles.items()}


def codes(draft):
    return [problem.code for problem in draft.problems]


def test_a_player_borrows_a_card_sees_what_is_wrong_and_commits():
    game, draft = drafting("3H 4H 5H 6H", "6C 6S KC")
    before = snapshot(game)
    assert codes(draft) == ["nothing_laid"]
    pile = draft.move("6C 6S", "hand")
    (problem,) = draft.problems
    assert problem == draft.piles[pile].problem
    assert (problem.code, problem.cards) == ("invalid_meld", CardSet("6C 6S"))
    assert "at least 3 cards" in problem.message
    with refused("invalid_meld", "6C 6S"):
        draft.commit()
    draft.move("6H", 0, pile)
    assert (draft.problems, draft.hand, draft.laid) == ((), CardSet("KC"), CardSet("6C 6S"))
    assert draft.piles[pile].meld == Meld("6C 6H 6S")
    assert snapshot(game) == before
    play = draft.commit()
    assert (str(game.view(0).table), game.moves[-1][1].play) == ("3H 4H 5H / 6C 6S 6H", play)


def test_every_invalid_pile_is_listed_and_numbers_last():
    _, draft = drafting("3H 4H 5H / 9C 9D 9S", "2C QC KC")
    new = draft.move("3H 4H 5H", 0)
    draft.move("2C", "hand", new, at=1)
    draft.move("9D", 1, 1, at=0)
    draft.move("QC", "hand")
    assert layout(draft) == {1: "9D 9C 9S", 2: "3H 2C 4H 5H", 3: "QC"}
    assert [problem.cards for problem in draft.problems] == [CardSet("2C 3H 4H 5H"), CardSet("QC")]
    draft.move("QC", 3, "hand")
    assert draft.move("KC", "hand") == 4


def test_only_what_came_from_the_hand_goes_back_to_it():
    _, draft = drafting("3H 4H 5H 6H", "6H KC")
    with refused("cards_missing", "6H"):
        draft.move("6H", 0, "hand")
    pile = draft.move("6H", "hand")
    draft.move("6H", 0, "hand")  # Copies are alike.
    with refused("cards_missing", "6H"):
        draft.move("6H", pile, "hand")
    assert (layout(draft), draft.hand) == ({0: "3H 4H 5H", 1: "6H"}, CardSet("6H KC"))


def test_loose_cards_are_melded_or_put_back_and_are_not_laid():
    game, draft = drafting("3H 4H 5H", "9C 9D KC", "tahiti", loose="9S 2D 6H")
    for card, source, target in [("2D", "loose", "hand"), ("KC", "hand", "loose"), ("5H", 0, "loose")]:
        with refused("cards_missing", card):
            draft.move(card, source, target)
    draft.move("6H", "loose", 0)
    assert codes(draft) == ["nothing_laid"]
    draft.move("6H", 0, "loose")
    draft.move("9S", "loose", draft.move("9C 9D", "hand"))
    assert draft.commit().cards == CardSet("9C 9D")
    assert game.view(0).loose == CardSet("2D 6H")


def test_a_joker_is_read_from_its_place_and_again_when_its_pile_changes():
    _, draft = drafting("5H 6H 7H", "JK 2H 3H KC", joker_rule="pinned")
    draft.move("JK", "hand", 0)
    assert layout(draft) == {0: "5H 6H 7H JK=8H"}
    draft.move("JK", 0, 0, at=0)
    draft.declare(0, "JK=8H")
    draft.move("3H", "hand", 0)
    assert layout(draft) == {0: "3H JK=4H 5H 6H 7H"}
    draft.move("3H JK", 0, "hand")
    draft.move("JK", "hand", 0, at=0)
    assert layout(draft) == {0: "JK=4H 5H 6H 7H"}


def test_an_ambiguous_joker_lists_its_choices():
    _, draft = drafting("", "7C 7D JK KC", joker_rule="pinned")
    pile = draft.move("7C 7D JK", "hand")
    (problem,) = draft.problems
    assert (problem.code, problem.cards) == ("ambiguous_joker", CardSet("JK"))
    assert set(problem.choices) == {"7C 7D JK=7H", "7C 7D JK=7S"}
    with pytest.raises(AmbiguousJoker) as caught:
        draft.commit()
    assert caught.value.choices == problem.choices
    for choice in problem.choices:
        draft.declare(pile, choice)
        assert (layout(draft), draft.problems) == ({pile: choice}, ())
    draft.declare(pile, "JK")
    assert codes(draft) == ["ambiguous_joker"]


def test_a_declaration_is_taken_at_its_word():
    _, draft = drafting("5H 6H 7H", "JK KC")
    draft.move("jk = 9♠", "hand", 0)
    assert (layout(draft), codes(draft)) == ({0: "5H 6H 7H JK=9S"}, ["invalid_meld"])
    draft.declare(0, "JK=4H")
    assert (layout(draft), codes(draft)) == ({0: "JK=4H 5H 6H 7H"}, [])


def test_each_of_two_jokers_can_be_picked_out():
    _, draft = drafting("JK=4H 5H 6H JK=7H", "7C 7S KC", joker_rule="pinned")
    draft.move("JK=7H", 0, draft.move("7C 7S", "hand"))
    assert (layout(draft), codes(draft)) == ({0: "JK=4H 5H 6H", 1: "7C 7S JK=7H"}, [])
    draft.reset()
    draft.declare(0, "JK=4H JK=3H")
    assert layout(draft) == {0: "JK=3H JK=4H 5H 6H"}


@pytest.mark.parametrize(("rule", "expected"), [("free", []), ("pinned", ["joker_redeclared"])])
def test_a_table_joker_gives_way_where_it_must_and_comes_back(rule, expected):
    _, draft = drafting("8H 9H JK=TH", "6H KC", joker_rule=rule)
    draft.move("6H", "hand", 0)
    assert (layout(draft), codes(draft)) == ({0: "6H JK=7H 8H 9H"}, expected)
    draft.move("6H", 0, "hand")
    assert layout(draft) == {0: "8H 9H JK=TH"}


@pytest.mark.parametrize(
    ("variant", "options", "table", "proposed", "code"),
    [
        ("machiavelli", {"max_play": 3}, "", "2C 3C 4C 5C", "too_many_cards"),
        ("rummikub", {}, "", "2C 3C 4C", "opening_points"),
        ("rummikub", {}, "TH JH QH", "TH JH QH KH", "opening_uses_table"),
        ("vatikan", {}, "", "TC TS JK=TD", "opening_run"),
        ("tahiti", {}, "8H 9H JK=TH", "7H 8H 9H / TC TS JK=TH", "frozen_meld"),
        ("tahiti", {}, "8H 9H JK=TH", "JK=7H 8H 9H JK=TH", "too_many_jokers"),
        ("machiavelli", {"joker_rule": "anchored"}, "8H 9H JK=TH", "7H 8H 9H / TC TS JK=TH", "joker_lifted"),
    ],
)
def test_the_variant_says_what_else_stops_a_commit(variant, options, table, proposed, code):
    game, draft = drafting(table, "2C 3C 4C 5C 7H TC TS KH JK", variant, **options)
    before = snapshot(game)
    draft.arrange(proposed)
    assert codes(draft) == [code]
    with refused(code):
        draft.commit()
    assert snapshot(game) == before


def test_a_veto_is_a_problem():
    class NoGroups:
        @hookimpl
        def remeld_variant(self):
            return Variant("no-groups", base="machiavelli")

        @hookimpl
        def remeld_veto(self, action):
            return "runs only" if action.play and any(meld.is_group for meld in action.play.table) else None

    _, draft = drafting("", "7C 7D 7H KC", remeld.register(NoGroups))
    draft.move("7C 7D 7H", "hand")
    assert [(one.code, one.message, one.cards) for one in draft.problems] == [("vetoed", "runs only", draft.laid)]


def test_a_draft_is_stale_after_another_move_and_keeps_its_seat_when_reset():
    game = Game.from_cards("carousel", ["2C 3C 4C KC", "5D 6D 7D KD"], stock="9S")
    draft, waiting = Draft(game), Draft(game, seat=1)
    draft.move("2C 3C 4C", "hand")
    waiting.move("5D 6D 7D", "hand")
    assert (codes(draft), codes(waiting)) == (["not_allowed"], ["out_of_turn"])
    game.apply("draw")
    for act in (draft.commit, draft.forfeit):
        with refused("stale_draft"):
            act()
    draft.reset()
    assert (draft.hand, layout(draft)) == (CardSet("2C 3C 4C KC 9S"), {})
    draft.move("2C 3C 4C", "hand")
    draft.commit()
    game.apply("pass")
    assert codes(draft) == ["stale_draft"]
    draft.reset()
    assert (game.seat, draft.hand) == (1, CardSet("KC 9S"))
    with refused("out_of_turn"):
        draft.forfeit()


def test_forfeit_puts_the_cards_back_and_takes_the_penalty():
    game, draft = drafting("3H 4H 5H", "2C KC")
    draft.move("2C", "hand", 0)
    draft.forfeit()
    assert (len(game.hands[1]), game.seat, layout(draft)) == (5, 0, {0: "3H 4H 5H"})
    _, draft = drafting("", "2C KC", "vatikan")
    draft.move("2C", "hand")
    with refused("not_allowed"):
        draft.forfeit()
    assert layout(draft) == {0: "2C"}


def test_arrange_takes_a_whole_table_valid_or_not():
    _, draft = drafting("3H 4H 5H", "6H 9C 9D KC", "tahiti", loose="9S 9C")
    draft.arrange(["3h 4h", ["5H", "6H"], [], "9C 9S / 9D"])
    assert layout(draft) == {0: "3H 4H", 1: "5H 6H", 2: "9C 9S", 3: "9D"}
    assert (draft.hand, draft.loose) == (CardSet("KC"), CardSet("9C"))
    draft.arrange("3H 4H 5H / 9C 9D 9S", loose="")
    assert (draft.laid, draft.problems) == (CardSet("9D"), ())
    for table, loose, code, cards in [
        ("3H 4H", None, "cards_missing", "5H"),
        ("3H 4H 5H", "9C", "cards_missing", "9S"),
        ("3H 4H 5H 6H 7H", None, "not_in_hand", "7H"),
    ]:
        with refused(code, cards):
            draft.arrange(table, loose)
    assert draft.laid == CardSet("9D")


@pytest.mark.parametrize(
    "misuse",
    [
        lambda draft: draft.move("9S", "hand"),
        lambda draft: draft.move("2C 2C", "hand"),
        lambda draft: draft.move("2C", 0),
        lambda draft: draft.move("2C", "loose"),
        lambda draft: draft.move("", "hand"),
        lambda draft: draft.move("2X", "hand"),
        lambda draft: draft.move(None, "hand"),
        lambda draft: draft.move([7], "hand"),
        lambda draft: draft.move(iter(lambda: "2C", None), "hand"),
        lambda draft: draft.move("2C", "hand", 1),
        lambda draft: draft.move("2C", "hand", False),
        lambda draft: draft.move("2C", [], 0),
        lambda draft: draft.move("2C", "hand", 0, at=4),
        lambda draft: draft.move("3H", 0, 0, at=-1),
        lambda draft: draft.declare(0, "JK=6H"),
        lambda draft: draft.declare(0, "3H"),
        lambda draft: draft.declare("hand", "JK=6H"),
        lambda draft: draft.arrange(7),
        lambda draft: draft.arrange([7]),
        lambda draft: draft.arrange("3H 4H 5H / " + "JK " * 15),
        lambda draft: Draft("game"),
        lambda draft: Draft(Game("zap"), seat=9),
    ],
)
def test_misuse_is_refused_and_changes_nothing(misuse):
    _, draft = drafting("3H 4H 5H", "2C JK KC")
    before = repr(draft)
    with pytest.raises(InputError):
        misuse(draft)
    assert repr(draft) == before


def test_a_copy_goes_on_by_itself():
    _, draft = drafting("3H 4H 5H", "6H KC")
    twin = copy.copy(draft)
    draft.move("6H", "hand", 0)
    assert (layout(twin), twin.hand) == ({0: "3H 4H 5H"}, CardSet("6H KC"))


def shuffle_about(draft, chance, view):
    """Makes random moves, none of which may lose a card."""
    for _ in range(6):
        places = {"hand": draft.hand, "loose": draft.loose} | {n: pile.cards for n, pile in draft.piles.items()}
        source = chance.choice([place for place, cards in places.items() if len(cards)])
        try:
            draft.move(chance.choice(list(places[source])), source, chance.choice([*places, None]))
        except remeld.IllegalMove:
            continue
        spread = CardSet([card for pile in draft.piles.values() for card in pile.cards])
        assert spread + draft.hand + draft.loose == view.table.cards + view.hand + view.loose
        assert view.table.cards <= spread
        assert all((pile.meld is None) != (pile.problem is None) for pile in draft.piles.values())


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_match_is_played_through_drafts_card_by_card(variant):
    match, plain = Match(variant, 3, seed=5, match_deals=2), Match(variant, 3, seed=5, match_deals=2)
    chance, bot = random.Random(variant), remeld.bot("greedy")
    while not match.is_over:
        view = match.view(match.seat)
        action = bot.choose(view)
        plain.apply(action)
        if (play := action.play) is None:
            match.apply(action)
            continue
        draft = Draft(match)
        shuffle_about(draft, chance, view)
        draft.reset()
        heap = draft.move(play.cards, "hand")
        if taken := view.loose - play.loose:
            draft.move(taken, "loose", heap)
        for number in range(len(view.table)):
            draft.move(draft.piles[number].cards, number, heap)
        for meld in play.table:
            pile = draft.move([bare for card in meld for bare in CardSet(card)], heap)
            if "JK" in meld.cards:
                draft.declare(pile, meld)
        assert draft.problems == ()
        assert draft.commit() == play
    assert match.to_json() == plain.to_json()
    assert codes(Draft(match)) == ["deal_over"]


def test_a_draft_in_a_game_of_tiles_speaks_of_tiles():
    draft = Draft(Game.from_cards("rummikub", ["r3 r4 r5 r7 k9 j j", "k1 k2"], stock="k5"))
    with pytest.raises(remeld.IllegalMove, match=r"^the hand does not hold o1$") as absent:
        draft.move("AD", "hand")
    assert str(absent.value.cards) == "o1"
    pile = draft.move("r3 r4 r7", "hand")
    assert repr(draft) == "<Draft of seat 0: table 'r3 r4 r7 (?)', hand 'r5 k9 j j'>"
    assert draft.problems[0].message == "r3 r4 r7 is not a meld: a run has no gaps"
    assert to_data(draft.problems[0])["message"] == "r3 r4 r7 is not a meld: a run has no gaps"
    with pytest.raises(InputError, match=r"^pile 0 does not hold k9$"):
        draft.move("k9", pile)
    draft.arrange("r3 r4 r5")
    assert draft.problems[0].message == "a first play must be worth 30, and r3 r4 r5 is worth 12"
    with pytest.raises(remeld.IllegalMove, match="r3 r4 r5 is worth 12"):
        draft.commit()


def test_a_pile_may_be_named_by_any_kind_of_whole_number():
    _, draft = drafting("3H 4H 5H", "JK KC")
    assert draft.move("JK", "hand", numpy.int64(0)) == 0
    draft.declare(numpy.int64(0), "JK=2H")
    assert layout(draft) == {0: "JK=2H 3H 4H 5H"}
