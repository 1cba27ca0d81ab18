"""Showing what moves are worth."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from remeld._core import DEFAULT_ASSUMED, Action, Position, assumption
from remeld._play.own_actions import typed
from remeld._support.messages import shown
from remeld.cli._hints import show_hint, show_position
from remeld.cli._output import harmless
from remeld.cli._screen import Screen
from remeld.errors import InputError

if TYPE_CHECKING:
    from remeld._advice.api import Lapse
    from remeld._advice.appraisal import Appraisal, Goal
    from remeld._simulation.statistics.intervals import Estimate

_CAVEAT = "These are estimates from sampled deals, with 95% intervals."


def goal_of(word: str) -> "Goal":
    goals: dict[str, Goal] = {"": "wins", "wins": "wins", "score": "score"}
    if word.lower() not in goals:
        raise InputError(f"advice is for wins or for score, not {shown(word)}")
    return goals[word.lower()]


def wishes_of(words: list[str]) -> "tuple[Goal, str]":
    """The goal and the assumed bot of words such as "score as greedy". Either may be left out."""
    words, assume = [word.lower() for word in words], DEFAULT_ASSUMED
    if "as" in words:
        if (at := words.index("as")) == len(words) - 1:
            raise InputError("say as which bot every seat plays, as in: as greedy")
        assume, words = words[at + 1], words[:at] + words[at + 2 :]
    return goal_of(" ".join(words)), assume


def numbers_of(text: str, name: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not all(word.isdecimal() and len(word) < 6 for word in words):
        raise InputError(f"{name} takes whole numbers, such as 1,3, not {shown(text)}")
    return list(map(int, words))


def show_advice(screen: Screen, position: Position, appraisals: "Sequence[Appraisal]") -> None:
    """Every move, and the steps of the best if it is a play."""
    screen.heading("Moves, best first")
    for number, appraisal in enumerate(appraisals, 1):
        _show_appraisal(screen, position, f"{number}.", appraisal)
    is_close = len(appraisals) > 1 and (appraisals[1].behind.low or 0) <= 0
    screen.say(_CAVEAT, " They cannot tell the first two apart." if is_close else "")
    screen.say(harmless(assumption(str(appraisals[0].assume))))
    if play := appraisals[0].action.play:
        plain = position._without_veto()
        # A veto has accepted the play as it is arranged, and might refuse a tidier form.
        if hint := plain._explain(plain.check(play), True) if position.rules.has_veto else plain.hint(play):
            screen.say()
            show_hint(screen, position, hint)


def show_review(screen: Screen, lapses: "Sequence[Lapse]", names: Sequence[str], goal: "Goal", assume: str) -> None:
    for lapse in lapses:
        view, behind = lapse.view, lapse.made.behind
        cost = f"{_percent(behind)} of the chance to win" if goal == "wins" else f"{behind:.1f} in score"
        heading = f"Deal {lapse.deal}, move {lapse.move}: {names[view.seat]} lost {cost}"
        show_position(screen, heading, view.position)
        screen.say(f"  Hands of {', '.join(map(str, view.hand_sizes))}, and {view.stock_size} in the stock.")
        _show_appraisal(screen, view.position, "Made:", lapse.made)
        _show_appraisal(screen, view.position, "Best:", lapse.best)
        if (behind.low or 0) <= 0:
            screen.say("  The difference may be the luck of the samples.")
        screen.say()
    screen.say(_CAVEAT if lapses else "No better move was found.")
    screen.say(harmless(assumption(assume)))


def _show_appraisal(screen: Screen, position: Position, label: str, appraisal: "Appraisal") -> None:
    screen.say(f"  {label} ", _named(screen, position, appraisal.action))
    screen.say(f"  {' ' * len(label)} wins {_percent(appraisal.win)}, scores {appraisal.score:.1f}")


def _named(screen: Screen, position: Position, action: Action) -> Text:
    if action.play is None:
        return Text(harmless(typed(action)))
    return Text("lay ") + screen.cards(position._without_veto().check(action.play).cards)


def _percent(estimate: "Estimate") -> str:
    return format(estimate, ".0%")
