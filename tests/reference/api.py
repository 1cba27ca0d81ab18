"""The body of docs/api.md: each public name with its signature and the start of its docstring."""

import inspect
import re

import remeld

SECTIONS = {
    "Rules": "rules list_variants describe register Rules",
    "Cards": "Card CardSet Meld Table",
    "Positions": "Position Play Hint best_plays arrange arrangements count_arrangements leftovers",
    "Games": "Game Match Action View PublicView Event narrate Result MatchResult",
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


def usage(name, value):
    try:
        signature = inspect.signature(value)
    except (TypeError, ValueError):
        return name
    given = [one.replace(annotation=one.empty) for one in signature.parameters.values() if one.name != "self"]
    return f"{name}{inspect.Signature(given)}"


def _list(values):
    return "\n".join(f"- `{usage(name, value)}`: {summary(value)}" for name, value in values)


def _named(label, names):
    return [f"{label}: {', '.join(f'`{name}`' for name in names)}."] if names else []


def _class(name, kind):
    is_made_by_users = name in ("Game", "Match", "Draft") or not (fields(kind) or name in ("View", "Hint", "Bot"))
    own = members(kind)
    shared = [one for one in own if name == "Match" and one in members(remeld.Game)]
    methods = [(one, member) for one, member in own.items() if callable(member) and one not in shared]
    attributes = [*fields(kind), *(one for one, member in own.items() if not callable(member) and one not in shared)]
    parts = [f"### {name}", f"`{usage(name, kind)}`: {summary(kind)}" if is_made_by_users else summary(kind)]
    parts += [*_named("Attributes", attributes), *_named("As in `Game`", shared)]
    return [*parts, _list(methods)] if methods else parts


def names():
    errors = [name for name in remeld.__all__ if is_error(getattr(remeld, name))]
    assert {*" ".join(SECTIONS.values()).split(), *errors, "__version__"} >= set(remeld.__all__)
    parts = []
    for heading, listed in SECTIONS.items():
        values = [(name, getattr(remeld, name)) for name in listed.split()]
        functions = [one for one in values if not isinstance(one[1], type)]
        parts += [f"## {heading}", *([_list(functions)] if functions else [])]
        parts += [part for one in values if isinstance(one[1], type) for part in _class(*one)]
    return "\n\n".join(parts)


def errors():
    kinds = filter(is_error, (getattr(remeld, name) for name in remeld.__all__))
    rows = (f"| `{kind.__name__}` | `{kind.__base__.__name__}` | {summary(kind)} |" for kind in kinds)
    return "\n".join(["| Error | Base | Meaning |", "|---|---|---|", *rows])
