"""The methods on open games and matches."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from msgspec import DecodeError, Raw
from msgspec.json import decode, encode

from remeld import json
from remeld._bots.entrants import Bot, Entrant
from remeld._bots.lineup import Lineup
from remeld._core import Action, hinted_json
from remeld._engine.errors import as_engine_error, engine_error
from remeld._engine.library import Options, chosen_rules
from remeld._engine.limits import Limits
from remeld._play.draft import Draft
from remeld._play.game import Game, checked_seed
from remeld._play.laying import allowed_hint, doubt_of_hint, shown_position
from remeld._play.match import Match
from remeld._play.notes import written
from remeld._play.records import checked_data, game_of
from remeld._play.refusal import Refused, require_turn
from remeld._play.saves import SavedMatch, decode_either, match_of
from remeld._support.files import whole_numbers
from remeld.errors import InputError


def parsed(value: bytes) -> Any:
    """The JSON of a param that the core passes on as it was written."""
    try:
        return decode(whole_numbers(value))
    except (DecodeError, RecursionError) as error:
        raise InputError(f"a param cannot be read: {error}") from None


def _within(what: str, given: int, most: int) -> int:
    """Refuses in the core's words, so that both engines say the same."""
    if given > most:
        raise InputError(f"expected {what} to be a whole number from 0 to {most}, not {given}")
    return given


class OpenGame:
    """An open game or match, with how its cards are written and the bots that are playing its deal."""

    def __init__(self, number: int, played: Game | Match, tiles: bool) -> None:
        self.number, self.played, self.tiles = number, played, tiles
        self._bots: dict[int, tuple[tuple[str, int], Bot]] = {}
        self.drafts: dict[int, Draft] = {}

    def deal(self, index: int | None = None) -> Game:
        """The deal at `index` in the match, by default the one in play. A game is its own deal 0."""
        if index is None:
            return self.played.game if isinstance(self.played, Match) else self.played
        deals = self.played.games if isinstance(self.played, Match) else (self.played,)
        return deals[_within("the deal", index, len(deals) - 1)]

    def seat(self, seat: int) -> int:
        return _within("the seat", seat, self.played.rules.players - 1)

    def draft(self, seat: int) -> Draft:
        if seat not in self.drafts:
            self.drafts[seat] = Draft(self.played, seat)
        return self.drafts[seat]

    def written(self, value: object) -> Raw:
        return Raw(json.dumps(value, tiles=self.tiles).encode())

    def status(self) -> dict[str, object]:
        """What every seat may know."""
        played, deal = self.played, self.deal()
        results = played.results if isinstance(played, Match) else (played.result,) if played.result else ()
        return {
            "game": self.number,
            "variant": played.rules.variant,
            "players": played.rules.players,
            "match": isinstance(played, Match),
            "deal": len(results) - deal.is_over,
            "moves": deal.view(0).moves,
            "move_count": played.move_count,
            "to_move": None if deal.is_over else deal.seat,
            "is_over": deal.is_over,
            "totals": [sum(result.scores[seat] for result in results) for seat in range(played.rules.players)],
            "result": self.written(played.result),
        }

    @contextmanager
    def turn_of(self, seat: int | None) -> Iterator[None]:
        """Refuses any `seat` but the one to move, and writes refusals as this game's cards are written."""
        try:
            if seat is not None and not self.played.is_over:
                require_turn(self.played.view(seat).seat, self.played.seat)
            yield
        except Refused as error:
            raise as_engine_error(error, self.tiles) from None

    def make(self, action: Action) -> dict[str, object]:
        seat, written = self.played.seat, self.written(action)
        self.played.apply(action)
        self.drafts.clear()
        return {"seat": seat, "move": written, "status": self.status()}

    def choice_of(self, entrant: Entrant, tidy: bool) -> Action:
        """A bot's legal move. It keeps its memory for as long as it plays this seat in this deal."""
        trial, lineup = self.deal().copy(), Lineup([entrant], self.played.rules)
        if trial.is_over:
            trial.check("pass")
        seat, player = trial.seat, (entrant.name, trial.deal)
        if seat not in self._bots or self._bots[seat][0] != player:
            self._bots[seat] = player, lineup.seated(trial, seat)
        lineup.move(trial, self._bots[seat][1], watched=tidy)
        return trial.moves[-1][1]

    def undo(self) -> None:
        self.played.undo()
        self._forget()

    def at_move(self, moves: int) -> Game | Match:
        """A copy of the game as it was after so many moves."""
        _within("the number of moves", moves, self.played.move_count)
        (earlier := self.played.copy()).rewind(moves)
        return earlier

    def rewind(self, moves: int, deal: int | None) -> None:
        _within("the number of moves", moves, (self.played if deal is None else self.deal(deal)).move_count)
        if isinstance(self.played, Match):
            self.played.rewind(moves, deal)
        else:
            self.played.rewind(moves)
        self._forget()

    def _forget(self) -> None:
        self._bots.clear()
        self.drafts.clear()


class Games:
    def __init__(self, limits: Limits) -> None:
        self._limits, self._numbers = limits, count(1)
        self._open: dict[int, OpenGame] = {}

    def create(
        self,
        variant: str | bytes,
        players: int | None = None,
        options: Options | None = None,
        seed: int | None = None,
        match: bool = False,
        number: int = 0,
        tiles: bool = False,
    ) -> object:
        self._require_room()
        return self._add((Match if match else Game)(chosen_rules(variant, players, options), None, seed, number), tiles)

    def from_cards(
        self,
        variant: str | bytes,
        hands: list[str],
        players: int | None = None,
        options: Options | None = None,
        seed: int | None = None,
        match: bool = False,
        tiles: bool = False,
        **cards: Any,
    ) -> object:
        self._require_room()
        rules = chosen_rules(variant, len(hands) if players is None else players, options)
        return self._add((Match if match else Game).from_cards(rules, hands, seed=checked_seed(seed), **cards), tiles)

    def load(self, save: bytes, tiles: bool = False) -> object:
        self._require_room()
        stored = decode_either(save)
        played = match_of(stored) if isinstance(stored, SavedMatch) else game_of(stored)
        return self._add(played, tiles)

    def save(self, game: int) -> object:
        saved = self._find(game).played.to_json().encode()
        if len(saved) > self._limits.save_bytes:
            problem = f"the save has {len(saved):,} bytes, and the engine loads at most {self._limits.save_bytes:,}"
            raise engine_error("save_too_large", problem)
        return Raw(saved)

    def close(self, game: int) -> None:
        del self._open[self._find(game).number]

    def games(self) -> object:
        return list(self._open)

    def status(self, game: int) -> object:
        return self._find(game).status()

    def standing(self, game: int) -> object:
        found = self._find(game)
        if not isinstance(played := found.played, Match):
            raise InputError(f"game {game} is one deal, and only a match has a standing")
        standing = played.standing
        return {
            **{name: getattr(standing, name) for name in ("deal", "playing", "totals", "wins")},
            "results": found.written(played.results),
            "teams": played.rules.match.teams,
            "state": Raw(encode(dict(standing.state), enc_hook=written)),
            "rules": Raw(played.game.rules.to_json().encode()),
        }

    def result(self, game: int) -> object:
        found = self._find(game)
        return found.written(found.played.result)

    def view(self, game: int, seat: int | None = None, deal: int | None = None) -> object:
        found = self._find(game)
        return found.written(found.deal(deal).view(seat))

    def events(
        self, game: int, seat: int | None = None, since: int = 0, deal: int | None = None, whole_match: bool = False
    ) -> object:
        found = self._find(game)
        played = found.played if whole_match and deal is None else found.deal(deal)
        return found.written(played.events(seat and found.seat(seat), since))

    def actions(self, game: int, seat: int | None = None) -> object:
        found = self._find(game)
        return found.written(found.played.view(found.played.seat if seat is None else seat).actions)

    def hint_move(self, game: int, seat: int | None = None) -> object:
        found = self._find(game)
        with found.turn_of(seat):
            view = found.played.view(found.played.seat)
            position = shown_position(view, found.tiles)
            hint = allowed_hint(view, position)
        doubt = doubt_of_hint(view, hint)
        return Raw(hinted_json(None, position, hint, [doubt] if doubt else []))

    def check_move(self, game: int, move: bytes, seat: int | None = None) -> object:
        found = self._find(game)
        with found.turn_of(seat):
            return found.written(json.read_action(Raw(move), found.played))

    def apply(self, game: int, move: bytes, seat: int | None = None) -> object:
        found = self._find(game)
        with found.turn_of(seat):
            return found.make(json.read_action(Raw(move), found.played))

    def bot_move(self, game: int, bot: str, tidy: bool, seat: int | None = None) -> object:
        found, entrant = self._find(game), Entrant(bot)
        with found.turn_of(seat):
            return found.make(found.choice_of(entrant, tidy))

    def default_move(self, game: int, seat: int | None = None) -> object:
        found = self._find(game)
        with found.turn_of(seat):
            return found.make(found.played.default_action)

    def resign(self, game: int, seat: int) -> object:
        found = self._find(game)
        found.played.resign(found.seat(seat))
        found.drafts.clear()
        return found.status()

    def data(self, game: int, data: bytes | None = None) -> object:
        played = self._find(game).played
        if data is not None:
            played.data = checked_data(parsed(data))
        return played.data

    def undo(self, game: int) -> object:
        found = self._find(game)
        found.undo()
        return found.status()

    def rewind(self, game: int, moves: int, deal: int | None = None) -> object:
        found = self._find(game)
        found.rewind(moves, deal)
        return found.status()

    def _require_room(self) -> None:
        if len(self._open) >= self._limits.games:
            raise engine_error("too_many_games", f"{self._limits.games} games are open; close one first")

    def _add(self, played: Game | Match, tiles: bool) -> object:
        opened = OpenGame(next(self._numbers), played, tiles)
        status = opened.status()
        self._open[opened.number] = opened
        return status

    def _find(self, game: int) -> OpenGame:
        if game not in self._open:
            raise engine_error("unknown_game", f"no game {game} is open")
        return self._open[game]
