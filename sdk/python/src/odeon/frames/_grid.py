"""Draws a world's terrain and the beings on it."""

from statistics import median_low

from PIL import Image, ImageDraw

from odeon.frames._paint import BACKGROUND, seat_colour, thing_colour, write
from odeon.frames._reading import ACTORS, Reading
from odeon.v1 import game_pb2

# Floor, wall, water, tree, void, and a cell that is only known to exist.
_TILES = {0: "#39424e", 1: "#8a8f98", 2: "#2b5c9e", 3: "#2f6b3f", 4: BACKGROUND, 255: "#232830"}
_USUAL_SIDE = 512
_MOST_CELL = 32
_LEAST_LETTERED_CELL = 14
# In cells. Of a larger map a frame shows the part that is in view.
_MOST_SIDE = 512
_MOST_FOGGED_SIDE = 32


def size_of_grid(game: game_pb2.Game) -> tuple[int, int] | None:
    """The columns and rows of the largest map that the game can have."""
    width = height = 0
    if game.world.shape != game_pb2.WorldOutline.SHAPE_NETWORK:
        width, height = game.world.width, game.world.height
    for each in game.attributes:
        cells = (each.domain.max >> each.domain.fraction_bits) + 1
        if each.kind and each.domain.min >= 0:
            width = max(width, cells) if each.name == "x" else width
            height = max(height, cells) if each.name == "y" else height
    return (width, height) if width and height else None


def draw_grid(reading: Reading, size: tuple[int, int]) -> Image.Image:
    """What is out of sight stays dark."""
    kinds = reading.game.kinds
    tiles = reading.tiles()
    # Actors come last, and so lie on top.
    beings = [
        (kind, row, int(x), int(y))
        for kind in (*range(ACTORS + 1, len(kinds)), ACTORS)
        for row, x, y in reading.places(kind)
    ]
    most = _MOST_FOGGED_SIDE if any(kind.fogged for kind in kinds) else _MOST_SIDE
    columns, rows = min(size[0], most), min(size[1], most)
    seen = [(x, y) for x, y, _ in tiles] or [(x, y) for _, _, x, y in beings] or [(0, 0)]
    left = min(max(median_low(x for x, _ in seen) - columns // 2, 0), size[0] - columns)
    top = min(max(median_low(y for _, y in seen) - rows // 2, 0), size[1] - rows)
    side = min(_MOST_CELL, _USUAL_SIDE // max(columns, rows))

    image = Image.new("RGB", (columns * side, rows * side), BACKGROUND)
    pen = ImageDraw.Draw(image)

    def box(x: int, y: int, margin: int = 0) -> tuple[int, int, int, int]:
        x, y = (x - left) * side, (y - top) * side
        return x + margin, y + margin, x + side - 1 - margin, y + side - 1 - margin

    for x, y, tile in tiles:
        pen.rectangle(box(x, y), _TILES.get(tile, _TILES[1]))
    for kind, row, x, y in beings:
        seat = _seat_of(reading, kind, row)
        look, glyph = _look_of(reading, kind, row)
        if seat is None:
            pen.rectangle(box(x, y, side // 8), thing_colour(2 * kind + look))
        else:
            pen.ellipse(box(x, y, side // 16), seat_colour(seat))
        if side >= _LEAST_LETTERED_CELL:
            write(
                pen, (x - left + 0.5) * side, (y - top + 0.5) * side, glyph, side * 0.6, BACKGROUND
            )
    return image


def _seat_of(reading: Reading, kind: int, row: int) -> int | None:
    if kind == ACTORS:
        return row - 1
    for each in reading.game.attributes:
        names_actor = each.domain.type == game_pb2.Domain.TYPE_LINK and each.domain.kind == ACTORS
        if each.kind == kind and names_actor and (actor := reading.cell(kind, each.name, row)):
            return actor - 1
    return None


def _look_of(reading: Reading, kind: int, row: int) -> tuple[int, str]:
    """Which of its kind's glyphs a being has, and that glyph."""
    glyphs = reading.hint(kind, "glyph") or reading.game.kinds[kind].name[0]
    by = reading.attribute(kind, reading.hint(kind, "glyph_by"))
    look = 0 if by is None else (reading.cell(kind, by.name, row) or 0) - by.domain.min
    look = min(max(look, 0), len(glyphs) - 1)
    return look, glyphs[look]
