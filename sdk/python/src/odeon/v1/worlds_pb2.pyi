from odeon.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AddWorldRequest(_message.Message):
    __slots__ = ["data", "last", "path", "stem"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    LAST_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    STEM_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    last: bool
    path: str
    stem: str
    def __init__(self, path: _Optional[str] = ..., data: _Optional[bytes] = ..., stem: _Optional[str] = ..., last: bool = ...) -> None: ...

class AddWorldResponse(_message.Message):
    __slots__ = ["reports"]
    REPORTS_FIELD_NUMBER: _ClassVar[int]
    reports: _containers.RepeatedCompositeFieldContainer[WorldReport]
    def __init__(self, reports: _Optional[_Iterable[_Union[WorldReport, _Mapping]]] = ...) -> None: ...

class DeleteWorldRequest(_message.Message):
    __slots__ = ["world"]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    world: str
    def __init__(self, world: _Optional[str] = ...) -> None: ...

class DeleteWorldResponse(_message.Message):
    __slots__ = ["world"]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    world: StoredWorld
    def __init__(self, world: _Optional[_Union[StoredWorld, _Mapping]] = ...) -> None: ...

class DownloadWorldRequest(_message.Message):
    __slots__ = ["page_token", "world"]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    page_token: str
    world: str
    def __init__(self, world: _Optional[str] = ..., page_token: _Optional[str] = ...) -> None: ...

class DownloadWorldResponse(_message.Message):
    __slots__ = ["next_page_token", "parts", "world"]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    parts: _containers.RepeatedCompositeFieldContainer[WorldPart]
    world: StoredWorld
    def __init__(self, world: _Optional[_Union[StoredWorld, _Mapping]] = ..., parts: _Optional[_Iterable[_Union[WorldPart, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class FindPathRequest(_message.Message):
    __slots__ = ["diagonal", "goal", "level", "page_token", "start", "world"]
    DIAGONAL_FIELD_NUMBER: _ClassVar[int]
    GOAL_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    diagonal: bool
    goal: str
    level: int
    page_token: str
    start: str
    world: str
    def __init__(self, world: _Optional[str] = ..., level: _Optional[int] = ..., start: _Optional[str] = ..., goal: _Optional[str] = ..., diagonal: bool = ..., page_token: _Optional[str] = ...) -> None: ...

class FindPathResponse(_message.Message):
    __slots__ = ["found", "length", "next_page_token", "places", "steps"]
    FOUND_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    found: bool
    length: float
    next_page_token: str
    places: _containers.RepeatedScalarFieldContainer[str]
    steps: int
    def __init__(self, found: bool = ..., length: _Optional[float] = ..., steps: _Optional[int] = ..., places: _Optional[_Iterable[str]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GenerateWorldRequest(_message.Message):
    __slots__ = ["generator", "seed", "settings", "stem"]
    class SettingsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    GENERATOR_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    STEM_FIELD_NUMBER: _ClassVar[int]
    generator: str
    seed: int
    settings: _containers.ScalarMap[str, str]
    stem: str
    def __init__(self, generator: _Optional[str] = ..., seed: _Optional[int] = ..., settings: _Optional[_Mapping[str, str]] = ..., stem: _Optional[str] = ...) -> None: ...

class GenerateWorldResponse(_message.Message):
    __slots__ = ["reports"]
    REPORTS_FIELD_NUMBER: _ClassVar[int]
    reports: _containers.RepeatedCompositeFieldContainer[WorldReport]
    def __init__(self, reports: _Optional[_Iterable[_Union[WorldReport, _Mapping]]] = ...) -> None: ...

class GetWorldRequest(_message.Message):
    __slots__ = ["level", "page_size", "page_token", "world"]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    level: int
    page_size: int
    page_token: str
    world: str
    def __init__(self, world: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., level: _Optional[int] = ...) -> None: ...

class GetWorldResponse(_message.Message):
    __slots__ = ["levels", "next_page_token", "world"]
    LEVELS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    levels: _containers.RepeatedCompositeFieldContainer[Level]
    next_page_token: str
    world: StoredWorld
    def __init__(self, world: _Optional[_Union[StoredWorld, _Mapping]] = ..., levels: _Optional[_Iterable[_Union[Level, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class Level(_message.Message):
    __slots__ = ["digest", "edges", "encoded_bytes", "height", "layers", "memory_bytes", "nodes", "number", "objects", "passable", "title", "width", "wraps"]
    class Layer(_message.Message):
        __slots__ = ["cells", "name"]
        CELLS_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        cells: int
        name: str
        def __init__(self, name: _Optional[str] = ..., cells: _Optional[int] = ...) -> None: ...
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    EDGES_FIELD_NUMBER: _ClassVar[int]
    ENCODED_BYTES_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    LAYERS_FIELD_NUMBER: _ClassVar[int]
    MEMORY_BYTES_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    PASSABLE_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    WRAPS_FIELD_NUMBER: _ClassVar[int]
    digest: str
    edges: int
    encoded_bytes: int
    height: int
    layers: _containers.RepeatedCompositeFieldContainer[Level.Layer]
    memory_bytes: int
    nodes: int
    number: int
    objects: int
    passable: int
    title: str
    width: int
    wraps: bool
    def __init__(self, number: _Optional[int] = ..., digest: _Optional[str] = ..., title: _Optional[str] = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., wraps: bool = ..., passable: _Optional[int] = ..., layers: _Optional[_Iterable[_Union[Level.Layer, _Mapping]]] = ..., objects: _Optional[int] = ..., nodes: _Optional[int] = ..., edges: _Optional[int] = ..., memory_bytes: _Optional[int] = ..., encoded_bytes: _Optional[int] = ...) -> None: ...

class ListGeneratorsRequest(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class ListGeneratorsResponse(_message.Message):
    __slots__ = ["generators"]
    GENERATORS_FIELD_NUMBER: _ClassVar[int]
    generators: _containers.RepeatedCompositeFieldContainer[WorldGenerator]
    def __init__(self, generators: _Optional[_Iterable[_Union[WorldGenerator, _Mapping]]] = ...) -> None: ...

class ListWorldsRequest(_message.Message):
    __slots__ = ["page_size", "page_token"]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListWorldsResponse(_message.Message):
    __slots__ = ["next_page_token", "worlds"]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    WORLDS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    worlds: _containers.RepeatedCompositeFieldContainer[StoredWorld]
    def __init__(self, worlds: _Optional[_Iterable[_Union[StoredWorld, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class RenderWorldRequest(_message.Message):
    __slots__ = ["level", "pixels", "world"]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    PIXELS_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    level: int
    pixels: int
    world: str
    def __init__(self, world: _Optional[str] = ..., level: _Optional[int] = ..., pixels: _Optional[int] = ...) -> None: ...

class RenderWorldResponse(_message.Message):
    __slots__ = ["png"]
    PNG_FIELD_NUMBER: _ClassVar[int]
    png: bytes
    def __init__(self, png: _Optional[bytes] = ...) -> None: ...

class StoredWorld(_message.Message):
    __slots__ = ["creator", "deleted", "name", "outline", "packed_bytes"]
    CREATOR_FIELD_NUMBER: _ClassVar[int]
    DELETED_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OUTLINE_FIELD_NUMBER: _ClassVar[int]
    PACKED_BYTES_FIELD_NUMBER: _ClassVar[int]
    creator: str
    deleted: bool
    name: str
    outline: _game_pb2.WorldOutline
    packed_bytes: int
    def __init__(self, name: _Optional[str] = ..., outline: _Optional[_Union[_game_pb2.WorldOutline, _Mapping]] = ..., packed_bytes: _Optional[int] = ..., creator: _Optional[str] = ..., deleted: bool = ...) -> None: ...

class StreamWorldRequest(_message.Message):
    __slots__ = ["around", "chunk_size", "level", "radius", "world"]
    AROUND_FIELD_NUMBER: _ClassVar[int]
    CHUNK_SIZE_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    around: str
    chunk_size: int
    level: int
    radius: int
    world: str
    def __init__(self, world: _Optional[str] = ..., level: _Optional[int] = ..., chunk_size: _Optional[int] = ..., around: _Optional[str] = ..., radius: _Optional[int] = ...) -> None: ...

class StreamWorldResponse(_message.Message):
    __slots__ = ["pieces"]
    PIECES_FIELD_NUMBER: _ClassVar[int]
    pieces: _containers.RepeatedCompositeFieldContainer[WorldPiece]
    def __init__(self, pieces: _Optional[_Iterable[_Union[WorldPiece, _Mapping]]] = ...) -> None: ...

class WorldGenerator(_message.Message):
    __slots__ = ["name", "settings", "summary"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    name: str
    settings: _containers.RepeatedCompositeFieldContainer[_game_pb2.Setting]
    summary: str
    def __init__(self, name: _Optional[str] = ..., summary: _Optional[str] = ..., settings: _Optional[_Iterable[_Union[_game_pb2.Setting, _Mapping]]] = ...) -> None: ...

class WorldPart(_message.Message):
    __slots__ = ["data", "level"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    level: int
    def __init__(self, level: _Optional[int] = ..., data: _Optional[bytes] = ...) -> None: ...

class WorldPiece(_message.Message):
    __slots__ = ["area", "edges", "layers", "level", "nodes", "objects", "progress", "properties", "tiles", "tilesets"]
    class Area(_message.Message):
        __slots__ = ["height", "width", "x", "y"]
        HEIGHT_FIELD_NUMBER: _ClassVar[int]
        WIDTH_FIELD_NUMBER: _ClassVar[int]
        X_FIELD_NUMBER: _ClassVar[int]
        Y_FIELD_NUMBER: _ClassVar[int]
        height: int
        width: int
        x: int
        y: int
        def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., width: _Optional[int] = ..., height: _Optional[int] = ...) -> None: ...
    class Edge(_message.Message):
        __slots__ = ["directed", "properties", "source", "target"]
        DIRECTED_FIELD_NUMBER: _ClassVar[int]
        PROPERTIES_FIELD_NUMBER: _ClassVar[int]
        SOURCE_FIELD_NUMBER: _ClassVar[int]
        TARGET_FIELD_NUMBER: _ClassVar[int]
        directed: bool
        properties: _containers.RepeatedCompositeFieldContainer[WorldPiece.Property]
        source: int
        target: int
        def __init__(self, source: _Optional[int] = ..., target: _Optional[int] = ..., directed: bool = ..., properties: _Optional[_Iterable[_Union[WorldPiece.Property, _Mapping]]] = ...) -> None: ...
    class Layer(_message.Message):
        __slots__ = ["cells", "index", "properties"]
        CELLS_FIELD_NUMBER: _ClassVar[int]
        INDEX_FIELD_NUMBER: _ClassVar[int]
        PROPERTIES_FIELD_NUMBER: _ClassVar[int]
        cells: _containers.RepeatedScalarFieldContainer[int]
        index: int
        properties: _containers.RepeatedCompositeFieldContainer[WorldPiece.Property]
        def __init__(self, index: _Optional[int] = ..., cells: _Optional[_Iterable[int]] = ..., properties: _Optional[_Iterable[_Union[WorldPiece.Property, _Mapping]]] = ...) -> None: ...
    class Node(_message.Message):
        __slots__ = ["id", "index", "properties"]
        ID_FIELD_NUMBER: _ClassVar[int]
        INDEX_FIELD_NUMBER: _ClassVar[int]
        PROPERTIES_FIELD_NUMBER: _ClassVar[int]
        id: str
        index: int
        properties: _containers.RepeatedCompositeFieldContainer[WorldPiece.Property]
        def __init__(self, index: _Optional[int] = ..., id: _Optional[str] = ..., properties: _Optional[_Iterable[_Union[WorldPiece.Property, _Mapping]]] = ...) -> None: ...
    class Object(_message.Message):
        __slots__ = ["name", "properties", "type", "x", "y"]
        NAME_FIELD_NUMBER: _ClassVar[int]
        PROPERTIES_FIELD_NUMBER: _ClassVar[int]
        TYPE_FIELD_NUMBER: _ClassVar[int]
        X_FIELD_NUMBER: _ClassVar[int]
        Y_FIELD_NUMBER: _ClassVar[int]
        name: str
        properties: _containers.RepeatedCompositeFieldContainer[WorldPiece.Property]
        type: str
        x: int
        y: int
        def __init__(self, type: _Optional[str] = ..., name: _Optional[str] = ..., x: _Optional[int] = ..., y: _Optional[int] = ..., properties: _Optional[_Iterable[_Union[WorldPiece.Property, _Mapping]]] = ...) -> None: ...
    class Property(_message.Message):
        __slots__ = ["name", "value"]
        NAME_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        name: str
        value: str
        def __init__(self, name: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class Tileset(_message.Message):
        __slots__ = ["first_tile", "name", "tiles"]
        class Tile(_message.Message):
            __slots__ = ["number", "properties"]
            NUMBER_FIELD_NUMBER: _ClassVar[int]
            PROPERTIES_FIELD_NUMBER: _ClassVar[int]
            number: int
            properties: _containers.RepeatedCompositeFieldContainer[WorldPiece.Property]
            def __init__(self, number: _Optional[int] = ..., properties: _Optional[_Iterable[_Union[WorldPiece.Property, _Mapping]]] = ...) -> None: ...
        FIRST_TILE_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        TILES_FIELD_NUMBER: _ClassVar[int]
        first_tile: int
        name: str
        tiles: _containers.RepeatedCompositeFieldContainer[WorldPiece.Tileset.Tile]
        def __init__(self, name: _Optional[str] = ..., first_tile: _Optional[int] = ..., tiles: _Optional[_Iterable[_Union[WorldPiece.Tileset.Tile, _Mapping]]] = ...) -> None: ...
    AREA_FIELD_NUMBER: _ClassVar[int]
    EDGES_FIELD_NUMBER: _ClassVar[int]
    LAYERS_FIELD_NUMBER: _ClassVar[int]
    LEVEL_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    PROPERTIES_FIELD_NUMBER: _ClassVar[int]
    TILESETS_FIELD_NUMBER: _ClassVar[int]
    TILES_FIELD_NUMBER: _ClassVar[int]
    area: WorldPiece.Area
    edges: _containers.RepeatedCompositeFieldContainer[WorldPiece.Edge]
    layers: _containers.RepeatedCompositeFieldContainer[WorldPiece.Layer]
    level: Level
    nodes: _containers.RepeatedCompositeFieldContainer[WorldPiece.Node]
    objects: _containers.RepeatedCompositeFieldContainer[WorldPiece.Object]
    progress: WorldProgress
    properties: _containers.RepeatedCompositeFieldContainer[WorldPiece.Property]
    tiles: bytes
    tilesets: _containers.RepeatedCompositeFieldContainer[WorldPiece.Tileset]
    def __init__(self, progress: _Optional[_Union[WorldProgress, _Mapping]] = ..., level: _Optional[_Union[Level, _Mapping]] = ..., properties: _Optional[_Iterable[_Union[WorldPiece.Property, _Mapping]]] = ..., tilesets: _Optional[_Iterable[_Union[WorldPiece.Tileset, _Mapping]]] = ..., area: _Optional[_Union[WorldPiece.Area, _Mapping]] = ..., tiles: _Optional[bytes] = ..., layers: _Optional[_Iterable[_Union[WorldPiece.Layer, _Mapping]]] = ..., objects: _Optional[_Iterable[_Union[WorldPiece.Object, _Mapping]]] = ..., nodes: _Optional[_Iterable[_Union[WorldPiece.Node, _Mapping]]] = ..., edges: _Optional[_Iterable[_Union[WorldPiece.Edge, _Mapping]]] = ...) -> None: ...

class WorldProgress(_message.Message):
    __slots__ = ["done", "stage", "total"]
    class Stage(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    DONE_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    STAGE_LOADING: WorldProgress.Stage
    STAGE_MAKING: WorldProgress.Stage
    STAGE_SENDING: WorldProgress.Stage
    STAGE_STORING: WorldProgress.Stage
    STAGE_UNSPECIFIED: WorldProgress.Stage
    STAGE_WAITING: WorldProgress.Stage
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    done: int
    stage: WorldProgress.Stage
    total: int
    def __init__(self, stage: _Optional[_Union[WorldProgress.Stage, str]] = ..., done: _Optional[int] = ..., total: _Optional[int] = ...) -> None: ...

class WorldReport(_message.Message):
    __slots__ = ["progress", "world"]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    progress: WorldProgress
    world: StoredWorld
    def __init__(self, progress: _Optional[_Union[WorldProgress, _Mapping]] = ..., world: _Optional[_Union[StoredWorld, _Mapping]] = ...) -> None: ...
