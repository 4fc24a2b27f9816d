"""What callers pass, checked before any of it reaches the server."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

import numpy as np
from numpy.typing import NDArray

from odeon.errors import IllegalMoveError, InvalidArgumentError

Indexes = NDArray[np.int64]

_MOST_LISTED = 16


def check_keywords(given: Mapping[str, object], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            near = get_close_matches(name, known, n=1)
            hint = f"did you mean {near[0]!r}?" if near else "a game's own go in `settings`"
            raise TypeError(f"unexpected keyword argument {name!r}; {hint}")


def one_of(name: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        listed = ", ".join(map(repr, choices))
        raise InvalidArgumentError(f"{name} must be one of {listed}, not {value!r}")


def index_array(name: str, values: object, bound: int, *, distinct: bool = False) -> Indexes:
    """One index or a list of them, each below `bound`."""
    array = np.atleast_1d(_as_array(values))
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iu"):
        raise InvalidArgumentError(f"{name} must be a list of whole numbers, not {values!r:.80}")
    outside = array[(array < 0) | (array >= bound)]
    if outside.size:
        raise InvalidArgumentError(f"{name} has {outside[0]}, which is not from 0 to {bound - 1}")
    if distinct:
        found, counts = np.unique(array, return_counts=True)
        if len(found) < len(array):
            raise InvalidArgumentError(f"{name} has {found[counts > 1][0]} more than once")
    return array.astype(np.int64)


def action_array(
    actions: object, environments: Indexes, bound: int, ignored: NDArray[np.bool_] | None = None
) -> Indexes:
    """An action below `bound` for each environment. Those that are `ignored` become 0."""
    array = _as_array(actions)
    if array.shape != environments.shape:
        raise InvalidArgumentError(
            f"the actions have the shape {array.shape}, but {environments.shape} is needed:"
            " one for each environment"
        )
    if array.dtype.kind not in "iu":
        # In a list, NumPy has turned the good values into the type of the bad one.
        values = actions if isinstance(actions, list | tuple) else array
        for environment, value in zip(environments, values, strict=True):
            if not _is_integer(value):
                raise InvalidArgumentError(
                    f"environment {environment}: the action {_described(value)} is not an integer"
                )
        array = np.array([int(value) for value in values], dtype=object)
    if ignored is not None and ignored.any():
        array = np.where(ignored, 0, array)
    outside = np.flatnonzero((array < 0) | (array >= bound))
    if outside.size:
        place = outside[0]
        raise InvalidArgumentError(
            f"environment {environments[place]}: the action {array[place]} is not"
            f" from 0 to {bound - 1}"
        )
    return array.astype(np.int64)


def one_action(who: str, action: Any, bound: int) -> int:
    if not _is_integer(action):
        raise InvalidArgumentError(f"{who}: the action {_described(action)} is not an integer")
    if not 0 <= int(action) < bound:
        raise InvalidArgumentError(f"{who}: the action {int(action)} is not from 0 to {bound - 1}")
    return int(action)


def check_legal(
    environments: Indexes, seats: Indexes, actions: Indexes, masks: NDArray[np.int8]
) -> None:
    illegal = np.flatnonzero(masks[np.arange(len(actions)), actions] == 0)
    if illegal.size:
        place = illegal[0]
        legal = np.flatnonzero(masks[place])
        listed = ", ".join(map(str, legal[:_MOST_LISTED]))
        raise IllegalMoveError(
            f"environment {environments[place]}: the action {actions[place]} is not legal for seat"
            f" {seats[place]}, whose mask allows {listed}"
            + (f" and {len(legal) - _MOST_LISTED} more" if len(legal) > _MOST_LISTED else "")
        )


def _as_array(values: object) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except ValueError:  # Its items differ in shape.
        assert isinstance(values, Collection)
        return np.fromiter(values, dtype=object, count=len(values))


def _is_integer(value: object) -> bool:
    if isinstance(value, int):
        return not isinstance(value, bool)
    array = _as_array(value)
    return array.ndim == 0 and array.dtype.kind in "iu"


def _described(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"{value!s:.60} ({value.dtype}, shape {value.shape})"
    return f"{value!s:.60} ({type(value).__name__})"
