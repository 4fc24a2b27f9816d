from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
END_ABORTED: End
END_ADJUDICATED: End
END_FINISHED: End
END_FORFEIT: End
END_TRUNCATED: End
END_UNSPECIFIED: End
LATENESS_DEFAULT_ACTION: Lateness
LATENESS_FORFEIT: Lateness
LATENESS_UNSPECIFIED: Lateness

class Adjudication(_message.Message):
    __slots__ = ["draw_after", "draw_moves", "draw_score", "max_moves", "win_moves", "win_score"]
    DRAW_AFTER_FIELD_NUMBER: _ClassVar[int]
    DRAW_MOVES_FIELD_NUMBER: _ClassVar[int]
    DRAW_SCORE_FIELD_NUMBER: _ClassVar[int]
    MAX_MOVES_FIELD_NUMBER: _ClassVar[int]
    WIN_MOVES_FIELD_NUMBER: _ClassVar[int]
    WIN_SCORE_FIELD_NUMBER: _ClassVar[int]
    draw_after: int
    draw_moves: int
    draw_score: float
    max_moves: int
    win_moves: int
    win_score: float
    def __init__(self, win_score: _Optional[float] = ..., win_moves: _Optional[int] = ..., draw_score: _Optional[float] = ..., draw_moves: _Optional[int] = ..., draw_after: _Optional[int] = ..., max_moves: _Optional[int] = ...) -> None: ...

class Clock(_message.Message):
    __slots__ = ["bank", "increment", "join_time", "lateness", "move_time", "real_time", "tick"]
    BANK_FIELD_NUMBER: _ClassVar[int]
    INCREMENT_FIELD_NUMBER: _ClassVar[int]
    JOIN_TIME_FIELD_NUMBER: _ClassVar[int]
    LATENESS_FIELD_NUMBER: _ClassVar[int]
    MOVE_TIME_FIELD_NUMBER: _ClassVar[int]
    REAL_TIME_FIELD_NUMBER: _ClassVar[int]
    TICK_FIELD_NUMBER: _ClassVar[int]
    bank: _duration_pb2.Duration
    increment: _duration_pb2.Duration
    join_time: _duration_pb2.Duration
    lateness: Lateness
    move_time: _duration_pb2.Duration
    real_time: bool
    tick: _duration_pb2.Duration
    def __init__(self, move_time: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., bank: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., increment: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., join_time: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., lateness: _Optional[_Union[Lateness, str]] = ..., tick: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., real_time: bool = ...) -> None: ...

class Fork(_message.Message):
    __slots__ = ["match_id", "step"]
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    step: int
    def __init__(self, match_id: _Optional[str] = ..., step: _Optional[int] = ...) -> None: ...

class Match(_message.Message):
    __slots__ = ["clock", "create_time", "fork", "game", "id", "imported", "keep", "result", "seats", "seed_commitment", "settings", "tournament", "version", "watch_delay", "world"]
    class SettingsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    FORK_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    IMPORTED_FIELD_NUMBER: _ClassVar[int]
    KEEP_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    SEED_COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    WATCH_DELAY_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    clock: Clock
    create_time: _timestamp_pb2.Timestamp
    fork: Fork
    game: str
    id: str
    imported: bool
    keep: bool
    result: Result
    seats: _containers.RepeatedCompositeFieldContainer[Seat]
    seed_commitment: str
    settings: _containers.ScalarMap[str, str]
    tournament: TournamentSlot
    version: int
    watch_delay: _duration_pb2.Duration
    world: str
    def __init__(self, id: _Optional[str] = ..., game: _Optional[str] = ..., version: _Optional[int] = ..., settings: _Optional[_Mapping[str, str]] = ..., seats: _Optional[_Iterable[_Union[Seat, _Mapping]]] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., result: _Optional[_Union[Result, _Mapping]] = ..., clock: _Optional[_Union[Clock, _Mapping]] = ..., watch_delay: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., keep: bool = ..., seed_commitment: _Optional[str] = ..., fork: _Optional[_Union[Fork, _Mapping]] = ..., imported: bool = ..., world: _Optional[str] = ..., tournament: _Optional[_Union[TournamentSlot, _Mapping]] = ...) -> None: ...

class Result(_message.Message):
    __slots__ = ["absent_seats", "digest", "end", "forfeited_seats", "reason", "returns", "steps"]
    ABSENT_SEATS_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    FORFEITED_SEATS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    RETURNS_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    absent_seats: _containers.RepeatedScalarFieldContainer[int]
    digest: str
    end: End
    forfeited_seats: _containers.RepeatedScalarFieldContainer[int]
    reason: str
    returns: _containers.RepeatedScalarFieldContainer[float]
    steps: int
    def __init__(self, end: _Optional[_Union[End, str]] = ..., reason: _Optional[str] = ..., returns: _Optional[_Iterable[float]] = ..., steps: _Optional[int] = ..., digest: _Optional[str] = ..., forfeited_seats: _Optional[_Iterable[int]] = ..., absent_seats: _Optional[_Iterable[int]] = ...) -> None: ...

class Seat(_message.Message):
    __slots__ = ["bot", "clock", "label", "player"]
    BOT_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    bot: str
    clock: SeatClock
    label: str
    player: str
    def __init__(self, label: _Optional[str] = ..., player: _Optional[str] = ..., bot: _Optional[str] = ..., clock: _Optional[_Union[SeatClock, _Mapping]] = ...) -> None: ...

class SeatClock(_message.Message):
    __slots__ = ["bank", "increment", "move_time"]
    BANK_FIELD_NUMBER: _ClassVar[int]
    INCREMENT_FIELD_NUMBER: _ClassVar[int]
    MOVE_TIME_FIELD_NUMBER: _ClassVar[int]
    bank: _duration_pb2.Duration
    increment: _duration_pb2.Duration
    move_time: _duration_pb2.Duration
    def __init__(self, move_time: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., bank: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., increment: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class TournamentSlot(_message.Message):
    __slots__ = ["name", "number", "round"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    name: str
    number: int
    round: int
    def __init__(self, name: _Optional[str] = ..., round: _Optional[int] = ..., number: _Optional[int] = ...) -> None: ...

class End(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Lateness(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
