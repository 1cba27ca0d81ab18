"""The lists of hooks, parts and options."""

import inspect
import re
from functools import partial

import remeld
from remeld import plugin
from remeld._variants.options import COMMON
from remeld.plugin._hooks import DESCRIBING_HOOKS, MATCH_HOOKS, MOVE_HOOKS, SCORING_HOOKS


def _call(name, function):
    parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    return f"`{name}{inspect.Signature([one.replace(annotation=one.empty) for one in parameters])}`"


def _summary(documented):
    return inspect.getdoc(documented).split("\n\n")[0]


def _listed(functions):
    return "\n".join(f"- {_call(name, one)}: {' '.join(_summary(one).split())}" for name, one in functions)


def _hooks(names):
    return _listed((name, getattr(plugin.Hooks, name)) for name in names)


def _parameters(kind):
    """Each field's name, and how it is written with any default."""
    fields = [one for one in inspect.signature(kind).parameters.values() if not one.name.startswith("_")]
    plain = int | str | tuple | None
    return {one.name: f"{one.name}={one.default!r}" if isinstance(one.default, plain) else one.name for one in fields}


def _in_brief(kind):
    return f"`{kind.__name__}({', '.join(_parameters(kind).values())})`: {_summary(kind)}"


def _fields(kind):
    """A part's fields, from the "field: meaning" lines of its docstring."""
    meanings = dict(re.findall(r"^(\w+): (.*)", inspect.getdoc(kind), re.MULTILINE))
    lines = [f"- `{written}`: {meanings[name]}" for name, written in _parameters(kind).items()]
    return "\n".join([f"**`{kind.__name__}`**: {_summary(kind)}", "", *lines])


def __getattr__(name):
    """`plugin.Deck` and the like explain each field of a class, and `plugin.brief_Deck` only names them."""
    kind = getattr(plugin, name.removeprefix("brief_"))
    return partial(_in_brief if name.startswith("brief_") else _fields, kind)


def describing_hooks():
    others = {*SCORING_HOOKS, *MATCH_HOOKS, *MOVE_HOOKS, "remeld_bots"} - {*DESCRIBING_HOOKS}
    return _hooks(name for name in vars(plugin.Hooks) if name.startswith("remeld_") and name not in others)


scoring_hooks = partial(_hooks, SCORING_HOOKS)
match_hooks = partial(_hooks, MATCH_HOOKS)
move_hooks = partial(_hooks, MOVE_HOOKS)


def changes():
    members = {name: member for name, member in vars(plugin.Changes).items() if not name.startswith("_")}
    return ", ".join(f"`{name}`" if isinstance(one, property) else _call(name, one) for name, one in members.items())


def steps():
    made = [plugin.draw, plugin.play, plugin.pass_, plugin.knock, plugin.forfeit, plugin.custom]
    return _listed((step.__name__, step) for step in made)


def _values(option):
    return option.expects.removeprefix("a whole number from ").removeprefix("one of ")


def _option(name, option):
    return f"- `{name}` ({_values(option)}): {option.help}"


def common_options():
    return "\n".join(_option(one.name, one) for one in COMMON.values())


def own_options():
    variants = {}
    for about in remeld.list_variants():
        for option in remeld.rules(about.name)._declared.values():
            if option.name not in COMMON:
                line = _option(f"{option.name}={str(option.default).lower()}", option)
                variants.setdefault(line, []).append(about.name)
    return "\n".join(f"{line} In {', '.join(names)}." for line, names in variants.items())
