from odeon.v1 import game_pb2 as _game_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
ENCODING_COMPACT: Encoding
ENCODING_PLAIN: Encoding
ENCODING_UNSPECIFIED: Encoding

class Entity(_message.Message):
    __slots__ = ["attributes", "kind", "name"]
    ATTRIBUTES_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    attributes: _containers.RepeatedCompositeFieldContainer[NamedValue]
    kind: str
    name: str
    def __init__(self, kind: _Optional[str] = ..., name: _Optional[str] = ..., attributes: _Optional[_Iterable[_Union[NamedValue, _Mapping]]] = ...) -> None: ...

class Event(_message.Message):
    __slots__ = ["fields", "name", "type", "values"]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    fields: _containers.RepeatedCompositeFieldContainer[NamedValue]
    name: str
    type: int
    values: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, name: _Optional[str] = ..., fields: _Optional[_Iterable[_Union[NamedValue, _Mapping]]] = ..., type: _Optional[int] = ..., values: _Optional[_Iterable[int]] = ...) -> None: ...

class NamedValue(_message.Message):
    __slots__ = ["flag", "integer", "name", "real", "word"]
    FLAG_FIELD_NUMBER: _ClassVar[int]
    INTEGER_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    REAL_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    flag: bool
    integer: int
    name: str
    real: float
    word: str
    def __init__(self, name: _Optional[str] = ..., integer: _Optional[int] = ..., real: _Optional[float] = ..., flag: bool = ..., word: _Optional[str] = ...) -> None: ...

class Tile(_message.Message):
    __slots__ = ["tile", "x", "y"]
    TILE_FIELD_NUMBER: _ClassVar[int]
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    tile: int
    x: int
    y: int
    def __init__(self, x: _Optional[int] = ..., y: _Optional[int] = ..., tile: _Optional[int] = ...) -> None: ...

class View(_message.Message):
    __slots__ = ["entities", "metadata", "terrain", "text"]
    ENTITIES_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    TERRAIN_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    entities: _containers.RepeatedCompositeFieldContainer[Entity]
    metadata: _containers.RepeatedCompositeFieldContainer[_game_pb2.Metadata]
    terrain: _containers.RepeatedCompositeFieldContainer[Tile]
    text: str
    def __init__(self, text: _Optional[str] = ..., entities: _Optional[_Iterable[_Union[Entity, _Mapping]]] = ..., terrain: _Optional[_Iterable[_Union[Tile, _Mapping]]] = ..., metadata: _Optional[_Iterable[_Union[_game_pb2.Metadata, _Mapping]]] = ...) -> None: ...

class ViewChange(_message.Message):
    __slots__ = ["addresses", "hidden", "metadata", "values"]
    ADDRESSES_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    addresses: _containers.RepeatedScalarFieldContainer[int]
    hidden: _containers.RepeatedScalarFieldContainer[int]
    metadata: _containers.RepeatedCompositeFieldContainer[_game_pb2.Metadata]
    values: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, addresses: _Optional[_Iterable[int]] = ..., values: _Optional[_Iterable[int]] = ..., hidden: _Optional[_Iterable[int]] = ..., metadata: _Optional[_Iterable[_Union[_game_pb2.Metadata, _Mapping]]] = ...) -> None: ...

class Encoding(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
