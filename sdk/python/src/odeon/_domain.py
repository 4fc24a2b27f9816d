"""The values that an attribute, a choice or a field can have."""

import math
import reprlib
from collections.abc import Sequence
from typing import Any

from odeon import _checks as checks
from odeon.errors import InvalidArgumentError
from odeon.v1 import game_pb2

_FLAG_WORDS = ("no", "yes")


class Domain:
    """Converts between raw values, which are the integers that the server keeps, and Python's."""

    def __init__(self, message: game_pb2.Domain, kinds: Sequence[game_pb2.Kind]) -> None:
        self.min = message.min
        self.max = message.max
        self.wide = message.wide
        self.is_flag = message.type == game_pb2.Domain.TYPE_FLAG
        self.is_link = message.type == game_pb2.Domain.TYPE_LINK
        self.is_pooled = self.is_link and kinds[message.kind].pooled
        self._unit = 2.0**-message.fraction_bits if message.fraction_bits else None
        self._names = tuple(kinds[message.kind].names if self.is_link else message.names)

    @property
    def size(self) -> int:
        return self.max - self.min + 1

    def read(self, raw: int) -> Any:
        """An int, a float, a bool or a name. A link is its entity's name or row, or None."""
        if self.is_link:
            return None if raw <= 0 else self._names[raw - 1] if raw <= len(self._names) else raw
        if self._names:
            return self._names[raw]
        if self.is_flag:
            return raw != 0
        return raw * self._unit if self._unit else raw

    def text(self, raw: int) -> str:
        """As the server spells it."""
        if self.is_flag:
            return _FLAG_WORDS[raw != 0]
        value = self.read(raw)
        if isinstance(value, float):
            return repr(value).removesuffix(".0")
        return "" if value is None else str(value)

    def is_none(self, raw: int) -> bool:
        """Whether it is the name "none", which a notation leaves out."""
        return not self.is_link and bool(self._names) and self._names[raw] == "none"

    def named_values(self) -> range:
        """The raw values, if they go by words."""
        return range(self.min, self.max + 1) if self._names or self.is_flag else range(0)

    def raw(self, name: str, value: Any) -> int:
        """From a value as `read` gives it, or from its text. `name` is for the error."""
        if named := self.named_values():
            word = _FLAG_WORDS[value] if isinstance(value, bool) else str(value)
            words = [self.text(raw) for raw in named]
            for raw, each in zip(named, words, strict=True):
                if each.lower() == word.lower():
                    return raw
            raise InvalidArgumentError(checks.unknown_name(name, value, words))
        try:
            number = float(value) / (self._unit or 1)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if self._unit and math.isfinite(number):
            number = float(round(number))
        if self.min <= number <= self.max and number.is_integer():
            return int(number)
        raise InvalidArgumentError(
            f"{name} must be a number from {self.text(self.min)} to {self.text(self.max)}, "
            f"not {reprlib.repr(value)}"
        )
