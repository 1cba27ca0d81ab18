"""A variant and its options as an app offers them to players."""

from typing import Any

from remeld._core import title_of
from remeld._variants.idle_options import idle_options
from remeld._variants.options import COMMON, FOR_TILES
from remeld._variants.rules import Rules


def listing(rules: Rules) -> dict[str, Any]:
    """What the engine's `variants` says of one. Each option's default is its value in `rules`."""
    about, idle = rules._about, idle_options(rules)
    options = []
    for name, declared in rules._declared.items():
        option = FOR_TILES[name] if rules.tiles and declared is COMMON.get(name) else declared
        options.append(
            {
                "name": name,
                "default": rules.options[name],
                "label": option.label or title_of(name),
                **{key: getattr(option, key) for key in ("help", "low", "high", "choices")},
                "choice_labels": option.choice_labels or [title_of(str(choice)) for choice in option.choices],
                "rare": bool(option.rare) or name in idle,
            }
        )
    fields = {field: getattr(about, field) for field in about.__struct_fields__}
    return fields | {"title": title_of(about.name), "base": next(iter(about.bases), None), "options": options}
