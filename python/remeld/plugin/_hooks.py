"""The hooks that a plugin may implement."""
# mypy: disable-error-code="empty-body"

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pluggy import HookspecMarker

from remeld._core import Action, Card, Play, View
from remeld.plugin._changes import Changes
from remeld.plugin._kinds import MeldKind, Wild
from remeld.plugin._option import Option
from remeld.plugin._parts import Deck, Limits, MatchRule, Melds, Opening, Options, Scoring, Variant
from remeld.plugin._results import Event, Result
from remeld.plugin._scores import Ending, Score, _Rules
from remeld.plugin._standing import MatchStanding
from remeld.plugin._turn import Turn

_every = HookspecMarker("remeld")
_first = _every(firstresult=True)

DESCRIBING_HOOKS = (
    "remeld_deck",
    "remeld_melds",
    "remeld_card_points",
    "remeld_opening",
    "remeld_limits",
    "remeld_turn",
    "remeld_scoring",
)
SCORING_HOOKS = ("remeld_score_deal", "remeld_score_match")
MATCH_HOOKS = ("remeld_after_deal", "remeld_drop_outs", "remeld_match_over", "remeld_next_starter")
MOVE_HOOKS = (
    "remeld_start",
    "remeld_veto",
    "remeld_find_play",
    "remeld_actions",
    "remeld_perform",
    "remeld_on_event",
    "remeld_advise",
)
# The hooks that take `only`: the argument whose kind it names, if any, and whether there is a view to hold cards.
NARROWABLE_HOOKS = {
    "remeld_veto": ("action", True),
    "remeld_actions": (None, True),
    "remeld_perform": ("action", False),
    "remeld_on_event": ("event", False),
    "remeld_advise": ("choice", True),
}


class Hooks:
    """A plugin is a module with some of these functions, each marked `@hookimpl`.

    A function names only the arguments that it needs. A variant is asked before the one that it builds
    on, and the first answer other than None counts, except where a hook says that all are called.
    A part such as `Deck` takes the fields that it does not state from the base.
    The describing hooks run once, and their `options` are the variant's own; the others get every option.
    A hook that names `deal` or `standing` is given the deal's number in its match, and where the match stands.
    """

    @_first
    def remeld_variant(self) -> Variant:
        """Names the variant. Only a plugin that has nothing but bots may leave it out."""

    @_every
    def remeld_options(self) -> Iterable[Option]:
        """Declares the variant's own options. All are called, and a variant's replaces its base's namesake."""

    @_first
    def remeld_deck(self, players: int, options: Options, deal: int, standing: MatchStanding) -> Deck:
        """Describes the cards and the deal."""

    @_first
    def remeld_melds(self, players: int, options: Options, deal: int, standing: MatchStanding) -> Melds:
        """Describes runs, groups and jokers."""

    @_every
    def remeld_wilds(self, players: int, options: Options) -> Iterable[Wild]:
        """Adds wild tiles to the deck. All are called, and a variant's replaces its base's namesake."""

    @_every
    def remeld_meld_kinds(
        self, cards: Sequence[Card], deck: Deck, melds: Melds, players: int, options: Options
    ) -> Iterable[MeldKind]:
        """Adds kinds of meld to runs and groups. All are called, and a variant's replaces its base's namesake.

        `cards` are the different natural cards of the deck. `deck` and `melds` have the user's options applied.
        """

    @_first
    def remeld_card_points(self, card: Card, players: int, options: Options, deal: int, standing: MatchStanding) -> int:
        """Describes what `card` counts in a hand. By default, 1."""

    @_first
    def remeld_opening(self, players: int, options: Options, deal: int, standing: MatchStanding) -> Opening:
        """Describes a player's first play. By default it is like any other."""

    @_first
    def remeld_limits(self, players: int, options: Options, deal: int, standing: MatchStanding) -> Limits:
        """Describes limits on every play. The search honours them, so prefer them to a veto."""

    @_first
    def remeld_turn(self, players: int, options: Options, deal: int, standing: MatchStanding) -> Turn:
        """Describes a turn. By default a player plays or draws one card."""

    @_first
    def remeld_scoring(self, players: int, options: Options, deal: int, standing: MatchStanding) -> Scoring:
        """Describes how a deal is scored, and so which way scores count. By default each hand is a penalty."""

    @_first
    def remeld_match(self, players: int, options: Options) -> MatchRule:
        """Describes when a match ends, who drops out, who wins it, and its bonuses."""

    @_first
    def remeld_score_deal(self, ending: Ending, options: Options, deal: int, standing: MatchStanding) -> Score:
        """Scores a deal in a way that `Scoring` cannot say. A wrapper is handed what `Scoring` gives."""

    @_every
    def remeld_after_deal(
        self, state: dict[Any, Any], standing: MatchStanding, ending: Ending, options: Options
    ) -> None:
        """Changes `state`, the plugin's memory of the match, once a deal is in `standing`. All are called."""

    @_first
    def remeld_drop_outs(self, standing: MatchStanding, ending: Ending, options: Options) -> Iterable[int]:
        """Lists the seats that leave the match after a deal. Naming one that has left already does no harm."""

    @_first
    def remeld_match_over(self, standing: MatchStanding, ending: Ending, options: Options) -> bool:
        """Says whether the match ends with this deal. It also ends when its `MatchRule` says so."""

    @_first
    def remeld_next_starter(self, standing: MatchStanding, ending: Ending, options: Options) -> int:
        """Names the seat that starts the next deal. By default, the one after the last deal's starter."""

    @_first
    def remeld_score_match(
        self,
        totals: Sequence[int],
        results: Sequence[Result],
        options: Options,
        winners: Sequence[int],
        standing: MatchStanding,
        rules: _Rules,
    ) -> Score:
        """Gives a match's final scores and winners. A wrapper is handed `totals` with the bonuses, and `winners`."""

    @_every
    def remeld_start(self, changes: Changes, options: Options, deal: int, standing: MatchStanding) -> None:
        """Runs before a deal's first move, to set up `changes.state`. All are called."""

    @_first
    def remeld_veto(
        self, view: View, action: Action, options: Options, deal: int, standing: MatchStanding
    ) -> str | None:
        """Refuses an otherwise legal move by giving the reason, in words for the player.

        `view` is the mover's, before the move, and `action.play` is the play if it is one.
        """

    @_first
    def remeld_find_play(self, view: View, options: Options, deal: int, standing: MatchStanding) -> Play | None:
        """Finds a play that the veto accepts, or None if there is none.

        It decides `CAN_PLAY`, and bots fall back on it. A variant with a veto and compulsory play must
        have it. Without it the engine tries a few hundred plays, and may miss one that would do.
        Its None is final, and a variant that adds a veto does not inherit its base's finder.
        """

    @_every
    def remeld_actions(
        self, view: View, options: Options, deal: int, standing: MatchStanding
    ) -> Iterable[Action] | None:
        """Lists each of the plugin's own actions that the seat may take, with its arguments. All are called.

        An action is legal if it is listed and the turn has an open `custom` step of its name.
        """

    @_every
    def remeld_perform(
        self, action: Action, changes: Changes, options: Options, deal: int, standing: MatchStanding
    ) -> None:
        """Carries out a legal action of a plugin's own. All are called, so check `action.kind`."""

    @_every
    def remeld_on_event(
        self, event: Event, changes: Changes, options: Options, deal: int, standing: MatchStanding
    ) -> None:
        """Reacts to each event of a move, once the move is complete. All are called.

        The event hides no cards. Events that `changes` causes come here too, up to 1,000 a move.
        """

    @_first
    def remeld_advise(
        self, view: View, choice: Action, options: Options, deal: int, standing: MatchStanding
    ) -> Action | None:
        """Gives a built-in bot an action to take in place of its `choice`. `random` takes no advice.

        Advice that the turn or a veto rules out is passed over.
        """

    @_every
    def remeld_bots(self) -> Mapping[str, object]:
        """Adds bots for every variant, by name.

        A bot is a function of `view`, or of `view` and its own `random.Random`. One with a memory is a
        class with a `choose(view)` method, made anew for each deal, with the generator if it takes one.
        """
