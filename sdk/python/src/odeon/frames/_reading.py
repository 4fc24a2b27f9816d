"""A view's raw values and hints, as the painters want them."""

from collections.abc import Iterator

from odeon._view import View
from odeon.v1 import game_pb2

SCENE = 0
ACTORS = 1


def declared(game: game_pb2.Game, kind: int, key: str) -> str:
    """Metadata that the game gives all of a kind, or ""."""
    for each in game.metadata:
        if each.key == key and each.HasField("kind") and (each.kind, each.row) == (kind, 0):
            return each.value
    return ""


class Reading:
    """Reads one view by kind's number and attribute's name."""

    def __init__(self, view: View) -> None:
        self.game: game_pb2.Game = view.schema.message
        self._cells = view.cells
        self._attributes = {(each.kind, each.name): each for each in self.game.attributes}
        self._hints: dict[tuple[int, str], str] = {}

    def attribute(self, kind: int, name: str) -> game_pb2.Attribute | None:
        """None if the kind has no such attribute."""
        return self._attributes.get((kind, name))

    def hint(self, kind: int, key: str) -> str:
        """As `declared`."""
        if (kind, key) not in self._hints:
            self._hints[kind, key] = declared(self.game, kind, key)
        return self._hints[kind, key]

    def cell(self, kind: int, name: str, row: int = 0) -> int | None:
        """The first cell of an entity's attribute. None if it is hidden, or there is none."""
        attribute = self.attribute(kind, name)
        if attribute is None or row > self.game.kinds[kind].count:
            return None
        return self._cells.get(attribute.address + row * attribute.length * attribute.width)

    def real(self, kind: int, name: str, row: int = 0) -> float | None:
        """The number that the cell stands for."""
        value = self.cell(kind, name, row)
        if value is None:
            return None
        return value / (1 << self._attributes[kind, name].domain.fraction_bits)

    def places(self, kind: int) -> Iterator[tuple[int, float, float]]:
        """The row, x and y of each entity whose place is in view."""
        if self.attribute(kind, "x") is None or self.hint(kind, "bookkeeping"):
            return
        for row in range(1, self.game.kinds[kind].count + 1):
            x = self.real(kind, "x", row)
            if x is not None and (y := self.real(kind, "y", row)) is not None:
                yield row, x, y

    def tiles(self) -> list[tuple[int, int, int]]:
        """The x, y and tile of each cell of terrain."""
        width, first = self.cell(SCENE, "world_width"), self.game.terrain_address
        if not width:
            return []
        return [
            ((address - first) % width, (address - first) // width, tile)
            for address, tile in self._cells.items()
            if address >= first
        ]
