"""A table of bots playing a deal."""

from collections.abc import Sequence

from remeld._bots.entrants import Bot, Entrant
from remeld._bots.pauses import PausingBots
from remeld._core import Action
from remeld._play.game import Game
from remeld._play.laying import tidied
from remeld._play.scoring import ending_of, score_deal
from remeld._support.messages import failure, shown
from remeld._variants.rules import Rules
from remeld.errors import BotError, InputError, PluginError, RemeldError, SearchLimit
from remeld.plugin._results import Result


class Lineup:
    """A bot for each seat."""

    def __init__(self, bots: object, rules: Rules) -> None:
        given = bots.split(",") if isinstance(bots, str) else bots if isinstance(bots, Sequence) else [bots]
        if len(given) not in (1, rules.players):
            raise InputError(f"there are {len(given)} bots for {rules.players} players; give one each, or one for all")
        entrants = [one if isinstance(one, Entrant) else Entrant(one) for one in given]
        self.entrants = entrants * (rules.players // len(entrants))
        built_in = [bot for one in self.entrants if (bot := one.built_in) and not bot.thinks_through_hooks(rules)]
        is_in_core = len(built_in) == rules.players
        self.natives = [bot.native for bot in built_in] if is_in_core and not rules._has_move_hooks else None
        """The bots, if whole deals can be played in Rust."""
        self._pausing = PausingBots(built_in) if is_in_core and rules._has_move_hooks else None

    def play_out(self, game: Game) -> Result:
        """The result of playing on from `game`, which is left as it is."""
        outcome = self.natives and game._core.play_out(self.natives)
        return score_deal(ending_of(game.rules, outcome)) if outcome else self.finish_quickly(game.copy())

    def finish_quickly(self, game: Game) -> Result:
        """As `finish`, but Rust makes the moves if it can, and `game` is then left with no history."""
        if self._pausing and not game.is_over:
            try:
                self._pausing.finish(game)
            except RemeldError:
                # Playing again move by move meets the same fault, and can say where it is.
                self.finish(game)
                raise
        return self.finish(game)

    def finish(self, game: Game) -> Result:
        """Plays `game` to its end, move by move."""
        bots: dict[int, Bot] = {}
        while (result := game.result) is None:
            seat = game.seat
            if seat not in bots:
                bots[seat] = self.seated(game, seat)
            self.move(game, bots[seat])
        return result

    def seated(self, game: Game, seat: int) -> Bot:
        """A fresh bot for one seat of one deal."""
        try:
            return self.entrants[seat].fresh(game.seed, game.deal, seat)
        except (Exception, SystemExit) as error:
            raise self._bot_error(game, seat, f"could not be made: {failure(error)}") from error

    def move(self, game: Game, player: Bot, *, watched: bool = False) -> None:
        """Lets `player` move, tidily if it is `watched`, and names the seed and the move if it fails."""
        seat = game.seat
        try:
            choice = player.choose(game.view(seat))
        except PluginError as error:
            raise PluginError(f"{place(game)}: {error}") from error
        except SearchLimit as limit:
            what = f"the bot {self.entrants[seat].name} in seat {seat} cannot be sure of its move"
            raise SearchLimit(f"at move {game._core.moves + 1} {what}: {limit}", limit.play) from limit
        except (Exception, SystemExit) as error:
            raise self._bot_error(game, seat, f"raised {failure(error)}") from error
        try:
            if watched:
                game.check(choice)
                choice = tidied(game.view(seat), choice if isinstance(choice, Action) else Action(choice))
            game.apply(choice)
        except InputError as error:
            raise self._bot_error(game, seat, f"made an illegal move, {shown(choice)}: {error}") from error
        except PluginError as error:
            raise PluginError(f"{place(game)}: {error}") from error

    def _bot_error(self, game: Game, seat: int, what: str) -> BotError:
        return BotError(f"{place(game)}: the bot {self.entrants[seat].name} in seat {seat} {what}")


def place(game: Game) -> str:
    """Where the next move is, so that it can be found again."""
    return f"{game.rules.variant}, seed {game.seed}, deal {game.deal}, move {game._core.moves + 1}"
