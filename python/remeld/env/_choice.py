"""One move, made a step at a time: the core's choice, with a plugin's own actions and less what its veto refuses."""

from remeld._core import Action, CardSet, CoreChoice, View
from remeld._play.own_actions import own_actions
from remeld._play.reach import VetoedPlays
from remeld._play.vetoes import veto
from remeld.env._encoding import COMMIT, SIMPLE, Observation, Slots
from remeld.env._plugin_actions import Groups, by_argument, by_kind
from remeld.errors import PluginError


class Choice:
    """A point in the making of a move. It never changes.

    `mask` says which actions are offered. `groups` holds, by action, the moves that Python has listed.
    """

    __slots__ = ("_argument", "_core", "_groups", "_taken", "_vetoed", "mask", "slots", "view")

    def __init__(
        self,
        view: View,
        slots: Slots,
        core: CoreChoice | None,
        groups: Groups,
        vetoed: VetoedPlays | None = None,
        taken: bytes = b"",
        argument: int = 0,
    ) -> None:
        self.view, self.slots, self._core, self._groups, self._vetoed = view, slots, core, groups, vetoed
        self.mask = core.mask if core else bytearray(slots.nothing)
        self._taken, self._argument = core.taken if core else taken, argument
        if core and vetoed:
            self._narrow(core, vetoed)
        for slot in self._groups:
            self.mask[slot] = 1

    @property
    def cards(self) -> CardSet:
        """The cards chosen so far."""
        return self._core.cards if self._core else CardSet()

    @property
    def forced(self) -> int | None:
        """The only action on offer, if there is no other."""
        return self.mask.index(1) if self.mask.count(1) == 1 else None

    def observation(self) -> Observation:
        return self.slots.observe(self.view, self._taken + self._argument.to_bytes())

    def after(self, slot: int) -> "Choice | Action":
        """The finished move, or the next point, that an offered action leads to."""
        if (moves := self._groups.get(slot)) is None:
            assert self._core is not None
            core = self._core.after(slot)
            return core if isinstance(core, Action) else Choice(self.view, self.slots, core, {}, self._vetoed)
        if len(moves) == 1:
            return moves[0]
        taken = bytearray(self._taken)
        taken[slot] = min(taken[slot] + 1, 255)
        argument, groups = by_argument(self.view, self.slots, moves)
        return Choice(self.view, self.slots, None, groups, None, bytes(taken), min(argument, 255))

    def step_towards(self, move: Action) -> int | None:
        """The offered action that brings `move` nearer, if there is one."""
        if move.kind in SIMPLE:
            slots = [SIMPLE[move.kind]]
        elif (play := move.play) is None:
            slots = [slot for slot, moves in self._groups.items() if move in moves]
        elif self._core and self.cards <= play.cards <= self.view.hand:
            slots = [self.slots.of_card[card] for card in play.cards - self.cards] or [COMMIT]
        else:
            return None
        return next((slot for slot in slots if self.mask[slot]), None)

    def _narrow(self, core: CoreChoice, vetoed: VetoedPlays) -> None:
        offered, self.mask = self.mask, bytearray(self.slots.nothing)
        for kind, slot in SIMPLE.items():
            self.mask[slot] = offered[slot] and veto(self.view, Action(kind)) is None
        if offered[COMMIT] and (play := vetoed.lay(core.cards)) is not None:
            self._groups = {COMMIT: [Action(play)]}
        if cards := [card for slot, card in self.slots.card_at.items() if offered[slot]]:
            for card in vetoed.following(core.cards, cards):
                self.mask[self.slots.of_card[card]] = 1


def first_choice(view: View, slots: Slots) -> Choice:
    """The start of a move by the view's seat."""
    groups: Groups = {}
    vetoed = None
    if view._notes is not None:
        if own := [action for action in own_actions(view) if veto(view, action) is None]:
            groups = by_kind(view, own)
        if view.rules.has_veto:
            vetoed = VetoedPlays(view)
    choice = Choice(view, slots, CoreChoice(slots.core, view), groups, vetoed)
    if 1 not in choice.mask:
        raise PluginError(f"the plugin {view.rules.variant} leaves seat {view.seat} no legal move")
    return choice
