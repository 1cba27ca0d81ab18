"""Refusing a plugin that would take every tile for none of its cards, as `card.suit in "DH"` does."""

import ast
import inspect
import re
import textwrap
from functools import lru_cache
from types import ModuleType
from typing import Any

from remeld.errors import PluginError

_SUITS = re.compile("[CDHS]+")
_CARD = re.compile("[2-9TJQKA][CDHS]|JK")


def require_no_card_letters(label: str, namespace: object) -> None:
    """For a game of tiles. `==` knows a tile by its card's letters, but text, sets and dicts cannot."""
    code: Any = namespace if isinstance(namespace, ModuleType) else type(namespace)
    if found := _card_letters(code):
        raise PluginError(
            f"the plugin {label} looks for the letters of cards in a game of tiles, where it would find none: {found}. "
            'Compare the card or its suit itself, as in card == "JK" or card.suit in ("D", "H")'
        )


@lru_cache(maxsize=256)
def _card_letters(code: ModuleType | type) -> str | None:
    try:
        nodes = list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(code)))))
    except (OSError, TypeError, SyntaxError):
        return None
    values = {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}
    for node in nodes:
        match node:
            case ast.Compare(ast.Attribute(attr="suit"), [ast.In() | ast.NotIn()], [among]) | ast.Call(
                ast.Attribute(among, "get" | "find"), [ast.Attribute(attr="suit"), *_]
            ):
                among = values.get(ast.unparse(among), among)
                if not isinstance(among, ast.Tuple | ast.List) and _spells(among, _SUITS):
                    return ast.unparse(node)
            case ast.Compare(ast.Call(ast.Name("str")), _, [other]):
                if _spells(values.get(ast.unparse(other), other), _CARD):
                    return ast.unparse(node)
    return None


def _spells(node: ast.expr | None, letters: re.Pattern[str]) -> bool:
    match node:
        case ast.Constant(str(text)):
            return bool(letters.fullmatch(text))
        case ast.Set(items) | ast.Tuple(items) | ast.List(items):
            return bool(items) and all(_spells(item, letters) for item in items)
        case ast.Dict(keys):
            return bool(keys) and all(_spells(key, letters) for key in keys)
    return False
