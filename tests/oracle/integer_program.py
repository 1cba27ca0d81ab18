"""The best play as an integer program: choose how many of each meld the final table holds."""

from collections import Counter, defaultdict
from dataclasses import replace

from .cards import (
    JOKER,
    NATURALS,
    cards_in,
    declared_jokers,
    face_of,
    joker_faces,
    kind_of,
    runs,
    shapes,
    shapes_containing,
    value_of,
)
from .highs import Model, times

# A longer run splits into runs of 3 to 5, which matters only to a frozen meld.
LONGEST_NEEDED = 5


def best(case, weights=None, must_lay=(), must_keep=(), fewest=1, most=None):
    """Return the greatest total weight of the hand cards in one play, or None if no play meets the limits.

    `weights` is a mapping or a function from card to integer. `fewest` and `most` bound the cards laid.
    """
    hand, must_lay, must_keep = Counter(case.hand), Counter(must_lay), Counter(must_keep)
    fewest = max(fewest, 1)
    most = hand.total() if most is None else min(most, hand.total())
    if fewest > most or not must_lay + must_keep <= hand:
        return None
    if case.hand_only:
        case = replace(case, table=(), loose=())
    play = _Play(case, must_lay, hand - must_keep)
    play.model.require(times(1, play.laid.values()), at_least=fewest, at_most=most)
    if weights is None:
        weights = dict.fromkeys(hand, 1)
    weight_of = weights if callable(weights) else weights.__getitem__
    return play.model.maximise({variable: weight_of(card) for card, variable in play.laid.items()})


class _Play:
    def __init__(self, case, must_lay, may_lay):
        self.case = case
        self.model = model = Model()
        self.table = cards_in(case.table)
        self.supply = self.table + may_lay + Counter(case.loose)
        self.laid = {card: model.integer(may_lay[card], must_lay[card]) for card in dict.fromkeys(case.hand)}
        # By card, the variables that count its copies joining the melds.
        self.added = defaultdict(list, {card: [variable] for card, variable in self.laid.items()})
        for card, copies in Counter(case.loose).items():
            self.added[card].append(model.integer(copies))
        # The shape that each meld variable counts.
        self.melds = {}
        if case.joker_rule == "frozen":
            self._meld_with_frozen_jokers()
        else:
            self._meld_with_movable_jokers()
        if case.opening:
            self._open(case.opening)

    def _new_meld(self, shape, most):
        variable = self.model.integer(most)
        self.melds[variable] = shape
        return variable

    def _conserve(self, card, uses):
        self.model.require_equal(uses + times(-1, self.added[card]), self.table[card])

    def _meld_with_movable_jokers(self):
        """Any face of any meld may be a joker, so it is enough to count the jokers that show each face."""
        jokers = self.supply[JOKER]
        showing = defaultdict(list)
        for shape in shapes(self.case.ace, LONGEST_NEEDED):
            copies = 0
            while sum(max(0, copies + 1 - self.supply[face]) for face in shape) <= jokers:
                copies += 1
            if copies:
                meld = self._new_meld(shape, copies)
                for face in shape:
                    showing[face].append(meld)
        stand_ins = {face: self.model.integer(jokers) for face in showing}
        for face in NATURALS:
            stand_in = [(stand_ins[face], -1)] if face in stand_ins else []
            self._conserve(face, times(1, showing[face]) + stand_in)
        self._conserve(JOKER, times(1, stand_ins.values()))
        if self.case.joker_rule != "free":
            self._hold_declarations(showing)

    def _hold_declarations(self, showing):
        """With no natural copy melded, only jokers show a face, so enough melds must still show it."""
        anchored = self.case.joker_rule == "anchored"
        held = Counter(
            (face, kind if anchored else None)
            for face, kind in declared_jokers(self.case.table).elements()
            if not self.table[face]
        )
        for (face, kind), count in held.items():
            homes = [meld for meld in showing[face] if kind in (None, kind_of(self.melds[meld]))]
            self.model.require(times(1, homes) + times(count, self.added[face]), at_least=count)

    def _meld_with_frozen_jokers(self):
        """Each meld variable names the face of its one joker, if it has one."""
        uses = defaultdict(list)

        def melds_of(shape, joker_face):
            cards = [JOKER if face == joker_face else face for face in shape]
            copies = min(self.supply[card] for card in cards)
            if not copies:
                return []
            meld = self._new_meld(shape, copies)
            for card in cards:
                uses[card].append(meld)
            return [meld]

        for shape in shapes(self.case.ace, LONGEST_NEEDED):
            if sum(face not in self.supply for face in shape) <= 1:
                for joker_face in (None, *shape):
                    melds_of(shape, joker_face)
        releases = defaultdict(list)
        for old_meld in self.case.table:
            for joker_face in joker_faces(old_meld):
                extended = shapes_containing(frozenset(map(face_of, old_meld.split())), self.case.ace)
                hosts = [meld for shape in extended for meld in melds_of(shape, joker_face)]
                released = self.model.integer(1)
                releases[joker_face].append(released)
                self.model.require_equal(times(1, [released, *hosts]), 1)
        for face, released in releases.items():
            from_hand = [self.laid[face]] if face in self.laid else []
            self.model.require(times(1, released) + times(-1, from_hand), at_most=0)
        for card in (*NATURALS, JOKER):
            self._conserve(card, times(1, uses[card]))

    def _open(self, opening):
        if opening.uses_table:
            worth = [(variable, value_of(card, opening.values)) for card, variable in self.laid.items()]
        else:
            worth = [(meld, value_of(face, opening.values)) for meld, shape in self.melds.items() for face in shape]
        self.model.require(worth, at_least=opening.points)
        if opening.run:
            chosen = {self.model.integer(1): run for run in runs(self.case.ace, 3) if set(run) <= set(self.laid)}
            self.model.require(times(1, chosen), at_least=1)
            for choice, run in chosen.items():
                for card in run:
                    self.model.require([(self.laid[card], 1), (choice, -1)], at_least=0)
