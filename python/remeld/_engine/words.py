"""The methods that give words for players."""

from collections.abc import Sequence

from msgspec import Raw

from remeld._core import lines_json
from remeld._engine.games import Games
from remeld._engine.library import Options, chosen_rules
from remeld._variants.description import handbook
from remeld.errors import InputError


class Words:
    def __init__(self, games: Games) -> None:
        self._games = games

    def describe(
        self,
        variant: str | bytes,
        players: int | None = None,
        options: Options | None = None,
        deal: int = 0,
        tiles: bool = False,
    ) -> object:
        return handbook(chosen_rules(variant, players, options).for_deal(deal), tiles=tiles)

    def describe_game(self, game: int, deal: int | None = None) -> object:
        found = self._games._find(game)
        return handbook(found.deal(deal).rules, tiles=found.tiles)

    def narrate(
        self,
        game: int,
        seat: int | None = None,
        names: Sequence[str] = (),
        since: int = 0,
        deal: int | None = None,
        whole_match: bool = False,
    ) -> object:
        found = self._games._find(game)
        played = found.played if whole_match and deal is None else found.deal(deal)
        if 0 < len(names) < played.rules.players:
            raise InputError(f"there are {len(names)} names for {played.rules.players} players")
        return Raw(lines_json(played.events(seat, since), seat, names, found.tiles or played.rules.tiles).encode())
