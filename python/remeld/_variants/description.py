"""A variant's resolved rules, in words."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from remeld._core import CardSet
from remeld._support.messages import counted, joined, shown
from remeld._variants.card_words import deck_words, piece_of, written
from remeld._variants.idle_options import idle_options
from remeld._variants.lookup import rules_named
from remeld._variants.maker import seating
from remeld._variants.match_words import hook_words, match_words
from remeld._variants.meld_words import joker_words, meld_words, opening_words
from remeld._variants.options import MOST_DEALS
from remeld._variants.rules import Rules
from remeld._variants.scoring_words import scoring_words
from remeld.errors import InputError, PluginError, RulesError
from remeld.plugin import Phase
from remeld.plugin._hooks import DESCRIBING_HOOKS
from remeld.plugin._turn import Condition, Step, StepLimits, custom_actions

_CONDITIONS = {
    "can_play": ("you have no play", "you have a play"),
    "opened": ("you have not yet played in this deal", "you have already played in this deal"),
    "stock_empty": ("the stock is not empty", "the stock is empty"),
}
_LIMITS = {
    "hand_at_most": "your hand counts {0} or less",
    "hand_over": "your hand counts more than {0}",
    "cards_at_most": "you hold at most {1}",
    "cards_over": "you hold more than {1}",
    "stock_at_most": "the stock has at most {1}",
    "stock_over": "the stock has more than {1}",
    "turn_at_most": "it is turn {0} of the deal or earlier",
    "turn_over": "it is past turn {0} of the deal",
}
_DEALS_SHOWN = 14
_VERBS = {"pass": "pass", "play": "play", "forfeit": "forfeit a rearrangement that you cannot finish"}


def describe(rules: Rules) -> list[tuple[str, list[str]]]:
    """Each heading with its paragraphs. A paragraph that starts with "- " is an item of a list."""
    if not isinstance(rules, Rules):
        raise InputError(f"expected rules, not {shown(rules)}")
    sections = {
        f"{rules.variant}, for {rules.players} players": _about(rules),
        **dict(_differences(rules)),
        **_sections(rules),
        "By deal": _by_deal(rules),
        "Options (-o NAME=VALUE)": _options(rules),
    }
    return [(heading, lines) for heading, paragraphs in sections.items() if (lines := list(paragraphs))]


def _sections(rules: Rules) -> dict[str, Iterable[str]]:
    return {
        "Cards": deck_words(rules),
        "Melds": meld_words(rules),
        "Jokers": joker_words(rules),
        "Opening": opening_words(rules),
        "Plays": _plays(rules),
        "A turn": _turn(rules),
        "Special rules": _special(rules),
        "End of a deal": _ends(rules),
        "Scoring": scoring_words(rules),
        "Match": match_words(rules),
    }


def _differences(rules: Rules) -> Iterator[tuple[str, Iterable[str]]]:
    """What the options change in the variant, and what the variant changes in its first base."""
    # Without the options, or in the base, this number of players may not make a game.
    with suppress(RulesError, PluginError):
        usual = rules_named(rules.variant, rules.players)
        yield f"Differences from {rules.variant}", _listed(_changes(usual._at(rules._standing), rules))
        for name in rules._about.bases[:1]:
            base = rules_named(name, rules.players)
            changes = _changes(base, usual)
            if usual._changes_by_deal and not base._changes_by_deal:
                changes["By deal"] = "The rules change from deal to deal."
            yield f"Differences from {base.variant}", _listed(changes) or ["None, with these players."]


def _listed(changes: Mapping[str, str]) -> list[str]:
    return [f"- {heading}: {words}" for heading, words in changes.items()]


def _changes(before: Rules, now: Rules) -> dict[str, str]:
    """For each section that differs, its new sentences, or else those that are gone."""
    changes = {}
    for (heading, old), new in zip(_sections(before).items(), _sections(now).values(), strict=True):
        old, new = _sentences(old), _sentences(new)
        if added := [sentence for sentence in new if sentence not in old]:
            changes[heading] = " ".join(added)
        elif gone := [sentence for sentence in old if sentence not in new]:
            changes[heading] = "No longer: " + " ".join(gone)
    return changes


def _sentences(paragraphs: Iterable[str]) -> list[str]:
    lines = (f"{one[2].upper()}{one[3:].rstrip('.')}." if one.startswith("- ") else one for one in paragraphs)
    return [sentence for line in lines for sentence in re.split(r"(?<=\.)\s+", line)]


def _about(rules: Rules) -> Iterator[str]:
    about = rules._about
    if about.summary:
        yield about.summary
    base = f" It builds on {joined(about.bases)}." if about.bases else ""
    aliases = f" It is also called {joined(about.aliases)}." if about.aliases else ""
    yield f"It seats {seating(about)}.{base}{aliases}"


def _plays(rules: Rules) -> Iterator[str]:
    limits, piece = rules.limits, piece_of(rules)
    amount = f"{limits.fewest} or more" if limits.most is None else f"{limits.fewest} to {limits.most}"
    yield f"A play lays {amount} {piece}s from the hand and may rearrange the table, leaving only valid melds."
    if limits.most_per_turn is not None:
        yield f"All the plays of one turn together lay at most {limits.most_per_turn}."
    if limits.fewest_if_able > limits.fewest:
        yield f"A player who can lay {limits.fewest_if_able} or more must lay at least that many."
    if limits.required:
        yield f"Every play must lay {written(rules, CardSet(limits.required))}."
    if limits.barred:
        yield f"No play may lay {written(rules, CardSet(limits.barred))}."


def _turn(rules: Rules) -> Iterator[str]:
    turn = rules.turn
    for place, phase in enumerate(turn.phases):
        is_named = len(turn.phases) > 1
        yield f'{"At" if place else "A turn starts at"} "{phase.name}". Do one of:' if is_named else "Do one of:"
        yield from (f"- {_step(rules, phase, step)}" for step in phase.steps)
        if place and all(step.when or step.action == "play" for step in phase.steps):
            yield "- if you can do none of these, the turn ends"
    if turn.must_play != "never":
        who = "A player" if turn.must_play == "always" else "With no stock, a player"
        forfeits = any(step.action == "forfeit" for phase in turn.phases for step in phase.steps)
        end = " With no stock, nor may they forfeit." if turn.must_play == "always" else " Nor may they forfeit."
        yield f"{who} who has a play may not draw or pass in its place.{end if forfeits else ''}"
    if turn.last_round is not None:
        yield f'Once the stock is gone, everyone has one more turn, which starts at "{turn.last_round}".'
    for deed, start in {"gone out": turn.after_out, "knocked": turn.after_knock}.items():
        if start is not None:
            yield f'Once a player has {deed}, everyone else has one more turn, which starts at "{start}".'
    drawing = [phase for phase in turn.phases if any(step.action == "draw" for step in phase.steps)]
    skipping = [f'"{phase.name}"' for phase in drawing if phase.empty_stock == "skip"]
    if skipping:
        yield f"With no stock, the draw at {joined(skipping)} is skipped."
    if len(skipping) < len(drawing):
        yield f"With no stock, a player passes in place of {'any other' if skipping else 'a'} draw, ending the turn."


def _step(rules: Rules, phase: Phase, step: Step) -> str:
    drawing = f"draw {counted(step.draws, piece_of(rules))}"
    if step.action == "draw":
        parts = [drawing]
    elif step.action == "knock":
        parts = ["knock, which ends the deal" if rules.turn.after_knock is None else "knock"]
    else:
        parts = [_VERBS.get(step.action, f"{step.action} (see Special rules)"), *([drawing] if step.draws else [])]
    if step.limits:
        parts[0] += _step_limits(rules, step.limits)
    if step.to is not None:
        parts.append("choose again" if step.to == phase.name else f'go to "{step.to}"')
    conditions = joined([_condition(rules, condition) for condition in step.when])
    return (f"if {conditions}, " if conditions else "") + ", then ".join(parts)


def _step_limits(rules: Rules, limits: StepLimits) -> str:
    piece = piece_of(rules)
    if limits.most is None:
        amount = f"{limits.fewest} or more {piece}s"
    elif limits.most == limits.fewest:
        amount = f"exactly {counted(limits.most, piece)}"
    else:
        amount = f"{limits.fewest} to {limits.most} {piece}s"
    details = [
        *([] if limits.uses_table else ["as new melds from the hand alone"]),
        *([f"with {written(rules, CardSet(limits.required))}"] if limits.required else []),
        *([f"without {written(rules, CardSet(limits.barred))}"] if limits.barred else []),
    ]
    return f" {amount}" + (f", {joined(details)}" if details else "")


def _condition(rules: Rules, condition: Condition) -> str:
    if condition.test in _LIMITS:
        return _LIMITS[condition.test].format(condition.value, counted(condition.value, piece_of(rules)))
    return _CONDITIONS[condition.test][bool(condition.value)]


def _special(rules: Rules) -> Iterator[str]:
    actions = joined(sorted(custom_actions(rules.turn)))
    hooks = {
        "remeld_start": "The plugin sets up each deal",
        "remeld_veto": "The plugin refuses some moves",
        **({"remeld_actions": f"The plugin says when a player may {actions}"} if actions else {}),
        **({"remeld_perform": f"The plugin carries out {actions}"} if actions else {}),
        "remeld_on_event": "The plugin reacts to what happens",
    }
    for hook, otherwise in hooks.items():
        yield from hook_words(rules, hook, otherwise, every=True)


def _ends(rules: Rules) -> Iterator[str]:
    turn = rules.turn
    ways = {"a player goes out by emptying their hand": turn.after_out}
    if any(step.action == "knock" for phase in turn.phases for step in phase.steps):
        ways["a player knocks"] = turn.after_knock
    waits = [way if start is None else f"{way} and the others have had their last turns" for way, start in ways.items()]
    if turn.last_round is not None:
        last = "the last round is over"
    elif turn.ends_with_stock:
        last = "a turn ends with the stock gone"
    else:
        last = "it is blocked: the stock is gone and everyone has passed since the last play"
    yield f"The deal ends when {', when '.join(waits)}, or when {last}."


def _by_deal(rules: Rules) -> Iterator[str]:
    """What each deal changes from the one before."""
    hooks = rules._hooks
    if hooks.takes("standing", DESCRIBING_HOOKS):
        yield (
            "The rules depend on how the match stands. Those above are for "
            + ("this" if rules._standing else "the first")
            + " deal."
        )
    elif hooks.takes("deal", DESCRIBING_HOOKS) and rules._standing is None:
        yield "The rules above are for the first deal."
        count = rules.match.deals or MOST_DEALS
        for deal in range(1, min(count, _DEALS_SHOWN)):
            try:
                changes = _changes(rules.for_deal(deal - 1), rules.for_deal(deal))
            except (RulesError, PluginError) as error:
                yield f"- Deal {deal + 1} cannot be played: {error}"
                return
            if changes:
                yield f"- Deal {deal + 1}: " + " ".join(changes.values())
        if count > _DEALS_SHOWN:
            yield f"Deals after the first {_DEALS_SHOWN} may differ too."


def _options(rules: Rules) -> Iterator[str]:
    idle = idle_options(rules)
    for name, option in rules._declared.items():
        value = rules.options[name]
        typed = str(value).lower() if value is None or isinstance(value, bool) else value
        aside = f" No effect here: {idle[name]}." if name in idle else ""
        yield f"- {name}={typed}: {option.help} ({option.expects}){aside}"
