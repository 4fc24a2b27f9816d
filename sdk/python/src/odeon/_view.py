"""What one viewer sees of a game, read by name."""

from __future__ import annotations

import enum
from collections.abc import Iterator, Mapping
from typing import Any, Final

from odeon import _checks as checks
from odeon import _moves as moves
from odeon._drawing import draw
from odeon._schema import Attribute, Kind, MetadataKey, Schema, key_of
from odeon.errors import NotFoundError
from odeon.v1 import view_pb2


class Hidden(enum.Enum):
    HIDDEN = "hidden"

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "HIDDEN"

    __str__ = __repr__


# What a value reads as where the viewer cannot see it.
HIDDEN: Final = Hidden.HIDDEN


class UnknownNameError(NotFoundError, AttributeError):
    """Also an AttributeError, so that `hasattr`, `getattr` and `copy` work."""


class View:
    """A value: it never changes, so it may be kept. It starts empty.

    `view.scene` is the scene, `view.me` the seat's own actor, and `view.square` or
    `view["square"]` the entities of a kind.
    """

    __slots__ = ("_cells", "_notes", "schema", "seat")

    def __init__(self, schema: Schema, seat: int | None = None) -> None:
        self.schema = schema
        self.seat = seat
        self._cells: dict[int, int] = {}
        self._notes: dict[MetadataKey, str] = {}

    def changed(self, change: view_pb2.ViewChange) -> View:
        """The view that follows from this one by a change."""
        view = View.__new__(View)
        view.schema = self.schema
        view.seat = self.seat
        view._cells = cells = self._cells.copy()
        # Slices, since a repeated field is slow to iterate over.
        cells.update(zip(change.addresses[:], change.values[:], strict=True))
        for address in change.hidden[:]:
            cells.pop(address, None)
        view._notes = self._notes
        if change.metadata:
            notes = self._notes | {key_of(each): each.value for each in change.metadata}
            view._notes = {key: value for key, value in notes.items() if value}
        return view

    def as_change(self) -> view_pb2.ViewChange:
        """All of it, as a change from an empty view."""
        addresses = sorted(self._cells)
        change = view_pb2.ViewChange(addresses=addresses, values=map(self._cells.get, addresses))  # type: ignore[arg-type]
        for (subject, index, row, key), value in sorted(self._notes.items()):
            change.metadata.add(row=row, key=key, value=value, **{subject: index})
        return change

    @property
    def cells(self) -> Mapping[int, int]:
        """The raw 32-bit value of each visible cell, by its address."""
        return self._cells

    @property
    def scene(self) -> Entity:
        return Entity(self, self.schema.scene, 0)

    @property
    def actors(self) -> Entities:
        """Whatever the game calls them. Seat 0 has row 1."""
        return Entities(self, self.schema.actors)

    @property
    def me(self) -> Entity:
        if self.seat is None:
            raise UnknownNameError("this view is no seat's")
        return Entity(self, self.schema.actors, self.seat + 1)

    @property
    def terrain(self) -> dict[tuple[int, int], int]:
        """The visible tiles, by (x, y): 0 floor, 1 wall, 2 water, 3 tree, 4 void, 255 unseen."""
        if "world_width" not in self.schema.scene.attributes:
            return {}
        first = self.schema.message.terrain_address
        width = self.scene["world_width"] or 1
        tiles = sorted((at - first, tile) for at, tile in self._cells.items() if at >= first)
        return {(at % width, at // width): tile for at, tile in tiles}

    def metadata(
        self,
        key: str,
        kind: str = "scene",
        row: int = 0,
        *,
        seat: int | None = None,
        action: str | None = None,
    ) -> str | None:
        """What is attached to an entity, or else to a seat or an action, if either is given."""
        if seat is not None:
            subject = ("seat", seat)
        elif action is not None:
            subject = ("action", moves.find_action(self.schema.actions, action))
        else:
            subject = ("kind", self._kind(kind).index)
        declared = self.schema.metadata
        exact, whole_kind = (*subject, row, key), (*subject, 0, key)
        return self._notes.get(exact) or declared.get(exact) or declared.get(whole_kind)

    def raw(self, attribute: Attribute, row: int, element: int = 0) -> int | None:
        """An element's raw value, or None where it is hidden."""
        address = attribute.address_of(row, element)
        low = self._cells.get(address)
        if low is None or not attribute.domain.wide:
            return low
        return (self._cells[address + 1] << 32) + (low & 0xFFFF_FFFF)

    def __getitem__(self, kind: str) -> Entities:
        return Entities(self, self._kind(kind))

    def __getattr__(self, kind: str) -> Entities:
        if kind.startswith("_") or kind == "schema":
            raise AttributeError(kind)
        if kind == "me":
            raise UnknownNameError("this view is no seat's")
        return self[kind]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.schema.kinds]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return (self.seat, self._cells, self._notes) == (other.seat, other._cells, other._notes)

    def __hash__(self) -> int:
        return hash((self.seat, frozenset(self._cells.items())))

    def __str__(self) -> str:
        return draw(self)

    def __repr__(self) -> str:
        viewer = "" if self.seat is None else f" for seat {self.seat}"
        return f"<View of {self.schema.name}{viewer}>"

    def _kind(self, name: str) -> Kind:
        if kind := self.schema.kinds.get(name):
            return kind
        raise UnknownNameError(checks.unknown_name("kind", name, self.schema.kinds))


class Entities:
    """The entities of one kind. It is indexed by name or by row, from 1, and iterates over those
    of which something is visible."""

    __slots__ = ("_kind", "_view")

    def __init__(self, view: View, kind: Kind) -> None:
        self._view = view
        self._kind = kind

    def __getitem__(self, which: int | str) -> Entity:
        kind = self._kind
        if not isinstance(which, str):
            least, most = (1, kind.count) if kind.index else (0, 0)
            return Entity(self._view, kind, checks.whole(f"{kind.name}'s row", which, least, most))
        if which not in kind.rows_by_name:
            raise UnknownNameError(checks.unknown_name(kind.name, which, kind.names))
        return Entity(self._view, kind, kind.rows_by_name[which])

    def __iter__(self) -> Iterator[Entity]:
        return (Entity(self._view, self._kind, row) for row in self._rows())

    def __len__(self) -> int:
        return len(self._rows())

    def __repr__(self) -> str:
        return repr(list(self))

    def grid(self, attribute: str) -> list[list[Any]]:
        """An attribute of a board's squares, row by row from the top left."""
        kind = self._kind
        if not kind.columns:
            raise UnknownNameError(f"{kind.name} is no board")
        values = [Entity(self._view, kind, row)[attribute] for row in range(1, kind.count + 1)]
        return [values[at : at + kind.columns] for at in range(0, kind.count, kind.columns)]

    def _rows(self) -> list[int]:
        kind, cells = self._kind, self._view.cells
        rows: set[int] = set()
        for each in kind.attributes.values():
            firsts = range(each.address, each.address_of(kind.count + 1), each.length * each.width)
            seen = cells.keys() & firsts if len(firsts) < len(cells) else cells
            rows.update(firsts.index(address) for address in seen if address in firsts)
        return sorted(rows)


class Entity:
    """The scene, an actor or a being. `entity.x` and `entity["x"]` read an attribute, and
    `dict(entity)` all that are visible."""

    __slots__ = ("_kind", "_view", "row")

    def __init__(self, view: View, kind: Kind, row: int) -> None:
        self._view = view
        self._kind = kind
        self.row = row

    @property
    def link(self) -> str | int:
        """What links and choices call it: its name, or without one its row."""
        names = self._kind.names
        return names[self.row - 1] if 0 < self.row <= len(names) else self.row

    def keys(self) -> list[str]:
        attributes = self._kind.attributes.items()
        return [name for name, each in attributes if self._view.raw(each, self.row) is not None]

    def __getitem__(self, name: str) -> Any:
        attribute = self._kind.attributes.get(name)
        if attribute is None:
            what = f"attribute of {self._kind.name}"
            raise UnknownNameError(checks.unknown_name(what, name, self._kind.attributes))
        read = attribute.domain.read
        first = self._view.raw(attribute, self.row)
        if first is None:
            return HIDDEN
        if attribute.length == 1:
            return read(first)
        raws = (self._view.raw(attribute, self.row, at) for at in range(attribute.length))
        return tuple(HIDDEN if raw is None else read(raw) for raw in raws)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._kind.attributes]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Entity):
            return NotImplemented
        return (self._kind.name, self.row) == (other._kind.name, other.row)

    def __hash__(self) -> int:
        return hash((self._kind.name, self.row))

    def __repr__(self) -> str:
        title = f"{self._kind.name} {self.link}" if self.row else self._kind.name
        return f"<{title}: {', '.join(f'{name}={self[name]!r}' for name in self)}>"
