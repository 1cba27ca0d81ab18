"""What the describing hooks return. The manual's tables are made from the "field: meaning" lines of the docstrings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

from msgspec import UNSET, UnsetType

from remeld._core import Card
from remeld.plugin._part import InheritingPart, Part

Options = Mapping[str, Any]
AceRule = Literal["low", "high", "either", "wrap"]
JokerRule = Literal["free", "pinned", "anchored", "frozen"]
GroupJoker = Literal["declared", "either", "both"]
OpeningJokers = Literal["count", "zero", "barred"]
MatchWinner = Literal["points", "deals", "auto"]
ScoringMethod = Literal["penalty", "collect", "differences", "none"]
TiedWinners = Literal["each", "share"]


class Variant(Part, frozen=True):
    """Names a variant, and the one that it builds on.

    name: Up to 40 lower-case letters, digits, `-` and `_`, starting with a letter.
    summary: One line about it.
    players: The numbers that can play, within 2 to 8. Left out, the base's, or else 2 to 5.
    base: The variant that it builds on, or a list of several, each laid over those before it.
    aliases: Its other names.
    tiles: Whether it is played with tiles. Left out, as the base is, or else with cards.
    """

    name: str
    summary: str = ""
    players: Sequence[int] | None = None
    base: str | Sequence[str] | None = None
    aliases: Sequence[str] = ()
    tiles: bool | None = None

    @property
    def bases(self) -> tuple[str, ...]:
        """The variants that it builds on, in order."""
        return (self.base,) if isinstance(self.base, str) else tuple(self.base or ())


@dataclass(frozen=True)
class Deck(InheritingPart):
    """The cards and the deal.

    packs: Packs, each with one card of every suit and rank.
    jokers: Jokers, in all.
    hand_size: Cards dealt to each player.
    loose: Cards dealt face up, for any play to meld or leave.
    batch: Cards dealt to a player at a time.
    extra_by_seat: What is added to `hand_size` for each seat, from seat 0 on. It may be negative.
    extra_by_order: The same, from the player who starts.
    given: Cards that each player is handed, as part of the hand.
    suits: Suits or colours, from 2 to 8.
    ranks: Ranks or numbers, from 3 to 26. They start at 1.
    """

    packs: int = 2
    jokers: int = 0
    hand_size: int = 13
    loose: int = 0
    batch: int = 1
    extra_by_seat: Sequence[int] = ()
    extra_by_order: Sequence[int] = ()
    given: str = ""
    suits: int = 4
    ranks: int = 13


@dataclass(frozen=True)
class Melds(InheritingPart):
    """Which runs and groups are melds, and what jokers may do in them.

    ace: Where an ace may stand in a run: `low`, `high`, `either` or `wrap`.
    joker_rule: What binds a joker on the table: `free`, `pinned`, `anchored` or `frozen`.
    min_run: The fewest cards in a run.
    min_group: The fewest cards in a group.
    groups: Whether groups are melds.
    repeat_suits: Whether a group may repeat a suit.
    jokers_per_meld: The most jokers in a meld, or None for any number. By default only `frozen` has a limit, of one.
    group_joker: What frees a bound joker from a group: the card `declared`, `either` missing card, or `both`.
    wild_ranks: Up to two ranks whose cards are jokers too.
    runs: Whether runs are melds.
    """

    ace: AceRule = "either"
    joker_rule: JokerRule = "free"
    min_run: int = 3
    min_group: int = 3
    groups: bool = True
    repeat_suits: bool = False
    jokers_per_meld: int | UnsetType | None = UNSET
    group_joker: GroupJoker = "declared"
    wild_ranks: Sequence[int] = ()
    runs: bool = True


def _rank(card: Card) -> int:
    return card.rank


@dataclass(frozen=True)
class Opening(InheritingPart):
    """What a player's first play must be. `NO_OPENING` removes the base's.

    points: What it must be worth.
    values: A function that gives what a card counts.
    uses_table: Whether it may use the table. If not, it is new melds from the hand alone.
    run: Whether natural cards from the hand must form a run.
    opening_jokers: Whether a joker does `count`, counts `zero`, or is `barred`, so that its meld counts nothing.
    opening_then_table: Whether a play that has such new melds may go on to use the table.
    """

    points: int = 0
    values: Callable[[Card], int] = _rank
    uses_table: bool = False
    run: bool = False
    opening_jokers: OpeningJokers = "count"
    opening_then_table: bool = False

    @property
    def _asks_nothing(self) -> bool:
        return self.uses_table and not self.points and not self.run

    def _over(self, base: Self) -> Self:
        """An opening of no points that may use the table is none at all, even where the base's asks for a run."""
        return self if self._asks_nothing and "points" in self._stated else super()._over(base)


NO_OPENING = Opening(points=0, uses_table=True)


@dataclass(frozen=True)
class Limits(InheritingPart):
    """Limits on the cards that every play lays from the hand.

    fewest: The fewest cards laid.
    fewest_if_able: The fewest cards laid by a player who could lay that many.
    most: The most cards laid, or None for any number.
    required: Cards that every play must lay.
    barred: Cards of which no copy may be laid.
    most_per_turn: The most cards laid in one turn, over all its plays, or None for any number.
    """

    fewest: int = 1
    fewest_if_able: int = 1
    most: int | None = None
    required: str = ""
    barred: str = ""
    most_per_turn: int | None = None


@dataclass(frozen=True)
class Scoring(InheritingPart):
    """How a deal is scored. A bonus is added to a reward or taken off a penalty, and nobody pays it.

    method: How hands become scores: `penalty`, `collect`, `differences` or `none`.
    out_bonus: The bonus for going out.
    undercut_bonus: With a number, a knocker who is tied or beaten loses, and the winners get this bonus.
    unopened_penalty: What the hand of a player who never opened counts, in place of its cards.
    tied_winners: Whether they `each` take the sum, or `share` it, with any points left over to the lowest seats.
    """

    method: ScoringMethod = "penalty"
    out_bonus: int = 0
    undercut_bonus: int | None = None
    unopened_penalty: int | None = None
    tied_winners: TiedWinners = "each"

    @property
    def high_wins(self) -> bool:
        """Whether the method's scores are rewards."""
        return self.method in ("collect", "differences")


@dataclass(frozen=True)
class MatchRule(InheritingPart):
    """When a match ends, and who wins it. With no `deals`, `target` or `drop_out_at`, it has one deal a player.

    deals: It ends after this many deals. Stating it clears the base's `target`.
    target: It ends once a total reaches this. Stating it clears the base's `deals`.
    high_wins: Whether scores are rewards. It follows from `Scoring`; state it only with a scoring hook.
    scored: Whether deals are scored. If not, a target is refused. It too follows from `Scoring`.
    winner: Best `points`, or most `deals` and then points. `auto` is `deals`, but for a target, drop-outs or hooks.
    teams: The seats of each team, as in `[[0, 2], [1, 3]]`.
    drop_out_at: A player leaves once their total is this far on the losing side.
    match_bonus: The bonus for winning the match. Its winners are fixed before any bonus.
    deal_bonus: The bonus, at the match's end, for each deal that a loser of the match has won.
    winner_deal_bonus: Whether the match's winners get that too.
    """

    deals: int | None = None
    target: int | None = None
    high_wins: bool = False
    scored: bool = True
    winner: MatchWinner = "points"
    teams: Sequence[Sequence[int]] = ()
    drop_out_at: int | None = None
    match_bonus: int = 0
    deal_bonus: int = 0
    winner_deal_bonus: bool = False

    _rivals = ("deals", "target")

    def team_of(self, seat: int) -> tuple[int, ...]:
        """`seat` and its partners."""
        return next((tuple(team) for team in self.teams if seat in team), (seat,))

    def pooled(self, values: Sequence[int]) -> tuple[int, ...]:
        """For each seat, the sum of its team's `values`."""
        if not self.teams:
            return tuple(values)
        return tuple(sum(values[mate] for mate in self.team_of(seat)) for seat in range(len(values)))
