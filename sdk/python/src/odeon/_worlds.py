"""The worlds that a server keeps."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from odeon import _checks as checks
from odeon._connection import Connection, Stream
from odeon._world_files import read_world
from odeon.errors import UnavailableError
from odeon.v1 import game_pb2, worlds_pb2

_FRAME_BYTES = 256 * 1024
# The tile of a cell that was not asked for.
_UNSEEN = 255


@dataclass(frozen=True)
class World:
    name: str
    digest: str
    shape: str  # "orthogonal", "isometric", "staggered", "hexagonal" or "network"
    levels: int


@dataclass(frozen=True)
class WorldObject:
    type: str
    name: str
    x: int
    y: int
    properties: dict[str, str]


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    directed: bool
    properties: dict[str, str]


@dataclass(eq=False)
class Level:
    """A grid, with its tiles, layers and objects, or a network, with its nodes and edges."""

    number: int
    title: str
    wraps: bool
    # By [y, x]: 0 floor, 1 wall, 2 water, 3 tree, 4 void, and 255 where it was not asked for.
    tiles: NDArray[np.uint8]
    layers: list[tuple[str, NDArray[np.uint32]]]
    properties: dict[str, str] = field(default_factory=dict)
    objects: list[WorldObject] = field(default_factory=list)
    nodes: dict[str, dict[str, str]] = field(default_factory=dict)  # The properties of each id.
    edges: list[Edge] = field(default_factory=list)


@dataclass(frozen=True)
class Way:
    length: float
    places: list[Any]  # From end to end: (x, y) on a grid, and a node's id on a network.


Place = tuple[int, int] | str


class Worlds:
    """Wherever a world is asked for, a World, its name, its stem or its digest will do."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def __iter__(self) -> Iterator[World]:
        for page in self._connection.pages(worlds_pb2.ListWorldsRequest()):
            yield from map(_world, page.worlds)

    def get(self, world: World | str) -> World:
        request = worlds_pb2.GetWorldRequest(world=_name(world), page_size=1)
        return _world(self._connection.call(request).world)

    def add(self, file: str | os.PathLike[str], name: str = "") -> World:
        """Stores a file's world, under the stem `name` or the file's own."""
        frames = _frames(read_world(file), checks.text("name", name))
        return _stored(self._connection.stream(worlds_pb2.AddWorldRequest, frames))

    def generate(
        self, kind: str, seed: int = 0, settings: Mapping[str, Any] | None = None, name: str = ""
    ) -> World:
        request = worlds_pb2.GenerateWorldRequest(
            generator=checks.text("kind", kind),
            seed=checks.seed(seed),
            settings=checks.settings(settings),
            stem=checks.text("name", name),
        )
        return _stored(self._connection.follow(request))

    def generators(self) -> dict[str, dict[str, str]]:
        """The kinds that can be generated, each with the defaults of its settings."""
        kinds = self._connection.call(worlds_pb2.ListGeneratorsRequest()).generators
        return {kind.name: {s.name: s.default_value for s in kind.settings} for kind in kinds}

    def load(
        self,
        world: World | str,
        level: int = 1,
        *,
        around: Place | None = None,
        radius: int | None = None,
    ) -> Level:
        """A whole level, or at least what lies within `radius` cells or hops of a place."""
        request = worlds_pb2.StreamWorldRequest(
            world=_name(world),
            level=checks.whole("level", level, 1),
            around="" if around is None else _place(around),
            radius=None if radius is None else checks.whole("radius", radius),
        )
        with self._connection.follow(request) as stream:
            return _assemble(piece for frame in stream for piece in frame.pieces)

    def path(
        self,
        world: World | str,
        start: Place,
        goal: Place,
        *,
        level: int = 1,
        diagonal: bool = False,
    ) -> Way | None:
        """A shortest way, or None if there is none."""
        found = self.get(world)
        request = worlds_pb2.FindPathRequest(
            world=found.digest, level=checks.whole("level", level, 1), diagonal=diagonal
        )
        request.start = _place(start)
        request.goal = _place(goal)
        pages = list(self._connection.pages(request))
        places = [place for page in pages for place in page.places]
        if found.shape != "network":
            places = [tuple(map(int, place.split(","))) for place in places]
        return Way(pages[0].length, places) if pages[0].found else None

    def render(self, world: World | str, level: int = 1, pixels: int = 1024) -> bytes:
        """A picture, as a PNG file."""
        request = worlds_pb2.RenderWorldRequest(
            world=_name(world),
            level=checks.whole("level", level, 1),
            pixels=checks.whole("pixels", pixels, 1),
        )
        return bytes(self._connection.call(request).png)

    def delete(self, world: World | str) -> None:
        """Takes it off the list. For the admin."""
        self._connection.call(worlds_pb2.DeleteWorldRequest(world=_name(world)))


def _name(world: World | str) -> str:
    return world.digest if isinstance(world, World) else checks.text("world", world)


def _place(place: Place) -> str:
    return checks.text("a place", ",".join(map(str, place)) if isinstance(place, tuple) else place)


def _world(stored: worlds_pb2.StoredWorld) -> World:
    outline = stored.outline
    shape = game_pb2.WorldOutline.Shape.Name(outline.shape).removeprefix("SHAPE_").lower()
    return World(stored.name, outline.digest, shape, outline.levels)


def _frames(files: dict[str, bytes], stem: str) -> Iterator[worlds_pb2.AddWorldRequest]:
    for path, data in files.items():
        yield worlds_pb2.AddWorldRequest(path=path.encode(errors="replace").decode(), stem=stem)
        stem = ""
        for at in range(0, len(data), _FRAME_BYTES):
            yield worlds_pb2.AddWorldRequest(data=data[at : at + _FRAME_BYTES])
    yield worlds_pb2.AddWorldRequest(last=True)


def _stored(stream: Stream) -> World:
    with stream:
        for frame in stream:
            for report in frame.reports:
                if report.HasField("world"):
                    return _world(report.world)
    raise UnavailableError("the server ended the call without a world")


def _properties(owner: Any) -> dict[str, str]:
    return {each.name: each.value for each in owner.properties}


def _assemble(pieces: Iterable[worlds_pb2.WorldPiece]) -> Level:
    level: Level | None = None
    ids: dict[int, str] = {}
    for piece in pieces:
        if piece.HasField("level"):
            about, shape = piece.level, (piece.level.height, piece.level.width)
            layers = [(layer.name, np.zeros(shape, np.uint32)) for layer in about.layers]
            tiles = np.full(shape, _UNSEEN, np.uint8)
            level = Level(about.number, about.title, about.wraps, tiles, layers)
        if level is None:
            continue
        level.properties.update(_properties(piece))
        _paste(piece, level)
        for each in piece.objects:
            found = WorldObject(each.type, each.name, each.x, each.y, _properties(each))
            level.objects.append(found)
        for node in piece.nodes:
            ids[node.index] = node.id
            level.nodes[node.id] = _properties(node)
        for edge in piece.edges:
            ends = ids[edge.source], ids[edge.target]
            level.edges.append(Edge(*ends, edge.directed, _properties(edge)))
    if level is None:
        raise UnavailableError("the server ended the call without a level")
    return level


def _paste(piece: worlds_pb2.WorldPiece, level: Level) -> None:
    area = piece.area
    where = np.s_[area.y : area.y + area.height, area.x : area.x + area.width]
    shape = (area.height, area.width)
    if piece.tiles:
        level.tiles[where] = np.frombuffer(piece.tiles, np.uint8).reshape(shape)
    for layer in piece.layers:
        if layer.cells:
            level.layers[layer.index][1][where] = np.reshape(layer.cells[:], shape)
