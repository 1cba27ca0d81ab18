"""The manual's reference tables, made from the code. `tests/test_docs.py` puts them in the pages."""


def table(headings, rows):
    """A Markdown table."""
    return "\n".join([_row(headings), "|" + "---|" * len(headings), *map(_row, rows)])


def _row(cells):
    return "| " + " | ".join(" ".join(str(cell).split()).replace("|", "\\|") for cell in cells) + " |"
