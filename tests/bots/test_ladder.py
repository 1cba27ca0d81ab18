"""The ladder of bots. The manual measures their strength with more deals."""

from itertools import pairwise

import pytest

import remeld
from helpers.engine import Client
from helpers.spread import each_rule_set, rules_of
from helpers.support import VARIANTS, finish
from remeld import Game
from remeld.studies import tournament

AMATEURS = ("beginner", "casual", "club")
LADDER = (*AMATEURS, "master:effort=5")
RUNS = "5C 6C 7C 8C / 5D 6D 7D 8D / 5H 6H 7H 8H"


def staged(hand, table, variant="machiavelli", others=("2S 4S 9S JS KS",), **options):
    return Game.from_cards(variant, [hand, *others], table=table, opened=True, **options).view(0)


def laid(name, view):
    """What the bot lays under each of many seeds."""
    moves = [remeld.bot(name, seed=seed).choose(view) for seed in range(60)]
    return [str(move.play.cards) if move.play else "" for move in moves]


@pytest.mark.parametrize("variant", VARIANTS)
def test_they_finish_a_deal_of_every_variant(variant):
    game, bots = Game(variant, 4, seed=3), [remeld.bot(name) for name in LADDER]
    while not game.is_over:
        game.apply(bots[game.seat].choose(game.view(game.seat)))
    assert Game.from_json(game.to_json()).result == game.result


@each_rule_set
def test_they_play_with_other_tiles_and_melds(name):
    for pair in (LADDER[:2], LADDER[2:]):
        assert remeld.simulate(rules_of(name), bots=pair, deals=1, seed=1, threads=1).turns > 1


@pytest.mark.parametrize("name", LADDER)
def test_both_drivers_give_the_same_deals(name):
    games = [finish(Game("carousel", 3, seed=2, deal=deal), name) for deal in range(2)]
    summary = remeld.simulate("carousel", 3, bots=name, deals=2, seed=2, threads=1)
    assert summary.turns == sum(game.result.turns for game in games)


@pytest.mark.parametrize(("name", "most"), [("beginner", 0), ("casual", 2)])
def test_an_amateur_breaks_only_so_many_melds(name, most):
    game, bot, broken = Game("tahiti", 2, seed=4), remeld.bot(name), set()
    while not game.is_over:
        view = game.view(game.seat)
        if (move := bot.choose(view)).play:
            broken.add(view.position.hint(move.play).broken)
        game.apply(move)
    assert broken
    assert max(broken) <= most


def test_a_beginner_adds_to_a_meld_and_sometimes_overlooks_that():
    seen = laid("beginner", staged("9C QD AH", RUNS))
    assert set(seen) == {"9C", ""}
    assert seen.count("9C") > 40


def test_only_a_casual_player_takes_cards_from_melds_or_frees_a_joker():
    for view, cards in (
        (staged("5S QD AH", "5C 6C 7C 8C / 5D 6D 7D 8D"), "5S"),
        (staged("TH 2C 2D KC", "8H 9H JK=TH", jokers=2, joker_rule="frozen"), "2C 2D TH"),
    ):
        assert cards not in laid("beginner", view)
        assert laid("casual", view).count(cards) > 10


def test_only_a_club_player_sees_a_deep_rearrangement():
    view = staged("5S QD AH", "5C 6C 7C / 5D 6D 7D / 5H 6H 7H")
    assert set(laid("casual", view)) == {""}
    assert set(laid("club", view)) == {"5S"}


def test_a_club_player_keeps_jokers_and_partners_until_the_end_nears():
    hand = "9C 4D 4S JK KH"
    assert set(laid("club", staged(hand, "5C 6C 7C 8C / 5D 6D 7D", jokers=2))) == {"9C"}
    [late] = set(laid("club", staged(hand, "5C 6C 7C 8C / 5D 6D 7D", others=["2S KS"], jokers=2)))
    assert "JK" in late


@pytest.mark.parametrize("name", LADDER)
def test_a_compulsory_play_is_made_however_hard_it_is_to_see(name):
    view = staged("5S QD AH", "5C 6C 7C / 5D 6D 7D / 5H 6H 7H", "shanghai", ["2S KS", "2D KD"])
    assert set(laid(name.partition(":")[0], view)) == {"5S"}


@pytest.mark.parametrize("variant", ["rummikub", "machiavelli"])
@pytest.mark.parametrize(("lower", "higher"), list(pairwise(LADDER)))
def test_each_beats_the_one_below(variant, lower, higher):
    summary = remeld.simulate(variant, 2, bots=[higher, lower], deals=40, seed=5, threads=1)
    assert summary.by_seat[0].win_share.low > 0.5


@pytest.mark.parametrize("variant", ["rummikub", "machiavelli"])
@pytest.mark.parametrize("level", range(2, 9))
def test_each_level_is_an_even_step_above_the_one_below(variant, level):
    bots = [f"ladder:level={level}", f"ladder:level={level - 1}"]
    table = tournament(variant, bots, 2, deals=400, seed=7, threads=1).table
    assert 0.55 < table[bots[0]][bots[1]].mean < 0.8


def test_the_top_level_beats_club_and_declines_at_most_a_fifth_of_its_plays():
    top, club, wins, played = remeld.bot("ladder", level=8), remeld.bot("club"), 0, []
    for number in range(2000):
        game, seat = Game("rummikub", 2, seed=5, deal=number // 2), number % 2
        while not game.is_over:
            view = game.view(game.seat)
            move = (top if view.seat == seat else club).choose(view)
            if view.seat == seat and view.position.can_play():
                played.append(move.play is not None)
            game.apply(move)
        wins += seat in game.result.winners
    assert wins >= 0.6 * 2000
    assert played.count(False) <= len(played) / 5


def test_the_top_level_lays_freely_early_holds_back_late_and_sheds_when_it_is_lost():
    full = " / ".join(" ".join(rank + suit for rank in "2345678") for suit in "CDHSCDH")
    assert set(laid("ladder:level=8", staged("9C TC QD", RUNS))) == {"9C TC"}
    assert set(laid("ladder:level=8", staged("9C TC QD", full, others=["QS KH"]))) == {""}
    assert set(laid("ladder:level=8", staged("9C TC 9H TH JD JD QS QS KC KH", full, others=["KS"]))) != {""}


@pytest.mark.parametrize(("name", "level"), [("beginner", 1), ("casual", 5), ("club", 7)])
def test_the_named_players_are_levels(name, level):
    games = [finish(Game("rummikub", 2, seed=3), bot) for bot in (name, f"ladder:level={level}")]
    assert games[0].record() == games[1].record()


def test_the_engine_offers_them():
    call = Client()
    assert {*AMATEURS, "master"} <= set(call("about")["bots"])
    call("create", variant="rummikub", seed=1)
    assert [call("bot_move", game=1, bot=name)["seat"] for name in LADDER] == [0, 1, 2, 3]
