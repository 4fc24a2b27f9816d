"""Actions, their moves, and moves as text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from odeon import _checks as checks
from odeon._domain import Domain
from odeon.errors import InvalidArgumentError
from odeon.v1 import game_pb2

_MAX_NUMBER_CHARACTERS = 24


class Move(int):
    """A move's index, which is the same in every state. It prints as its text, as in "drop 4"."""

    text: str
    action: str
    choices: Mapping[str, Any]

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Move({self.text!r})"

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith("d") else self.text, spec)

    def __bool__(self) -> bool:
        # Else `best or fallback` would pass over the game's first move.
        return True


class Field(NamedTuple):
    """A choice of an action, or a field of an event."""

    name: str
    domain: Domain


class Action:
    """Something that an actor can do. Values here are raw."""

    def __init__(self, message: game_pb2.Action, kinds: Sequence[game_pb2.Kind]) -> None:
        self.name = message.name
        self.choices = [Field(each.name, Domain(each.domain, kinds)) for each in message.choices]
        self.first_move = message.first_move
        self.move_count = message.move_count
        # Plain text and the names of choices, in turn.
        self._notation = re.split(r"\{(.*?)\}", message.notation) if message.notation else []

    def __repr__(self) -> str:
        return f"Action({self.form!r})"

    @property
    def form(self) -> str:
        return " ".join([self.name, *(f"<{choice.name}>" for choice in self.choices)])

    def encode(self, values: Sequence[int]) -> int:
        """The index of the move with these values."""
        number = 0
        for (_, domain), value in zip(self.choices, values, strict=True):
            number = number * domain.size + int(value) - domain.min
        return self.first_move + number

    def decode(self, index: int) -> list[int]:
        values = []
        number = index - self.first_move
        for _, domain in reversed(self.choices):
            number, digit = divmod(number, domain.size)
            values.append(domain.min + digit)
        return values[::-1]

    def raw(self, values: Iterable[Any]) -> list[int]:
        """The raw values of the first choices, from Python's values or from text."""
        pairs = zip(self.choices, values, strict=False)
        return [domain.raw(name, value) for (name, domain), value in pairs]

    def move(self, index: int) -> Move:
        made = list(zip(self.choices, self.decode(index), strict=True))
        move = Move(index)
        move.action = self.name
        move.choices = {name: domain.read(raw) for (name, domain), raw in made}
        if self._notation:
            words = {name: _spelling(domain, raw) for (name, domain), raw in made}
            pieces = enumerate(self._notation)
            move.text = "".join(words[piece] if at % 2 else piece for at, piece in pieces)
        else:
            move.text = " ".join([self.name, *(domain.text(raw) for (_, domain), raw in made)])
        return move

    def read_notation(self, text: str) -> int | None:
        values = self._match(self._notation, text.lower()) if self._notation else None
        return None if values is None else self.encode([values[name] for name, _ in self.choices])

    def _match(self, pieces: list[str], text: str) -> dict[str, int] | None:
        if not text.startswith(pieces[0].lower()):
            return None
        text = text[len(pieces[0]) :]
        if len(pieces) == 1:
            return None if text else {}
        domain = dict(self.choices)[pieces[1]]
        for raw in domain.named_values() or _leading_numbers(domain, text):
            word = _spelling(domain, raw).lower()
            rest = self._match(pieces[2:], text[len(word) :]) if text.startswith(word) else None
            if rest is not None:
                return {pieces[1]: raw, **rest}
        return None


def _spelling(domain: Domain, raw: int) -> str:
    return "" if domain.is_none(raw) else domain.text(raw)


def _leading_numbers(domain: Domain, text: str) -> Iterable[int]:
    for size in range(1, min(len(text), _MAX_NUMBER_CHARACTERS) + 1):
        try:
            yield domain.raw("", text[:size])
        except InvalidArgumentError:
            continue


def find_action(actions: Sequence[Action], name: str) -> int:
    for place, action in enumerate(actions):
        if action.name.lower() == str(name).lower():
            return place
    raise InvalidArgumentError(checks.unknown_name("action", name, (a.name for a in actions)))


def spell(action: Action, values: Sequence[Any]) -> int:
    """The index of the move with these values of Python's, or words."""
    if len(values) != len(action.choices):
        raise InvalidArgumentError(f"the move must have the form {action.form!r}")
    return action.encode(action.raw(values))


def parse(actions: Sequence[Action], text: str) -> int:
    """The index of a move, from any text that the server would take for it."""
    for action in actions:
        if (index := action.read_notation(text.strip())) is not None:
            return index
    words = text.split()
    if not words:
        raise InvalidArgumentError("the move is empty")
    only = actions[0]
    if len(actions) == 1 and len(words) == len(only.choices):
        named = words[0].lower() == only.name.lower()
        return spell(only, words[1:] if named else words)
    return spell(actions[find_action(actions, words[0])], words[1:])
