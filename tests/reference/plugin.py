"""The tables of hooks, parts and options."""

import inspect
import re
from functools import partial

import remeld
from reference import table
from remeld import plugin
from remeld._variants.options import COMMON
from remeld.plugin._hooks import DESCRIBING_HOOKS, MATCH_HOOKS, MOVE_HOOKS, SCORING_HOOKS


def _call(name, function):
    parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    return f"`{name}{inspect.Signature([one.replace(annotation=one.empty) for one in parameters])}`"


def _summary(documented):
    return inspect.getdoc(documented).split("\n\n")[0]


def _hooks(names):
    def row(name):
        spec = getattr(plugin.Hooks, name)
        gives = re.sub(r"(\w+\.)+", "", inspect.formatannotation(inspect.signature(spec).return_annotation))
        return _call(name, spec), f"`{gives}`", _summary(spec)

    return table(["Hook", "Gives", "Meaning"], map(row, names))


def _fields(kind):
    """A part's fields, from the "field: meaning" lines of its docstring."""
    meanings = dict(re.findall(r"^(\w+): (.*)", inspect.getdoc(kind), re.MULTILINE))

    def row(field):
        is_plain = isinstance(field.default, int | str | tuple | None)
        return f"`{field.name}={field.default!r}`" if is_plain else f"`{field.name}`", meanings[field.name]

    fields = [one for one in inspect.signature(kind).parameters.values() if not one.name.startswith("_")]
    return f"{_summary(kind)}\n\n{table([f'`{kind.__name__}`', 'Meaning'], map(row, fields))}"


def __getattr__(name):
    """`plugin.Deck` and the like are the tables of the parts."""
    return partial(_fields, getattr(plugin, name))


def describing_hooks():
    others = {*SCORING_HOOKS, *MATCH_HOOKS, *MOVE_HOOKS, "remeld_bots"} - {*DESCRIBING_HOOKS}
    return _hooks(name for name in vars(plugin.Hooks) if name.startswith("remeld_") and name not in others)


scoring_hooks = partial(_hooks, SCORING_HOOKS)
match_hooks = partial(_hooks, MATCH_HOOKS)
move_hooks = partial(_hooks, MOVE_HOOKS)
bot_hooks = partial(_hooks, ["remeld_bots"])


def changes():
    members = {name: member for name, member in vars(plugin.Changes).items() if not name.startswith("_")}
    names = [f"`{name}`" if isinstance(one, property) else _call(name, one) for name, one in members.items()]
    return table(["`changes.`", "Meaning"], zip(names, map(_summary, members.values()), strict=True))


def steps():
    made = [plugin.draw, plugin.play, plugin.pass_, plugin.knock, plugin.forfeit, plugin.custom]
    return table(["Step", "Meaning"], [(_call(step.__name__, step), _summary(step)) for step in made])


def _values(option):
    return option.expects.removeprefix("a whole number from ").removeprefix("one of ")


def common_options():
    return table(
        ["Option", "Values", "Meaning"], [(f"`{one.name}`", _values(one), one.help) for one in COMMON.values()]
    )


def own_options():
    variants = {}
    for about in remeld.list_variants():
        for option in remeld.rules(about.name)._declared.values():
            if option.name not in COMMON:
                row = f"`{option.name}={str(option.default).lower()}`", _values(option), option.help
                variants.setdefault(row, []).append(about.name)
    return table(["Option", "Values", "Meaning", "Variants"], [(*row, ", ".join(of)) for row, of in variants.items()])
