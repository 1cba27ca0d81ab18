"""The Rust core. `remeld` exports the public names; the rest serve the turn engine."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar, Literal, Self, TypeAlias, final, overload

from typing_extensions import disjoint_base

from remeld._play.game import Game
from remeld._play.notes import SeatNotes
from remeld._variants.rules import Rules
from remeld.errors import RemeldError
from remeld.plugin._results import Event

__all__ = [
    "MAX_MOVES",
    "SEAT_MEASURES",
    "TURN_FIELDS",
    "Action",
    "Arrangements",
    "Card",
    "CardSet",
    "CoreChoice",
    "CoreRules",
    "Deal",
    "Editor",
    "Encoding",
    "Episodes",
    "Hint",
    "Meld",
    "NativeBot",
    "Pauses",
    "Play",
    "Playouts",
    "Plays",
    "Position",
    "Record",
    "Table",
    "View",
    "__version__",
    "action_json",
    "answer_json",
    "answer_lines",
    "arrange",
    "arranged_json",
    "arrangements",
    "ask_json",
    "best_plays",
    "cards_in",
    "count_arrangements",
    "event_json",
    "hint_json",
    "hinted_json",
    "in_order",
    "leftovers",
    "log_turns",
    "name_tile",
    "play_deals",
    "raise_from",
    "read_move",
    "restored",
    "shows_cards",
    "split_table",
    "view_json",
]

__version__: str
SEAT_MEASURES: tuple[str, ...]
TURN_FIELDS: tuple[str, ...]
COMMON_OPTIONS: str
MAX_MOVES: int

_Cards: TypeAlias = str | Card | Iterable[str | Card]
_Melds: TypeAlias = str | Iterable[str | Iterable[str | Card]]
_Goal: TypeAlias = Literal["cards", "points"]
_Instruction: TypeAlias = tuple[Meld, Meld | None, list[tuple[CardSet, Meld]], CardSet, CardSet, CardSet]
_Ties: TypeAlias = Literal["all", "quick", "points", "none"]
_Rules: TypeAlias = Rules
_LastPlay: TypeAlias = tuple[int, CardSet, bool]
_Outcome: TypeAlias = tuple[
    str, int | None, tuple[CardSet, ...], tuple[int, ...], tuple[bool, ...], int, Table, _LastPlay | None
]

@final
class Card:
    """One card. `format(card, "tiles")` and `format(card, "cards")` write it, as they do any value, either way."""

    def __new__(cls, text: str | Card) -> Self: ...
    @property
    def rank(self) -> int:
        """1 for an ace to 13 for a king, or a tile's number; 0 for a joker."""
    @property
    def suit(self) -> str:
        """C, D, H or S, or a tile's colour, such as r, which also equals its suit's letter; empty for a joker."""
    @property
    def is_joker(self) -> bool:
        """Whether it is the joker, or a wild tile of a plugin's own."""
    @property
    def index(self) -> int:
        """0 to 51 by rank and then suit; 52 for a joker; a higher number for any other tile."""
    @property
    def stands_for(self) -> Card | None:
        """What a joker in a meld is declared to be. Equality ignores it."""
    def __eq__(self, other: object, /) -> bool: ...
    def __lt__(self, other: Card, /) -> bool: ...
    def __le__(self, other: Card, /) -> bool: ...
    def __gt__(self, other: Card, /) -> bool: ...
    def __ge__(self, other: Card, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class CardSet:
    """An immutable multiset of cards, with up to 15 copies of each.

    `+` adds copies, `-` removes those that are there, `&` keeps the lesser count and `|` the greater.
    """

    def __new__(cls, cards: _Cards | None = None) -> Self: ...
    def count(self, card: Card | str) -> int:
        """How many copies of `card` there are."""
    def distinct(self) -> tuple[Card, ...]:
        """Each different card once."""
    def counts(self, deck: _Cards | None = None) -> bytes:
        """The number of copies of each different card of `deck`, in order: by default, of the 53 standard cards."""
    def __add__(self, other: _Cards, /) -> CardSet: ...
    def __sub__(self, other: _Cards, /) -> CardSet: ...
    def __and__(self, other: _Cards, /) -> CardSet: ...
    def __or__(self, other: _Cards, /) -> CardSet: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __lt__(self, other: CardSet, /) -> bool: ...
    def __le__(self, other: CardSet, /) -> bool: ...
    def __gt__(self, other: CardSet, /) -> bool: ...
    def __ge__(self, other: CardSet, /) -> bool: ...
    def __contains__(self, card: object, /) -> bool: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Card]: ...
    def __hash__(self) -> int: ...

@final
class Meld:
    """A valid run or group, with its jokers declared. Without `rules`, whatever some variant allows."""

    def __new__(cls, cards: _Cards, rules: Rules | None = None) -> Self: ...
    @property
    def is_run(self) -> bool: ...
    @property
    def is_group(self) -> bool: ...
    @property
    def cards(self) -> CardSet:
        """Its cards, each joker as a joker."""
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Card]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Table:
    """An immutable sequence of melds."""

    def __new__(cls, melds: _Melds | None = None, rules: Rules | None = None) -> Self: ...
    @property
    def cards(self) -> CardSet:
        """Its cards, each joker as a joker."""
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: int, /) -> Meld: ...
    @overload
    def __getitem__(self, index: slice, /) -> tuple[Meld, ...]: ...
    def __iter__(self) -> Iterator[Meld]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Play:
    """The `cards` that a play lays from the hand, and the `table` and `loose` cards that it leaves."""

    def __new__(cls, cards: _Cards, table: _Melds, loose: _Cards | None = None, *, rules: Rules | None = None) -> Self:
        """Without `rules`, the melds must be runs and groups of three or more."""
    @property
    def cards(self) -> CardSet: ...
    @property
    def table(self) -> Table: ...
    @property
    def loose(self) -> CardSet: ...
    def __format__(self, spec: str, /) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Hint:
    """A play that disturbs the table least, and how to make it."""

    def __new__(
        cls,
        play: Play,
        steps: Sequence[str],
        broken: int,
        exact: bool,
        instructions: Sequence[_Instruction] | None = None,
    ) -> Self: ...
    @property
    def play(self) -> Play:
        """The play. Melds that survive keep their order, and new ones follow."""
    @property
    def steps(self) -> tuple[str, ...]:
        """What to do, in words."""
    @property
    def instructions(self) -> tuple[_Instruction, ...]:
        """Each step as data: the meld that it makes, the old meld that it extends or None, the cards that it takes
        with the old meld that each lot is from, the loose cards that it uses, the cards that it lays, and those that
        it takes from the heap."""
    @property
    def broken(self) -> int:
        """How many melds are neither intact nor merely extended."""
    @property
    def exact(self) -> bool:
        """Whether every tie is proved won. False if the budget ran out or there are over 58 melds."""
    @property
    def tiles(self) -> bool:
        """Whether the steps speak of tiles."""
    def __format__(self, spec: str, /) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Position:
    """A table and a hand, and the questions that can be asked of them.

    A play can be required to lay the cards `must_lay`, to leave `must_keep` in the hand, and to lay from
    `fewest` to `most` cards. A search that spends its `budget` of steps raises `SearchLimit`.
    """

    def __new__(
        cls,
        rules: Rules,
        table: _Melds | None = None,
        hand: _Cards | None = None,
        loose: _Cards | None = None,
        opened: bool | None = None,
        heap: _Cards | None = None,
        *,
        colours: str | Sequence[str] | None = None,
    ) -> Self:
        """`colours` are the user's own letters, such as "r,b,h,o"."""
    @property
    def tiles(self) -> bool:
        """Whether its hints and refusals speak of tiles."""
    @property
    def rules(self) -> Rules: ...
    @property
    def table(self) -> Table: ...
    @property
    def heap(self) -> CardSet:
        """The table's cards that are in no known meld. A play must meld them all, and their jokers are free."""
    @property
    def hand(self) -> CardSet: ...
    @property
    def loose(self) -> CardSet: ...
    @property
    def opened(self) -> bool:
        """Whether the player has made a first play. By default, yes."""
    def best_play(
        self,
        goal: _Goal | None = None,
        *,
        weights: Mapping[Card, int] | Mapping[str, int] | None = None,
        must_lay: _Cards | None = None,
        must_keep: _Cards | None = None,
        fewest: int | None = None,
        most: int | None = None,
        budget: int | None = None,
    ) -> Play | None:
        """The play that lays the most cards or points, or None. `weights` replace the goal's for some cards."""
    def solve(
        self,
        goal: _Goal | None = None,
        *,
        weights: Mapping[Card, int] | Mapping[str, int] | None = None,
        must_lay: _Cards | None = None,
        must_keep: _Cards | None = None,
        fewest: int | None = None,
        most: int | None = None,
        ties: _Ties | None = None,
        budget: int | None = None,
    ) -> Hint | None:
        """As `best_play`, with its steps. Ties go to the most points, and then to the fewest melds broken."""
    def can_play(
        self,
        *,
        must_lay: _Cards | None = None,
        must_keep: _Cards | None = None,
        fewest: int | None = None,
        most: int | None = None,
        budget: int | None = None,
    ) -> bool:
        """Whether there is any play."""
    def playable_cards(
        self,
        *,
        must_lay: _Cards | None = None,
        must_keep: _Cards | None = None,
        fewest: int | None = None,
        most: int | None = None,
        budget: int | None = None,
    ) -> CardSet:
        """The hand's cards that can be part of some play: of each, as many copies as one play can lay."""
    def plays(
        self,
        *,
        must_lay: _Cards | None = None,
        must_keep: _Cards | None = None,
        fewest: int | None = None,
        most: int | None = None,
        budget: int | None = None,
    ) -> Iterator[Play]:
        """Lazily, one play for each distinct multiset of hand cards. There can be billions."""
    def can_go_out(self, *, budget: int | None = None) -> bool:
        """Whether one play can lay the whole hand."""
    def lay(self, cards: _Cards, *, budget: int | None = None) -> Play | None:
        """A play of exactly these hand cards, with any declared joker laid so, or None."""
    def check(self, table: _Melds | Play, loose: _Cards | None = None) -> Play:
        """The play that leaves `table`, or `IllegalMove` with the rule that it breaks."""
    def _play_of_cards(self, cards: _Cards, table: _Melds | None = None, loose: _Cards | None = None) -> Play:
        """The play of exactly `cards` that leaves `table`, or else disturbs it least; or `IllegalMove`."""
    def _lays_as_declared(self, play: Play, cards: _Cards) -> bool: ...
    def _without_veto(self) -> Position: ...
    def _explain(self, play: Play, exact: bool) -> Hint: ...
    def _opening_worth(self, laid: _Cards, own_melds: _Melds) -> int:
        """What the cards `laid` count towards the opening, if `own_melds` are the melds that they alone now make."""
    def hint(self, play: Play | None = None, *, goal: _Goal | None = None, budget: int | None = None) -> Hint | None:
        """The tidiest way to lay the cards of `play`, or without one `solve(goal)`. None if there is no play.

        Its own search takes a million steps unless given a `budget`, and then settles for the tidiest found.
        """
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Plays:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Play: ...

@final
class Arrangements:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Table: ...

@final
class Action:
    """A move: `Action(play)`, `Action("draw")`, or a plugin's own, such as `Action("zap", target=2)`."""

    def __new__(cls, kind: str | Play, /, **arguments: bool | int | str | Card) -> Self: ...
    @property
    def kind(self) -> str:
        """`draw`, `play`, `pass`, `knock`, `forfeit`, or the name of a plugin's action."""
    def _in_notation_of(self, rules: CoreRules) -> Action: ...
    @property
    def is_custom(self) -> bool:
        """Whether it is a plugin's own."""
    @property
    def play(self) -> Play | None: ...
    @property
    def arguments(self) -> dict[str, Any]:
        """A plugin's arguments, with a card as its text."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class View:
    """What one seat may know of a deal. Each tuple has an item for every seat."""

    @property
    def rules(self) -> Rules: ...
    @property
    def seat(self) -> int:
        """Whose view it is."""
    @property
    def to_move(self) -> int:
        """Whose turn it is."""
    @property
    def hand(self) -> CardSet: ...
    @property
    def table(self) -> Table: ...
    @property
    def loose(self) -> CardSet: ...
    @property
    def retired(self) -> CardSet:
        """The cards that have left the game."""
    @property
    def unseen(self) -> CardSet:
        """The cards of the stock and the other hands, together."""
    @property
    def stock_size(self) -> int: ...
    @property
    def hand_sizes(self) -> tuple[int, ...]: ...
    @property
    def opened(self) -> tuple[bool, ...]:
        """Who has made a first play."""
    @property
    def passed(self) -> tuple[bool, ...]:
        """Who has passed, with no stock, since the last play."""
    @property
    def missed_turns(self) -> tuple[int, ...]:
        """How many turns each seat has yet to miss."""
    @property
    def phase(self) -> str:
        """The name of the phase that the turn is in."""
    @property
    def last_round(self) -> bool: ...
    @property
    def moves(self) -> int:
        """How many moves have been made."""
    @property
    def turns(self) -> int:
        """How many turns have been started."""
    @property
    def is_over(self) -> bool: ...
    @property
    def position(self) -> Position:
        """The table and this seat's hand, to search."""
    @property
    def actions(self) -> tuple[Action, ...]:
        """This seat's legal actions, with one play standing for all of them. `forfeit` is not listed."""
    @property
    def other_actions(self) -> tuple[Action, ...]: ...
    @property
    def may_forfeit(self) -> bool: ...
    @property
    def state(self) -> dict[Any, Any]:
        """A copy of as much of the plugin's state as this seat may see."""
    def sample(self, seed: int | None = None) -> Game:
        """A whole game that looks the same from this seat, with the unseen cards shuffled by `seed`."""
    @property
    def _guide(self) -> SeatNotes | None: ...
    def _staged(self, phase: str, passed: Sequence[int], last_turns: int | None) -> View: ...
    def _without_hand(self) -> View: ...
    def _kinds(self) -> list[str]: ...
    def _open_kinds(self) -> list[str]: ...
    def _core_actions(self) -> list[Action]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def arrange(
    rules: Rules, cards: _Cards, *, budget: int | None = None, colours: str | Sequence[str] | None = None
) -> Table | None:
    """Splits `cards` into melds, or gives None if that cannot be done."""

def arrangements(
    rules: Rules, cards: _Cards, *, budget: int | None = None, colours: str | Sequence[str] | None = None
) -> Iterator[Table]:
    """Lazily, every way to split `cards` into melds. Two ways differ in a meld's cards or a joker's declaration."""

def count_arrangements(
    rules: Rules, cards: _Cards, *, budget: int | None = None, colours: str | Sequence[str] | None = None
) -> int:
    """How many `arrangements` there are, found without listing them. If that is too hard it raises `SearchLimit`."""

def leftovers(
    rules: Rules, cards: _Cards, *, budget: int | None = None, colours: str | Sequence[str] | None = None
) -> CardSet:
    """The fewest of `cards` to take away so that the rest split into melds."""

def answer_lines(
    lines: Sequence[tuple[Position, object]], threads: int | None
) -> list[tuple[Play, bool] | RemeldError | None]: ...
@overload
def best_plays(
    positions: Iterable[Position],
    goal: _Goal | None = None,
    *,
    threads: int | None = None,
    budget: int | None = None,
    return_errors: Literal[False] | None = None,
) -> list[Play | None]:
    """Each position's `best_play`, on all cores. With `return_errors`, a `SearchLimit` is listed, not raised."""

@overload
def best_plays(
    positions: Iterable[Position],
    goal: _Goal | None = None,
    *,
    threads: int | None = None,
    budget: int | None = None,
    return_errors: Literal[True],
) -> list[Play | RemeldError | None]: ...
def check_option(specs: bytes, name: str, value: bytes, is_typed: bool) -> str: ...
def option_expects(spec: bytes) -> str: ...
def apply_options(description: bytes, given: bytes) -> str: ...
def stored_options(format: int, options: bytes, own: bytes) -> str: ...

@disjoint_base
class CoreRules:
    def __new__(cls, description: bytes) -> Self: ...
    def _to_json(self, options: bytes) -> str: ...
    def _kind_sizes(self) -> list[tuple[str, int]]: ...
    @property
    def cards(self) -> CardSet:
        """The whole deck."""
    def points(self, cards: _Cards) -> int:
        """What `cards` count in a hand."""

@final
class Deal:
    """The immutable state of a deal. Each step gives a new one, whose `events` are that step's."""

    def __new__(cls, rules: Rules, seed: int, number: int, first: int | None = None) -> Self: ...
    @staticmethod
    def from_layout(
        rules: Rules,
        first: int,
        hands: Sequence[_Cards],
        loose: _Cards,
        stock: Sequence[Card | str],
        table: _Melds | None = None,
        opened: Sequence[int] = ...,
        retired: _Cards | None = None,
    ) -> Deal: ...
    @staticmethod
    def chance(key: Sequence[int], bound: int) -> int: ...
    @property
    def seat(self) -> int: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def moves(self) -> int: ...
    @property
    def hands(self) -> tuple[CardSet, ...]: ...
    @property
    def stock(self) -> tuple[Card, ...]: ...
    @property
    def events(
        self,
    ) -> list[tuple[Any, int | None, CardSet | None, int, int | None, str | None, Table | None, CardSet | None]]: ...
    @property
    def outcome(self) -> _Outcome | None: ...
    def view(self, seat: int, guide: SeatNotes | None = None) -> View: ...
    def apply(self, action: Action) -> Deal: ...
    def apply_custom(self, name: str, effect: Callable[[Editor], None]) -> Deal: ...
    def edit(self, effect: Callable[[Editor], None]) -> Deal: ...
    def assume_can_play(self, can_play: bool) -> Deal: ...
    def run_on(
        self, bots: Sequence[NativeBot], pauses: Pauses, allowed: Action | None
    ) -> tuple[Deal, Action | None, int | None]:
        """The deal at the next pause, with the move that is chosen and not yet made, or the seat that has just moved.

        `allowed` is the move of the last pause, which is made first and not judged.
        """
    def play_out(self, bots: Sequence[NativeBot]) -> _Outcome | None: ...

@final
class Editor:
    @property
    def event_count(self) -> int: ...
    @property
    def is_over(self) -> bool: ...
    def hand(self, seat: int) -> CardSet: ...
    def give(self, seat: int, to: int, card: Card | str) -> None: ...
    def retire(self, seat: int, card: Card | str) -> None: ...
    def recover(self, seat: int, card: Card | str) -> None: ...
    def draw(self, seat: int, count: int) -> None: ...
    def skip_turn(self, seat: int) -> None: ...
    def reset_passes(self) -> None: ...
    def end(self, reason: str, seat: int | None) -> None: ...

@final
class Pauses:
    def __new__(
        cls, moves: Sequence[tuple[Sequence[str] | None, CardSet | None]], events: Sequence[str] | None
    ) -> Self: ...

@final
class NativeBot:
    def __new__(cls, strategy: str, seed: int, effort: int, for_score: bool) -> Self: ...
    def choose(self, view: View) -> Action: ...
    def chance(self, view: View) -> int: ...

@final
class Cancellation:
    def __new__(cls) -> Self: ...
    def run(self, function: Callable[..., Any], /, *arguments: object) -> Any: ...
    def cancel(self) -> None: ...

@final
class Playouts:
    """What the seat to move can do, and where each move leads. See `src/bots/playouts.rs`."""

    def __new__(cls, view: View, seed: int, for_score: bool, hands: Sequence[CardSet] | None) -> Self: ...
    def habit(self) -> Action: ...
    def moves(self) -> list[Action]: ...
    def small_plays(self) -> list[Action]: ...
    def leaves(self, action: Action | None) -> tuple[float, int]: ...
    def outs(self) -> float: ...
    def longest(self) -> int: ...
    def endings(self, moves: Sequence[Action], sample: int) -> tuple[list[_Outcome], int]: ...

def play_deals(
    deals: Sequence[tuple[Rules, int, int]],
    bots: Sequence[NativeBot],
    seed: int,
    records: bool,
    logs: bool,
    histories: bool,
) -> list[tuple[_Outcome, Record | None, tuple[bytes, bytes] | None, tuple[Deal, list[Action]] | None]]:
    """Plays deals, each its rules, number and first seat, without the GIL.

    With each outcome come, if asked for, its `Record`, what `log_turns` would give, and the finished deal
    with its moves.
    """

@final
class Encoding:
    """The actions and observations of `remeld.env` under one set of rules."""

    LANDMARKS: ClassVar[tuple[int, int, int, int, int, int, int]]
    """The actions commit, draw, pass and knock, and the first kind, value and further tile."""
    def __new__(cls, rules: Rules) -> Self: ...
    @property
    def actions(self) -> int: ...
    @property
    def cards(self) -> list[tuple[int, Card]]:
        """Each card with its action, in the order in which observations count them."""
    @property
    def parts(self) -> list[tuple[str, bytes]]:
        """Each part of an observation, with the limit of each of its bytes."""
    def observe(self, view: View, rest: bytes) -> bytearray:
        """The observation of a view under these rules. `rest` is the parts that a view does not know, or is empty."""

@final
class CoreChoice:
    """A point in the making of a move, after the actions `taken`, without what per-move hooks add or refuse."""

    def __new__(cls, encoding: Encoding, view: View, taken: Sequence[int] = ...) -> Self: ...
    @property
    def cards(self) -> CardSet: ...
    @property
    def mask(self) -> bytearray: ...
    @property
    def taken(self) -> bytes: ...
    def after(self, slot: int) -> CoreChoice | Action: ...

@final
class Episodes:
    """The deals of many learners, each against native bots."""

    WAIT: ClassVar[int]
    BEGIN: ClassVar[int]
    MOST_PASSED_OVER: ClassVar[int]
    def __new__(
        cls,
        encoding: Encoding,
        bots: Sequence[NativeBot],
        seat: int,
        skips_forced: bool,
        count: int,
        threads: int | None,
    ) -> Self: ...
    def seek(self, index: int, seed: int | None, deal: int) -> None:
        """Says which deal a learner begins next."""
    def advance(
        self, orders: Sequence[int]
    ) -> tuple[bytearray, bytearray, list[tuple[int, _Outcome | str | int | None]]]:
        """Carries out an action, `WAIT` or `BEGIN` for each learner, and gives all the observations and masks.

        A report is how a deal ended, why it was truncated, the number of the deal begun, or None if none could begin.
        """

def raise_from(module: ModuleType) -> None:
    """Gives the core the module whose errors it is to raise."""

def log_turns(start: Deal, moves: Sequence[tuple[Action, Deal]]) -> tuple[bytes, bytes]:
    """From each move and the deal after it: each seat's `SEAT_MEASURES` and each turn's `TURN_FIELDS`, as int32."""

def register_colours(colours: tuple[str, ...]) -> None: ...
def name_tile(name: str) -> None:
    """Makes the name of a wild tile known, so that `Card` can read it."""

def restored(kind: type, text: str, names: Sequence[str], /) -> object:
    """What a pickle calls for cards that are wild tiles, and for melds that only some rules allow."""

def split_table(text: str, rules: Rules | None = None) -> list[list[Card]]:
    """The cards of each meld of a typed table, valid or not."""

@final
class Record:
    def __new__(cls, start: Deal, moves: Sequence[tuple[int, Action, bytes | None]]) -> Record: ...
    @staticmethod
    def read(json: str) -> Record: ...
    def write(
        self,
        options: bytes,
        standing: bytes | None,
        seed: int,
        deal: int,
        outcome: tuple[str, Sequence[int], Sequence[int]] | None,
        *,
        chance: bytes | None = None,
        resigned: int | None = None,
        rules: bytes | None = None,
        data: bytes | None = None,
    ) -> bytes: ...
    def require_rules(self, named: Rules) -> None: ...
    def start(self, rules: Rules) -> Deal: ...
    def move_at(self, place: int, deal: Deal) -> tuple[Action, bytes | None]: ...
    @property
    def move_count(self) -> int: ...
    @property
    def rules_format(self) -> int: ...
    @property
    def variant(self) -> str: ...
    @property
    def players(self) -> int: ...
    @property
    def options(self) -> str: ...
    @property
    def seed(self) -> int: ...
    @property
    def deal(self) -> int: ...
    @property
    def first(self) -> int: ...
    @property
    def outcome(self) -> tuple[str | None, list[int] | None, list[int] | None]: ...
    @property
    def resigned(self) -> int | None: ...
    @property
    def chance(self) -> bytes | None: ...
    @property
    def standing(self) -> bytes | None: ...
    @property
    def has_rules(self) -> bool: ...
    @property
    def data(self) -> bytes | None: ...

def read_move(json: str, view: View) -> tuple[Action, str | None]: ...
def shows_cards(kind: str, seat: int | None, to: int | None, watcher: int | None) -> bool: ...
def in_order(cards: _Cards, rules: Rules | None = None) -> list[Card]:
    """Cards in the order given, with their declarations, both of which a `CardSet` forgets."""

def cards_in(text: str) -> list[str | Card]:
    """A sentence in pieces: its words, and between them the cards that it names in the engine's own notation."""

def ask_json(rules: Rules, method: str, params: bytes) -> tuple[bool, bytes]:
    """Whether one of the engine's questions about a position was answered, and its result or its error object."""

def answer_json(id: bytes, position: Position, play: Play | None, exact: bool) -> bytes:
    """The object of `remeld solve --batch`. `id` is JSON."""

def hinted_json(id: bytes | None, position: Position, hint: Hint | None, warnings: Sequence[str]) -> bytes:
    """An answer with its steps. With None it has no id."""

def arranged_json(position: Position, limit: int | None, budget: int | None) -> bytes:
    """The object of `remeld arrange --json`, for the position's hand."""

def hint_json(hint: Hint, tiles: bool) -> bytes: ...
def view_json(view: View, is_seated: bool, state: bytes, tiles: bool) -> bytes: ...
def action_json(action: Action, tiles: bool) -> bytes: ...
def event_json(event: Event, tiles: bool) -> bytes: ...
