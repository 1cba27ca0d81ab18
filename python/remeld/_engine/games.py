"""The methods on open games and matches."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from msgspec import Raw
from msgspec.json import encode

from remeld import json
from remeld._bots.entrants import Bot, Entrant
from remeld._bots.lineup import Lineup
from remeld._core import Action, hinted_json
from remeld._engine.failures import INVALID_PARAMS, OVER_LIMIT, Failure, failure_of
from remeld._engine.library import Chosen, Params
from remeld._engine.limits import Limits
from remeld._play.draft import Draft
from remeld._play.game import Game
from remeld._play.laying import allowed_hint, doubt_of_hint, shown_position
from remeld._play.match import Match
from remeld._play.notes import written
from remeld._play.records import checked_data, game_of
from remeld._play.refusal import Refused, require_turn
from remeld._play.saves import SavedMatch, decode_either, match_of
from remeld._support.messages import shown, whole
from remeld._variants.lookup import rules_named


class Creation(Chosen):
    seed: int | None = None
    match: bool = False
    number: int = 0
    tiles: bool = False


class Loading(Params):
    save: Raw
    tiles: bool = False


class Opened(Params):
    game: int


class Seated(Opened):
    seat: int | None = None


class Resigning(Opened):
    seat: int


class Keeping(Opened):
    data: dict[str, Any] | None = None


class Looking(Opened):
    seat: int | None
    deal: int | None = None


class Listening(Opened):
    seat: int | None
    since: int = 0
    deal: int | None = None
    whole_match: bool = False


class Moving(Opened):
    move: str | dict[str, Any]
    seat: int | None = None


class Reviewing(Opened):
    table: str | list[str | list[str]]
    loose: str | list[str] | None = None
    seat: int | None = None


class Delegating(Opened):
    bot: str = "greedy"
    seat: int | None = None
    tidy: bool = True


class Sitting:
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
        return deals[whole(index, "the deal", 0, len(deals) - 1)]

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
            raise failure_of(error, self.tiles) from None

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
        seat, tenure = trial.seat, (entrant.name, trial.deal)
        if seat not in self._bots or self._bots[seat][0] != tenure:
            self._bots[seat] = tenure, lineup.seated(trial, seat)
        lineup.move(trial, self._bots[seat][1], watched=tidy)
        return trial.moves[-1][1]

    def undo(self) -> None:
        self.played.undo()
        self._bots.clear()
        self.drafts.clear()


class Games:
    def __init__(self, limits: Limits) -> None:
        self._limits, self._numbers = limits, count(1)
        self._open: dict[int, Sitting] = {}

    def create(self, params: Creation) -> object:
        self._require_room()
        rules = rules_named(params.variant, params.players, params.options)
        kind = Match if params.match else Game
        return self._add(kind(rules, None, params.seed, params.number), params.tiles)

    def load(self, params: Loading) -> object:
        self._require_room()
        stored = decode_either(bytes(params.save))
        played = match_of(stored) if isinstance(stored, SavedMatch) else game_of(stored)
        return self._add(played, params.tiles)

    def save(self, params: Opened) -> object:
        saved = self._find(params).played.to_json().encode()
        if len(saved) > self._limits.save_bytes:
            problem = f"the save has {len(saved):,} bytes, and the engine loads at most {self._limits.save_bytes:,}"
            raise Failure(OVER_LIMIT, "save_too_large", problem)
        return Raw(saved)

    def close(self, params: Opened) -> None:
        del self._open[self._find(params).number]

    def games(self, params: Params) -> object:
        return list(self._open)

    def status(self, params: Opened) -> object:
        return self._find(params).status()

    def standing(self, params: Opened) -> object:
        if not isinstance(played := self._find(params).played, Match):
            raise Failure(
                INVALID_PARAMS, "bad_params", f"game {params.game} is one deal, and only a match has a standing"
            )
        standing = played.standing
        return {
            **{name: getattr(standing, name) for name in ("deal", "playing", "totals", "wins")},
            "teams": played.rules.match.teams,
            "state": Raw(encode(dict(standing.state), enc_hook=written)),
            "rules": Raw(played.game.rules.to_json().encode()),
        }

    def result(self, params: Opened) -> object:
        sitting = self._find(params)
        return sitting.written(sitting.played.result)

    def view(self, params: Looking) -> object:
        sitting = self._find(params)
        return sitting.written(sitting.deal(params.deal).view(params.seat))

    def events(self, params: Listening) -> object:
        sitting = self._find(params)
        played = sitting.played if params.whole_match and params.deal is None else sitting.deal(params.deal)
        return sitting.written(played.events(params.seat, params.since))

    def actions(self, params: Seated) -> object:
        sitting = self._find(params)
        played = sitting.played
        return sitting.written(played.view(played.seat if params.seat is None else params.seat).actions)

    def hint_move(self, params: Seated) -> object:
        sitting = self._find(params)
        with sitting.turn_of(params.seat):
            view = sitting.played.view(sitting.played.seat)
            position = shown_position(view, sitting.tiles)
            hint = allowed_hint(view, position)
        # Unlike the position's own answers, this one has asked any veto.
        doubt = doubt_of_hint(view, hint)
        return Raw(hinted_json(None, position, hint, [doubt] if doubt else []))

    def review(self, params: Reviewing) -> object:
        sitting = self._find(params)
        with sitting.turn_of(None):
            draft = Draft(sitting.played, params.seat)
            draft.arrange(params.table, params.loose)
        return sitting.written(draft)

    def check_move(self, params: Moving) -> object:
        sitting = self._find(params)
        with sitting.turn_of(params.seat):
            return sitting.written(json.read_action(params.move, sitting.played))

    def apply(self, params: Moving) -> object:
        sitting = self._find(params)
        with sitting.turn_of(params.seat):
            return sitting.make(json.read_action(params.move, sitting.played))

    def bot_move(self, params: Delegating) -> object:
        sitting, entrant = self._find(params), Entrant(params.bot)
        with sitting.turn_of(params.seat):
            return sitting.make(sitting.choice_of(entrant, params.tidy))

    def default_move(self, params: Seated) -> object:
        sitting = self._find(params)
        with sitting.turn_of(params.seat):
            return sitting.make(sitting.played.default_action)

    def resign(self, params: Resigning) -> object:
        sitting = self._find(params)
        sitting.played.resign(params.seat)
        sitting.drafts.clear()
        return sitting.status()

    def data(self, params: Keeping) -> object:
        played = self._find(params).played
        if params.data is not None:
            played.data = checked_data(params.data)
        return played.data

    def undo(self, params: Opened) -> object:
        sitting = self._find(params)
        sitting.undo()
        return sitting.status()

    def _require_room(self) -> None:
        if len(self._open) >= self._limits.games:
            raise Failure(OVER_LIMIT, "too_many_games", f"{self._limits.games:,} games are open; close one first")

    def _add(self, played: Game | Match, tiles: bool) -> object:
        sitting = Sitting(next(self._numbers), played, tiles)
        status = sitting.status()
        self._open[sitting.number] = sitting
        return status

    def _find(self, params: Opened) -> Sitting:
        if params.game not in self._open:
            raise Failure(INVALID_PARAMS, "unknown_game", f"no game {shown(params.game)} is open")
        return self._open[params.game]
