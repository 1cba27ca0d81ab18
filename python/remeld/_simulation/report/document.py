"""An HTML page that needs no other file."""

from collections.abc import Iterable
from html import escape

from remeld._support.files import StrPath
from remeld._support.messages import printable
from remeld._support.writing import FileKind, atomic_file, starts_with

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: white; max-width: 56rem; margin: 2rem auto;
       padding: 0 1rem; overflow-wrap: break-word }
h1 { margin-bottom: 0 } h2 { margin: 2.2rem 0 .4rem; font-size: 1.25rem }
img { width: 100% }
table { display: block; overflow-x: auto; border-collapse: collapse; margin: .6rem 0 1.2rem;
        font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: .25rem 2rem .25rem 0; border-bottom: 1px solid #ddd }
td { white-space: pre-wrap } td + td { white-space: nowrap }
details { border-top: 1px solid #ddd; padding: .5rem 0 } summary { cursor: pointer; font-weight: 600 }
.warning { background: #fff3cd; padding: .6rem 1rem }
.verdict { list-style: none; padding: 0 }
.verdict li { border-left: 4px solid #b8c4ce; padding: .3rem 0 .3rem .9rem; margin: .5rem 0 }
.verdict .flaw { border-color: #c85200; background: #fff4ec } .verdict strong { display: block }
"""
_HEAD = (
    '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
)
REPORT = FileKind("a report", starts_with(f"{_HEAD}<title>".encode()))


def document(title: str, parts: Iterable[str]) -> str:
    body = "\n".join(parts)
    return f"{_HEAD}{tag('title', title)}<style>{_STYLE}</style></head>\n<body>{body}</body></html>\n"


def write_document(path: StrPath, text: str) -> None:
    with atomic_file(path, REPORT) as file:
        file.write(text.encode(errors="replace"))


def tag(name: str, text: str) -> str:
    return f"<{name}>{escape(printable(text))}</{name}>"
