from google.protobuf import duration_pb2 as _duration_pb2
from odeon.v1 import game_pb2 as _game_pb2
from odeon.v1 import match_pb2 as _match_pb2
from odeon.v1 import play_pb2 as _play_pb2
from odeon.v1 import view_pb2 as _view_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AbortMatchRequest(_message.Message):
    __slots__ = ["match_id", "reason", "seat_tokens"]
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    SEAT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    reason: str
    seat_tokens: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, match_id: _Optional[str] = ..., reason: _Optional[str] = ..., seat_tokens: _Optional[_Iterable[str]] = ...) -> None: ...

class AbortMatchResponse(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class AddGameRequest(_message.Message):
    __slots__ = ["keep_latest", "source", "validate_only"]
    KEEP_LATEST_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    VALIDATE_ONLY_FIELD_NUMBER: _ClassVar[int]
    keep_latest: bool
    source: str
    validate_only: bool
    def __init__(self, source: _Optional[str] = ..., validate_only: bool = ..., keep_latest: bool = ...) -> None: ...

class AddGameResponse(_message.Message):
    __slots__ = ["game", "mistakes"]
    GAME_FIELD_NUMBER: _ClassVar[int]
    MISTAKES_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    mistakes: _containers.RepeatedCompositeFieldContainer[_game_pb2.Mistake]
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ..., mistakes: _Optional[_Iterable[_Union[_game_pb2.Mistake, _Mapping]]] = ...) -> None: ...

class CreateMatchesRequest(_message.Message):
    __slots__ = ["adjudication", "clock", "count", "first_index", "fork", "game", "keep", "opening", "request_id", "seats", "seed", "settings", "version", "watch_delay", "world"]
    class SettingsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ADJUDICATION_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    FIRST_INDEX_FIELD_NUMBER: _ClassVar[int]
    FORK_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    KEEP_FIELD_NUMBER: _ClassVar[int]
    OPENING_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    WATCH_DELAY_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    adjudication: _match_pb2.Adjudication
    clock: _match_pb2.Clock
    count: int
    first_index: int
    fork: _match_pb2.Fork
    game: str
    keep: bool
    opening: _containers.RepeatedScalarFieldContainer[str]
    request_id: str
    seats: _containers.RepeatedCompositeFieldContainer[_match_pb2.Seat]
    seed: int
    settings: _containers.ScalarMap[str, str]
    version: int
    watch_delay: _duration_pb2.Duration
    world: str
    def __init__(self, game: _Optional[str] = ..., version: _Optional[int] = ..., settings: _Optional[_Mapping[str, str]] = ..., seats: _Optional[_Iterable[_Union[_match_pb2.Seat, _Mapping]]] = ..., count: _Optional[int] = ..., seed: _Optional[int] = ..., first_index: _Optional[int] = ..., request_id: _Optional[str] = ..., clock: _Optional[_Union[_match_pb2.Clock, _Mapping]] = ..., watch_delay: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., keep: bool = ..., fork: _Optional[_Union[_match_pb2.Fork, _Mapping]] = ..., world: _Optional[str] = ..., opening: _Optional[_Iterable[str]] = ..., adjudication: _Optional[_Union[_match_pb2.Adjudication, _Mapping]] = ...) -> None: ...

class CreateMatchesResponse(_message.Message):
    __slots__ = ["matches"]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    matches: _containers.RepeatedCompositeFieldContainer[CreatedMatch]
    def __init__(self, matches: _Optional[_Iterable[_Union[CreatedMatch, _Mapping]]] = ...) -> None: ...

class CreatedMatch(_message.Message):
    __slots__ = ["id", "seat_tokens"]
    ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    id: str
    seat_tokens: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, id: _Optional[str] = ..., seat_tokens: _Optional[_Iterable[str]] = ...) -> None: ...

class GetGameRequest(_message.Message):
    __slots__ = ["game", "settings", "version", "world"]
    class SettingsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    GAME_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    game: str
    settings: _containers.ScalarMap[str, str]
    version: int
    world: str
    def __init__(self, game: _Optional[str] = ..., version: _Optional[int] = ..., settings: _Optional[_Mapping[str, str]] = ..., world: _Optional[str] = ...) -> None: ...

class GetGameResponse(_message.Message):
    __slots__ = ["game"]
    GAME_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ...) -> None: ...

class GetGameSourceRequest(_message.Message):
    __slots__ = ["game", "version"]
    GAME_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    game: str
    version: int
    def __init__(self, game: _Optional[str] = ..., version: _Optional[int] = ...) -> None: ...

class GetGameSourceResponse(_message.Message):
    __slots__ = ["source", "version"]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    source: str
    version: int
    def __init__(self, version: _Optional[int] = ..., source: _Optional[str] = ...) -> None: ...

class GetMatchRequest(_message.Message):
    __slots__ = ["match_id"]
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    def __init__(self, match_id: _Optional[str] = ...) -> None: ...

class GetMatchResponse(_message.Message):
    __slots__ = ["match"]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    match: _match_pb2.Match
    def __init__(self, match: _Optional[_Union[_match_pb2.Match, _Mapping]] = ...) -> None: ...

class ListGamesRequest(_message.Message):
    __slots__ = ["page_size", "page_token"]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListGamesResponse(_message.Message):
    __slots__ = ["games", "next_page_token"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[_game_pb2.Game]
    next_page_token: str
    def __init__(self, games: _Optional[_Iterable[_Union[_game_pb2.Game, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListMatchesRequest(_message.Message):
    __slots__ = ["page_size", "page_token"]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListMatchesResponse(_message.Message):
    __slots__ = ["matches", "next_page_token"]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    matches: _containers.RepeatedCompositeFieldContainer[_match_pb2.Match]
    next_page_token: str
    def __init__(self, matches: _Optional[_Iterable[_Union[_match_pb2.Match, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class PlayRequest(_message.Message):
    __slots__ = ["commands"]
    COMMANDS_FIELD_NUMBER: _ClassVar[int]
    commands: _containers.RepeatedCompositeFieldContainer[_play_pb2.Command]
    def __init__(self, commands: _Optional[_Iterable[_Union[_play_pb2.Command, _Mapping]]] = ...) -> None: ...

class PlayResponse(_message.Message):
    __slots__ = ["notices"]
    NOTICES_FIELD_NUMBER: _ClassVar[int]
    notices: _containers.RepeatedCompositeFieldContainer[_play_pb2.Notice]
    def __init__(self, notices: _Optional[_Iterable[_Union[_play_pb2.Notice, _Mapping]]] = ...) -> None: ...

class WatchRequest(_message.Message):
    __slots__ = ["delay", "encoding", "match_id", "referee", "seat", "seat_token"]
    DELAY_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    REFEREE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SEAT_TOKEN_FIELD_NUMBER: _ClassVar[int]
    delay: _duration_pb2.Duration
    encoding: _view_pb2.Encoding
    match_id: str
    referee: bool
    seat: int
    seat_token: str
    def __init__(self, match_id: _Optional[str] = ..., encoding: _Optional[_Union[_view_pb2.Encoding, str]] = ..., seat_token: _Optional[str] = ..., seat: _Optional[int] = ..., referee: bool = ..., delay: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class WatchResponse(_message.Message):
    __slots__ = ["notices"]
    NOTICES_FIELD_NUMBER: _ClassVar[int]
    notices: _containers.RepeatedCompositeFieldContainer[_play_pb2.Notice]
    def __init__(self, notices: _Optional[_Iterable[_Union[_play_pb2.Notice, _Mapping]]] = ...) -> None: ...
