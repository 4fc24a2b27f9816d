from odeon.v1 import game_pb2 as _game_pb2
from odeon.v1 import play_pb2 as _play_pb2
from odeon.v1 import view_pb2 as _view_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

AUTORESET_DISABLED: Autoreset
AUTORESET_NEXT_STEP: Autoreset
AUTORESET_SAME_STEP: Autoreset
AUTORESET_UNSPECIFIED: Autoreset
CODING_ACTION: Coding
CODING_LINEAR: Coding
CODING_LOG: Coding
CODING_ONE_HOT: Coding
CODING_OWN_SEAT: Coding
CODING_PICKED: Coding
CODING_PICKS: Coding
CODING_SEAT: Coding
CODING_SEEN: Coding
CODING_TERRAIN: Coding
CODING_UNSPECIFIED: Coding
DESCRIPTOR: _descriptor.FileDescriptor
STANDING_ACTS: Standing
STANDING_FAILED: Standing
STANDING_ILLEGAL: Standing
STANDING_TERMINATED: Standing
STANDING_TRUNCATED: Standing
STANDING_UNSPECIFIED: Standing
STANDING_WAITS: Standing

class Actions(_message.Message):
    __slots__ = ["actions", "environments", "seats"]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    ENVIRONMENTS_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    actions: bytes
    environments: bytes
    seats: bytes
    def __init__(self, environments: _Optional[bytes] = ..., seats: _Optional[bytes] = ..., actions: _Optional[bytes] = ...) -> None: ...

class AskOptions(_message.Message):
    __slots__ = ["action", "chosen", "environment", "seat"]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    CHOSEN_FIELD_NUMBER: _ClassVar[int]
    ENVIRONMENT_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    action: int
    chosen: _containers.RepeatedScalarFieldContainer[int]
    environment: int
    seat: int
    def __init__(self, environment: _Optional[int] = ..., seat: _Optional[int] = ..., action: _Optional[int] = ..., chosen: _Optional[_Iterable[int]] = ...) -> None: ...

class Block(_message.Message):
    __slots__ = ["attribute", "classes", "coding", "high", "length", "low", "name", "offset", "on_map", "places"]
    ATTRIBUTE_FIELD_NUMBER: _ClassVar[int]
    CLASSES_FIELD_NUMBER: _ClassVar[int]
    CODING_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    LENGTH_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OFFSET_FIELD_NUMBER: _ClassVar[int]
    ON_MAP_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    attribute: int
    classes: int
    coding: Coding
    high: int
    length: int
    low: int
    name: str
    offset: int
    on_map: bool
    places: int
    def __init__(self, name: _Optional[str] = ..., coding: _Optional[_Union[Coding, str]] = ..., offset: _Optional[int] = ..., classes: _Optional[int] = ..., length: _Optional[int] = ..., places: _Optional[int] = ..., attribute: _Optional[int] = ..., on_map: bool = ..., low: _Optional[int] = ..., high: _Optional[int] = ...) -> None: ...

class Copy(_message.Message):
    __slots__ = ["seeds", "sources", "targets"]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    seeds: _containers.RepeatedScalarFieldContainer[int]
    sources: _containers.RepeatedScalarFieldContainer[int]
    targets: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, sources: _Optional[_Iterable[int]] = ..., targets: _Optional[_Iterable[int]] = ..., seeds: _Optional[_Iterable[int]] = ...) -> None: ...

class Done(_message.Message):
    __slots__ = ["code", "message", "recorded", "states"]
    CODE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    RECORDED_FIELD_NUMBER: _ClassVar[int]
    STATES_FIELD_NUMBER: _ClassVar[int]
    code: int
    message: str
    recorded: _containers.RepeatedScalarFieldContainer[str]
    states: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, code: _Optional[int] = ..., message: _Optional[str] = ..., recorded: _Optional[_Iterable[str]] = ..., states: _Optional[_Iterable[int]] = ...) -> None: ...

class Forget(_message.Message):
    __slots__ = ["states"]
    STATES_FIELD_NUMBER: _ClassVar[int]
    states: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, states: _Optional[_Iterable[int]] = ...) -> None: ...

class GetLayoutRequest(_message.Message):
    __slots__ = ["game", "settings", "version", "window", "world"]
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
    WINDOW_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    game: str
    settings: _containers.ScalarMap[str, str]
    version: int
    window: int
    world: str
    def __init__(self, game: _Optional[str] = ..., version: _Optional[int] = ..., settings: _Optional[_Mapping[str, str]] = ..., world: _Optional[str] = ..., window: _Optional[int] = ...) -> None: ...

class GetLayoutResponse(_message.Message):
    __slots__ = ["game", "layout"]
    GAME_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    game: _game_pb2.Game
    layout: Layout
    def __init__(self, game: _Optional[_Union[_game_pb2.Game, _Mapping]] = ..., layout: _Optional[_Union[Layout, _Mapping]] = ...) -> None: ...

class Layout(_message.Message):
    __slots__ = ["actions", "blocks", "decline", "flags", "map", "numbers", "picks"]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    BLOCKS_FIELD_NUMBER: _ClassVar[int]
    DECLINE_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    MAP_FIELD_NUMBER: _ClassVar[int]
    NUMBERS_FIELD_NUMBER: _ClassVar[int]
    PICKS_FIELD_NUMBER: _ClassVar[int]
    actions: int
    blocks: _containers.RepeatedCompositeFieldContainer[Block]
    decline: int
    flags: int
    map: Map
    numbers: int
    picks: int
    def __init__(self, flags: _Optional[int] = ..., numbers: _Optional[int] = ..., blocks: _Optional[_Iterable[_Union[Block, _Mapping]]] = ..., actions: _Optional[int] = ..., picks: _Optional[int] = ..., decline: _Optional[int] = ..., map: _Optional[_Union[Map, _Mapping]] = ...) -> None: ...

class Look(_message.Message):
    __slots__ = ["drawn", "encoding", "environments", "seats"]
    DRAWN_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    ENVIRONMENTS_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    drawn: bool
    encoding: _view_pb2.Encoding
    environments: _containers.RepeatedScalarFieldContainer[int]
    seats: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, environments: _Optional[_Iterable[int]] = ..., seats: _Optional[_Iterable[int]] = ..., encoding: _Optional[_Union[_view_pb2.Encoding, str]] = ..., drawn: bool = ...) -> None: ...

class Map(_message.Message):
    __slots__ = ["body", "cell", "height", "width"]
    BODY_FIELD_NUMBER: _ClassVar[int]
    CELL_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    body: int
    cell: float
    height: int
    width: int
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., cell: _Optional[float] = ..., body: _Optional[int] = ...) -> None: ...

class Open(_message.Message):
    __slots__ = ["autoreset", "count", "frame_skip", "game", "keep_events", "opponents", "record", "refuse_illegal", "report_all", "seat", "whole_moves"]
    AUTORESET_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    FRAME_SKIP_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    KEEP_EVENTS_FIELD_NUMBER: _ClassVar[int]
    OPPONENTS_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    REFUSE_ILLEGAL_FIELD_NUMBER: _ClassVar[int]
    REPORT_ALL_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    WHOLE_MOVES_FIELD_NUMBER: _ClassVar[int]
    autoreset: Autoreset
    count: int
    frame_skip: int
    game: GetLayoutRequest
    keep_events: bool
    opponents: _containers.RepeatedCompositeFieldContainer[Opponent]
    record: float
    refuse_illegal: bool
    report_all: bool
    seat: int
    whole_moves: bool
    def __init__(self, game: _Optional[_Union[GetLayoutRequest, _Mapping]] = ..., count: _Optional[int] = ..., opponents: _Optional[_Iterable[_Union[Opponent, _Mapping]]] = ..., seat: _Optional[int] = ..., autoreset: _Optional[_Union[Autoreset, str]] = ..., frame_skip: _Optional[int] = ..., record: _Optional[float] = ..., refuse_illegal: bool = ..., report_all: bool = ..., keep_events: bool = ..., whole_moves: bool = ...) -> None: ...

class Opponent(_message.Message):
    __slots__ = ["bot", "label", "weight"]
    BOT_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    bot: str
    label: str
    weight: float
    def __init__(self, bot: _Optional[str] = ..., weight: _Optional[float] = ..., label: _Optional[str] = ...) -> None: ...

class Part(_message.Message):
    __slots__ = ["done", "opened", "options", "rows", "sight"]
    DONE_FIELD_NUMBER: _ClassVar[int]
    OPENED_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    SIGHT_FIELD_NUMBER: _ClassVar[int]
    done: Done
    opened: GetLayoutResponse
    options: _play_pb2.ChoiceOptions
    rows: Rows
    sight: Sight
    def __init__(self, opened: _Optional[_Union[GetLayoutResponse, _Mapping]] = ..., rows: _Optional[_Union[Rows, _Mapping]] = ..., sight: _Optional[_Union[Sight, _Mapping]] = ..., options: _Optional[_Union[_play_pb2.ChoiceOptions, _Mapping]] = ..., done: _Optional[_Union[Done, _Mapping]] = ...) -> None: ...

class Reset(_message.Message):
    __slots__ = ["environments", "seeds"]
    ENVIRONMENTS_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    environments: _containers.RepeatedScalarFieldContainer[int]
    seeds: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, environments: _Optional[_Iterable[int]] = ..., seeds: _Optional[_Iterable[int]] = ...) -> None: ...

class Rows(_message.Message):
    __slots__ = ["environments", "episodes", "flags", "masks", "numbers", "opponents", "policies", "returns", "rewards", "seats", "standings"]
    ENVIRONMENTS_FIELD_NUMBER: _ClassVar[int]
    EPISODES_FIELD_NUMBER: _ClassVar[int]
    FLAGS_FIELD_NUMBER: _ClassVar[int]
    MASKS_FIELD_NUMBER: _ClassVar[int]
    NUMBERS_FIELD_NUMBER: _ClassVar[int]
    OPPONENTS_FIELD_NUMBER: _ClassVar[int]
    POLICIES_FIELD_NUMBER: _ClassVar[int]
    RETURNS_FIELD_NUMBER: _ClassVar[int]
    REWARDS_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    STANDINGS_FIELD_NUMBER: _ClassVar[int]
    environments: bytes
    episodes: bytes
    flags: bytes
    masks: bytes
    numbers: bytes
    opponents: bytes
    policies: bytes
    returns: bytes
    rewards: bytes
    seats: bytes
    standings: bytes
    def __init__(self, environments: _Optional[bytes] = ..., seats: _Optional[bytes] = ..., policies: _Optional[bytes] = ..., standings: _Optional[bytes] = ..., episodes: _Optional[bytes] = ..., rewards: _Optional[bytes] = ..., returns: _Optional[bytes] = ..., flags: _Optional[bytes] = ..., numbers: _Optional[bytes] = ..., masks: _Optional[bytes] = ..., opponents: _Optional[bytes] = ...) -> None: ...

class Sample(_message.Message):
    __slots__ = ["environments", "seat", "seeds", "view"]
    ENVIRONMENTS_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    environments: _containers.RepeatedScalarFieldContainer[int]
    seat: int
    seeds: _containers.RepeatedScalarFieldContainer[int]
    view: _view_pb2.ViewChange
    def __init__(self, environments: _Optional[_Iterable[int]] = ..., seeds: _Optional[_Iterable[int]] = ..., seat: _Optional[int] = ..., view: _Optional[_Union[_view_pb2.ViewChange, _Mapping]] = ...) -> None: ...

class Save(_message.Message):
    __slots__ = ["environments"]
    ENVIRONMENTS_FIELD_NUMBER: _ClassVar[int]
    environments: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, environments: _Optional[_Iterable[int]] = ...) -> None: ...

class Sight(_message.Message):
    __slots__ = ["drawing", "prompt"]
    DRAWING_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    drawing: str
    prompt: _play_pb2.Prompt
    def __init__(self, prompt: _Optional[_Union[_play_pb2.Prompt, _Mapping]] = ..., drawing: _Optional[str] = ...) -> None: ...

class TrainRequest(_message.Message):
    __slots__ = ["ask", "clone", "forget", "look", "open", "reset", "restore", "sample", "save", "step"]
    ASK_FIELD_NUMBER: _ClassVar[int]
    CLONE_FIELD_NUMBER: _ClassVar[int]
    FORGET_FIELD_NUMBER: _ClassVar[int]
    LOOK_FIELD_NUMBER: _ClassVar[int]
    OPEN_FIELD_NUMBER: _ClassVar[int]
    RESET_FIELD_NUMBER: _ClassVar[int]
    RESTORE_FIELD_NUMBER: _ClassVar[int]
    SAMPLE_FIELD_NUMBER: _ClassVar[int]
    SAVE_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    ask: AskOptions
    clone: Copy
    forget: Forget
    look: Look
    open: Open
    reset: Reset
    restore: Copy
    sample: Sample
    save: Save
    step: Actions
    def __init__(self, open: _Optional[_Union[Open, _Mapping]] = ..., reset: _Optional[_Union[Reset, _Mapping]] = ..., step: _Optional[_Union[Actions, _Mapping]] = ..., look: _Optional[_Union[Look, _Mapping]] = ..., ask: _Optional[_Union[AskOptions, _Mapping]] = ..., clone: _Optional[_Union[Copy, _Mapping]] = ..., save: _Optional[_Union[Save, _Mapping]] = ..., restore: _Optional[_Union[Copy, _Mapping]] = ..., forget: _Optional[_Union[Forget, _Mapping]] = ..., sample: _Optional[_Union[Sample, _Mapping]] = ...) -> None: ...

class TrainResponse(_message.Message):
    __slots__ = ["parts"]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    parts: _containers.RepeatedCompositeFieldContainer[Part]
    def __init__(self, parts: _Optional[_Iterable[_Union[Part, _Mapping]]] = ...) -> None: ...

class Coding(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Autoreset(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Standing(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
