"""Carousel: draw up to three cards a turn, and knock with a hand of 5 or less. The lowest hand scores."""

from remeld import Card
from remeld.plugin import (
    Deck,
    MatchRule,
    Melds,
    Option,
    Options,
    Phase,
    Scoring,
    Turn,
    Variant,
    draw,
    hand_at_most,
    hookimpl,
    knock,
    pass_,
    play,
)

KNOCK_LIMIT = 5


@hookimpl
def remeld_variant() -> Variant:
    return Variant("carousel", "Draw up to three cards a turn, and knock to end the deal once your hand is low.")


@hookimpl
def remeld_options() -> list[Option]:
    return [
        Option(
            "winner_deal_bonus",
            False,
            "The match's winner also gets 25 for each deal won.",
            field="match.winner_deal_bonus",
            label="Deal bonus for the winner too",
            rare=True,
        ),
        Option(
            "skip_forced_pass",
            False,
            "A play ends the turn if the hand cannot knock. This shows a low hand.",
            label="End the turn after a play",
            rare=True,
        ),
    ]


@hookimpl
def remeld_deck(players: int) -> Deck:
    packs = 1 if players == 2 else 2
    return Deck(packs=packs, jokers=packs, hand_size=10)


@hookimpl
def remeld_melds() -> Melds:
    return Melds(joker_rule="pinned")


@hookimpl
def remeld_card_points(card: Card) -> int:
    return 25 if card.is_joker else min(card.rank, 10)


@hookimpl
def remeld_turn(options: Options) -> Turn:
    low_hand = hand_at_most(KNOCK_LIMIT)
    # Everyone passes after a play. If only those who could knock did, the others would know their hands.
    stop = pass_(when=low_hand) if options["skip_forced_pass"] else pass_()
    phases = [
        Phase("start", [draw(to="one drawn")]),
        Phase("one drawn", [play(to="played"), draw(to="two drawn")]),
        Phase("two drawn", [play(to="played"), draw()]),
        Phase("played", [knock(when=low_hand), stop]),
        Phase("last turn", [play(), pass_()]),
    ]
    return Turn(phases, last_round="last turn")


@hookimpl
def remeld_scoring() -> Scoring:
    return Scoring("differences", out_bonus=25, undercut_bonus=10)


@hookimpl
def remeld_match() -> MatchRule:
    return MatchRule(target=150, match_bonus=100, deal_bonus=25)
