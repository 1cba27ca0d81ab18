"""Without `remeld_advise`, bots try each of a plugin's own actions one move ahead."""

import re

import pytest

import remeld
from helpers.support import ROOT, finish
from remeld import Action, Card, Game
from remeld.plugin import Phase, Score, Turn, Variant, custom, draw, highest, hookimpl, lowest, play

BOTS = ["beginner", "casual", "club", "ladder:level=8", "greedy", "points", "hoarder", "fair-hoarder"]
each_bot = pytest.mark.parametrize("name", BOTS)
STUCK = "2C 9D KH"


def variant(offer, perform, *, is_free=False, **hooks):
    """Machiavelli with the action "act", in place of a play or a draw, or else before it."""

    class Plugin:
        @hookimpl
        def remeld_variant(self):
            return Variant("acting", base="machiavelli")

        @hookimpl
        def remeld_turn(self):
            return Turn([Phase("turn", [play(), draw(), custom("act", to="turn" if is_free else None)])])

        @hookimpl
        def remeld_actions(self, view):
            return [Action("act", **arguments) for arguments in offer(view)]

        @hookimpl
        def remeld_perform(self, action, changes):
            perform(changes, **action.arguments)

    for name, hook in hooks.items():
        setattr(Plugin, name, staticmethod(hookimpl(hook)))
    return remeld.register(Plugin)


def once(view):
    return [{}]


def each_card(view):
    return [{"card": card} for card in view.hand.distinct()]


def each_rival(view):
    return [{"target": seat} for seat in view.rules.playing if seat != view.seat]


def chosen(name, rules, *hands, seed=0, **layout):
    return remeld.bot(name, seed=seed).choose(Game.from_cards(rules, hands, **layout).view(0))


@pytest.fixture
def okey():
    source = re.search(r"^class Okey:.*?\n\n\n", (ROOT / "docs" / "cookbook.md").read_text("utf-8"), re.M | re.S)
    names = vars(remeld.plugin) | {"remeld": remeld, "Action": Action}
    exec(source[0], names)
    return remeld.register(names["Okey"])


@each_bot
@pytest.mark.parametrize(("tile", "kind"), [("r9", "take"), ("k10", "take"), ("o13", "draw"), ("b2", "draw")])
def test_okeys_pile_is_taken_when_it_makes_or_lengthens_a_meld(okey, name, tile, kind):
    game = Game.from_cards(okey, [f"{tile} o1", "r7 r8 k11 k12 k13 b1 o5"])
    game.apply("pass")
    game.apply(Action("discard", tile=Card(tile)))
    assert {remeld.bot(name, seed=seed).choose(game.view(1)).kind for seed in range(5)} == {kind}


@each_bot
def test_the_discard_is_the_tile_of_least_use(okey, name):
    game = Game.from_cards(okey, ["r1 r2 r3 b5 b6 o9 k12 o12 j", "k1"])
    game.apply("pass")
    assert remeld.bot(name).choose(game.view(0)) == Action("discard", tile=Card("o9"))


def test_a_play_that_leaves_the_turn_open_comes_before_the_discard(okey):
    game = Game.from_cards(okey, ["r1 r2 r3 o9 k12", "k1 k5 k9 b1 b5"], opened=True)
    game.apply("pass")
    assert str(remeld.bot("club").choose(game.view(0)).play.cards) == "r1 r2 r3"


def test_a_beginner_who_may_discard_is_not_made_to_see_a_deep_play(okey):
    game = Game.from_cards(okey, ["k5 o9 k12", "k1"], table="r5 r6 r7 / b5 b6 b7 / o5 o6 o7", opened=True)
    game.apply("pass")
    assert [remeld.bot(name).choose(game.view(0)).kind for name in ("beginner", "club")] == ["discard", "play"]


def test_club_beats_a_club_that_never_takes_and_discards_the_first_tile(okey):
    club = remeld.bot("club")

    def careless(view):
        return club._native_choice(view) or view.other_actions[0]

    summary = remeld.simulate(okey, 2, bots=["club", careless], deals=40, rotate=True, seed=1, threads=1)
    assert summary.by_bot["club"].win_share.low > 0.5


@each_bot
def test_an_action_that_wins_is_found_among_many_and_one_that_loses_is_left(name):
    def end(changes, number):
        changes.end("called", changes.seat if number == 37 else 1 - changes.seat)

    def score(ending):
        return Score([0, 0], [ending.seat])

    rules = variant(lambda view: [{"number": n} for n in range(10 * len(view.hand))], end, remeld_score_deal=score)
    assert chosen(name, rules, "2C 3C 4C KH", STUCK) == Action("act", number=37)
    assert chosen(name, rules, STUCK, "5S").kind == "draw"


def test_a_showdown_is_called_only_by_a_hand_that_is_likely_to_win_it():
    def score(ending):
        return Score(ending.points, lowest([sum(card.rank for card in hand) for hand in ending.hands]))

    rules = variant(once, lambda changes: changes.end("showdown", changes.seat), remeld_score_deal=score)
    assert [chosen("club", rules, hand, "5S 7D 9C").kind for hand in ("AC 2D 3H", "JC QD KH")] == ["act", "draw"]


@each_bot
def test_a_useless_card_is_swapped_for_one_from_the_stock(name):
    def swap(changes, card):
        changes.retire(changes.seat, card)
        changes.draw(changes.seat)

    assert chosen(name, variant(each_card, swap), "2C 3C 9D QH QS", "5S 7D") == Action("act", card=Card("9D"))


@each_bot
def test_hands_are_swapped_with_a_smaller_one_and_never_with_a_larger(name):
    def swap(changes, target):
        mine, theirs = changes.hand(changes.seat), changes.hand(target)
        for card in theirs:
            changes.give(target, changes.seat, card)
        for card in mine:
            changes.give(changes.seat, target, card)

    rules, large = variant(each_rival, swap), "2S 4S 6S 8S TS QS"
    assert chosen(name, rules, STUCK, large, "5H") == Action("act", target=2)
    assert chosen(name, rules, STUCK, large).kind == "draw"


@each_bot
def test_a_blind_steal_is_left_since_it_only_helps_the_victim(name):
    def steal(changes, target):
        changes.give(target, changes.seat, changes.pick(changes.hand(target)))

    assert chosen(name, variant(each_rival, steal), STUCK, "5S 7D").kind == "draw"


def test_a_card_known_to_be_held_is_stolen_if_it_makes_a_meld():
    def steal(changes, card):
        if card in changes.hand(1):
            changes.give(1, 0, card)

    rules, theirs = variant(lambda view: [{"card": card} for card in view.unseen.distinct()], steal), "4C 7D 9S JS 5H"
    assert chosen("club", rules, "2C 3C KH", theirs, stock="", whole_stock=True) == Action("act", card=Card("4C"))


def test_the_nearest_rival_is_made_to_miss_a_turn():
    rules = variant(each_rival, lambda changes, target: changes.skip_turn(target))
    assert chosen("club", rules, STUCK, "5S 7D 9S JS", "5H") == Action("act", target=2)
    assert chosen("club", rules, STUCK, "5H", "5S 7D 9S JS") == Action("act", target=1)


@pytest.mark.parametrize(("coins", "kind"), [(3, "act"), (-3, "draw")])
def test_a_change_of_state_is_judged_by_the_variants_scoring(coins, kind):
    def bank(changes):
        changes.state["coins"] = coins

    def score(ending):
        scores = [ending.points[0] - ending.state.get("coins", 0), ending.points[1]]
        return Score(scores, highest([-one for one in scores]))

    rules = variant(once, bank, remeld_score_deal=score)
    assert {chosen("club", rules, STUCK, "5S 7D", seed=seed).kind for seed in range(6)} == {kind}


@pytest.mark.parametrize("is_free", [False, True])
@pytest.mark.parametrize(
    "perform",
    [
        lambda changes, card: None,
        lambda changes, card: changes.state.update(count=changes.state.get("count", 0) + 1),
        lambda changes, card: (
            len(changes.hand(changes.seat)) > 1 and changes.give(changes.seat, 1 - changes.seat, card)
        ),
    ],
    ids=["nothing", "counting", "passing a card"],
)
def test_actions_that_could_go_on_for_ever_do_not(perform, is_free):
    game = Game(variant(lambda view: each_card(view)[:1], perform, is_free=is_free), 2, seed=1)
    assert finish(game, "club").result.end in ("out", "blocked")


def test_hidden_cards_make_no_difference():
    def steal(changes, target):
        changes.give(target, changes.seat, min(changes.hand(target)))

    rules = variant(each_rival, steal)
    for seed in range(10):
        assert len({chosen("club", rules, "2C 3C", theirs, seed=seed) for theirs in ("4C KS KD", "9H KS KD")}) == 1


def test_an_action_that_fails_on_the_samples_is_passed_over():
    def claim(changes):
        changes.give(1, 0, "5S")

    assert chosen("club", variant(once, claim), STUCK, "5S").kind == "draw"


def test_advice_has_the_last_word_and_silent_advice_leaves_the_bots_own_move():
    rules = variant(each_card, lambda changes, card: changes.retire(0, card), remeld_advise=lambda choice: None)
    assert chosen("club", rules, STUCK, "5S").kind == "draw"


@pytest.mark.parametrize("name", ["club", "greedy"])
def test_a_simulation_plays_the_deal_that_a_game_does(okey, name):
    game = finish(Game(okey, 3, seed=2), name)
    assert Game(okey, 3, seed=2).play_out(name) == game.result
    assert any(event.detail == "take" for event in game.events(None))
