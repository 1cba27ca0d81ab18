"""A variant's typed options. The core checks their values, for every language alike."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import msgspec

from remeld._core import check_option, option_expects
from remeld._support.messages import as_whole, shown
from remeld.errors import RulesError
from remeld.plugin._part import Part

OptionValue = bool | int | float | str | None
_encode = msgspec.json.Encoder(enc_hook=list).encode


class Option(Part, frozen=True):
    """A setting that users may change. Its type is that of its `default`: bool, int, float or str.

    name: The keyword by which users set it.
    default: Its value where nobody sets it. None makes it a whole number that may be left unset.
    help: One sentence for `remeld rules` and the pages.
    low: The least number allowed.
    high: The greatest number allowed.
    choices: The values allowed.
    field: The field that it sets, such as `"deck.loose"`. It then needs no hook.
    field_values: What the field becomes for each choice, or for false and true, if not the value itself.
    formerly: Its name before it was renamed, so that older saves still open.
    label: What a page calls it. By default, its name with spaces.
    choice_labels: What a page calls each choice.
    rare: Whether few players would set it, so that a page folds it away.
    """

    name: str
    default: OptionValue
    help: str
    low: float | None = None
    high: float | None = None
    choices: Sequence[str | int] = ()
    field: str | None = None
    field_values: Sequence[OptionValue] = ()
    formerly: str | None = None
    label: str = ""
    choice_labels: Sequence[str] = ()
    rare: bool = False

    @property
    def expects(self) -> str:
        """The values allowed, in words."""
        return option_expects(_encode(self))

    def check(self, value: object) -> OptionValue:
        """`value` as this option holds it. Raises `RulesError` if it is not allowed."""
        return self._checked(value)[0]

    def read(self, text: str) -> OptionValue:
        """The value of `text` as it is typed on a command line."""
        return self._checked(text, is_typed=True)[0]

    def _checked(self, value: object, *, is_typed: bool = False) -> tuple[OptionValue, OptionValue]:
        """The value, and what it makes the option's field."""
        plain = value if (number := as_whole(value)) is None else number
        if isinstance(plain, float) and math.isfinite(plain):
            plain = float(plain)
        elif isinstance(plain, str) and any("\ud800" <= letter <= "\udfff" for letter in plain):
            raise RulesError(f"the option {self.name} must be text in UTF-8, not {shown(value)}")
        elif not (plain is None or type(plain) in (bool, str) or (number is not None and abs(number) < 2**63)):
            raise RulesError(f"the option {self.name} must be {self.expects}, not {shown(value)}")
        return _checked(specs_json([self]), self.name, _encode(plain), is_typed)


def specs_json(options: Iterable[Option]) -> bytes:
    """Options as the core reads them."""
    return _encode(list(options))


@lru_cache(maxsize=1024)
def _checked(specs: bytes, name: str, value: bytes, is_typed: bool) -> tuple[OptionValue, OptionValue]:
    held, in_field = msgspec.json.decode(check_option(specs, name, value, is_typed))
    return held, in_field
