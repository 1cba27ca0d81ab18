"""The built-in variants. Their source is in `plugins/`, and a wheel holds copies here."""

from pathlib import Path

_checkout = Path(__file__).parents[3]
if (_checkout / "build.rs").is_file() and (_checkout / "plugins").is_dir():
    __path__.insert(0, str(_checkout / "plugins"))
