"""From what a player types to a move."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from remeld._core import Action, Card, CardSet, Meld, Play, Table, View, split_table
from remeld._play.laying import unvetoed_play_of_cards
from remeld._play.own_actions import own_actions
from remeld._play.piles import notation_of
from remeld._play.refusal import refused
from remeld.cli._narration import typed
from remeld.errors import IllegalMove, InputError
from remeld.plugin._turn import Step

_MOST_READINGS = 2000
_MOST_WORDS = 20
_MOST_LISTED = 7
_MOST_VALUES = 60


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


def typed_play(view: View, text: str) -> Play:
    """Cards of the hand are arranged for the player. Anything more definite is an arrangement."""
    named = [card for pile in split_table(text, view.rules) for card in pile]
    cards = CardSet(named)
    if not cards:
        raise InputError(f"name the {notation_of(view.rules)} to lay")
    if cards - view.hand - view.table.cards - view.loose:
        raise refused("you do not hold {cards}", "not_in_hand", cards - view.hand, view.rules.tiles)
    if not cards <= view.hand or "/" in text:
        return arranged_play(view, text)
    if len(split_table(text, view.rules)) > 1 or any(card.stands_for for card in named):
        with suppress(InputError):
            return arranged_play(view, text)
    return unvetoed_play_of_cards(view, named)


def arranged_play(view: View, text: str) -> Play:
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


def custom_action(view: View, kind: str, words: Sequence[str], names: Sequence[str]) -> Action:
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
