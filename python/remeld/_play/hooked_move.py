"""One move in a variant with per-move hooks."""

from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from functools import partial
from itertools import islice
from typing import Any

import msgspec

from remeld._core import Action, Card, CardSet, Deal, Editor, Table, View, in_order
from remeld._play.card_lists import with_tiles
from remeld._play.notes import Notes, Outcomes, SeatNotes, written
from remeld._play.own_actions import own_actions, typed
from remeld._play.vetoes import allowed_play, require_no_veto
from remeld._support.messages import printable, shown, unknown, whole
from remeld._variants.loading import NAME, NAME_RULE
from remeld._variants.rules import Rules
from remeld.errors import EndlessDeal, IllegalMove, InputError, PluginError, RecordError, SearchLimit
from remeld.plugin._changes import Changes, Choice
from remeld.plugin._results import Event

MOST_EVENTS = 1000
MOST_CHOICES = 10_000
MOST_STATE_BYTES = 65_536
# Keeps a plugin's chance apart from the shuffle's.
_CHANCE_STREAM = 1


def guessed_notes(view: View, known: SeatNotes, seed: int) -> Notes:
    """The notes for a sample of `view`. Other seats have the secrets with which a fresh deal would start."""
    _, fresh = HookedMove(view.rules, Deal(view.rules, seed, 0), Notes({}, {}), (seed, 0)).start()
    return Notes(known.public, fresh.secrets | {view.seat: known.secret})


def events_of(deal: Deal, move: int) -> list[Event]:
    """The events of the step that led to `deal`."""
    return [Event(parts[0], move, *parts[1:]) for parts in deal.events]


class HookedMove:
    """Works out one move, or the start of a deal. It is the `Changes` that hooks get.

    `series` is the deal's seed and number. In a replay, `recorded` stands in for chance.
    """

    def __init__(
        self, rules: Rules, deal: Deal, notes: Notes, series: tuple[int, int], recorded: Outcomes | None = None
    ) -> None:
        self.seat, self.players = deal.seat, rules.players
        self._rules, self._deal, self._notes, self._series, self._recorded = (rules, deal, notes, series, recorded)
        self._hooks, self._move = rules._hooks, deal.moves
        self._is_copied = False
        self._events: list[Event] = []
        self._announcements: list[tuple[int, Event]] = []
        self._chance: list[int | str] = []
        self._open_editor: Editor | None = None
        self._mismatch: RecordError | None = None

    def start(self) -> tuple[Deal, Notes]:
        if self._hooks.has("remeld_start"):
            self._move_to(self._deal.edit(partial(self._run, "remeld_start", {})))
        return self.resume()

    def apply(self, action: Action) -> tuple[Deal, Notes]:
        if not action.is_custom:
            self._move += 1
            after = self._deal.apply(action)
            if self._rules.has_veto:
                require_no_veto(self._notes.view(self._deal, self.seat), action)
            self._move_to(after)
            return self.resume()
        view = self._notes.view(self._deal, self.seat)
        if action.kind in view._open_kinds():
            if action not in (offered := own_actions(view)):
                choices = ", ".join(typed(other) for other in offered[:12] if other.kind == action.kind)
                raise IllegalMove(
                    f"{printable(typed(action)[:100])} is not allowed now" + (choices and f"; choose from: {choices}")
                )
            # The plugin gets back its own spelling of any card.
            action = offered[offered.index(action)]
            require_no_veto(view, action)
        return self.perform(action)

    def perform(self, action: Action) -> tuple[Deal, Notes]:
        """Makes an action that the plugin has listed, and that its veto accepts."""
        self._move += 1

        def perform(editor: Editor) -> None:
            self._events.append(Event("acted", self._move, self.seat, detail=action.kind))
            self._run("remeld_perform", {"action": action}, editor)

        self._move_to(self._deal.apply_custom(action.kind, perform))
        return self.resume()

    def follow(self, seat: int) -> tuple[Deal, Notes]:
        """Runs the hooks for a move by `seat` that the core has already made."""
        self.seat, self._events = seat, events_of(self._deal, self._move)
        return self.resume()

    def resume(self) -> tuple[Deal, Notes]:
        """Lets the plugin react to events and say who can play, until nothing more happens."""
        hooks, events, handled = self._hooks, self._events, 0
        for _ in range(MOST_EVENTS):
            if hooks.hears_events and handled < len(events):
                self._move_to(self._deal.edit(partial(self._run, "remeld_on_event", {"event": events[handled]})))
                handled += 1
            elif not ((hooks.finds_plays or self._veto_decides_duty()) and self._report_can_play()):
                break
        else:
            raise EndlessDeal(f"the plugin {hooks.owner} has caused {MOST_EVENTS:,} events in one move")
        if self._recorded is not None and len(self._chance) < len(self._recorded):
            raise RecordError("more outcomes of chance are recorded than the move has")
        return self._deal, Notes(self._notes.state, self._notes.secrets, self._events, self._chance)

    def _veto_decides_duty(self) -> bool:
        """Whether the seat to move must play if it can, which depends on what the veto allows."""
        rules = self._rules
        return (
            rules.has_veto and rules.turn.must_play != "never" and self._deal.view(self._deal.seat)._is_bound_to_play()
        )

    def _report_can_play(self) -> bool:
        """Tells the core whether the seat to move has a play. True if the turn then moved on."""
        if self._deal.is_over:
            return False
        before = self._notes.view(self._deal, self._deal.seat)
        try:
            can_play = allowed_play(before) is not None
        except SearchLimit:
            if self._hooks.finds_plays:
                raise
            # Nobody is held to a play that the search cannot find.
            can_play = False
        self._move_to(self._deal.assume_can_play(can_play))
        after = self._deal.view(self._deal.seat)
        return (before.turns, before.phase, before.is_over) != (after.turns, after.phase, after.is_over)

    def _run(self, hook: str, arguments: dict[str, object], editor: Editor) -> None:
        self._open_editor, arguments["changes"], arguments["options"] = editor, self, self._rules.options
        try:
            self._hooks.ask(hook, arguments)
        except PluginError as error:
            # A `__getattr__` could say this, but would slow every other attribute.
            if isinstance(cause := error.__cause__, AttributeError) and cause.obj is self:
                known = (member for member in vars(Changes) if not member.startswith("_"))
                cause.args = (f"changes has an {unknown('member', cause.name, known)}",)
                raise self._hooks.blame(hook, cause) from cause
            raise
        finally:
            self._open_editor = None
            if self._mismatch:
                raise self._mismatch
        if self._is_copied:
            self._check_state(hook)

    def _check_state(self, hook: str) -> None:
        """Checks the state and copies it, so that the plugin cannot change it later."""
        fault = self._hooks.fault
        try:
            size = len(msgspec.json.encode((self._notes.state, self._notes.secrets), enc_hook=written))
            self._notes = Notes(*self._notes.copied())
        except Exception as error:
            raise fault(hook, f"left state that cannot be kept and shown as JSON: {error}") from None
        if size > MOST_STATE_BYTES:
            raise fault(hook, f"left state of {size:,} bytes as JSON; the limit is {MOST_STATE_BYTES:,}")

    def _move_to(self, deal: Deal) -> None:
        self._deal = deal
        if self._announcements or deal.events:
            events = events_of(deal, self._move)
            while self._announcements:
                events.insert(*self._announcements.pop())
            self._events += events

    @property
    def _editor(self) -> Editor:
        if self._open_editor is None:
            raise InputError("changes can be made only while the hook that was given them runs")
        return self._open_editor

    def _editable_notes(self) -> Notes:
        if self._editor and not self._is_copied:
            self._notes, self._is_copied = Notes(*self._notes.copied()), True
        return self._notes

    def _seat(self, seat: int) -> int:
        return whole(seat, "the seat", 0, self.players - 1)

    @property
    def table(self) -> Table:
        return self._deal.view(self.seat).table

    @property
    def state(self) -> dict[Any, Any]:
        return self._editable_notes().state

    @state.setter
    def state(self, value: object) -> None:
        raise InputError("a variant shares the state with its base, so set its keys: changes.state[KEY] = VALUE")

    def secrets(self, seat: int) -> dict[Any, Any]:
        return self._editable_notes().secrets.setdefault(self._seat(seat), {})

    def hand(self, seat: int) -> CardSet:
        return self._editor.hand(seat)

    def pick(self, choices: Iterable[Choice]) -> Choice:
        options = list(islice(choices, MOST_CHOICES + 1))
        if not 1 <= len(options) <= MOST_CHOICES or not all(isinstance(one, Card | int | str) for one in options):
            raise InputError(f"pick takes 1 to {MOST_CHOICES:,} cards, numbers or words, not {shown(options)}")
        if isinstance(choices, AbstractSet):
            # A set of words has another order in every process.
            options.sort(key=lambda one: f"Card('{one:cards}')" if isinstance(one, Card) else repr(one))
        count = len(self._chance)
        if self._recorded is None:
            place = Deal.chance([*self._series, _CHANCE_STREAM, self._move, count], len(options))
        elif count < len(self._recorded) and self._recorded[count] in options:
            place = list[object](options).index(self._recorded[count])
        else:
            self._mismatch = RecordError(f"the recorded chance {shown(self._recorded)} is not a possible outcome")
            raise self._mismatch
        self._chance.append(int(outcome) if isinstance(outcome := options[place], int) else str(outcome))
        return options[place]

    def give(self, seat: int, to: int, card: Card | str) -> None:
        if not self._editor.is_over:
            self._editor.give(seat, to, card)

    def retire(self, seat: int, card: Card | str) -> None:
        if not self._editor.is_over:
            self._editor.retire(seat, card)

    def recover(self, seat: int, card: Card | str) -> None:
        if not self._editor.is_over:
            self._editor.recover(seat, card)

    def draw(self, seat: int, count: int = 1) -> None:
        if not self._editor.is_over:
            self._editor.draw(seat, count)

    def skip_turn(self, seat: int) -> None:
        if not self._editor.is_over:
            self._editor.skip_turn(seat)

    def reset_passes(self) -> None:
        if not self._editor.is_over:
            self._editor.reset_passes()

    def announce(self, words: str, seat: int | None = None, cards: CardSet | Card | str | None = None) -> None:
        about, rules = None if seat is None else self._seat(seat), self._rules
        seen = None if cards is None else CardSet(in_order(cards, rules))
        words = with_tiles(str(words)) if rules.tiles else str(words)
        event = Event("announced", self._move, about, seen, len(seen or ()), detail=words)
        self._announcements.append((self._editor.event_count, event))

    def end(self, reason: str, seat: int | None = None) -> None:
        if not isinstance(reason, str) or not NAME.fullmatch(reason):
            raise InputError(f"a deal's end is named with {NAME_RULE}, not {shown(reason)}")
        if not self._editor.is_over:
            self._editor.end(reason, seat)
