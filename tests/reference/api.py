"""The index in docs/api.md: each public name, with its first sentence and its members."""

import inspect
import re

import remeld

SECTIONS = {
    "Rules": "rules list_variants describe handbook register Rules",
    "Cards": "Card CardSet Meld Table",
    "Positions": "Position Play Hint best_plays arrange arrangements count_arrangements leftovers",
    "Games": "Game Match Action View PublicView Event narrate read_move view_text Result MatchResult",
    "Drafts": "Draft PublicDraft Pile Refusal",
    "Bots, advice and simulation": "bot Bot advise typed_view Appraisal review Lapse simulate",
}


def is_error(value):
    return isinstance(value, type) and issubclass(value, Exception)


def members(kind):
    """The public methods and properties of a class. Its plain fields are `fields`."""
    found = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("remeld"):
            found |= {name: getattr(kind, name) for name in vars(base) if not name.startswith("_")}
    return {name: found[name] for name in sorted(found) if name not in fields(kind)}


def fields(kind):
    names = (name for base in reversed(kind.__mro__) for name in inspect.get_annotations(base))
    return list(dict.fromkeys(name for name in names if not name.startswith("_")))


def summary(value):
    """The first sentence."""
    return re.split(r"(?<=\.) (?=[A-Z`])", " ".join(inspect.getdoc(value).split("\n\n")[0].split()))[0]


def entry(name):
    value = getattr(remeld, name)
    if not isinstance(value, type):
        return f"- **`{name}`**`({', '.join(inspect.signature(value).parameters)})`: {summary(value)}"
    line = f"- **`{name}`**: {summary(value)}"
    own = [*fields(value), *members(value)]
    if name == "Match":
        return f"{line} Beside a `Game`'s methods: {_listed(one for one in own if not hasattr(remeld.Game, one))}."
    return f"{line}\n  {_listed(own)}." if own else line


def _listed(names):
    return ", ".join(f"`{name}`" for name in names)


def names():
    errors = [name for name in remeld.__all__ if is_error(getattr(remeld, name))]
    assert {*" ".join(SECTIONS.values()).split(), *errors, "__version__"} >= set(remeld.__all__)
    return "\n\n".join(
        f"## {heading}\n\n" + "\n".join(map(entry, listed.split())) for heading, listed in SECTIONS.items()
    )


def errors(base=Exception, depth=0):
    """A nested list, with each error under its base."""
    kinds = [kind for kind in (getattr(remeld, name) for name in remeld.__all__) if is_error(kind)]
    return "".join(
        f"{'  ' * depth}- `{kind.__name__}`: {summary(kind)}\n{errors(kind, depth + 1)}"
        for kind in kinds
        if kind.__base__ is base
    )
