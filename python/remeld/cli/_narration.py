"""What happened in a deal, in words for the terminal."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs
from rich.text import Text

from remeld._display.narration import narrate
from remeld._play.game import Game
from remeld._play.own_actions import typed
from remeld._support.messages import joined
from remeld.cli._output import harmless
from remeld.cli._screen import Screen


def listed(names: Iterable[str]) -> str:
    return joined([*names] or ["nobody"])


def narrated(
    screen: Screen, game: Game, names: Sequence[str], watcher: int | None, since: int, until: int | None = None
) -> Iterator[Text]:
    """A sentence for each thing that `watcher` has seen from move number `since` on, to `until` if that is given."""
    # An action's arguments may be a secret of the player's, unless the plugin announces them.
    events = [
        structs.replace(event, detail=typed(game.moves[event.move - 1][1]))
        if event.kind == "acted" and event.seat == watcher
        else event
        for event in game.events(watcher, since)
        if until is None or event.move <= until
    ]
    for sentence in narrate(events, list(names), tiles=screen.noun == "tile"):
        yield Text().join(Text(harmless(part)) if isinstance(part, str) else screen.cards(part) for part in sentence)
