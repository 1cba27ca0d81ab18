"""The tables of docs/web.md."""

from remeld.cli import application


def flags():
    rows = ["| Flag | Default | Meaning |", "|---|---|---|"]
    for option in application.commands["serve"].params:
        default = f"`{option.default}`" if isinstance(option.default, str | int | float) else ""
        rows.append(f"| `{option.opts[0]}` | {default} | {option.help} |")
    return "\n".join(rows)
