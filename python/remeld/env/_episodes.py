"""What every environment does alike: choosing the next deal, rewarding its result, and showing it."""

from collections.abc import Mapping
from typing import Any, Literal

from remeld._core import View
from remeld._play.game import MOST_SEED, Game
from remeld._support.messages import shown, unknown, whole
from remeld._variants.rules import Rules
from remeld.env._choice import Choice
from remeld.errors import IllegalMove, InputError
from remeld.plugin._results import Result

Reward = Literal["wins", "score"]
RenderMode = Literal["ansi", "human"]
RENDER_MODES = ["ansi", "human"]
# A seed, unless none has been chosen yet, and the number of its next deal.
NextDeal = tuple[int | None, int]
_REWARDS = ("wins", "score")


def checked_reward(rules: Rules, reward: Reward) -> Reward:
    if reward not in _REWARDS:
        raise InputError(unknown("reward", reward, _REWARDS))
    if reward == "score" and not rules.match.scored:
        raise InputError(f'{rules.variant} is not scored, so its reward can only be "wins"')
    return reward


def checked_render_mode(mode: RenderMode | None) -> RenderMode | None:
    if mode is not None and mode not in RENDER_MODES:
        raise InputError(unknown("render mode", mode, RENDER_MODES))
    return mode


def checked_options(options: Mapping[str, Any] | None) -> Mapping[str, Any]:
    if options is not None and not isinstance(options, Mapping):
        raise InputError(f"expected a mapping of options, not {shown(options)}")
    return options or {}


def next_game(
    rules: Rules, series: NextDeal, seed: int | None, options: Mapping[str, Any] | None
) -> tuple[Game, NextDeal]:
    """The game that a reset starts, and the series after it."""
    options = checked_options(options)
    seed, deal = series if seed is None else (whole(seed, "the seed", 0, MOST_SEED), 0)
    if (given := options.get("game")) is None:
        game = Game(rules, seed=seed, deal=options.get("deal", deal))
        return game, (game.seed, (game.deal + 1) & MOST_SEED)
    if isinstance(given, Game) and given.rules == rules and not given.is_over:
        return given.copy(), (seed, deal)
    raise InputError(f"expected an unfinished game with this environment's rules, not {shown(given)}")


def reward_of(rules: Rules, reward: Reward, result: Result, seat: int) -> float:
    if reward == "score":
        return float(result.scores[seat] if rules.match.high_wins else -result.scores[seat])
    return 1.0 if seat in result.winners else -1.0 if result.winners else 0.0


def needs_reset(which: str = "the episode") -> IllegalMove:
    return IllegalMove(f"{which} is over; call reset()", "deal_over")


def rendered(view: View, choice: Choice | None, mode: RenderMode | None) -> str | None:
    """The deal as one seat sees it: given in the mode "ansi", and printed in the mode "human"."""
    rows = {
        "table": str(view.table),
        "loose": str(view.loose),
        "hand": str(view.hand),
        "chosen": str(choice.cards) if choice else "",
        "hands": " ".join(map(str, view.hand_sizes)),
        "stock": str(view.stock_size),
    }
    heading = f"player_{view.seat}: {view.phase if choice else 'over'}"
    text = "\n".join([heading, *(f"{name:7}{text}" for name, text in rows.items() if text)])
    if mode == "human":
        print(text, end="\n\n")
    return text if mode == "ansi" else None
