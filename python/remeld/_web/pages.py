"""The pages, with their scripts and styles."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
# Not from `mimetypes`, whose answers depend on the machine.
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
HEAD = """<head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="theme-color" content="#0d1f1a">
    <link rel="icon" href="icon.svg">
    <link rel="stylesheet" href="css/base.css">
    <link rel="stylesheet" href="css/cards.css">"""


def content_of(file: Path) -> str:
    """A page's file has only what is its own in its head."""
    text = file.read_text(encoding="utf-8")
    return text.replace("<head>", HEAD, 1) if file.suffix == ".html" else text
