"""Finding what a seat is told of cards that it cannot see.

A deal is played again with the same moves, and with cards that stay hidden from one seat changed about.
Until something happens in the open that tells the two deals apart, that seat must be told the same.
"""

import random
from collections.abc import Iterator

from remeld._core import Card, CardSet, Deal, cards_in
from remeld._play.game import Game
from remeld.errors import RemeldError
from remeld.plugin._results import Event
from remeld.testing._checked_deal import CheckedDeal, contrast, offer_difference, offer_to

MOST_TWINS = 8
# Other cards can make a move illegal, so each try changes fewer than the last.
_CARDS_CHANGED = (256, 16, 6, 2)
# A pile, which is a seat's hand or else the stock, and a place in it.
_Slot = tuple[list[Card], int]


def check_views(checked: CheckedDeal, chance: random.Random) -> None:
    for seat, horizon in _suspects(checked, chance):
        for count in _CARDS_CHANGED:
            if _stays_alike(checked, _twin(checked, seat, horizon, count, chance), seat, horizon):
                break


def _suspects(checked: CheckedDeal, chance: random.Random) -> list[tuple[int, int]]:
    """Seats and moves to examine: one for each different way in which a seat was told something."""
    found: dict[object, list[tuple[int, int]]] = {}
    for move, snapshot in enumerate(checked.snapshots[:-1]):
        for seat, state in enumerate(snapshot.states):
            before = checked.snapshots[move - 1].states[seat] if move else {}
            news = frozenset(key for key, value in state.items() if (key, value) not in before.items())
            announced = any(event.kind == "announced" for event in snapshot.events[seat])
            offer = snapshot.offer if seat == snapshot.views[seat].to_move else None
            told = offer and (bool(offer.refusals), any(action.is_custom for action in offer.actions))
            is_mover = move > 0 and seat == checked.games[move - 1].seat
            way = (news, announced, is_mover, move and checked.actions[move - 1].kind) if news or announced else told
            found.setdefault(way, []).append((seat, move))
    return [chance.choice(places) for places in chance.sample(list(found.values()), min(len(found), MOST_TWINS))]


def _twin(checked: CheckedDeal, seat: int, horizon: int, count: int, chance: random.Random) -> Deal:
    """The deal with up to `count` of the cards that `seat` has not seen by move `horizon` changed about."""
    dealt, game = Deal(checked.rules, checked.seed, checked.deal), checked.games[horizon]
    hands, stock = [list(hand) for hand in dealt.hands], list(dealt.stock)
    received: list[list[_Slot]] = [[(hand, place) for place in range(len(hand))] for hand in hands]
    drawers = [event.seat for event in game.events(None) if event.kind == "drew" for _ in range(event.count)]
    for place, drawer in enumerate(drawers):
        received[drawer or 0].append((stock, place))
    held = [slot for other, hand in enumerate(game.hands) if other != seat for slot in _holding(hand, received[other])]
    undrawn = [(stock, place) for place in range(len(drawers), len(stock))]
    slots = chance.sample(held, min(len(held), count // 2)) + undrawn[: count // 2]
    chance.shuffle(slots)
    cards = [pile[place] for pile, place in slots]
    for (pile, place), card in zip(slots, cards[1:] + cards[:1], strict=True):
        pile[place] = card
    return Deal.from_layout(checked.rules, dealt.seat, hands, dealt.view(0).loose, stock)


def _holding(hand: CardSet, received: list[_Slot]) -> Iterator[_Slot]:
    """Where the cards that are still in `hand` came from."""
    for pile, place in reversed(received):
        if pile[place] in hand:
            hand -= pile[place]
            yield pile, place


def _stays_alike(checked: CheckedDeal, twin: Deal, seat: int, horizon: int) -> bool:
    """Whether `seat` sees the same up to move `horizon`. Fails if it is told more than it sees."""
    for move in range(horizon + 1):
        try:
            if move == 0:
                game = Game._of(checked.rules, twin, (checked.seed, checked.deal))
            else:
                game.apply(checked.actions[move - 1])
            is_alike, leak = _compare(checked, game, seat, move)
        except RemeldError:
            return False
        if leak is not None:
            raise checked.failure("views", move, leak)
        if not is_alike:
            return False
    return True


def _compare(checked: CheckedDeal, game: Game, seat: int, move: int) -> tuple[bool, str | None]:
    """Whether `seat` has seen the same in the twin `game`, and what has leaked to it, if anything."""
    real, view, events = checked.snapshots[move], game.view(seat), game.events(seat, move)
    if events != real.events[seat]:
        if card := _named_card(real.events[seat], events, real.views[seat].unseen):
            return False, f"an announcement names {card}, which seat {seat} cannot see. To show it, pass it as cards="
        return False, None
    if game._core.view(seat) != checked.games[move]._core.view(seat):
        return False, None
    changed = f"when only cards that seat {seat} cannot see are changed, "
    ours, theirs = real.views[seat]._notes, view._notes
    if ours is not None and theirs is not None and view.state != real.states[seat]:
        if ours.public == theirs.public and any(event.kind == "announced" for event in events):
            return False, None
        advice = "Keep such things in changes.secrets(owner); to show them on purpose, announce them"
        return False, f"{changed}its view.state has {contrast(view.state, real.states[seat])}. {advice}"
    difference = offer_difference(real.offer, offer_to(view))
    return True, difference and changed + difference


def _named_card(events: list[Event], twins: list[Event], unseen: CardSet) -> Card | None:
    """A hidden card that an announcement's words name in the real deal alone, and that no event shows."""
    for card in sorted(_announced_cards(events) - _announced_cards(twins)):
        if card in unseen and not any(card in (event.cards or ()) for event in events):
            return card
    return None


def _announced_cards(events: list[Event]) -> set[Card]:
    spoken = " ".join(event.detail or "" for event in events if event.kind == "announced")
    return {piece for piece in cards_in(spoken) if isinstance(piece, Card)}
