"""Whole deals of every variant: nothing is lost, nothing leaks, and both drivers agree."""

import hashlib
import json
import random
from itertools import cycle, islice

import pytest

import remeld
from helpers.staging import seatings
from helpers.support import VARIANTS
from remeld import Game

BOTS = ["greedy", "random", "hoarder", "points", "greedy", "fair-hoarder"]
ENDS = {"carousel": {"out", "knock", "stock"}}
DEALS = 1000


def cards_of(game):
    view = game.view(0)
    return sum(game.hands, view.table.cards + view.loose + view.retired + game.stock)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_thousand_deals_conserve_their_cards_and_end_as_in_batch_play(variant, tmp_path):
    counts = seatings(variant)
    for players in counts:
        names, path = list(islice(cycle(BOTS), players, 2 * players)), tmp_path / f"{players}.jsonl"
        deals, bots = -(-DEALS // len(counts)), [remeld.bot(name) for name in names]
        remeld.simulate(variant, players=players, bots=names, deals=deals, seed=players, records=path, threads=1)
        records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        assert len(records) == deals
        for deal, record in enumerate(records):
            game = Game(variant, players, seed=players, deal=deal)
            while not game.is_over:
                game.apply(bots[game.seat].choose(game.view(game.seat)))
                assert deal % 10 or cards_of(game) == game.rules.cards
            assert cards_of(game) == game.rules.cards
            assert game.result.end in ENDS.get(variant, {"out", "blocked"})
            assert game.record() == record, (players, deal)


def reshuffled(start, game, seat, rng):
    """The deal `start` with the cards swapped about that `seat` has not seen by the time of `game`."""
    hands, stock = [list(hand) for hand in start.hands], list(start.stock)
    held = [[(hand, at) for at in range(len(hand))] for hand in hands]
    places = [(stock, at) for at in range(len(stock))]
    for event in game.events(None):
        if event.kind == "drew":
            held[event.seat] += [places.pop(0) for _ in range(event.count)]
        for card in event.cards if event.kind == "played" else ():
            held[event.seat].pop([pile[at] for pile, at in held[event.seat]].index(card))
    places += [place for other, own in enumerate(held) if other != seat for place in own]
    cards = [pile[at] for pile, at in places]
    for (pile, at), card in zip(places, rng.sample(cards, len(cards)), strict=True):
        pile[at] = card
    return Game.from_cards(start.rules, hands, stock, start.view(0).loose, start.seat, start.seed)


def follows(twin, game):
    """Makes the moves of `game` in `twin`. False if its other cards do not allow them, or change what they show."""
    for seat, action in game.moves:
        if twin.seat != seat:
            return False
        try:
            twin.apply(action)
        except remeld.IllegalMove:
            return False
    # By Carousel's rules, everyone sees whether the player is offered a knock.
    offers_knock = [one.view(one.seat).phase == "played" for one in (twin, game)]
    return offers_knock[0] == offers_knock[1]


def seen(game, seat):
    view = game.view(seat)
    named = {name: getattr(view, name) for name in dir(view) if not name.startswith("_")}
    facts = {name: value for name, value in named.items() if not callable(value)}
    return view, hash(view), repr(view), facts, view.sample(1).hands, game.events(seat), game.events(None)


@pytest.mark.parametrize("variant", VARIANTS)
def test_changing_hidden_cards_never_changes_a_view_or_its_events(variant):
    rng, bot, compared = random.Random(variant), remeld.bot("greedy"), 0
    for seed in range(25):
        start = Game(variant, 3, seed=seed)
        game = start.copy()
        while not game.is_over and len(game.moves) < 30:
            seat = rng.randrange(3)
            twin = reshuffled(start, game, seat, rng)
            if follows(twin, game):
                assert twin.stock != game.stock
                assert seen(twin, seat) == seen(game, seat), (seed, seat)
                assert seat != game.seat or bot.choose(twin.view(seat)) == bot.choose(game.view(seat))
                compared += bool(game.moves)
            action = bot.choose(game.view(game.seat))
            game.apply("draw" if action.is_custom else action)
    assert compared > 50


def test_the_card_of_a_zap_is_hidden_from_the_third_seat():
    games = [Game.from_cards("zap", [f"JK {card} {card}", "3C", "4C"], "KS") for card in ("2D", "9H")]
    for game in games:
        game.apply(remeld.Action("zap", target=1))
    assert seen(games[0], 2) == seen(games[1], 2)
    assert games[0].events(1) != games[1].events(1)


def test_a_shuffle_is_the_same_in_every_version():
    game = Game("tahiti", 2, seed=1, deal=3)
    assert ([str(hand) for hand in game.hands], str(game.view(0).loose), str(game.stock[0])) == (
        ["AC AD 6H 8D 8S", "6S 7C TD TD JH"],
        "QD KC KS JK",
        "5S",
    )


@pytest.mark.parametrize(
    ("variant", "digest"),
    [
        ("carousel", "a8af2f017e8f3c98"),
        ("guadalupe", "04f9dacd87b8f079"),
        ("machiavelli", "dbd85c0cff9d3c18"),
        ("manipulation", "80ded7016e02bf11"),
        ("rummikub", "f72b4c151a67eb2c"),
        ("shanghai", "d75a847853be1d17"),
        ("tahiti", "deadeb9a732159fb"),
        ("vatikan", "7e72b0e5d1b15bf5"),
        ("zap", "1b8b307f87b1344d"),
    ],
)
def test_the_shuffles_of_every_variant_are_the_same_in_every_version(variant, digest):
    assert shuffles_digest(variant) == digest


def shuffles_digest(variant):
    series = [(0, 0), (1, 1), (7, 10_080), (2**64 - 1, 2**40)]
    released = {"rummikub": range(2, 5), "machiavelli": range(2, 6)}.get(variant) or seatings(variant)
    games = [Game(variant, players, *each) for players in released for each in series]
    piles = [pile for game in games for pile in (*game.hands, game.view(0).loose, game.stock)]
    return hashlib.sha256(b"/".join(bytes(card.index for card in pile) for pile in piles)).hexdigest()[:16]


def test_every_card_is_as_likely_to_be_on_top():
    tops = [Game("carousel", 2, seed=1, deal=deal).stock[0] for deal in range(53 * 60)]
    chi_squared = sum((tops.count(card) - 60) ** 2 / 60 for card in remeld.rules("carousel", 2).cards)
    assert 25 < chi_squared < 90
