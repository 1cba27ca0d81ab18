"""The body of docs/api.md: each public name with its signature and the start of its docstring."""

import inspect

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
    return " ".join(inspect.getdoc(value).split("\n\n")[0].split()).replace("|", r"\|")


def usage(name, value):
    try:
        signature = inspect.signature(value)
    except (TypeError, ValueError):
        return name
    given = [one.replace(annotation=one.empty) for one in signature.parameters.values() if one.name != "self"]
    return f"{name}{inspect.Signature(given)}"


def _table(values):
    return "\n".join(
        ["| Name | Meaning |", "|---|---|", *(f"| `{usage(*one)}` | {summary(one[1])} |" for one in values)]
    )


def _class(name, kind):
    is_made_by_users = not fields(kind) or name in ("Game", "Match", "Draft")
    title = usage(name, kind) if is_made_by_users and name not in ("View", "Hint", "Bot") else name
    parts = [f"### {name}", f"`{title}`: {summary(kind)}" if title != name else summary(kind)]
    parts += [f"Fields: {', '.join(f'`{one}`' for one in fields(kind))}."] if fields(kind) else []
    return [*parts, _table(members(kind).items())] if members(kind) else parts


def names():
    errors = [name for name in remeld.__all__ if is_error(getattr(remeld, name))]
    assert {*" ".join(SECTIONS.values()).split(), *errors, "__version__"} >= set(remeld.__all__)
    parts = []
    for heading, listed in SECTIONS.items():
        values = [(name, getattr(remeld, name)) for name in listed.split()]
        functions = [one for one in values if not isinstance(one[1], type)]
        parts += [f"## {heading}", *([_table(functions)] if functions else [])]
        parts += [part for one in values if isinstance(one[1], type) for part in _class(*one)]
    return "\n\n".join(parts)


def errors():
    kinds = filter(is_error, (getattr(remeld, name) for name in remeld.__all__))
    rows = (f"| `{kind.__name__}` | `{kind.__base__.__name__}` | {summary(kind)} |" for kind in kinds)
    return "\n".join(["| Error | Base | Meaning |", "|---|---|---|", *rows])
