"""Carousel: draw up to three cards a turn, and knock with a hand of 5 or less. The lowest hand scores."""

from collections.abc import Sequence

from remeld import Card, Result
from remeld.plugin import (
    Deck,
    Ending,
    MatchRule,
    Melds,
    Option,
    Options,
    Phase,
    Score,
    Turn,
    Variant,
    draw,
    hand_at_most,
    hookimpl,
    knock,
    lowest,
    pass_,
    play,
)

KNOCK_LIMIT = 5
UNDERCUT_BONUS = 10
OUT_BONUS = 25
DEAL_BONUS = 25
MATCH_BONUS = 100


@hookimpl
def remeld_variant() -> Variant:
    return Variant("carousel", "Draw up to three cards, play, and knock with a low hand.")


@hookimpl
def remeld_options() -> list[Option]:
    return [
        Option("winner_deal_bonus", False, "The match's winner also gets 25 for each deal won."),
        Option("skip_forced_pass", False, "A play ends the turn if the hand cannot knock. This shows a low hand."),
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
def remeld_match() -> MatchRule:
    return MatchRule(target=150, high_wins=True)


@hookimpl
def remeld_score_deal(ending: Ending) -> Score:
    """The lowest hand wins the sum of its differences from the others, and 25 more for going out.

    A knocker who is tied or beaten is undercut: the other lowest hands win, with 10 more.
    """
    winners = lowest(ending.points, among=ending.playing)
    score = sum(ending.points[seat] - ending.points[winners[0]] for seat in ending.playing)
    if ending.end == "out":
        score += OUT_BONUS
    elif ending.end == "knock" and winners != [ending.seat]:
        winners = [seat for seat in winners if seat != ending.seat]
        score += UNDERCUT_BONUS
    return Score([score if seat in winners else 0 for seat in range(len(ending.points))], winners)


@hookimpl
def remeld_score_match(
    totals: Sequence[int], results: Sequence[Result], winners: Sequence[int], options: Options
) -> Score:
    """The highest total wins and gets 100. Everyone else gets 25 for each deal won."""
    scores = list(totals)
    for seat in range(len(scores)):
        if seat in winners:
            scores[seat] += MATCH_BONUS
        if seat not in winners or options["winner_deal_bonus"]:
            scores[seat] += DEAL_BONUS * sum(seat in result.winners for result in results)
    return Score(scores, winners)
