"""Colours and marks that the painters share."""

from functools import cache

from PIL import ImageDraw, ImageFont

BACKGROUND = "#14171c"
INK = "#f2f2f2"
_SEATS = ("#e5484d", "#f5d90a", "#3e63dd", "#46b75f", "#9a5cd0", "#f7862b", "#2cc7e0", "#f08bc4")
_THINGS = ("#d9b38c", "#7fd1b9", "#c9a7eb", "#9ec5fe", "#f4a9a8", "#cfe081", "#e0e0e0", "#8a8f98")


def seat_colour(seat: int) -> str:
    """Colours repeat after eight seats."""
    return _SEATS[seat % len(_SEATS)]


def thing_colour(number: int) -> str:
    """For what belongs to no seat."""
    return _THINGS[number % len(_THINGS)]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def write(
    pen: ImageDraw.ImageDraw, x: float, y: float, text: str, size: float, colour: str
) -> None:
    """Centres the text on a point."""
    font = _font(min(max(round(size), 8), 96))
    left, top, right, bottom = pen.textbbox((0, 0), text, font)
    pen.text((x - (left + right) / 2, y - (top + bottom) / 2), text, colour, font)
