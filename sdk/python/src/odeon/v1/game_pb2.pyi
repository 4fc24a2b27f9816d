from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Action(_message.Message):
    __slots__ = ["choices", "first_move", "move_count", "name", "notation"]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    FIRST_MOVE_FIELD_NUMBER: _ClassVar[int]
    MOVE_COUNT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NOTATION_FIELD_NUMBER: _ClassVar[int]
    choices: _containers.RepeatedCompositeFieldContainer[Field]
    first_move: int
    move_count: int
    name: str
    notation: str
    def __init__(self, name: _Optional[str] = ..., choices: _Optional[_Iterable[_Union[Field, _Mapping]]] = ..., first_move: _Optional[int] = ..., move_count: _Optional[int] = ..., notation: _Optional[str] = ...) -> None: ...

class Attribute(_message.Message):
    __slots__ = ["address", "domain", "kind", "length", "name", "width"]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    DOMAIN_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    address: int
    domain: Domain
    kind: int
    length: int
    name: str
    width: int
    def __init__(self, name: _Optional[str] = ..., kind: _Optional[int] = ..., domain: _Optional[_Union[Domain, _Mapping]] = ..., length: _Optional[int] = ..., address: _Optional[int] = ..., width: _Optional[int] = ...) -> None: ...

class Domain(_message.Message):
    __slots__ = ["fraction_bits", "kind", "max", "min", "names", "type", "wide"]
    class Type(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    FRACTION_BITS_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    MAX_FIELD_NUMBER: _ClassVar[int]
    MIN_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    TYPE_FLAG: Domain.Type
    TYPE_INTEGER: Domain.Type
    TYPE_LINK: Domain.Type
    TYPE_NAME: Domain.Type
    TYPE_UNSPECIFIED: Domain.Type
    WIDE_FIELD_NUMBER: _ClassVar[int]
    fraction_bits: int
    kind: int
    max: int
    min: int
    names: _containers.RepeatedScalarFieldContainer[str]
    type: Domain.Type
    wide: bool
    def __init__(self, type: _Optional[_Union[Domain.Type, str]] = ..., min: _Optional[int] = ..., max: _Optional[int] = ..., names: _Optional[_Iterable[str]] = ..., kind: _Optional[int] = ..., wide: bool = ..., fraction_bits: _Optional[int] = ...) -> None: ...

class EventType(_message.Message):
    __slots__ = ["fields", "name"]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    fields: _containers.RepeatedCompositeFieldContainer[Field]
    name: str
    def __init__(self, name: _Optional[str] = ..., fields: _Optional[_Iterable[_Union[Field, _Mapping]]] = ...) -> None: ...

class Field(_message.Message):
    __slots__ = ["domain", "name"]
    DOMAIN_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    domain: Domain
    name: str
    def __init__(self, name: _Optional[str] = ..., domain: _Optional[_Union[Domain, _Mapping]] = ...) -> None: ...

class Game(_message.Message):
    __slots__ = ["actions", "attributes", "events", "kinds", "max_return", "metadata", "min_return", "name", "settings", "step_limit", "summary", "takes_first_answer", "teams", "terrain_address", "uploaded", "version", "world"]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    ATTRIBUTES_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    MAX_RETURN_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    MIN_RETURN_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    STEP_LIMIT_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    TAKES_FIRST_ANSWER_FIELD_NUMBER: _ClassVar[int]
    TEAMS_FIELD_NUMBER: _ClassVar[int]
    TERRAIN_ADDRESS_FIELD_NUMBER: _ClassVar[int]
    UPLOADED_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    actions: _containers.RepeatedCompositeFieldContainer[Action]
    attributes: _containers.RepeatedCompositeFieldContainer[Attribute]
    events: _containers.RepeatedCompositeFieldContainer[EventType]
    kinds: _containers.RepeatedCompositeFieldContainer[Kind]
    max_return: float
    metadata: _containers.RepeatedCompositeFieldContainer[Metadata]
    min_return: float
    name: str
    settings: _containers.RepeatedCompositeFieldContainer[Setting]
    step_limit: int
    summary: str
    takes_first_answer: bool
    teams: _containers.RepeatedScalarFieldContainer[int]
    terrain_address: int
    uploaded: bool
    version: int
    world: WorldOutline
    def __init__(self, name: _Optional[str] = ..., version: _Optional[int] = ..., summary: _Optional[str] = ..., settings: _Optional[_Iterable[_Union[Setting, _Mapping]]] = ..., kinds: _Optional[_Iterable[_Union[Kind, _Mapping]]] = ..., attributes: _Optional[_Iterable[_Union[Attribute, _Mapping]]] = ..., actions: _Optional[_Iterable[_Union[Action, _Mapping]]] = ..., events: _Optional[_Iterable[_Union[EventType, _Mapping]]] = ..., metadata: _Optional[_Iterable[_Union[Metadata, _Mapping]]] = ..., teams: _Optional[_Iterable[int]] = ..., takes_first_answer: bool = ..., step_limit: _Optional[int] = ..., min_return: _Optional[float] = ..., max_return: _Optional[float] = ..., terrain_address: _Optional[int] = ..., world: _Optional[_Union[WorldOutline, _Mapping]] = ..., uploaded: bool = ...) -> None: ...

class Kind(_message.Message):
    __slots__ = ["columns", "count", "fogged", "name", "names", "pooled"]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    FOGGED_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    POOLED_FIELD_NUMBER: _ClassVar[int]
    columns: int
    count: int
    fogged: bool
    name: str
    names: _containers.RepeatedScalarFieldContainer[str]
    pooled: bool
    def __init__(self, name: _Optional[str] = ..., count: _Optional[int] = ..., names: _Optional[_Iterable[str]] = ..., columns: _Optional[int] = ..., pooled: bool = ..., fogged: bool = ...) -> None: ...

class Metadata(_message.Message):
    __slots__ = ["action", "key", "kind", "row", "seat", "value"]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    ROW_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    action: int
    key: str
    kind: int
    row: int
    seat: int
    value: str
    def __init__(self, kind: _Optional[int] = ..., action: _Optional[int] = ..., seat: _Optional[int] = ..., row: _Optional[int] = ..., key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...

class Mistake(_message.Message):
    __slots__ = ["path", "problem"]
    PATH_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    path: str
    problem: str
    def __init__(self, path: _Optional[str] = ..., problem: _Optional[str] = ...) -> None: ...

class Setting(_message.Message):
    __slots__ = ["allowed", "default_value", "help", "name", "value"]
    ALLOWED_FIELD_NUMBER: _ClassVar[int]
    DEFAULT_VALUE_FIELD_NUMBER: _ClassVar[int]
    HELP_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    allowed: str
    default_value: str
    help: str
    name: str
    value: str
    def __init__(self, name: _Optional[str] = ..., help: _Optional[str] = ..., allowed: _Optional[str] = ..., default_value: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...

class WorldOutline(_message.Message):
    __slots__ = ["digest", "edges", "height", "levels", "nodes", "objects", "shape", "width"]
    class Shape(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = []
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    EDGES_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    LEVELS_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    OBJECTS_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    SHAPE_HEXAGONAL: WorldOutline.Shape
    SHAPE_ISOMETRIC: WorldOutline.Shape
    SHAPE_NETWORK: WorldOutline.Shape
    SHAPE_ORTHOGONAL: WorldOutline.Shape
    SHAPE_STAGGERED: WorldOutline.Shape
    SHAPE_UNSPECIFIED: WorldOutline.Shape
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    digest: str
    edges: int
    height: int
    levels: int
    nodes: int
    objects: int
    shape: WorldOutline.Shape
    width: int
    def __init__(self, digest: _Optional[str] = ..., shape: _Optional[_Union[WorldOutline.Shape, str]] = ..., levels: _Optional[int] = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., objects: _Optional[int] = ..., nodes: _Optional[int] = ..., edges: _Optional[int] = ...) -> None: ...
