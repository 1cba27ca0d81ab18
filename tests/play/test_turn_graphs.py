"""Turns with several plays, conditions on counts, and last turns."""

import random

import pytest

import remeld
from helpers.env import finished
from helpers.sheets import variant_of
from helpers.staging import kinds, move, refused, sizes, snapshot, told
from helpers.support import finish
from remeld import Game, PluginError
from remeld.env import env
from remeld.plugin import (
    CAN_PLAY,
    OPENED,
    STOCK_EMPTY,
    Deck,
    Limits,
    Phase,
    Turn,
    cards_at_most,
    draw,
    hand_at_most,
    knock,
    pass_,
    play,
    stock_at_most,
    turn_at_most,
)
from remeld.testing import check_variant

RUN, GROUP = "3H 4H 5H", "9C 9D 9S"
BOTH = f"{RUN} / {GROUP}"
PLAIN, LAST = Phase("turn", [play(), draw()]), Phase("last", [play(), pass_()])
KNOCKING = Phase("turn", [play(), knock(when=cards_at_most(2)), draw()])
MANY = Turn([Phase("start", [play(to="more"), draw()]), Phase("more", [play(to="more")])])


def one_phase(*steps):
    return variant_of(turn=Turn([Phase("turn", list(steps))]))


@pytest.mark.parametrize(
    "turn", [(RUN, "pass"), (RUN, "draw", "pass"), (RUN, "draw", BOTH), ("draw", "pass"), ("draw", RUN)]
)
def test_a_robbers_turn_has_a_play_before_the_draw_after_it_or_both(turn):
    game = Game.from_cards("robbers", [f"{RUN} {GROUP} KD", "2C"], "QS")
    for step in turn:
        assert game.seat == 0
        move(game, step)
    assert game.seat == 1


def test_a_robber_who_has_not_played_must_draw_and_draws_once():
    game = Game.from_cards("robbers", [f"{RUN} {GROUP} KD", "2C"], "QS")
    assert kinds(game) == ["draw", "play"]
    assert kinds(move(game, RUN)) == ["draw", "pass"]
    assert kinds(move(game, "draw")) == ["pass", "play"]


def test_robbers_is_blocked_only_by_turns_without_a_play_and_then_nobody_wins():
    game = move(Game.from_cards("robbers", [f"{RUN} KD", "2C"], whole_stock=True), RUN, "pass", "pass")
    assert game.view(0).passed == (False, True)
    assert (move(game, "pass").result.end, game.result.winners, game.result.scores) == ("blocked", (), (0, 0))


@pytest.mark.parametrize("bot", ["greedy", "points"])
def test_a_bot_that_has_played_does_not_draw_in_order_to_play_again(bot):
    game = move(Game.from_cards("robbers", [f"{RUN} KD", "2C"]), RUN)
    assert remeld.bot(bot).choose(game.view(0)).kind == "pass"


def test_each_play_of_a_turn_has_its_own_limits_and_the_turn_ends_when_none_is_left():
    game = Game.from_cards(variant_of(turn=MANY, limits=Limits(most=3)), [f"{RUN} {GROUP} KD", "2C"])
    with refused("too_many_cards"):
        move(game, BOTH)
    assert (move(game, RUN).seat, move(game, BOTH).seat, game.view(0).turns) == (0, 1, 2)
    assert told(game) == [("played", 0), ("played", 0), ("one_card", 0)]


def test_a_sample_gives_another_player_the_play_that_the_turn_waits_for():
    game = move(Game.from_cards(variant_of(turn=MANY), ["9C 9D 9S 9H KD", "2C"]), GROUP)
    for seed in range(10):
        sample = game.view(1).sample(seed)
        assert (sample.view(1), kinds(sample)) == (game.view(1), ["play"])


def test_only_the_first_play_of_a_turn_is_the_opening():
    game = Game.from_cards(variant_of("rummikub", turn=MANY), ["TC JC QC 6H KD", "2C"], table=RUN)
    assert move(game, f"{RUN} / TC JC QC", f"{RUN} 6H / TC JC QC").hands[0] == remeld.CardSet("KD")


@pytest.mark.parametrize(
    ("limit", "edge"), [(cards_at_most, 2), (stock_at_most, 3), (turn_at_most, 1), (hand_at_most, 2)]
)
def test_a_limit_holds_up_to_its_edge_and_its_opposite_beyond(limit, edge):
    def may_knock(condition):
        game = Game.from_cards(one_phase(play(), draw(), knock(when=condition)), ["2C KD", "3C"], RUN, whole_stock=True)
        return "knock" in kinds(game)

    conditions = limit(edge), limit(edge - 1), ~limit(edge), ~limit(edge - 1), ~~limit(edge)
    assert list(map(may_knock, conditions)) == [True, False, False, True, True]


def test_a_first_phase_must_be_open_on_both_sides_of_a_limit():
    one_phase(play(), draw(when=cards_at_most(20)), pass_(when=~cards_at_most(20)))
    one_phase(play(), draw(when=~STOCK_EMPTY), pass_(when=stock_at_most(0)))
    with pytest.raises(PluginError, match="nothing to do"):
        one_phase(play(), draw(when=cards_at_most(20)), pass_(when=~cards_at_most(21)))


def test_a_conditional_draw_that_loops_refills_the_hand():
    refill = Phase("refill", [draw(when=cards_at_most(3), to="refill")])
    game = Game.from_cards(
        variant_of(turn=Turn([Phase("start", [play(to="refill"), draw()]), refill])), [f"{RUN} KD KS", "2C"]
    )
    assert (sizes(move(game, RUN, "draw", "draw")), game.seat) == ((4, 1), 1)


def test_after_going_out_the_others_have_one_turn_and_the_first_out_keeps_the_ending():
    variant = variant_of(turn=Turn([PLAIN, LAST], after_out="last"))
    game = move(Game.from_cards(variant, ["KD", RUN, "6H"], first=1), RUN)
    assert (game.seat, kinds(game), game.view(0).last_round) == (2, ["pass", "play"], True)
    assert remeld.narrate(game.events(0), ["A", "B", "C"])[-1] == ("B finished: the others have one more turn",)
    assert game.view(2).sample(1).play_out().end == "out"
    assert (move(game, f"{RUN} 6H").seat, move(game, "pass").result.winners, game.result.turns) == (0, (1,), 3)
    assert told(game)[-1] == ("ended", 1)


@pytest.mark.parametrize(("answer", "end", "seat"), [(("pass", "pass"), "knock", 0), ((RUN,), "out", 1)])
def test_after_a_knock_the_others_have_one_turn_unless_one_goes_out(answer, end, seat):
    variant = variant_of(turn=Turn([KNOCKING, LAST], after_knock="last"))
    game = move(Game.from_cards(variant, ["KD", RUN, "9C 9D"]), "knock", *answer)
    assert (game.result.end, told(game)[-1]) == (end, ("ended", seat))


def test_going_out_in_the_stocks_last_round_does_not_make_it_longer():
    variant = variant_of(turn=Turn([PLAIN, LAST], last_round="last", after_out="last"))
    game = move(Game.from_cards(variant, ["KD", "2C", RUN], "QS", whole_stock=True), "draw", "pass", RUN, "pass")
    assert (game.result.end, game.result.winners) == ("out", (2,))


def test_a_deal_can_end_with_the_turn_that_empties_the_stock():
    variant = variant_of(turn=Turn([PLAIN], ends_with_stock=True))
    game = move(Game.from_cards(variant, ["KD", "2C 2D"], "QS JS", whole_stock=True), "draw", "draw")
    assert (game.result.end, game.result.winners, game.result.turns) == ("stock", (0,), 2)


def test_a_hoarder_plays_for_a_knock_only_if_it_leaves_few_enough_cards():
    played = Phase("played", [knock(when=cards_at_most(1))])
    variant = variant_of(turn=Turn([Phase("start", [play(to="played"), draw()]), played]))
    views = [Game.from_cards(variant, [f"{RUN} {rest}", "2C"]).view(0) for rest in ("KD", "KD 9S")]
    assert [remeld.bot("hoarder").choose(view).kind for view in views] == ["play", "draw"]


@pytest.mark.parametrize(
    ("turn", "words"),
    [
        (Turn([PLAIN], after_out="gone"), 'no phase "gone"'),
        (Turn([PLAIN, LAST], after_knock="last"), "no phase allows a knock"),
        (Turn([PLAIN, LAST], last_round="last", ends_with_stock=True), "has no last_round"),
        (Turn([PLAIN, Phase("last", [play()])], after_out="last"), "nothing to do"),
    ],
)
def test_last_turns_that_cannot_work_are_refused(turn, words):
    with pytest.raises(PluginError, match=words):
        variant_of(turn=turn)


def test_the_description_tells_of_limits_and_last_turns():
    first = Phase("turn", [play(when=~turn_at_most(4)), knock(when=cards_at_most(2)), draw()])
    rules = remeld.rules(variant_of(turn=Turn([first, LAST], after_knock="last", ends_with_stock=True)))
    text = str(remeld.describe(rules))
    for words in ("past turn 4", "at most 2 cards", "has knocked, everyone else", "turn ends with the stock gone"):
        assert words in text


def random_parts(rng):
    def when():
        limit = rng.choice([cards_at_most, stock_at_most, turn_at_most, hand_at_most])(rng.randrange(2, 12))
        condition = rng.choice([limit, limit, OPENED, CAN_PLAY])
        return rng.choice([(), condition, ~condition])

    last = rng.choice(["last_round", "ends_with_stock", "after_out"])
    phases = [
        Phase("start", [play(when=when(), to=rng.choice(["start", "more"])), draw(to="more")]),
        Phase("more", [play(to="more"), knock(when=[cards_at_most(3), OPENED]), pass_(when=when())]),
        LAST,
    ]
    turn = Turn(phases, after_knock="last", **{last: last == "ends_with_stock" or "last"})
    extras = {name: [rng.randint(-2, 2) for _ in range(3)] for name in ("extra_by_seat", "extra_by_order")}
    return {
        "turn": turn,
        "deck": Deck(1, 4, hand_size=8, batch=rng.randint(1, 3), given=rng.choice(["", "JK"]), **extras),
    }


@pytest.mark.parametrize("seed", range(15))
def test_random_turns_and_deals_play_alike_in_batches_move_by_move_and_from_a_save(seed):
    rng = random.Random(seed)
    parts = random_parts(rng)
    variant = variant_of(players=[3], **parts)
    for name in ("greedy", "hoarder", "fair-hoarder", "random", "expert:effort=5"):
        game = Game(variant, 3, seed=seed, deal=rng.randrange(9))
        expected = game.play_out(remeld.bot(name))
        assert finish(game, name).result == expected
        assert snapshot(Game.from_json(game.to_json())) == snapshot(game)


@pytest.mark.parametrize("seed", range(3))
def test_random_turns_and_deals_pass_the_checks_and_the_environment_has_no_dead_end(seed):
    variant = variant_of(players=[3], **random_parts(random.Random(seed)))
    check_variant(variant, deals=2, seed=seed)
    assert finished(env(variant, players=3), seed).game.is_over


def test_a_draft_after_a_play_starts_from_that_play():
    game = move(Game.from_cards("robbers", [f"{RUN} KD", "2C"], "6H"), RUN, "draw")
    draft = remeld.Draft(game)
    draft.move("6H", "hand", 0)
    draft.commit()
    assert (str(game.view(0).table), game.seat) == (f"{RUN} 6H", 1)
