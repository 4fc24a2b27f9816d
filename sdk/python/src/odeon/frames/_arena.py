"""Draws an arcade game as its looks say."""

import math

from PIL import Image, ImageDraw

from odeon.frames._paint import BACKGROUND, INK, write
from odeon.frames._reading import ACTORS, SCENE, Reading, declared
from odeon.v1 import game_pb2

_USUAL_SIDE = 640
_METER_HEIGHT = 4
_ROLES = ("decorative", "active", "interface")

_Point = tuple[float, float]


def is_arena(game: game_pb2.Game) -> bool:
    """Whether the scene declares an arena's size."""
    return bool(declared(game, SCENE, "arena"))


def draw_arena(reading: Reading) -> Image.Image:
    """A unit is a whole number of pixels, unless the arena is too large for that."""
    width, height = (float(each) for each in reading.hint(SCENE, "arena").split())
    scale = _USUAL_SIDE // max(width, height) or _USUAL_SIDE / max(width, height)
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    image = Image.new("RGB", size, reading.hint(SCENE, "color") or BACKGROUND)
    pen = ImageDraw.Draw(image)
    side = float(reading.hint(SCENE, "cell") or 1) * scale
    for x, y, tile in reading.tiles():
        if tile:
            corners = [(x * side, y * side), ((x + 1) * side, (y + 1) * side)]
            pen.rectangle(_pixels(corners), reading.hint(SCENE, "wall_color") or INK)
    for role in _ROLES:
        for kind in range(ACTORS + 1, len(reading.game.kinds)):
            if reading.hint(kind, "role") == role:
                for row, across, down in reading.places(kind):
                    _Object(reading, kind, row, (across * scale, down * scale), scale).draw(pen)
    _draw_meters(reading, pen, image.width)
    return image


def _pixels(corners: list[_Point]) -> tuple[int, int, int, int]:
    """The first and last pixels of the upright box round some points. There is at least one."""
    left, top = (round(min(axis)) for axis in zip(*corners, strict=True))
    right, bottom = (round(max(axis)) for axis in zip(*corners, strict=True))
    return left, top, max(left, right - 1), max(top, bottom - 1)


def _draw_meters(reading: Reading, pen: ImageDraw.ImageDraw, width: int) -> None:
    top = 0
    for name in reading.hint(SCENE, "meters").split():
        for kind in (SCENE, ACTORS):
            meter = reading.attribute(kind, name)
            if meter is None:
                continue
            least, span = meter.domain.min, max(1, meter.domain.max - meter.domain.min)
            for row in range(kind, reading.game.kinds[kind].count + 1):
                value = reading.cell(kind, name, row)
                if value is not None and (full := (value - least) * width // span) > 0:
                    pen.rectangle((0, top, full - 1, top + _METER_HEIGHT - 2), INK)
                top += _METER_HEIGHT


class _Object:
    def __init__(self, reading: Reading, kind: int, row: int, centre: _Point, scale: float) -> None:
        self._reading = reading
        self._kind = kind
        self._row = row
        self._centre = centre
        self._shape = reading.hint(kind, "shape")
        self._width = scale * (1 if self._shape == "point" else self._property("width"))
        has_height = self._shape in ("box", "triangle")
        self._height = scale * self._property("height") if has_height else self._width
        self._angle = math.radians(self._property("angle"))

    def draw(self, pen: ImageDraw.ImageDraw) -> None:
        colours = self._hint("color").split() or [INK]
        pick = int(self._number(self._hint("color_by")))
        colour = colours[min(max(pick, 0), len(colours) - 1)]
        shown = self._hint("show")
        is_label = bool(shown) and self._hint("role") == "interface"
        if not is_label:
            self._draw_body(pen, colour)
        if shown:
            text = f"{self._number(shown):.2f}".rstrip("0").rstrip(".")
            ink = colour if is_label else self._reading.hint(SCENE, "color") or BACKGROUND
            write(pen, *self._centre, text, self._height * (1 if is_label else 0.6), ink)

    def _draw_body(self, pen: ImageDraw.ImageDraw, colour: str) -> None:
        if frames := self._hint("frames").split():
            lines = frames[self._frame_number() % len(frames)].split("/")
            across, down = 1 / len(lines[0]), 1 / len(lines)
            for row, line in enumerate(lines):
                for column in (at for at, dot in enumerate(line) if dot == "#"):
                    self._fill(pen, column * across - 0.5, row * down - 0.5, across, down, colour)
        elif self._shape == "circle":
            (x, y), radius = self._centre, self._width / 2
            pen.ellipse(_pixels([(x - radius, y - radius), (x + radius, y + radius)]), colour)
        elif self._shape == "triangle":
            pen.polygon([self._at(0.5, 0), self._at(-0.5, 0.5), self._at(-0.5, -0.5)], colour)
        else:
            self._fill(pen, -0.5, -0.5, 1, 1, colour)

    def _fill(
        self, pen: ImageDraw.ImageDraw, x: float, y: float, across: float, down: float, colour: str
    ) -> None:
        right, bottom = x + across, y + down
        corners = [self._at(x, y), self._at(right, y), self._at(right, bottom), self._at(x, bottom)]
        if self._angle == 0:
            pen.rectangle(_pixels(corners), colour)
        else:
            pen.polygon(corners, colour)

    def _at(self, along: float, across: float) -> _Point:
        """The pixel of a point of the object, which is given in shares of its size."""
        x, y = along * self._width, across * self._height
        cos, sin = math.cos(self._angle), math.sin(self._angle)
        return self._centre[0] + x * cos - y * sin, self._centre[1] + x * sin + y * cos

    def _frame_number(self) -> int:
        age = (self._reading.real(SCENE, "cycle") or 0) - self._property("born")
        rate = float(self._reading.hint(SCENE, "cycles_per_second") or 0)
        return int(age / max(float(self._hint("frame_time") or 0) * rate, 1))

    def _hint(self, key: str) -> str:
        return self._reading.hint(self._kind, key)

    def _property(self, name: str) -> float:
        value = self._reading.real(self._kind, name, self._row)
        return float(self._hint(name) or 0) if value is None else value

    def _number(self, name: str) -> float:
        """A variable of the object, or a counter of its seat or of the scene."""
        seat = int(self._property("seat"))
        for kind, row in ((self._kind, self._row), (ACTORS, seat + 1), (SCENE, 0)):
            if (value := self._reading.real(kind, name, row)) is not None:
                return value
        return seat if name == "seat" else 0
