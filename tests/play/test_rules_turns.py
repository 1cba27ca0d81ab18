"""Turns, the empty stock, forfeits, zaps and events."""

from collections import Counter

import pytest

import remeld
from helpers.staging import kinds, move, refused, sizes, snapshot, told, with_stock
from helpers.support import VARIANTS
from remeld import Action, CardSet, Event, Game, Table

PLAY_OR_DRAW = ["machiavelli", "tahiti", "vatikan", "rummikub", "zap"]
COMPULSORY = ["shanghai", "manipulation"]
FORFEITING = ["machiavelli", "tahiti", "guadalupe", "rummikub", "sabra", "twist", "zap"]
RUN = "TH JH QH"
HANDS = [f"{RUN} 2C 5D", "3C 9S", "4C 8S"]


@pytest.mark.parametrize("variant", PLAY_OR_DRAW)
def test_a_turn_is_a_play_or_a_draw_of_one(variant):
    game = Game.from_cards(variant, HANDS, "KS")
    assert kinds(game) == ["draw", "play"]
    drawn, played = move(game.copy(), "draw"), move(game.copy(), RUN)
    assert (drawn.hands[0], drawn.seat) == (game.hands[0] + "KS", 1)
    assert (played.hands[0], played.seat, played.stock) == (CardSet("2C 5D"), 1, game.stock)
    assert kinds(played) == ["draw"]
    for word in ("pass", "knock"):
        with refused("not_allowed"):
            game.apply(word)


@pytest.mark.parametrize("variant", VARIANTS)
def test_going_out_ends_the_deal_at_once(variant):
    game = Game.from_cards(variant, [RUN, "3C 9S", "4C 8S"], "KH")
    move(game, *(["draw", f"{RUN} KH"] if variant == "carousel" else [RUN]))
    assert (game.result.end, game.result.winners, game.result.turns) == ("out", (0,), 1)
    assert (sizes(game), game.actions, told(game)[-1]) == ((0, 2, 2), (), ("ended", 0))
    with refused("deal_over"):
        game.apply("draw")


@pytest.mark.parametrize("variant", VARIANTS)
def test_seat_k_mod_players_starts_deal_k(variant):
    assert [Game(variant, 3, seed=1, deal=deal).seat for deal in range(7)] == [0, 1, 2, 0, 1, 2, 0]


def test_play_goes_round_in_order_of_seat():
    game = move(Game.from_cards("machiavelli", HANDS, first=1), *["draw"] * 5)
    assert [seat for seat, _ in game.moves] == [1, 2, 0, 1, 2]


def test_guadalupe_draws_one_after_a_play_or_two_without():
    game = move(Game.from_cards("guadalupe", HANDS, "KS 7D 7C"), RUN, "draw")
    assert game.hands[:2] == (CardSet("2C 5D KS"), CardSet("3C 9S 7D 7C"))
    assert [action.kind for _, action in game.moves] == ["play", "draw"]


def test_tahiti_s_loose_cards_are_not_replaced():
    game = Game.from_cards("tahiti", ["3C KD", "9S"], loose="2C 4C 9H JS")
    stock = game.stock
    game.apply(game.view(0).position.check("2C 3C 4C"))
    assert (game.view(1).loose, game.stock) == (CardSet("9H JS"), stock)


@pytest.mark.parametrize("variant", ["rummikub", "vatikan"])
def test_each_player_opens_once(variant):
    game = move(Game.from_cards(variant, [f"{RUN} KH 2C", "9H 2S"], "5D"), RUN)
    assert (game.view(0).opened, kinds(game)) == ((True, False), ["draw"])
    assert move(game, "draw", f"{RUN} KH").hands[0] == CardSet("2C")


@pytest.mark.parametrize("variant", COMPULSORY)
def test_a_player_who_can_play_by_any_rearrangement_must(variant):
    game = Game.from_cards(variant, ["3H 4H 5H 6H 3C 4C 5C 6C KD", "6S QD", "9S"])
    move(game, "3H 4H 5H 6H / 3C 4C 5C 6C")
    assert kinds(game) == ["play"]
    for word in ("draw", "pass", "forfeit"):
        with refused("not_allowed"):
            game.apply(word)


@pytest.mark.parametrize("variant", COMPULSORY)
def test_a_player_who_cannot_draws_until_able_and_then_any_play_will_do(variant):
    game = Game.from_cards(variant, ["3H 4H 6H", "9S", "9D"], "KS 8C 5H")
    for _ in range(3):
        assert (game.seat, kinds(game)) == (0, ["draw"])
        game.apply("draw")
    assert (game.seat, kinds(game)) == (0, ["play"])
    assert move(game, "3H 4H 5H").seat == 1


@pytest.mark.parametrize("variant", COMPULSORY)
def test_compulsory_play_goes_on_with_no_stock(variant):
    rest = remeld.rules(variant, 3).cards - "2C 9S KD"
    game = move(Game.from_cards(variant, ["2C", "9S", rest], "KD"), "draw")
    assert (game.seat, kinds(game)) == (0, ["pass"])
    assert kinds(move(game, "pass", "pass")) == ["play"]


def test_a_draw_takes_what_is_left():
    assert move(with_stock("guadalupe", HANDS, "KS"), "draw").hands[0] == CardSet(f"{HANDS[0]} KS")


@pytest.mark.parametrize("variant", [*PLAY_OR_DRAW, "guadalupe"])
def test_with_no_stock_the_deal_is_blocked_once_everyone_has_passed_since_the_last_play(variant):
    game = move(with_stock(variant, HANDS, "KS", must_play="never"), "draw")
    assert "draw" not in kinds(game)
    with refused("not_allowed"):
        game.apply("draw")
    assert not move(game, "pass", "pass", RUN, "pass", "pass").is_over
    assert game.view(0).passed == (False, True, True)
    assert move(game, "pass").result.end == "blocked"


@pytest.mark.parametrize("variant", VARIANTS)
def test_forfeit_draws_three_and_ends_the_turn_where_a_variant_has_it(variant):
    game = Game.from_cards(variant, HANDS, "KS 7D 7C")
    assert "forfeit" not in kinds(game)
    assert (game.view(0).may_forfeit, game.view(1).may_forfeit) == (variant in FORFEITING, False)
    if variant in FORFEITING:
        assert (move(game, "forfeit").hands[0], game.seat) == (CardSet(f"{HANDS[0]} KS 7D 7C"), 1)
        assert told(game) == [("forfeited", 0), ("drew", 0)]
    else:
        with refused("not_allowed"):
            game.apply("forfeit")


@pytest.mark.parametrize("variant", FORFEITING)
def test_forfeit_takes_what_is_left_and_with_no_stock_is_a_pass(variant):
    game = move(with_stock(variant, HANDS, "KS 7D", must_play="never"), "forfeit", "forfeit", "pass")
    assert (sizes(game), game.is_over) == ((7, 2, 2), False)
    assert move(game, "forfeit").result.end == "blocked"


@pytest.mark.parametrize(
    "illegal",
    [
        remeld.Play("7C 7D 7H", "7C 7D 7H"),
        remeld.Play("2C", RUN),
        remeld.Play(RUN, RUN, loose="KS"),
        remeld.Play("", ""),
        "knock",
        "play",
        "dance",
        Action("zap", target=1),
    ],
)
@pytest.mark.parametrize("variant", ["machiavelli", "zap"])
def test_an_illegal_move_changes_nothing(variant, illegal):
    game = Game.from_cards(variant, HANDS)
    before = snapshot(game)
    for attempt in (game.check, game.apply):
        with pytest.raises(remeld.InputError):
            attempt(illegal)
    assert snapshot(game) == before


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_player_who_ends_a_turn_with_one_card_announces_it(variant):
    if variant == "carousel":
        game = move(with_stock(variant, [RUN, "3C", "4C"], "KS"), "draw", RUN, "pass")
    else:
        game = move(with_stock(variant, [f"{RUN} KS", "3C", "4C"]), RUN, *["pass"] * (variant == "robbers"))
    assert [event for event in told(game) if event[0] == "one_card"] == [("one_card", 0)]


def test_one_card_is_not_announced_if_a_draw_follows_the_play():
    assert told(move(Game.from_cards("guadalupe", [f"{RUN} KS", "3C"]), RUN)) == [("played", 0), ("drew", 0)]


def test_events_show_drawn_cards_to_the_drawer_alone():
    game = move(Game.from_cards("machiavelli", HANDS, "KS"), RUN, "draw")
    played = Event("played", 1, 0, CardSet(RUN), 3, table=Table(RUN), loose=CardSet())
    hidden = Event("drew", 2, 1, None, 1)
    assert game.events(1) == [played, Event("drew", 2, 1, CardSet("KS"), 1)]
    assert game.events(0) == game.events(None) == [played, hidden]
    assert (game.events(0, since=2), game.events(0, since=3)) == ([hidden], [])


def zap(game, target):
    game.apply(Action("zap", target=target))
    return game


@pytest.mark.parametrize(("hand", "targets"), [("JK 2C", [1, 2]), ("JK JK", [1, 2]), ("JK", []), ("2C 5D", [])])
def test_a_zap_needs_a_joker_and_another_card(hand, targets):
    game = Game.from_cards("zap", [hand, "3C", "4C"])
    assert [action.arguments["target"] for action in game.actions if action.kind == "zap"] == targets
    for target in {0, 1, 2, 3}.difference(targets):
        with refused("not_allowed"):
            zap(game, target)


def test_a_zap_retires_the_joker_gives_a_card_and_costs_a_turn():
    game = zap(Game.from_cards("zap", ["JK 2C 2C", "3C", "4C"]), 1)
    assert game.hands == (CardSet("2C"), CardSet("2C 3C"), CardSet("4C"))
    assert (game.view(2).retired, game.seat) == (CardSet("JK"), 2)
    assert told(game) == [("acted", 0), ("retired", 0), ("gave", 0), ("one_card", 0), ("missed", 1)]
    assert [game.events(seat)[2].cards for seat in (0, 1, 2, None)] == [CardSet("2C"), CardSet("2C"), None, None]
    assert move(game, "draw", "draw").seat == 1


def test_the_card_that_a_zap_gives_is_random():
    games = (Game.from_cards("zap", ["JK JK 2C 5D", "3C"], seed=seed) for seed in range(300))
    given = Counter(str(zap(game, 1).hands[1] - "3C") for game in games)
    assert sorted(given) == ["2C", "5D", "JK"]
    assert min(given.values()) > 70


def test_a_zapper_left_with_no_cards_has_gone_out():
    result = zap(Game.from_cards("zap", ["JK 2C", "3C", "4C"]), 2).result
    assert (result.end, result.winners, result.scores) == ("out", (0,), (0, 1, 2))


def test_two_zaps_cost_two_turns():
    game = zap(zap(Game.from_cards("zap", ["JK 2C 2C", "JK 5D 5D", "4C"]), 2), 2)
    move(game, *["draw"] * 5)
    assert [seat for seat, _ in game.moves] == [0, 1, 0, 1, 0, 1, 2]


def test_a_zap_starts_the_passes_again_and_a_missed_turn_is_no_pass():
    game = zap(move(with_stock("zap", ["3C", "4C", "JK 2C 2C"]), "pass", "pass"), 0)
    assert game.view(0).passed == (False, False, False)
    assert (move(game, "pass", "pass").is_over, game.seat) == (False, 0)
    assert move(game, "pass").result.end == "blocked"
