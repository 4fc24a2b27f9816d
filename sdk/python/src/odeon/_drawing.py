"""A view as text, under the names by which a controller reads it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from odeon._view import View

_TILE_SIGNS = {0: ".", 1: "#", 2: "~", 3: "T", 4: " "}


def draw(view: View) -> str:
    lines = _terrain(view.terrain)
    for name, kind in view.schema.kinds.items():
        if kind.columns:
            for attribute in kind.attributes:
                lines += [f"{name}.{attribute}:", *_board(view[name].grid(attribute))]
        else:
            lines += [repr(entity)[1:-1] for entity in view[name]]
    return "\n".join(lines)


def _board(rows: list[list[Any]]) -> list[str]:
    words = [[_square(value) for value in row] for row in rows]
    width = max(len(word) for row in words for word in row)
    return [" ".join(word.rjust(width) for word in row) for row in words]


def _square(value: Any) -> str:
    return {"None": ".", "none": ".", "HIDDEN": "?"}.get(str(value), str(value))


def _terrain(tiles: dict[tuple[int, int], int]) -> list[str]:
    if not tiles:
        return []
    columns, rows = (sorted(set(axis)) for axis in zip(*tiles, strict=True))
    drawn = ("".join(_TILE_SIGNS.get(tiles.get((x, y), -1), "?") for x in columns) for y in rows)
    return [f"terrain from ({columns[0]}, {rows[0]}):", *drawn]
