"""Checks of arguments, and the words for what is wrong with them."""

import difflib
import numbers
import operator
import reprlib
import secrets
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any, TypeVar

from odeon.errors import InvalidArgumentError

MAX_UINT32 = 2**32 - 1
MAX_UINT64 = 2**64 - 1
_MOST_LISTED = 20
_MOST_SECONDS = 10**9

_Picked = TypeVar("_Picked")


def whole(name: str, value: Any, least: int = 0, most: int = MAX_UINT32) -> int:
    """`value` as an int, if it is an integer of any type within these bounds."""
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        number = operator.index(value)
        if least <= number <= most:
            return number
    raise InvalidArgumentError(
        f"{name} must be a whole number from {least} to {most}, not {reprlib.repr(value)}"
    )


def seconds(name: str, value: Any) -> float:
    """A number of seconds or a timedelta, as seconds."""
    number = value.total_seconds() if isinstance(value, timedelta) else value
    if isinstance(number, numbers.Real) and 0 <= float(number) <= _MOST_SECONDS:
        return float(number)
    raise InvalidArgumentError(
        f"{name} must be from 0 to {_MOST_SECONDS} seconds, not {reprlib.repr(value)}"
    )


def text(name: str, value: Any) -> str:
    """`value`, if it is a str that UTF-8 can encode."""
    if not isinstance(value, str):
        raise InvalidArgumentError(f"{name} must be a str, not {reprlib.repr(value)}")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise InvalidArgumentError(f"{name} is not valid Unicode: {reprlib.repr(value)}") from None
    return value


def unknown_name(what: str, name: object, known: Iterable[str]) -> str:
    """Says that the name is unknown, and gives the nearest known ones."""
    names = list(known)
    start = f"unknown {what} {reprlib.repr(name)}"
    if not names:
        return f"{start}; there are none"
    if nearest := difflib.get_close_matches(str(name)[:64], names):
        return f"{start}; did you mean {' or '.join(map(repr, nearest))}?"
    more = ", ..." if len(names) > _MOST_LISTED else ""
    return f"{start}; choose from {', '.join(names[:_MOST_LISTED])}{more}"


def pick(what: str, name: str, known: Mapping[str, _Picked]) -> _Picked:
    """What a known name stands for."""
    if name not in known:
        raise InvalidArgumentError(unknown_name(what, name, known))
    return known[name]


def settings(given: Mapping[str, Any] | None) -> dict[str, str]:
    """Settings of any type, as the text that the server reads."""
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise InvalidArgumentError(f"settings must be a dict, not {reprlib.repr(given)}")
    return {text("a setting's name", key): text(key, str(value)) for key, value in given.items()}


def seed(value: Any) -> int:
    return whole("seed", value, 0, MAX_UINT64)


def seed_or_fresh(value: Any) -> int:
    return secrets.randbits(64) if value is None else seed(value)
