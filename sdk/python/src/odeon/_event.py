"""Something that the rules reported."""

from collections.abc import Iterable
from typing import Any

from odeon import _checks as checks
from odeon._schema import EventType, Schema
from odeon._view import UnknownNameError
from odeon.v1 import view_pb2


class Event:
    """`event.player` and `event["player"]` read a field. A link to a pool is the being's id."""

    __slots__ = ("_type", "_values")

    def __init__(self, kind: EventType, values: list[int]) -> None:
        self._type = kind
        self._values = values

    @property
    def name(self) -> str:
        return self._type.name

    @property
    def fields(self) -> dict[str, Any]:
        return {
            name: (raw or None) if domain.is_pooled else domain.read(raw)
            for (name, domain), raw in zip(self._type.fields, self._values, strict=True)
        }

    def __getitem__(self, name: str) -> Any:
        fields = self.fields
        if name not in fields:
            raise UnknownNameError(checks.unknown_name(f"field of {self.name}", name, fields))
        return fields[name]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Event):
            return NotImplemented
        return (self.name, self._values) == (other.name, other._values)

    def __hash__(self) -> int:
        return hash((self.name, *self._values))

    def __str__(self) -> str:
        return " ".join([self.name, *(f"{name}={value}" for name, value in self.fields.items())])

    def __repr__(self) -> str:
        return f"<Event {self}>"


def read_events(schema: Schema, events: Iterable[view_pb2.Event]) -> list[Event]:
    return [Event(schema.events[event.type], event.values[:]) for event in events]
