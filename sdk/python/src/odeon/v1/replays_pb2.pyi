from google.protobuf import timestamp_pb2 as _timestamp_pb2
from odeon.v1 import game_pb2 as _game_pb2
from odeon.v1 import match_pb2 as _match_pb2
from odeon.v1 import play_pb2 as _play_pb2
from odeon.v1 import view_pb2 as _view_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
OUTCOME_DRAW: Outcome
OUTCOME_LOSS: Outcome
OUTCOME_UNSPECIFIED: Outcome
OUTCOME_WIN: Outcome

class BackupRequest(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class BackupResponse(_message.Message):
    __slots__ = ["data"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    def __init__(self, data: _Optional[bytes] = ...) -> None: ...

class BatchGetResultsRequest(_message.Message):
    __slots__ = ["deals", "match_ids"]
    DEALS_FIELD_NUMBER: _ClassVar[int]
    MATCH_IDS_FIELD_NUMBER: _ClassVar[int]
    deals: _containers.RepeatedCompositeFieldContainer[Deal]
    match_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, match_ids: _Optional[_Iterable[str]] = ..., deals: _Optional[_Iterable[_Union[Deal, _Mapping]]] = ...) -> None: ...

class BatchGetResultsResponse(_message.Message):
    __slots__ = ["results"]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[_match_pb2.Result]
    def __init__(self, results: _Optional[_Iterable[_Union[_match_pb2.Result, _Mapping]]] = ...) -> None: ...

class Deal(_message.Message):
    __slots__ = ["index", "seed"]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    index: int
    seed: int
    def __init__(self, seed: _Optional[int] = ..., index: _Optional[int] = ...) -> None: ...

class DeleteReplaysRequest(_message.Message):
    __slots__ = ["match_ids"]
    MATCH_IDS_FIELD_NUMBER: _ClassVar[int]
    match_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, match_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class DeleteReplaysResponse(_message.Message):
    __slots__ = ["deleted"]
    DELETED_FIELD_NUMBER: _ClassVar[int]
    deleted: int
    def __init__(self, deleted: _Optional[int] = ...) -> None: ...

class ExportReplaysRequest(_message.Message):
    __slots__ = ["filter", "match_id", "page_token"]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    filter: ReplayFilter
    match_id: str
    page_token: str
    def __init__(self, match_id: _Optional[str] = ..., filter: _Optional[_Union[ReplayFilter, _Mapping]] = ..., page_token: _Optional[str] = ...) -> None: ...

class ExportReplaysResponse(_message.Message):
    __slots__ = ["data", "matches", "next_page_token"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    matches: int
    next_page_token: str
    def __init__(self, data: _Optional[bytes] = ..., next_page_token: _Optional[str] = ..., matches: _Optional[int] = ...) -> None: ...

class GetReplayRequest(_message.Message):
    __slots__ = ["ask", "count", "encoding", "match_id", "public", "seat", "step"]
    ASK_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    PUBLIC_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    ask: _play_pb2.Choices
    count: int
    encoding: _view_pb2.Encoding
    match_id: str
    public: bool
    seat: int
    step: int
    def __init__(self, match_id: _Optional[str] = ..., step: _Optional[int] = ..., seat: _Optional[int] = ..., public: bool = ..., count: _Optional[int] = ..., encoding: _Optional[_Union[_view_pb2.Encoding, str]] = ..., ask: _Optional[_Union[_play_pb2.Choices, _Mapping]] = ...) -> None: ...

class GetReplayResponse(_message.Message):
    __slots__ = ["match", "options", "proof", "schema", "steps"]
    MATCH_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PROOF_FIELD_NUMBER: _ClassVar[int]
    SCHEMA_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    match: _match_pb2.Match
    options: _play_pb2.ChoiceOptions
    proof: SeedProof
    schema: _game_pb2.Game
    steps: _containers.RepeatedCompositeFieldContainer[ReplayStep]
    def __init__(self, match: _Optional[_Union[_match_pb2.Match, _Mapping]] = ..., steps: _Optional[_Iterable[_Union[ReplayStep, _Mapping]]] = ..., proof: _Optional[_Union[SeedProof, _Mapping]] = ..., schema: _Optional[_Union[_game_pb2.Game, _Mapping]] = ..., options: _Optional[_Union[_play_pb2.ChoiceOptions, _Mapping]] = ...) -> None: ...

class ImportReplaysRequest(_message.Message):
    __slots__ = ["data", "file_bytes"]
    DATA_FIELD_NUMBER: _ClassVar[int]
    FILE_BYTES_FIELD_NUMBER: _ClassVar[int]
    data: bytes
    file_bytes: int
    def __init__(self, data: _Optional[bytes] = ..., file_bytes: _Optional[int] = ...) -> None: ...

class ImportReplaysResponse(_message.Message):
    __slots__ = ["imported_ids", "known_ids"]
    IMPORTED_IDS_FIELD_NUMBER: _ClassVar[int]
    KNOWN_IDS_FIELD_NUMBER: _ClassVar[int]
    imported_ids: _containers.RepeatedScalarFieldContainer[str]
    known_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, imported_ids: _Optional[_Iterable[str]] = ..., known_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class ListReplaysRequest(_message.Message):
    __slots__ = ["filter", "newest_first", "page_size", "page_token"]
    FILTER_FIELD_NUMBER: _ClassVar[int]
    NEWEST_FIRST_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    filter: ReplayFilter
    newest_first: bool
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., filter: _Optional[_Union[ReplayFilter, _Mapping]] = ..., newest_first: bool = ...) -> None: ...

class ListReplaysResponse(_message.Message):
    __slots__ = ["matches", "next_page_token"]
    MATCHES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    matches: _containers.RepeatedCompositeFieldContainer[_match_pb2.Match]
    next_page_token: str
    def __init__(self, matches: _Optional[_Iterable[_Union[_match_pb2.Match, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class PlayedMove(_message.Message):
    __slots__ = ["charged_micros", "decision", "index", "late", "move", "opening", "seat"]
    CHARGED_MICROS_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    LATE_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    OPENING_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    charged_micros: int
    decision: int
    index: int
    late: bool
    move: str
    opening: bool
    seat: int
    def __init__(self, seat: _Optional[int] = ..., move: _Optional[str] = ..., charged_micros: _Optional[int] = ..., late: bool = ..., index: _Optional[int] = ..., decision: _Optional[int] = ..., opening: bool = ...) -> None: ...

class ReplayFilter(_message.Message):
    __slots__ = ["end", "game", "outcome", "player", "since", "until"]
    END_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    SINCE_FIELD_NUMBER: _ClassVar[int]
    UNTIL_FIELD_NUMBER: _ClassVar[int]
    end: _match_pb2.End
    game: str
    outcome: Outcome
    player: str
    since: _timestamp_pb2.Timestamp
    until: _timestamp_pb2.Timestamp
    def __init__(self, game: _Optional[str] = ..., player: _Optional[str] = ..., end: _Optional[_Union[_match_pb2.End, str]] = ..., outcome: _Optional[_Union[Outcome, str]] = ..., since: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., until: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ReplayStep(_message.Message):
    __slots__ = ["afresh", "change", "digest", "elapsed_micros", "events", "moves", "notes", "prompt", "step", "view"]
    AFRESH_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    ELAPSED_MICROS_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    afresh: bool
    change: _view_pb2.ViewChange
    digest: str
    elapsed_micros: int
    events: _containers.RepeatedCompositeFieldContainer[_view_pb2.Event]
    moves: _containers.RepeatedCompositeFieldContainer[PlayedMove]
    notes: _containers.RepeatedCompositeFieldContainer[_game_pb2.Metadata]
    prompt: _play_pb2.Prompt
    step: int
    view: _view_pb2.View
    def __init__(self, step: _Optional[int] = ..., digest: _Optional[str] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ..., change: _Optional[_Union[_view_pb2.ViewChange, _Mapping]] = ..., afresh: bool = ..., events: _Optional[_Iterable[_Union[_view_pb2.Event, _Mapping]]] = ..., moves: _Optional[_Iterable[_Union[PlayedMove, _Mapping]]] = ..., notes: _Optional[_Iterable[_Union[_game_pb2.Metadata, _Mapping]]] = ..., prompt: _Optional[_Union[_play_pb2.Prompt, _Mapping]] = ..., elapsed_micros: _Optional[int] = ...) -> None: ...

class SeedProof(_message.Message):
    __slots__ = ["commitment", "salt", "seed"]
    COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    SALT_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    commitment: str
    salt: str
    seed: str
    def __init__(self, seed: _Optional[str] = ..., salt: _Optional[str] = ..., commitment: _Optional[str] = ...) -> None: ...

class StreamReplayRequest(_message.Message):
    __slots__ = ["replay", "speed", "steps_per_second"]
    REPLAY_FIELD_NUMBER: _ClassVar[int]
    SPEED_FIELD_NUMBER: _ClassVar[int]
    STEPS_PER_SECOND_FIELD_NUMBER: _ClassVar[int]
    replay: GetReplayRequest
    speed: float
    steps_per_second: float
    def __init__(self, replay: _Optional[_Union[GetReplayRequest, _Mapping]] = ..., steps_per_second: _Optional[float] = ..., speed: _Optional[float] = ...) -> None: ...

class StreamReplayResponse(_message.Message):
    __slots__ = ["steps"]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    steps: _containers.RepeatedCompositeFieldContainer[ReplayStep]
    def __init__(self, steps: _Optional[_Iterable[_Union[ReplayStep, _Mapping]]] = ...) -> None: ...

class VerifyFailure(_message.Message):
    __slots__ = ["match_id", "reason"]
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    match_id: str
    reason: str
    def __init__(self, match_id: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class VerifyReplaysRequest(_message.Message):
    __slots__ = ["match_ids"]
    MATCH_IDS_FIELD_NUMBER: _ClassVar[int]
    match_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, match_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class VerifyReplaysResponse(_message.Message):
    __slots__ = ["failures", "verified"]
    FAILURES_FIELD_NUMBER: _ClassVar[int]
    VERIFIED_FIELD_NUMBER: _ClassVar[int]
    failures: _containers.RepeatedCompositeFieldContainer[VerifyFailure]
    verified: int
    def __init__(self, verified: _Optional[int] = ..., failures: _Optional[_Iterable[_Union[VerifyFailure, _Mapping]]] = ...) -> None: ...

class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
