"""A design with the live rules, bots and measures that play it, made from a user's arguments."""

import pickle
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct, structs

from remeld._bots.entrants import Entrant
from remeld._bots.lineup import Lineup
from remeld._migrations import FORMAT
from remeld._play.game import MOST_SEED, Game
from remeld._simulation.design import MOST_GAMES, Design, rotated
from remeld._simulation.file_objects import FileObject, loaded, value_of
from remeld._simulation.measures import Measures
from remeld._support.messages import printable, shown, whole
from remeld._variants.lookup import VariantLike, resolve
from remeld._variants.rules import Rules
from remeld._veto_audit.sample_deals import check_missed_plays
from remeld.errors import InputError

USUAL_DEALS = 1000
FINEST_PRECISION = 0.00001
_MOST_SAMPLE_DEALS = 20


class StudyOptions(Struct, frozen=True):
    """What every setting of a study shares."""

    deals: int | None = None
    matches: int | None = None
    seed: int = 0
    rotate: bool = False
    precision: float | None = None
    measures: object = None
    allow_missed_plays: bool = False

    def __post_init__(self) -> None:
        if self.deals is not None and self.matches is not None:
            raise InputError("give a number of deals or a number of matches, not both")
        if not isinstance(self.rotate, bool):
            raise InputError(f"rotate must be True or False, not {shown(self.rotate)}")
        if (share := self.precision) is not None and not (isinstance(share, float) and FINEST_PRECISION <= share < 1):
            wanted = f"a share from {FINEST_PRECISION:.5f} to below 1, such as 0.01"
            raise InputError(f"precision must be {wanted}, not {shown(share)}")

    @property
    def games(self) -> int:
        """How many to play, or with a precision, the most."""
        if self.matches is not None:
            return whole(self.matches, "matches", 1, MOST_GAMES)
        usual = USUAL_DEALS if self.precision is None else MOST_GAMES
        return usual if self.deals is None else whole(self.deals, "deals", 1, MOST_GAMES)

    def suited_to(self, every_rules: Sequence[Rules]) -> "StudyOptions":
        """With matches in place of deals, if any rules change by deal: a lone deal is always a match's first."""
        changing = next((rules for rules in every_rules if rules._changes_by_deal), None)
        if changing is None or self.matches is not None:
            return self
        return structs.replace(self, deals=None, matches=-(-self.games // (changing.match.deals or changing.players)))


class Job:
    """One setting, ready to play."""

    def __init__(self, design: Design, rules: Rules, bots: Sequence[object], measures: Measures) -> None:
        self.design, self.rules, self.bots, self.measures = design, rules, bots, measures
        self.lineups = [lineup_of(bots, rotation, rules) for rotation in range(design.rotations)]
        self.is_native = self.lineups[0].natives is not None

    def __reduce__(self) -> tuple[Any, ...]:
        return Job, (self.design, self.rules, self.bots, self.measures)


def lineup_of(bots: Sequence[object], rotation: int, rules: Rules) -> Lineup:
    return Lineup([value_of(bot) for bot in rotated(bots, rotation)], rules)


def job_for(rules: Rules, seated: Sequence[object], asked: StudyOptions) -> Job:
    """`seated` has a bot for each seat."""
    games, seed = asked.games, whole(asked.seed, "the seed", 0, MOST_SEED)
    names, measures = names_of(seated), Measures(asked.measures)
    turns = range(1, len(names) + 1)
    rotations = next(turn for turn in turns if rotated(names, turn) == names) if asked.rotate else 1
    design = Design(
        variant=rules.variant,
        players=rules.players,
        options=dict(rules.options),
        rules=msgspec.json.decode(rules.to_json()),
        high_wins=rules.match.high_wins,
        bots=names,
        seed=seed,
        matches=asked.matches is not None,
        trials=-(-games // rotations),
        rotations=rotations,
        measures=measures.columns(_samples(rules, seated, seed), rules.players),
        format=FORMAT,
        warning=check_missed_plays(rules, "bots", asked.allow_missed_plays),
        by_deal=rules._changes_by_deal,
    )
    return Job(design, rules, seated, measures)


def _samples(rules: Rules, bots: Sequence[object], seed: int) -> Iterator[Game]:
    for number in range(_MOST_SAMPLE_DEALS):
        game = Game(rules, seed=seed, deal=number)
        lineup_of(bots, 0, rules).finish(game)
        yield game


def listed_bots(bots: object) -> list[object]:
    """One bot, a list of them, or text with commas between, as a list in which files have been loaded."""
    # NumPy's arrays have a method `choose`, and would pass for a bot.
    bots = bots.tolist() if hasattr(bots, "tolist") else bots
    given: list[object] = [bots]
    if isinstance(bots, Sequence):
        given = [name.strip() for name in bots.split(",")] if isinstance(bots, str) else list(bots)
    return [loaded(bot) for bot in given]


def seating(
    variant: VariantLike, players: int | None, options: Mapping[str, object], bots: object
) -> tuple[Rules, list[object]]:
    """The rules, and a bot for each seat. A last `...` repeats the bot before it."""
    given = listed_bots(bots)
    fills = len(given) > 1 and (given[-1] is ... or (isinstance(given[-1], str) and given[-1] == "..."))
    if players is None and len(given) > 1 and not fills and not isinstance(variant, Rules):
        players = len(given)
    rules = resolve(variant, players, options)
    if fills:
        given[-1:] = [given[-2]] * (rules.players - len(given) + 1)
    lineup_of(given, 0, rules)
    return rules, given * (rules.players // len(given))


def names_of(bots: Sequence[object]) -> list[str]:
    """Each seat's bot by name. Different bots with one name are numbered, so that they are counted apart."""
    by_name: dict[str, list[object]] = {}
    names = []
    for bot in bots:
        entrant = Entrant(value_of(bot))
        identity = entrant.name if isinstance(bot, str) or entrant.is_built_in else _identity(bot)
        name = printable(bot.name if isinstance(bot, FileObject) else entrant.name)
        known = by_name.setdefault(name, [])
        if identity not in known:
            known.append(identity)
        place = known.index(identity)
        names.append(f"{name}#{place + 1}" if place else name)
    return names


def _identity(bot: object) -> object:
    try:
        return pickle.dumps(bot)
    except Exception:
        return id(bot)
