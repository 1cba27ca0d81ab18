"""From what a player types to a move."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal

from remeld._core import Action, Card, CardSet, Hint, Meld, Play, Table, View, split_table
from remeld._play.laying import allowed_hint, default_action, doubt_of_hint, unvetoed_play_of_cards
from remeld._play.names import seat_names
from remeld._play.own_actions import own_actions, typed
from remeld._play.refusal import refused, require_turn
from remeld._support.messages import shown, unknown
from remeld.errors import IllegalMove, InputError, NotationError, RemeldError
from remeld.plugin._turn import Step, custom_actions

SIMPLE_MOVES = ("draw", "pass", "knock", "forfeit")
_SHORT = {"d": "draw", "p": "pass", "k": "knock", "play": "lay"}
_GOALS: dict[str, Literal["cards", "points"]] = {"": "cards", "cards": "cards", "tiles": "cards", "points": "points"}
_MOST_READINGS = 2000
_MOST_WORDS = 20
_MOST_LISTED = 7
_MOST_VALUES = 60


def read_move(text: str, view: View, names: Sequence[str] = ()) -> Action:
    """The move that a player has typed, as `remeld play` reads it. `view` is that player's.

    It takes cards to lay, melds with `/` between, `draw`, `pass`, `knock`, `forfeit`, `best`, `default`, and a
    plugin's action with its arguments, in which one of the `names` stands for its seat.
    The text of any error is fit to show the player. The move has yet to be applied, which may refuse it too.
    """
    if not isinstance(text, str) or not isinstance(view, View):
        raise InputError(f"expected text and a seat's view, not {shown(text)} and {shown(view)}")
    named = seat_names(view, names)
    if view.is_over:
        raise IllegalMove("the deal is over", "deal_over")
    require_turn(view.seat, view.to_move)
    return typed_move(text, view, named)


def typed_move(text: str, view: View, names: Sequence[str], commands: Iterable[str] = ()) -> Action:
    """As `read_move`. An unknown word may be a slip for one of the caller's own `commands`."""
    try:
        move = _move(text, view, names, commands)
    except RemeldError as error:
        error.advice = ""
        raise
    return Action(move) if isinstance(move, Play) else move


def _move(text: str, view: View, names: Sequence[str], commands: Iterable[str]) -> Action | Play:
    first, rest = (*text.split(maxsplit=1), "", "")[:2]
    if (word := first.lower()) in custom_actions(view.rules.turn):
        return _custom_action(view, word, rest.replace(",", " ").split(), names)
    # The colon reaches a word that a plugin's action has taken.
    word = word.removeprefix(":")
    match word := _SHORT.get(word, word):
        case "lay":
            return _typed_play(_at_play(view), rest)
        case "table" if rest:
            return _arranged_play(_at_play(view), rest)
        case "best":
            return typed_hint(view, rest).play
        case "default":
            return default_action(view)
    if word in SIMPLE_MOVES:
        if rest:
            raise InputError(f"type {word} by itself")
        return Action(word)
    try:
        split_table(text, view.rules)
    except NotationError:
        if word.isalpha() and len(word) > 2 and word != "joker":
            kinds = [action.kind for action in view.actions if action.kind != "play"]
            raise InputError(unknown("command", first, {"lay", "best", "default", *commands, *kinds})) from None
        raise
    return _typed_play(_at_play(view), text)


def typed_hint(view: View, goal: str) -> Hint:
    """The best play that the turn allows, for a goal as it is typed."""
    if goal.lower() not in _GOALS:
        raise InputError(f"a hint is for the most {_pieces(view)} or the most points, not {shown(goal)}")
    if (hint := allowed_hint(_at_play(view), view.position, _GOALS[goal.lower()])) is None:
        raise IllegalMove(doubt_of_hint(view, None) or "you have no play")
    return hint


def _pieces(view: View) -> str:
    return "tiles" if view.rules.tiles else "cards"


def _at_play(view: View) -> View:
    if not has_play_step(view):
        kinds = dict.fromkeys(action.kind for action in view.actions)
        raise IllegalMove(f"nothing can be laid at this point of the turn; type {' or '.join(kinds)}")
    return view


def steps_of(view: View) -> Sequence[Step]:
    """The steps of the phase that the turn is in, open or not."""
    return next(phase.steps for phase in view.rules.turn.phases if phase.name == view.phase)


def is_last_draw(view: View) -> bool:
    """Whether a draw now ends the turn, although one at another point of it would not."""
    draws = (step for phase in view.rules.turn.phases for step in phase.steps if step.action == "draw")
    return any(step.to for step in draws) and not any(step.to for step in steps_of(view) if step.action == "draw")


def has_play_step(view: View) -> bool:
    """Whether the turn is at a point for laying cards. Unlike `view.actions`, it does not give away if any fit."""
    return any(step.action == "play" for step in steps_of(view))


def _typed_play(view: View, text: str) -> Play:
    """Cards of the hand are arranged for the player. Anything more definite is an arrangement."""
    named = [card for pile in split_table(text, view.rules) for card in pile]
    cards = CardSet(named)
    if not cards:
        raise InputError(f"name the {_pieces(view)} to lay")
    if cards - view.hand - view.table.cards - view.loose:
        raise refused("you do not hold {cards}", "not_in_hand", cards - view.hand, view.rules.tiles)
    if not cards <= view.hand or "/" in text:
        return _arranged_play(view, text)
    if len(split_table(text, view.rules)) > 1 or any(card.stands_for for card in named):
        with suppress(InputError):
            return _arranged_play(view, text)
    return unvetoed_play_of_cards(view, named)


def _arranged_play(view: View, text: str) -> Play:
    """The play that makes the typed melds. Old melds whose cards they do not use stay as they are."""
    position, melds = view.position, Table(text, view.rules)
    refusals = []
    for kept, rest in islice(_readings(list(position.table), melds.cards), _MOST_READINGS):
        if rest <= position.hand + position.loose:
            try:
                return position.check([*kept, *melds])
            except IllegalMove as refusal:
                refusals.append(refusal)
    if refusals:
        raise next((refusal for refusal in refusals if refusal.code != "nothing_laid"), refusals[0])
    _, rest = next(_readings(list(position.table), melds.cards))
    missing = rest - position.hand - position.loose
    advice = "; to take from a meld, type what is left of it too" if missing <= position.table.cards else ""
    raise refused("you do not hold {cards}" + advice, "not_in_hand", missing, view.rules.tiles)


def _readings(old: Sequence[Meld], cards: CardSet) -> Iterator[tuple[list[Meld], CardSet]]:
    """Each way that `cards` could take up whole old melds, greedily at first: the other melds, and the other cards."""
    if not old:
        yield [], cards
        return
    if old[0].cards <= cards:
        yield from _readings(old[1:], cards - old[0].cards)
    for kept, rest in _readings(old[1:], cards):
        yield [old[0], *kept], rest


def _custom_action(view: View, kind: str, words: Sequence[str], names: Sequence[str]) -> Action:
    """The one action of a plugin's that `words` pick out: each is KEY=VALUE, a value, or a player's name."""
    offered = [action for action in own_actions(view) if action.kind == kind]
    if not offered:
        rule = " ".join(" ".join(filter(None, view.rules._hooks.docstrings("remeld_actions", every=True))).split())
        raise IllegalMove(f"you cannot {kind} now. {rule}".rstrip(". "))
    fitting = [action for action in offered if _fits(action.arguments, words, names)]
    exact = [action for action in fitting if len(action.arguments) == len(words)]
    if len(chosen := exact or fitting) == 1:
        return chosen[0]
    raise InputError(_choices(chosen or offered))


def _choices(actions: Sequence[Action]) -> str:
    """Each of a few actions, or else the values that each argument takes."""
    if len(actions) <= _MOST_LISTED:
        return f"choose from: {', '.join(map(typed, actions))}"
    values: dict[str, dict[str, None]] = {}
    for action in actions:
        for name, value in action.arguments.items():
            values.setdefault(name, {})[str(value)] = None
    parts = [
        f"{name} from {', '.join(islice(some, _MOST_VALUES))}"
        + (f" and {len(some) - _MOST_VALUES} more" if len(some) > _MOST_VALUES else "")
        for name, some in values.items()
    ]
    return f"choose {'; '.join(parts)}, as in: {typed(actions[0])}"


def _fits(arguments: Mapping[str, object], words: Sequence[str], names: Sequence[str]) -> bool:
    """Whether the words give some of the arguments. One value may take several, as a name such as Bot 1 does."""
    for count in range(1, min(len(words), _MOST_WORDS) + 1):
        key, _, typed_value = " ".join(words[:count]).rpartition("=")
        for name, value in arguments.items():
            if key.lower() in ("", name.lower()) and _matches(typed_value, value, names):
                others = {other: value for other, value in arguments.items() if other != name}
                if _fits(others, words[count:], names):
                    return True
    return not words


def _matches(word: str, value: object, names: Sequence[str]) -> bool:
    if isinstance(value, str):
        with suppress(InputError):
            return Card(word) == Card(value)
    name = names[value] if type(value) is int and 0 <= value < len(names) else value
    return word.casefold() in (str(value).casefold(), str(name).casefold())
