"""Laying each plugin's part of the rules over its base's."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from remeld._variants.hook_caller import Caller, Layer
from remeld._variants.options import PARTS, OwnValues
from remeld.plugin import Opening, Option
from remeld.plugin._part import InheritingPart


class _Setter(NamedTuple):
    """An option that names a field. It sets the field just above the plugin that declares it."""

    place: int
    option: Option
    part: str
    field: str


class Inherited(NamedTuple):
    """A part, or None for no opening, and the options whose field nothing above them could change."""

    part: Any
    final_options: Mapping[str, str] = {}
    """Each such option's name, by its field."""


class Inheritance:
    """The order in which a variant's parts are laid. `is_built_in` has a flag for each plugin, the first base first."""

    def __init__(self, hooks: Caller, is_built_in: Sequence[bool]) -> None:
        self._outsiders = {place for place, flag in enumerate(is_built_in) if not flag}
        self.has_outsiders = bool(self._outsiders)
        self._setters = [
            _Setter(layer.place, option, *option.field.split("."))
            for layer in hooks.layers("remeld_options")
            for answer in hooks.ask_layer(layer, {})
            for option in answer
            if option.field
        ]

    def outside_layers(self, hooks: Caller) -> list[Layer]:
        """The implementations that give parts and are not built in."""
        return [layer for name in PARTS for layer in hooks.layers(f"remeld_{name}") if layer.place in self._outsiders]

    def part(
        self,
        hooks: Caller,
        name: str,
        arguments: Mapping[str, object],
        own: OwnValues,
        *,
        is_whole: bool,
        bottom: InheritingPart | None = None,
    ) -> Inherited:
        """The part `name`, given the values of the variant's `own` options. `bottom` lies under the defaults.

        With `is_whole`, the parts of plugins that are not built in replace all that is below them, and wrappers come
        last, as they did up to format 2.
        """
        hook, kind = f"remeld_{name}", PARTS[name]

        def laid(steps: Sequence[Layer | _Setter]) -> Inherited:
            if not steps:
                return Inherited(bottom)
            *below, top = steps
            if isinstance(top, _Setter):
                base, value = laid(below), top.option._checked(own.plain[top.option.name])[1]
                part = _over(_checked(hooks, "remeld_options", kind(**{top.field: value}), kind), base.part)
                return Inherited(part, {**base.final_options, top.field: top.option.name})
            replaces = is_whole and top.place in self._outsiders
            if top.wraps:
                wrapped = laid(below).part
                wrapped = wrapped if replaces else _as_base(wrapped)
                answer = hooks.ask_layer(top, arguments, wrapped)
                if answer is None and kind is Opening:
                    return Inherited(None)
                return Inherited(_over(_checked(hooks, hook, answer, kind), None if replaces else wrapped))
            if (answer := hooks.ask_layer(top, arguments)) is None:
                return laid(below)
            part = _checked(hooks, hook, answer, kind)
            base = Inherited(None) if replaces else laid(below)
            # What the user has set wins over a stated field, unless a hook has taken it into account.
            kept = {field for field, option in base.final_options.items() if option in own.changed - own.read.keys()}
            if kept and isinstance(part, Opening) and part._asks_nothing and "points" in part._stated:
                return base
            stated = part._stated - kept
            final = {field: option for field, option in base.final_options.items() if field not in stated}
            return Inherited(_over(part._stating(stated), base.part), final)

        return laid(self._steps(hooks.layers(hook), name, is_whole=is_whole))

    def _steps(self, layers: Sequence[Layer], name: str, *, is_whole: bool) -> list[Layer | _Setter]:
        """From the defaults upwards. A wrapper wraps its own plugin and those below, but no later one."""
        steps: list[Layer | _Setter] = [layer for layer in layers if not layer.wraps]
        wrappers = [layer for layer in layers if layer.wraps]
        setters = [setter for setter in self._setters if setter.part == name]
        inserted: list[Layer | _Setter] = [*(() if is_whole else wrappers), *setters]
        for step in sorted(inserted, key=lambda one: one.place):
            steps.insert(max((at + 1 for at, one in enumerate(steps) if one.place <= step.place), default=0), step)
        if not is_whole:
            return steps
        # A built-in part hid any that was marked trylast.
        built_in = [at for at, step in enumerate(steps) if step.place >= 0 and step.place not in self._outsiders]
        return [*steps[min(built_in, default=0) :], *wrappers]


def _checked(hooks: Caller, hook: str, answer: Any, kind: type[InheritingPart]) -> InheritingPart:
    # An opening holds a function, so the core checks its other fields.
    checked = hooks.expect(hook, answer, kind).replace() if kind is Opening else hooks.checked(hook, answer, kind)
    return checked._stating(answer._stated)


def _as_base(part: InheritingPart | None) -> InheritingPart | None:
    """A part as the one above it sees it: it states nothing, and an opening that asks for nothing is none."""
    return (
        None if part is None or (isinstance(part, Opening) and part._asks_nothing) else part.replace()._stating(set())
    )


def _over(part: InheritingPart, base: InheritingPart | None) -> InheritingPart:
    return part if (base := _as_base(base)) is None else part._over(base)
