"""A series of deals, to an agreed end."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from threading import RLock
from typing import TYPE_CHECKING, Any, Self, overload

from msgspec import structs

from remeld._core import DEALS_BETWEEN_MATCHES, Action, Hint, View
from remeld._migrations import FORMAT, require_readable
from remeld._play.game import MOST_SEED, Game, Move, checked_seed
from remeld._play.progress import Progress
from remeld._play.public_view import PublicView
from remeld._play.records import packed
from remeld._support.files import StrPath
from remeld._support.messages import counted, whole
from remeld._variants.lookup import VariantLike, resolve
from remeld._variants.rules import Rules
from remeld.plugin import MatchStanding
from remeld.plugin._results import Event, MatchResult, Result

if TYPE_CHECKING:
    from remeld._core import _Cards, _Goal, _Melds
    from remeld._play.saves import Seat

_DEALS_KEPT_WHOLE = 12


class Match:
    """A match of a variant: match number `match` of the series that `seed` gives.

    It takes the arguments of a `Game`, and has its methods. When a deal ends the next is dealt, until the
    match is over.

    >>> import remeld
    >>> match, bot = Match("machiavelli", players=2, seed=1, match_deals=2), remeld.bot("greedy")
    >>> while not match.is_over:
    ...     match.apply(bot.choose(match.view(match.seat)))
    >>> len(match.result.deals)
    2
    """

    def __init__(
        self,
        variant: VariantLike,
        players: int | None = None,
        seed: int | None = None,
        match: int = 0,
        **options: object,
    ) -> None:
        self._rules, self._seed = resolve(variant, players, options)._at(None), checked_seed(seed)
        self._number = whole(match, "the match", 0, MOST_SEED // DEALS_BETWEEN_MATCHES - 1)
        # Reading can deal the next deal, so readers take the lock too.
        self._lock = RLock()
        self._earlier: tuple[Game, ...] = ()
        self._progress = Progress.first(self._rules, self._number)  # The match before the deal in play.
        self._game = self._dealt(self._progress)
        self._end: Progress | None = None
        self._results: tuple[Progress, tuple[Result, ...]] = self._progress, ()
        # Who sits where in `remeld play`, and the files of its plugins. They go from a save to the next.
        self._seats: tuple[Seat, ...] = ()
        self._plugins: tuple[str, ...] = ()
        self.data: dict[str, Any] = {}
        """An app's own, kept in a save: anything that JSON can hold."""

    @classmethod
    def from_cards(
        cls,
        variant: VariantLike,
        hands: "Sequence[_Cards]",
        stock: "_Cards" = "",
        loose: "_Cards" = "",
        first: int = 0,
        seed: int | None = None,
        *,
        table: "_Melds" = "",
        opened: bool | Sequence[int] = False,
        whole_stock: bool = False,
        **options: object,
    ) -> Self:
        """A match whose first deal is that of `Game.from_cards`. The others are shuffled from `seed`."""
        rules = resolve(variant, len(hands) if isinstance(hands, list | tuple) else None, options)
        match = cls(rules, seed=seed)
        game = Game.from_cards(
            match.rules, hands, stock, loose, first, match.seed, table=table, opened=opened, whole_stock=whole_stock
        )
        match._take_up(game, first)
        return match

    @property
    def rules(self) -> Rules:
        """The rules of the match, and of its first deal. `game.rules` are those of the deal in play."""
        return self._rules

    @property
    def seed(self) -> int:
        """The seed of every shuffle. It reveals every card, so keep it from the players."""
        return self._seed

    @property
    def game(self) -> Game:
        """The deal in play, or the last one. A move applied to it counts in the match."""
        with self._lock:
            self._advance()
            return self._game

    @property
    def games(self) -> tuple[Game, ...]:
        """Every deal so far: copies of the earlier ones, and then `game`."""
        with self._lock:
            current = self.game
            return (*(game.copy() for game in self._earlier), current)

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        with self._lock:
            return self.game.seat

    @property
    def actions(self) -> tuple[Action, ...]:
        """The legal actions of the seat to move."""
        with self._lock:
            return self.game.actions

    @property
    def results(self) -> tuple[Result, ...]:
        """The result of each finished deal."""
        with self._lock:
            if (progress := self._advance()) is not self._results[0]:
                self._results = progress, progress.results()
            return self._results[1]

    @property
    def standing(self) -> MatchStanding:
        """Where the match stands after its finished deals: who is still playing, deals won, and the plugin's state."""
        with self._lock:
            return self._advance().standing

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's sum of scores, without the bonuses of `result`."""
        return self.standing.totals

    @property
    def is_over(self) -> bool:
        """Whether the match has ended, and so has a `result`."""
        return self.result is not None

    @property
    def result(self) -> MatchResult | None:
        """The final scores and winners, once the match is over."""
        with self._lock:
            return self._advance().result

    @property
    def move_count(self) -> int:
        """The number of the latest move, as `events` counts them."""
        with self._lock:
            return self.game.move_count + sum(game.move_count for game in self._earlier)

    @property
    def default_action(self) -> Action:
        """The move for a player whose time is up."""
        return self.game.default_action

    def hint(self, goal: "_Goal" = "cards") -> Hint | None:
        """The best play that the turn and any veto allow the seat to move."""
        return self.game.hint(goal)

    @overload
    def view(self, seat: int) -> View: ...
    @overload
    def view(self, seat: None) -> PublicView: ...
    def view(self, seat: int | None) -> View | PublicView:
        """What `seat` may know of the deal in play. None is an onlooker."""
        with self._lock:
            return self.game.view(seat)

    def events(self, seat: int | None, since: int = 0) -> list[Event]:
        """What `seat` has seen happen from move number `since` on, with moves numbered through the whole match."""
        since, before = whole(since, "since", 0, MOST_SEED), 0
        events: list[Event] = []
        with self._lock:
            current = self.game
            for place, game in enumerate((*self._earlier, current)):
                seen = game.events(seat, max(0, since - before))
                events += (structs.replace(event, move=before + event.move, deal=place) for event in seen)
                before += game.move_count
        return events

    def apply(self, action: Move, seat: int | None = None) -> None:
        """Makes a move for the seat whose turn it is. Given the `seat` that asks, it refuses a move out of turn."""
        self._step(Game.apply, action, seat)

    def resign(self, seat: int) -> None:
        """Ends the deal as `Game.resign` does, and `seat` drops out of the match."""
        self._step(Game.resign, seat)

    def check(self, action: Move, seat: int | None = None) -> None:
        """Raises what `apply` would raise, and changes nothing."""
        self.copy().apply(action, seat)

    def undo(self) -> None:
        """Takes back the last move, even one that ended a deal."""
        with self._lock:
            game, earlier, progress = self._game, self._earlier, self._progress
            while progress.before and not game.move_count:
                game, earlier, progress = earlier[-1].copy(), earlier[:-1], progress.before
            game.undo()
            self._game, self._earlier, self._progress = game, earlier, progress

    def rewind(self, moves: int, deal: int | None = None) -> None:
        """Keeps only the first `moves` moves of the match, or of its `deal`, so that it goes on from there."""
        with self._lock:
            games, progress = self.games, self._progress
            counts = [game.move_count for game in games]
            start = 0 if deal is None else whole(deal, "the deal", 0, len(games) - 1)
            left = whole(moves, "the number of moves", 0, sum(counts) if deal is None else counts[start])
            for place in range(start, len(games)):
                if left < counts[place]:
                    games[place].rewind(left)
                    while progress.before and progress.standing.deal > place:
                        progress = progress.before
                    self._game, self._earlier, self._progress = games[place], self._earlier[:place], progress
                    return
                left -= counts[place]

    def copy(self) -> Self:
        """A match that goes on from here by itself."""
        twin = object.__new__(type(self))
        with self._lock:
            vars(twin).update(vars(self), _game=self._game.copy(), _lock=RLock(), data=deepcopy(self.data))
        return twin

    def to_json(self) -> str:
        """The text of a saved match. It shows every card.

        >>> match = Match("carousel", seed=1)
        >>> Match.from_json(match.to_json()).view(0) == match.view(0)
        True
        """
        from remeld._play import saves

        return saves.match_text(self, self._seats, self._plugins)

    @staticmethod
    def from_json(text: str | bytes) -> "Match":
        """The match that a save holds, with every move checked. A bad one raises `RecordError`."""
        from remeld._play import saves

        return saves.match_of(saves.decode_match(text))

    def save(self, path: StrPath) -> None:
        """Writes `to_json()` to a file that only its owner can read. It replaces nothing but a saved match."""
        from remeld._play import file_kinds, saves

        saves.write(path, file_kinds.SAVED_MATCH, self.to_json())

    @staticmethod
    def load(path: StrPath) -> "Match":
        """Reads what `save` wrote."""
        from remeld._play import saves

        return saves.read(path, Match.from_json)

    def _step(self, change: Callable[..., None], *arguments: object) -> None:
        """Changes the deal in play, and takes that back if the match cannot go on from there."""
        with self._lock:
            game, earlier, progress = self.game, self._earlier, self._progress
            change(game, *arguments)
            try:
                self._advance()
            except BaseException:
                game.undo()
                self._game, self._earlier, self._progress = game, earlier, progress
                raise

    def _take_up(self, game: Game, starter: int) -> None:
        """Puts `game` in place of the deal in play. Only a first deal of chosen cards decides its own `starter`."""
        self._game = game
        if not self._earlier:
            self._progress = structs.replace(self._progress, starter=starter)

    def _dealt(self, progress: Progress) -> Game:
        return Game._of(progress.rules, progress.dealt(self._seed), (self._seed, progress.number))

    def _advance(self) -> Progress:
        """Deals again while the deal is over and the match is not. The caller holds the lock."""
        while self._game.is_over:
            # Another thread may hold the game itself, and take a move back.
            game = self._game.copy()
            if (result := game.result) is None:
                break
            # The match has been scored already unless the last deal was taken back and ended anew.
            if self._end is not None and self._end.last is result:
                return self._end
            progress = self._progress.after(game._ending(), result, game.resigned)
            if progress.result is not None:
                self._end = progress
                return progress
            earlier = [*self._earlier, game]
            if (old := len(earlier) - _DEALS_KEPT_WHOLE - 1) >= 0:
                earlier[old] = packed(earlier[old])
            self._game, self._earlier, self._progress = self._dealt(progress), tuple(earlier), progress
        return self._progress

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickled_match, (FORMAT, self._rules, self.to_json())

    def __repr__(self) -> str:
        deals = counted(self.standing.deal, "deal")
        now = "over" if self.is_over else f"seat {self.seat} to move"
        return f"<Match of {self._rules.variant}: totals {self.totals} after {deals}, {now}>"


# Unpickling the rules, before this is called, registers any plugin that the match needs.
def unpickled_match(format: int, rules: Rules, text: str) -> Match:
    require_readable(format)
    return Match.from_json(text)
