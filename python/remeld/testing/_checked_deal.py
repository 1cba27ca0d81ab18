"""One seeded deal under test, and how its faults are reported."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from remeld._bots.advice import advised
from remeld._bots.lineup import Lineup, place
from remeld._core import Action, CardSet, View
from remeld._play.game import Game
from remeld._play.own_actions import own_actions
from remeld._play.vetoes import good_play, veto
from remeld._support.messages import shown
from remeld._variants.rules import Rules
from remeld.errors import EndlessDeal, IllegalMove, RemeldError
from remeld.plugin._results import Event, Result

CHECKS = {
    "setup": "a deal starts at every player count",
    "cards": "cards are conserved",
    "ends": "every deal ends",
    "actions": "offered actions are accepted",
    "views": "views leak nothing",
    "copies": "copies match",
    "saves": "saves match",
    "replays": "replays match",
    "matches": "a match can end, and is scored",
    "sense": "it makes sense as a game",
}
_REPEATABLE = "\nA hook must take its chance from changes.pick, and keep what it remembers in changes.state."


class CheckFailed(RemeldError, AssertionError):
    """A variant failed `check` in `Game(variant, players, seed, deal)`, at move number `move`.

    Moves count from 1, and 0 is the start. `game` is the deal before that move, if it could be started.
    """

    __module__ = "remeld.testing"
    check: str
    reason: str
    players: int
    seed: int
    deal: int
    move: int
    game: Game | None


class Offer(NamedTuple):
    """What the hooks tell the seat to move."""

    actions: tuple[Action, ...]
    refusals: dict[Action, str]
    advice: Action | None


class Snapshot(NamedTuple):
    """Everything that can be seen of a deal after a move. Each tuple has an item for every seat."""

    hands: tuple[CardSet, ...]
    states: tuple[dict[object, object], ...]
    events: tuple[list[Event], ...]
    views: tuple[View, ...]
    result: Result | None
    offer: Offer | None

    @classmethod
    def of(cls, game: Game, *, with_offer: bool = True) -> "Snapshot":
        views = tuple(game.view(seat) for seat in range(game.rules.players))
        events = tuple(game.events(view.seat, view.moves) for view in views)
        offer = offer_to(views[game.seat]) if with_offer else None
        return cls(game.hands, tuple(view.state for view in views), events, views, game.result, offer)

    def difference(self, other: "Snapshot") -> str | None:
        """The first thing in which two snapshots differ, in words."""
        for name in ("hands", "states", "events", "views"):
            for seat, (ours, theirs) in enumerate(zip(getattr(self, name), getattr(other, name), strict=True)):
                if ours != theirs:
                    return f"seat {seat} has the {name.removesuffix('s')} {contrast(theirs, ours)}"
        if self.result != other.result:
            return f"the result is {contrast(other.result, self.result)}"
        return offer_difference(self.offer, other.offer)


def offer_to(view: View) -> Offer | None:
    if view.is_over or view.seat != view.to_move:
        return None
    actions = view.actions
    if view._notes is None:
        return Offer(actions, {}, None)
    kinds = view._kinds()
    tried = [*(Action(kind) for kind in kinds if kind in ("draw", "pass", "knock", "forfeit")), *own_actions(view)]
    if "play" in kinds and (play := good_play(view.position)) is not None:
        tried.append(Action(play))
    refusals = {action: reason for action in tried if (reason := veto(view, action)) is not None}
    return Offer(actions, refusals, advised(view, actions[-1]) if actions else None)


def offer_difference(first: Offer | None, second: Offer | None) -> str | None:
    if first is not None and second is not None:
        for what, ours, theirs in zip(("actions are", "vetoes are", "advice is"), first, second, strict=True):
            if ours != theirs:
                return f"the {what} {contrast(theirs, ours)}"
    return None


def contrast(found: object, expected: object) -> str:
    """Says how `found` differs from `expected`, without the parts that they share."""
    if isinstance(found, dict) and isinstance(expected, dict):
        found, expected = (
            {key: value for key, value in one.items() if (key, value) not in other.items()}
            for one, other in ((found, expected), (expected, found))
        )
    elif isinstance(found, list | tuple) and isinstance(expected, list | tuple):
        ours, theirs = [one for one in found if one not in expected], [one for one in expected if one not in found]
        found, expected = (ours, theirs) if ours or theirs else (found, expected)
    return f"{found!r:.300} in place of {expected!r:.300}"


class CheckedDeal:
    """A deal as bots first played it. `games` holds it at the start and after each move."""

    def __init__(self, rules: Rules, seed: int, deal: int) -> None:
        self.rules, self.seed, self.deal = rules, seed, deal
        self.games: list[Game] = []
        self.actions: list[Action] = []
        self.snapshots: list[Snapshot] = []

    def fresh(self) -> Game:
        return Game(self.rules, seed=self.seed, deal=self.deal)

    def play(self, bots: Sequence[object]) -> None:
        with self.reporting("setup", 0):
            game, lineup = self.fresh(), Lineup(bots, self.rules)
            players = [lineup.seated(game, seat) for seat in range(self.rules.players)]
        self.games = [game.copy()]
        while not game.is_over:
            with self.reporting("actions", len(self.games)):
                try:
                    lineup.move(game, players[game.seat])
                except RemeldError as error:
                    raise self._diagnosis(game, error) from error
            self.games.append(game.copy())
        self.actions = [action for _, action in game.moves]

    def _diagnosis(self, game: Game, error: RemeldError) -> CheckFailed:
        move, view = len(self.games), game.view(game.seat)
        if not isinstance(error, EndlessDeal) and not view.actions:
            return self.failure("ends", move, f"seat {view.seat} has no legal move in the phase {view.phase!r}")
        prefixes = f"{place(game)}: ", f"{self.rules.variant}, seed {self.seed}, deal {self.deal}: "
        reason = str(error).removeprefix(prefixes[0]).removeprefix(prefixes[1])
        return self.failure(_check_at_fault(error, "actions"), move, reason)

    def follow(self, game: Game, check: str, doing: str, *, since: int = 0, until: int | None = None) -> None:
        """Makes the deal's moves in `game`, which stands after move `since`, and requires the same snapshots."""
        for move in range(since, len(self.snapshots) if until is None else until + 1):
            with self.reporting(check, move, doing, exact=True):
                if move > since:
                    game.apply(self.actions[move - 1])
                snapshot = Snapshot.of(game)
            if difference := self.snapshots[move].difference(snapshot):
                raise self.failure(check, move, f"{doing}{difference}")
            self.snapshots[move] = snapshot

    @contextmanager
    def reporting(self, check: str, move: int, doing: str = "", *, exact: bool = False) -> Iterator[None]:
        """Makes any error a failure of `check` or, unless `exact`, of the check that its cause points to."""
        try:
            yield
        except CheckFailed:
            raise
        except RemeldError as error:
            raise self.failure(check if exact else _check_at_fault(error, check), move, f"{doing}{error}") from error

    def failure(self, check: str, move: int, reason: str) -> CheckFailed:
        if later := self.rules._standing:
            reason = f"under the rules of a later deal of a match, with seats {later.playing} playing, {reason}"
        error = failure(self.rules.variant, check, (self.rules.players, self.seed, self.deal, move), reason)
        error.game = self.games[max(move - 1, 0)].copy() if self.games else None
        return error


def failure(variant: str, check: str, where: tuple[int, int, int, int], reason: str) -> CheckFailed:
    players, seed, deal, move = where
    error = CheckFailed(
        f"{variant} fails the check that {CHECKS[check]}.\n"
        f"{players} players, seed {seed}, deal {deal}, move {move}: {reason}"
        + (_REPEATABLE if check in ("copies", "replays") else "")
    )
    error.check, error.reason, error.game = check, reason, None
    error.players, error.seed, error.deal, error.move = where
    return error


def _check_at_fault(error: BaseException | None, otherwise: str) -> str:
    """The engine refuses to lose or invent a card, so a plugin that tries shows as that refusal."""
    while error is not None:
        if isinstance(error, EndlessDeal):
            return "ends"
        if isinstance(error, IllegalMove) and error.code in ("not_in_hand", "cards_missing"):
            return "cards"
        error = error.__cause__
    return otherwise


def named(action: Action) -> str:
    return f"the play of {action.play.cards}" if action.play else shown(action)
