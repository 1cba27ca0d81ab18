"""What only a plugin can say of its variant. The core sets it among the rules in words."""

from collections.abc import Iterator

import msgspec

from remeld._support.messages import joined
from remeld._variants.maker import seating
from remeld._variants.rules import Rules
from remeld.plugin._hooks import DESCRIBING_HOOKS
from remeld.plugin._turn import custom_actions

# What a hook does, for one that has no docstring.
_DOES = {
    "start": "sets up each deal",
    "veto": "refuses some moves",
    "actions": "says when a player may {actions}",
    "perform": "carries out {actions}",
    "on_event": "reacts to what happens",
    "score_deal": "scores each deal",
    "after_deal": "remembers something between deals",
    "drop_outs": "says who drops out",
    "match_over": "says when a match ends",
    "next_starter": "says who starts each new deal",
    "score_match": "scores the match",
    "meld_kinds": "describes them",
}
_SPECIAL = ("start", "veto", "actions", "perform", "on_event")
_ALL_COUNT = (*_SPECIAL, "wilds", "meld_kinds", "after_deal")


def notes(rules: Rules, *, for_author: bool = False) -> dict[str, list[str]]:
    """Paragraphs by topic. Only those `for_author` name a hook."""
    hooks = rules._hooks
    said = {topic: list(_paragraphs(rules, topic, for_author)) for topic in (*_DOES, "wilds")}
    said["special"] = [paragraph for topic in _SPECIAL for paragraph in said.pop(topic)]
    said["replaced"] = [topic for topic in ("score_deal", "score_match") if hooks.replaces(f"remeld_{topic}")]
    said["about"] = list(_about(rules))
    if hooks.takes("standing", DESCRIBING_HOOKS):
        deal = "this" if rules._standing else "the first"
        said["by_standing"] = [f"The rules depend on how the match stands. Those above are for {deal} deal."]
    return {topic: paragraphs for topic, paragraphs in said.items() if paragraphs}


def encoded(said: dict[str, list[str]]) -> bytes:
    """Notes as the core reads them. A plugin's words may hold lone surrogates, which UTF-8 cannot."""
    return msgspec.json.encode(
        {topic: [one.encode(errors="backslashreplace").decode() for one in lines] for topic, lines in said.items()}
    )


def _paragraphs(rules: Rules, topic: str, for_author: bool) -> Iterator[str]:
    hook, actions = f"remeld_{topic}", joined(sorted(custom_actions(rules.turn)))
    if topic in ("actions", "perform") and not actions:
        return
    for docstring in dict.fromkeys(rules._hooks.docstrings(hook, every=topic in _ALL_COUNT)):
        if docstring:
            yield from (" ".join(paragraph.split()) for paragraph in docstring.split("\n\n"))
        elif does := _DOES.get(topic, "").format(actions=actions):
            yield f"The plugin {does} ({hook} has no docstring)." if for_author else f"This game {does} in its own way."


def _about(rules: Rules) -> Iterator[str]:
    about = rules._about
    if about.summary:
        yield about.summary
    base = f" It builds on {joined(about.bases)}." if about.bases else ""
    aliases = f" It is also called {joined(about.aliases)}." if about.aliases else ""
    yield f"It seats {seating(about)}.{base}{aliases}"
