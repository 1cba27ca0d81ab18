"""Bots for two players that are written to beat the master. Each sees only its own view."""

import remeld
from remeld import CardSet, Position

HOARDER, GREEDY = remeld.bot("fair-hoarder"), remeld.bot("greedy")
BLOCKS_TRIED = 8
TURNS_IN_DISGUISE = 10


def staller(view):
    """Hoards. With no stock it lays as few cards as it can without letting the other out."""
    return _endgame(view, lambda: CardSet([])) if view.stock_size == 0 else HOARDER.choose(view)


class Blocker:
    """As `staller`, but it saves for last the fewest cards that it finds without which the other cannot go out."""

    def __init__(self, chance):
        self._chance, self._block = chance, None

    def choose(self, view):
        return HOARDER.choose(view) if view.stock_size else _endgame(view, lambda: self._kept(view))

    def _kept(self, view):
        if self._block is None or not self._block <= view.hand:
            self._block = min((_block(view, self._chance) for _ in range(BLOCKS_TRIED)), key=len)
        return self._block


class Lurker(Blocker):
    """It does not open before the other has, or the stock is gone, which saves it a draw."""

    def choose(self, view):
        can_wait = view.stock_size and not any(view.opened) and not view.position.can_go_out()
        return "draw" if can_wait else super().choose(view)


class Turncoat(Blocker):
    """It plays greedily at first, so as to be taken for a greedy player."""

    def choose(self, view):
        return GREEDY.choose(view) if view.turns <= TURNS_IN_DISGUISE else super().choose(view)


RIVALS = {"staller": staller, "blocker": Blocker, "lurker": Lurker, "turncoat": Turncoat}


def _endgame(view, find_block):
    position, points = view.position, view.rules.points
    if position.can_go_out():
        return position.lay(view.hand)
    may_pass = any(action.kind == "pass" for action in view.other_actions)
    if may_pass and points(view.hand) < points(view.unseen):
        return "pass"
    block = find_block()
    if may_pass and block and (play := position.best_play("points", must_keep=block)):
        return play
    for must_keep in (block, CardSet([])):
        while play := _smallest_play(position, must_keep):
            if not Position(view.rules, play.table, view.unseen, opened=True).can_go_out():
                return play
            must_keep = CardSet([card for card in view.hand if card in must_keep or card in play.cards])
    return "pass" if may_pass else position.best_play("points")


def _smallest_play(position, must_keep):
    if not position.can_play(must_keep=must_keep):
        return None
    plays = (position.best_play(most=most, must_keep=must_keep) for most in range(1, len(position.hand) + 1))
    return next(play for play in plays if play)


def _block(view, chance):
    """Gives the other hand every card that still leaves it stuck, those far from one of its stuck cards first."""
    theirs, given = view.unseen, CardSet([])
    best = Position(view.rules, view.table, theirs, opened=True).best_play()
    stuck = [card for card in (theirs - best.cards if best else theirs) if not card.is_joker]
    if not stuck:
        return given
    target = chance.choice(stuck)

    def need(card):
        is_near = card.is_joker or card.rank == target.rank
        return (is_near or (card.suit == target.suit and abs(card.rank - target.rank) == 1)), chance.random()

    for card in sorted(view.hand, key=need):
        helped = Position(view.rules, view.table, theirs + given + CardSet([card]), opened=True)
        if not helped.can_play(must_lay=theirs):
            given += CardSet([card])
    return view.hand - given
