from odeon.v1 import game_pb2 as _game_pb2
from odeon.v1 import match_pb2 as _match_pb2
from odeon.v1 import view_pb2 as _view_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
VERDICT_ACCEPTED: Verdict
VERDICT_ALREADY_ANSWERED: Verdict
VERDICT_BAD_TOKEN: Verdict
VERDICT_ILLEGAL: Verdict
VERDICT_MALFORMED: Verdict
VERDICT_MATCH_OVER: Verdict
VERDICT_OUT_OF_TURN: Verdict
VERDICT_OVER_LIMIT: Verdict
VERDICT_STALE: Verdict
VERDICT_SUPERSEDED: Verdict
VERDICT_UNKNOWN_HANDLE: Verdict
VERDICT_UNSPECIFIED: Verdict

class Act(_message.Message):
    __slots__ = ["choices", "decision", "decline", "index", "move"]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    DECLINE_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    choices: Choices
    decision: int
    decline: bool
    index: int
    move: str
    def __init__(self, decision: _Optional[int] = ..., move: _Optional[str] = ..., index: _Optional[int] = ..., choices: _Optional[_Union[Choices, _Mapping]] = ..., decline: bool = ...) -> None: ...

class ActionOptions(_message.Message):
    __slots__ = ["action", "choices"]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    action: str
    choices: _containers.RepeatedCompositeFieldContainer[ChoiceOptions]
    def __init__(self, action: _Optional[str] = ..., choices: _Optional[_Iterable[_Union[ChoiceOptions, _Mapping]]] = ...) -> None: ...

class Annotate(_message.Message):
    __slots__ = ["key", "public", "value"]
    KEY_FIELD_NUMBER: _ClassVar[int]
    PUBLIC_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    key: str
    public: bool
    value: str
    def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ..., public: bool = ...) -> None: ...

class Ask(_message.Message):
    __slots__ = ["choices", "decision"]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    choices: Choices
    decision: int
    def __init__(self, decision: _Optional[int] = ..., choices: _Optional[_Union[Choices, _Mapping]] = ...) -> None: ...

class ChoiceOptions(_message.Message):
    __slots__ = ["choice", "runs", "words"]
    CHOICE_FIELD_NUMBER: _ClassVar[int]
    RUNS_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    choice: str
    runs: _containers.RepeatedCompositeFieldContainer[Run]
    words: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, choice: _Optional[str] = ..., runs: _Optional[_Iterable[_Union[Run, _Mapping]]] = ..., words: _Optional[_Iterable[str]] = ...) -> None: ...

class Choices(_message.Message):
    __slots__ = ["action", "values"]
    class ValuesEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ACTION_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    action: str
    values: _containers.ScalarMap[str, str]
    def __init__(self, action: _Optional[str] = ..., values: _Optional[_Mapping[str, str]] = ...) -> None: ...

class Command(_message.Message):
    __slots__ = ["act", "annotate", "ask", "handle", "resign", "take"]
    ACT_FIELD_NUMBER: _ClassVar[int]
    ANNOTATE_FIELD_NUMBER: _ClassVar[int]
    ASK_FIELD_NUMBER: _ClassVar[int]
    HANDLE_FIELD_NUMBER: _ClassVar[int]
    RESIGN_FIELD_NUMBER: _ClassVar[int]
    TAKE_FIELD_NUMBER: _ClassVar[int]
    act: Act
    annotate: Annotate
    ask: Ask
    handle: int
    resign: Resign
    take: Take
    def __init__(self, handle: _Optional[int] = ..., take: _Optional[_Union[Take, _Mapping]] = ..., act: _Optional[_Union[Act, _Mapping]] = ..., ask: _Optional[_Union[Ask, _Mapping]] = ..., annotate: _Optional[_Union[Annotate, _Mapping]] = ..., resign: _Optional[_Union[Resign, _Mapping]] = ...) -> None: ...

class Ended(_message.Message):
    __slots__ = ["end", "reason", "returns"]
    END_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    RETURNS_FIELD_NUMBER: _ClassVar[int]
    end: _match_pb2.End
    reason: str
    returns: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, end: _Optional[_Union[_match_pb2.End, str]] = ..., reason: _Optional[str] = ..., returns: _Optional[_Iterable[float]] = ...) -> None: ...

class Notice(_message.Message):
    __slots__ = ["ended", "handle", "options", "prompt", "receipt", "seated", "unseated", "update"]
    ENDED_FIELD_NUMBER: _ClassVar[int]
    HANDLE_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    SEATED_FIELD_NUMBER: _ClassVar[int]
    UNSEATED_FIELD_NUMBER: _ClassVar[int]
    UPDATE_FIELD_NUMBER: _ClassVar[int]
    ended: Ended
    handle: int
    options: ChoiceOptions
    prompt: Prompt
    receipt: Receipt
    seated: Seated
    unseated: Unseated
    update: Update
    def __init__(self, handle: _Optional[int] = ..., seated: _Optional[_Union[Seated, _Mapping]] = ..., update: _Optional[_Union[Update, _Mapping]] = ..., prompt: _Optional[_Union[Prompt, _Mapping]] = ..., receipt: _Optional[_Union[Receipt, _Mapping]] = ..., options: _Optional[_Union[ChoiceOptions, _Mapping]] = ..., ended: _Optional[_Union[Ended, _Mapping]] = ..., unseated: _Optional[_Union[Unseated, _Mapping]] = ...) -> None: ...

class Prompt(_message.Message):
    __slots__ = ["actions", "bank_micros", "change", "decision", "events", "indexes", "may_decline", "moves", "time_left_micros", "view"]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    BANK_MICROS_FIELD_NUMBER: _ClassVar[int]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    INDEXES_FIELD_NUMBER: _ClassVar[int]
    MAY_DECLINE_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    TIME_LEFT_MICROS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    actions: _containers.RepeatedCompositeFieldContainer[ActionOptions]
    bank_micros: int
    change: _view_pb2.ViewChange
    decision: int
    events: _containers.RepeatedCompositeFieldContainer[_view_pb2.Event]
    indexes: _containers.RepeatedScalarFieldContainer[int]
    may_decline: bool
    moves: _containers.RepeatedScalarFieldContainer[str]
    time_left_micros: int
    view: _view_pb2.View
    def __init__(self, decision: _Optional[int] = ..., view: _Optional[_Union[_view_pb2.View, _Mapping]] = ..., change: _Optional[_Union[_view_pb2.ViewChange, _Mapping]] = ..., events: _Optional[_Iterable[_Union[_view_pb2.Event, _Mapping]]] = ..., moves: _Optional[_Iterable[str]] = ..., indexes: _Optional[_Iterable[int]] = ..., actions: _Optional[_Iterable[_Union[ActionOptions, _Mapping]]] = ..., may_decline: bool = ..., time_left_micros: _Optional[int] = ..., bank_micros: _Optional[int] = ...) -> None: ...

class Receipt(_message.Message):
    __slots__ = ["charged_micros", "decision", "message", "tag", "verdict"]
    CHARGED_MICROS_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    charged_micros: int
    decision: int
    message: str
    tag: int
    verdict: Verdict
    def __init__(self, verdict: _Optional[_Union[Verdict, str]] = ..., message: _Optional[str] = ..., decision: _Optional[int] = ..., charged_micros: _Optional[int] = ..., tag: _Optional[int] = ...) -> None: ...

class Resign(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class Run(_message.Message):
    __slots__ = ["first", "last"]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    LAST_FIELD_NUMBER: _ClassVar[int]
    first: int
    last: int
    def __init__(self, first: _Optional[int] = ..., last: _Optional[int] = ...) -> None: ...

class Seated(_message.Message):
    __slots__ = ["answered_decision", "clock", "earlier_events", "game", "match_id", "schema", "schema_key", "seat", "seed_commitment", "tag"]
    ANSWERED_DECISION_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    EARLIER_EVENTS_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    SCHEMA_FIELD_NUMBER: _ClassVar[int]
    SCHEMA_KEY_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SEED_COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    answered_decision: int
    clock: _match_pb2.Clock
    earlier_events: int
    game: str
    match_id: str
    schema: _game_pb2.Game
    schema_key: int
    seat: int
    seed_commitment: str
    tag: int
    def __init__(self, tag: _Optional[int] = ..., match_id: _Optional[str] = ..., seat: _Optional[int] = ..., game: _Optional[str] = ..., schema_key: _Optional[int] = ..., schema: _Optional[_Union[_game_pb2.Game, _Mapping]] = ..., clock: _Optional[_Union[_match_pb2.Clock, _Mapping]] = ..., answered_decision: _Optional[int] = ..., earlier_events: _Optional[int] = ..., seed_commitment: _Optional[str] = ...) -> None: ...

class Take(_message.Message):
    __slots__ = ["brief", "encoding", "player_seats", "seat_token", "tag"]
    BRIEF_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    PLAYER_SEATS_FIELD_NUMBER: _ClassVar[int]
    SEAT_TOKEN_FIELD_NUMBER: _ClassVar[int]
    TAG_FIELD_NUMBER: _ClassVar[int]
    brief: bool
    encoding: _view_pb2.Encoding
    player_seats: bool
    seat_token: str
    tag: int
    def __init__(self, seat_token: _Optional[str] = ..., player_seats: bool = ..., encoding: _Optional[_Union[_view_pb2.Encoding, str]] = ..., tag: _Optional[int] = ..., brief: bool = ...) -> None: ...

class Unseated(_message.Message):
    __slots__ = ["reason"]
    REASON_FIELD_NUMBER: _ClassVar[int]
    reason: str
    def __init__(self, reason: _Optional[str] = ...) -> None: ...

class Update(_message.Message):
    __slots__ = ["change", "closes_prompt", "events", "view"]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    CLOSES_PROMPT_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    change: _view_pb2.ViewChange
    closes_prompt: bool
    events: _containers.RepeatedCompositeFieldContainer[_view_pb2.Event]
    view: _view_pb2.View
    def __init__(self, view: _Optional[_Union[_view_pb2.View, _Mapping]] = ..., change: _Optional[_Union[_view_pb2.ViewChange, _Mapping]] = ..., events: _Optional[_Iterable[_Union[_view_pb2.Event, _Mapping]]] = ..., closes_prompt: bool = ...) -> None: ...

class Verdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
