"""Draws a board: discs for the seats' squares, and letters for other values."""

from PIL import Image, ImageDraw

from odeon.frames._paint import BACKGROUND, INK, seat_colour, thing_colour, write
from odeon.frames._reading import ACTORS, Reading
from odeon.v1 import game_pb2

_SQUARES = ("#3b4656", "#4d5a6d")
_SIDES = {"black": BACKGROUND, "white": INK}
_MOST_SQUARE = 48
_USUAL_SIDE = 768


def board_of(game: game_pb2.Game) -> game_pb2.Attribute | None:
    """The first attribute of the first board."""
    return next((each for each in game.attributes if game.kinds[each.kind].columns), None)


def draw_board(reading: Reading, attribute: game_pb2.Attribute) -> Image.Image:
    """A square whose value is hidden stays dark."""
    kind = reading.game.kinds[attribute.kind]
    columns, rows = kind.columns, kind.count // kind.columns
    side = max(4, min(_MOST_SQUARE, _USUAL_SIDE // max(columns, rows)))
    image = Image.new("RGB", (columns * side, rows * side), BACKGROUND)
    pen = ImageDraw.Draw(image)
    for square in range(kind.count):
        value = reading.cell(attribute.kind, attribute.name, square + 1)
        if value is None:
            continue
        y, x = divmod(square, columns)
        box = (x * side, y * side, (x + 1) * side - 1, (y + 1) * side - 1)
        pen.rectangle(box, _SQUARES[(x + y + 1) % 2])
        if piece := _piece(reading.game, attribute.domain, value):
            colour, text = piece
            margin = side // 10
            pen.ellipse(
                (box[0] + margin, box[1] + margin, box[2] - margin, box[3] - margin), colour
            )
            ink = INK if colour == BACKGROUND else BACKGROUND
            write(pen, (x + 0.5) * side, (y + 0.5) * side, text, side * 0.5, ink)
    return image


def _piece(game: game_pb2.Game, domain: game_pb2.Domain, value: int) -> tuple[str, str] | None:
    """The colour and the text of what stands on a square."""
    if domain.type == game_pb2.Domain.TYPE_NAME:
        name = domain.names[value]
        if name == "none":
            return None
        # As in chess, where the case of a letter tells the side.
        if len(name) == 1 and name.isalpha() and name.swapcase() in domain.names:
            return (INK if name.isupper() else BACKGROUND), name.upper()
        return thing_colour(value), name[:2]
    if value == 0:
        return None
    if domain.type == game_pb2.Domain.TYPE_LINK and domain.kind == ACTORS:
        names = game.kinds[ACTORS].names
        return _SIDES.get(names[value - 1] if names else "", seat_colour(value - 1)), ""
    if domain.type == game_pb2.Domain.TYPE_FLAG:
        return thing_colour(0), ""
    return thing_colour(value), f"{value / (1 << domain.fraction_bits):g}"
