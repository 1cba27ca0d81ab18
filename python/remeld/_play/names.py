"""What players are called."""

from collections.abc import Sequence

from remeld._core import View, usual_names
from remeld._play.public_view import PublicView
from remeld._support.messages import shown
from remeld.errors import InputError

YOU = "You"


def seat_names(view: View | PublicView, names: object) -> Sequence[str]:
    """The `names` that an app has given, or if there are none "You" and as in "Player 2"."""
    players = view.rules.players
    if not isinstance(names, list | tuple) or 0 < len(names) < players:
        raise InputError(f"expected a list with a name for each seat, not {shown(names)}")
    return [*map(str, names or usual_names(view.seat if isinstance(view, View) else None))][:players]
