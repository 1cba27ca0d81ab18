"""Who sits where in `remeld play`."""

from collections.abc import Sequence

from remeld._bots.entrants import Entrant
from remeld._bots.lineup import Lineup
from remeld._play.names import YOU
from remeld._play.saves import LONGEST_NAME, Seat
from remeld._support.messages import shown
from remeld._variants.rules import Rules
from remeld.errors import InputError

USUAL_BOT = "greedy"


def people_named(text: str | None) -> list[str]:
    """The names in `--people`, which may be just a number."""
    if text is None:
        return [YOU]
    if text.strip() in [str(count) for count in range(1, 9)]:
        return [YOU] if int(text) == 1 else [f"Player {seat}" for seat in range(int(text))]
    names = [name.strip() for name in text.split(",")]
    if not all(0 < len(name) <= LONGEST_NAME and name.isprintable() and not name.isdecimal() for name in names):
        wanted = f"a number from 1 to 8, or names of up to {LONGEST_NAME} letters with commas between"
        raise InputError(f"--people takes {wanted}, not {shown(text)}")
    if len({name.casefold() for name in names}) < len(names):
        raise InputError("each of --people needs a different name")
    return names


def seated(people: Sequence[str], bots: Sequence[str], players: int) -> list[Seat]:
    """The people, and after them the bots: one for each seat that is left, or one for all."""
    left = players - len(people)
    if left < 0 or (bots and (left == 0 or len(bots) not in (1, left))):
        raise InputError(f"{len(people)} at the keyboard and {len(bots)} bots do not fill {players} seats")
    names = [Entrant(bot).name for bot in bots or [USUAL_BOT]]
    others = [Seat(f"Bot {len(people) + place}", names[place % len(names)]) for place in range(left)]
    return [*map(Seat, people), *others]


def lineup_of(seats: Sequence[Seat], rules: Rules) -> Lineup:
    """The bots of `seats`. The one in a person's seat is never asked."""
    if all(seat.bot for seat in seats):
        raise InputError("every seat has a bot; give one to a person with --people")
    return Lineup([seat.bot or USUAL_BOT for seat in seats], rules)
