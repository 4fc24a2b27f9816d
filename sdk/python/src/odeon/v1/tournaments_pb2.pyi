from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from odeon.v1 import game_pb2 as _game_pb2
from odeon.v1 import match_pb2 as _match_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

CONTROL_PAUSE: Control
CONTROL_RESUME: Control
CONTROL_START: Control
CONTROL_STOP: Control
CONTROL_UNSPECIFIED: Control
DECISION_H0: Decision
DECISION_H1: Decision
DECISION_UNSPECIFIED: Decision
DESCRIPTOR: _descriptor.FileDescriptor
ELO_MODEL_BAYESIAN: EloModel
ELO_MODEL_LOGISTIC: EloModel
ELO_MODEL_NORMALIZED: EloModel
ELO_MODEL_UNSPECIFIED: EloModel
ENTRANT_CHANGE_CHECK_IN: EntrantChange
ENTRANT_CHANGE_DISQUALIFY: EntrantChange
ENTRANT_CHANGE_PLAY_AGAIN: EntrantChange
ENTRANT_CHANGE_UNSPECIFIED: EntrantChange
ENTRANT_CHANGE_WITHDRAW: EntrantChange
ENTRANT_STATUS_ACTIVE: EntrantStatus
ENTRANT_STATUS_DISQUALIFIED: EntrantStatus
ENTRANT_STATUS_ENTERED: EntrantStatus
ENTRANT_STATUS_UNSPECIFIED: EntrantStatus
ENTRANT_STATUS_WITHDRAWN: EntrantStatus
FORMAT_GAUNTLET: Format
FORMAT_KNOCKOUT: Format
FORMAT_LADDER: Format
FORMAT_ROUND_ROBIN: Format
FORMAT_SWISS: Format
FORMAT_UNSPECIFIED: Format
GAME_STATUS_LIVE: GameStatus
GAME_STATUS_PLAYED: GameStatus
GAME_STATUS_UNSPECIFIED: GameStatus
GAME_STATUS_VOID: GameStatus
GAME_STATUS_WAITING: GameStatus
GAME_STATUS_WALKOVER: GameStatus
SCORING_RANK: Scoring
SCORING_SCORE: Scoring
SCORING_UNSPECIFIED: Scoring
STAGE_CHECK_IN: Stage
STAGE_FINISHED: Stage
STAGE_PAUSED: Stage
STAGE_RUNNING: Stage
STAGE_UNSPECIFIED: Stage
TIE_BREAK_LOT: TieBreak
TIE_BREAK_SEEDING: TieBreak
TIE_BREAK_UNSPECIFIED: TieBreak

class ChangeEntrantRequest(_message.Message):
    __slots__ = ["change", "entrant", "name"]
    CHANGE_FIELD_NUMBER: _ClassVar[int]
    ENTRANT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    change: EntrantChange
    entrant: str
    name: str
    def __init__(self, name: _Optional[str] = ..., entrant: _Optional[str] = ..., change: _Optional[_Union[EntrantChange, str]] = ...) -> None: ...

class ChangeEntrantResponse(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class ControlTournamentRequest(_message.Message):
    __slots__ = ["control", "name"]
    CONTROL_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    control: Control
    name: str
    def __init__(self, name: _Optional[str] = ..., control: _Optional[_Union[Control, str]] = ...) -> None: ...

class ControlTournamentResponse(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class CreateTournamentRequest(_message.Message):
    __slots__ = ["plan", "validate_only"]
    PLAN_FIELD_NUMBER: _ClassVar[int]
    VALIDATE_ONLY_FIELD_NUMBER: _ClassVar[int]
    plan: TournamentPlan
    validate_only: bool
    def __init__(self, plan: _Optional[_Union[TournamentPlan, _Mapping]] = ..., validate_only: bool = ...) -> None: ...

class CreateTournamentResponse(_message.Message):
    __slots__ = ["existed", "mistakes", "tournament"]
    EXISTED_FIELD_NUMBER: _ClassVar[int]
    MISTAKES_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    existed: bool
    mistakes: _containers.RepeatedCompositeFieldContainer[_game_pb2.Mistake]
    tournament: Tournament
    def __init__(self, tournament: _Optional[_Union[Tournament, _Mapping]] = ..., existed: bool = ..., mistakes: _Optional[_Iterable[_Union[_game_pb2.Mistake, _Mapping]]] = ...) -> None: ...

class CrossRow(_message.Message):
    __slots__ = ["games", "name", "opponents", "scores"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OPPONENTS_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedScalarFieldContainer[int]
    name: str
    opponents: _containers.RepeatedScalarFieldContainer[int]
    scores: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, name: _Optional[str] = ..., opponents: _Optional[_Iterable[int]] = ..., games: _Optional[_Iterable[int]] = ..., scores: _Optional[_Iterable[float]] = ...) -> None: ...

class DeleteTournamentRequest(_message.Message):
    __slots__ = ["name"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class DeleteTournamentResponse(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class EnterTournamentRequest(_message.Message):
    __slots__ = ["entrant", "name"]
    ENTRANT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    entrant: Entrant
    name: str
    def __init__(self, name: _Optional[str] = ..., entrant: _Optional[_Union[Entrant, _Mapping]] = ...) -> None: ...

class EnterTournamentResponse(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class Entrant(_message.Message):
    __slots__ = ["bot", "clock", "concurrency", "hosted", "name", "player"]
    BOT_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    CONCURRENCY_FIELD_NUMBER: _ClassVar[int]
    HOSTED_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    bot: str
    clock: _match_pb2.SeatClock
    concurrency: int
    hosted: bool
    name: str
    player: str
    def __init__(self, name: _Optional[str] = ..., bot: _Optional[str] = ..., player: _Optional[str] = ..., hosted: bool = ..., clock: _Optional[_Union[_match_pb2.SeatClock, _Mapping]] = ..., concurrency: _Optional[int] = ...) -> None: ...

class GetCrossTableRequest(_message.Message):
    __slots__ = ["name", "page_size", "page_token"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    name: str
    page_size: int
    page_token: str
    def __init__(self, name: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class GetCrossTableResponse(_message.Message):
    __slots__ = ["next_page_token", "rows"]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    rows: _containers.RepeatedCompositeFieldContainer[CrossRow]
    def __init__(self, rows: _Optional[_Iterable[_Union[CrossRow, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetTournamentRequest(_message.Message):
    __slots__ = ["name"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    def __init__(self, name: _Optional[str] = ...) -> None: ...

class GetTournamentResponse(_message.Message):
    __slots__ = ["tournament"]
    TOURNAMENT_FIELD_NUMBER: _ClassVar[int]
    tournament: Tournament
    def __init__(self, tournament: _Optional[_Union[Tournament, _Mapping]] = ...) -> None: ...

class ListTournamentGamesRequest(_message.Message):
    __slots__ = ["name", "page_size", "page_token"]
    NAME_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    name: str
    page_size: int
    page_token: str
    def __init__(self, name: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListTournamentGamesResponse(_message.Message):
    __slots__ = ["games", "next_page_token"]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[TournamentGame]
    next_page_token: str
    def __init__(self, games: _Optional[_Iterable[_Union[TournamentGame, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class ListTournamentsRequest(_message.Message):
    __slots__ = ["page_size", "page_token"]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListTournamentsResponse(_message.Message):
    __slots__ = ["next_page_token", "tournaments"]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    TOURNAMENTS_FIELD_NUMBER: _ClassVar[int]
    next_page_token: str
    tournaments: _containers.RepeatedCompositeFieldContainer[Tournament]
    def __init__(self, tournaments: _Optional[_Iterable[_Union[Tournament, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class Opening(_message.Message):
    __slots__ = ["moves", "settings"]
    class SettingsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    MOVES_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    moves: _containers.RepeatedScalarFieldContainer[str]
    settings: _containers.ScalarMap[str, str]
    def __init__(self, settings: _Optional[_Mapping[str, str]] = ..., moves: _Optional[_Iterable[str]] = ...) -> None: ...

class Placing(_message.Message):
    __slots__ = ["buchholz", "byes", "connected", "draws", "elo", "elo_95", "forfeits", "games", "group", "losses", "name", "points", "rank", "sonneborn_berger", "status", "wins"]
    BUCHHOLZ_FIELD_NUMBER: _ClassVar[int]
    BYES_FIELD_NUMBER: _ClassVar[int]
    CONNECTED_FIELD_NUMBER: _ClassVar[int]
    DRAWS_FIELD_NUMBER: _ClassVar[int]
    ELO_95_FIELD_NUMBER: _ClassVar[int]
    ELO_FIELD_NUMBER: _ClassVar[int]
    FORFEITS_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    GROUP_FIELD_NUMBER: _ClassVar[int]
    LOSSES_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    SONNEBORN_BERGER_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    buchholz: float
    byes: int
    connected: bool
    draws: int
    elo: float
    elo_95: float
    forfeits: int
    games: int
    group: int
    losses: int
    name: str
    points: float
    rank: int
    sonneborn_berger: float
    status: EntrantStatus
    wins: int
    def __init__(self, name: _Optional[str] = ..., rank: _Optional[int] = ..., points: _Optional[float] = ..., games: _Optional[int] = ..., wins: _Optional[int] = ..., draws: _Optional[int] = ..., losses: _Optional[int] = ..., forfeits: _Optional[int] = ..., byes: _Optional[int] = ..., buchholz: _Optional[float] = ..., sonneborn_berger: _Optional[float] = ..., elo: _Optional[float] = ..., elo_95: _Optional[float] = ..., group: _Optional[int] = ..., status: _Optional[_Union[EntrantStatus, str]] = ..., connected: bool = ...) -> None: ...

class SequentialTest(_message.Message):
    __slots__ = ["alpha", "beta", "elo0", "elo1", "model", "trinomial"]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    BETA_FIELD_NUMBER: _ClassVar[int]
    ELO0_FIELD_NUMBER: _ClassVar[int]
    ELO1_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    TRINOMIAL_FIELD_NUMBER: _ClassVar[int]
    alpha: float
    beta: float
    elo0: float
    elo1: float
    model: EloModel
    trinomial: bool
    def __init__(self, elo0: _Optional[float] = ..., elo1: _Optional[float] = ..., alpha: _Optional[float] = ..., beta: _Optional[float] = ..., model: _Optional[_Union[EloModel, str]] = ..., trinomial: bool = ...) -> None: ...

class TestProgress(_message.Message):
    __slots__ = ["counts", "decision", "elo", "elo_95", "llr", "lower", "upper"]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    DECISION_FIELD_NUMBER: _ClassVar[int]
    ELO_95_FIELD_NUMBER: _ClassVar[int]
    ELO_FIELD_NUMBER: _ClassVar[int]
    LLR_FIELD_NUMBER: _ClassVar[int]
    LOWER_FIELD_NUMBER: _ClassVar[int]
    UPPER_FIELD_NUMBER: _ClassVar[int]
    counts: _containers.RepeatedScalarFieldContainer[int]
    decision: Decision
    elo: float
    elo_95: float
    llr: float
    lower: float
    upper: float
    def __init__(self, counts: _Optional[_Iterable[int]] = ..., llr: _Optional[float] = ..., lower: _Optional[float] = ..., upper: _Optional[float] = ..., decision: _Optional[_Union[Decision, str]] = ..., elo: _Optional[float] = ..., elo_95: _Optional[float] = ...) -> None: ...

class Tournament(_message.Message):
    __slots__ = ["create_time", "entrant_count", "format", "game", "games_done", "games_live", "games_planned", "name", "remark", "round", "rounds", "sprt", "stage", "standings"]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    ENTRANT_COUNT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    GAMES_DONE_FIELD_NUMBER: _ClassVar[int]
    GAMES_LIVE_FIELD_NUMBER: _ClassVar[int]
    GAMES_PLANNED_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    REMARK_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    SPRT_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    STANDINGS_FIELD_NUMBER: _ClassVar[int]
    create_time: _timestamp_pb2.Timestamp
    entrant_count: int
    format: Format
    game: str
    games_done: int
    games_live: int
    games_planned: int
    name: str
    remark: str
    round: int
    rounds: int
    sprt: TestProgress
    stage: Stage
    standings: _containers.RepeatedCompositeFieldContainer[Placing]
    def __init__(self, name: _Optional[str] = ..., game: _Optional[str] = ..., format: _Optional[_Union[Format, str]] = ..., stage: _Optional[_Union[Stage, str]] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., entrant_count: _Optional[int] = ..., round: _Optional[int] = ..., rounds: _Optional[int] = ..., games_done: _Optional[int] = ..., games_live: _Optional[int] = ..., games_planned: _Optional[int] = ..., remark: _Optional[str] = ..., standings: _Optional[_Iterable[_Union[Placing, _Mapping]]] = ..., sprt: _Optional[_Union[TestProgress, _Mapping]] = ...) -> None: ...

class TournamentGame(_message.Message):
    __slots__ = ["entrants", "forfeited_seats", "match_id", "number", "pair", "points", "returns", "round", "status"]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    FORFEITED_SEATS_FIELD_NUMBER: _ClassVar[int]
    MATCH_ID_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    PAIR_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    RETURNS_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    entrants: _containers.RepeatedScalarFieldContainer[str]
    forfeited_seats: _containers.RepeatedScalarFieldContainer[int]
    match_id: str
    number: int
    pair: int
    points: _containers.RepeatedScalarFieldContainer[float]
    returns: _containers.RepeatedScalarFieldContainer[float]
    round: int
    status: GameStatus
    def __init__(self, number: _Optional[int] = ..., round: _Optional[int] = ..., pair: _Optional[int] = ..., entrants: _Optional[_Iterable[str]] = ..., status: _Optional[_Union[GameStatus, str]] = ..., match_id: _Optional[str] = ..., returns: _Optional[_Iterable[float]] = ..., points: _Optional[_Iterable[float]] = ..., forfeited_seats: _Optional[_Iterable[int]] = ...) -> None: ...

class TournamentPlan(_message.Message):
    __slots__ = ["adjudication", "check_in", "clock", "concurrency", "entrants", "extra_pairs", "format", "game", "games_per_pairing", "max_games", "name", "no_shows", "open", "openings", "rounds", "scoring", "seed", "settings", "shared_deals", "sprt", "tie_break", "version", "watch_delay", "world"]
    class SettingsEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ADJUDICATION_FIELD_NUMBER: _ClassVar[int]
    CHECK_IN_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    CONCURRENCY_FIELD_NUMBER: _ClassVar[int]
    ENTRANTS_FIELD_NUMBER: _ClassVar[int]
    EXTRA_PAIRS_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    GAMES_PER_PAIRING_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    MAX_GAMES_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NO_SHOWS_FIELD_NUMBER: _ClassVar[int]
    OPENINGS_FIELD_NUMBER: _ClassVar[int]
    OPEN_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    SCORING_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    SHARED_DEALS_FIELD_NUMBER: _ClassVar[int]
    SPRT_FIELD_NUMBER: _ClassVar[int]
    TIE_BREAK_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    WATCH_DELAY_FIELD_NUMBER: _ClassVar[int]
    WORLD_FIELD_NUMBER: _ClassVar[int]
    adjudication: _match_pb2.Adjudication
    check_in: _duration_pb2.Duration
    clock: _match_pb2.Clock
    concurrency: int
    entrants: _containers.RepeatedCompositeFieldContainer[Entrant]
    extra_pairs: int
    format: Format
    game: str
    games_per_pairing: int
    max_games: int
    name: str
    no_shows: int
    open: bool
    openings: _containers.RepeatedCompositeFieldContainer[Opening]
    rounds: int
    scoring: Scoring
    seed: int
    settings: _containers.ScalarMap[str, str]
    shared_deals: bool
    sprt: SequentialTest
    tie_break: TieBreak
    version: int
    watch_delay: _duration_pb2.Duration
    world: str
    def __init__(self, name: _Optional[str] = ..., game: _Optional[str] = ..., version: _Optional[int] = ..., settings: _Optional[_Mapping[str, str]] = ..., world: _Optional[str] = ..., format: _Optional[_Union[Format, str]] = ..., entrants: _Optional[_Iterable[_Union[Entrant, _Mapping]]] = ..., games_per_pairing: _Optional[int] = ..., rounds: _Optional[int] = ..., max_games: _Optional[int] = ..., seed: _Optional[int] = ..., scoring: _Optional[_Union[Scoring, str]] = ..., shared_deals: bool = ..., openings: _Optional[_Iterable[_Union[Opening, _Mapping]]] = ..., clock: _Optional[_Union[_match_pb2.Clock, _Mapping]] = ..., adjudication: _Optional[_Union[_match_pb2.Adjudication, _Mapping]] = ..., concurrency: _Optional[int] = ..., check_in: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ..., no_shows: _Optional[int] = ..., open: bool = ..., extra_pairs: _Optional[int] = ..., tie_break: _Optional[_Union[TieBreak, str]] = ..., sprt: _Optional[_Union[SequentialTest, _Mapping]] = ..., watch_delay: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class WatchTournamentRequest(_message.Message):
    __slots__ = ["host", "name"]
    HOST_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    host: bool
    name: str
    def __init__(self, name: _Optional[str] = ..., host: bool = ...) -> None: ...

class WatchTournamentResponse(_message.Message):
    __slots__ = ["updates"]
    UPDATES_FIELD_NUMBER: _ClassVar[int]
    updates: _containers.RepeatedCompositeFieldContainer[Tournament]
    def __init__(self, updates: _Optional[_Iterable[_Union[Tournament, _Mapping]]] = ...) -> None: ...

class Format(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Scoring(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class TieBreak(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class EloModel(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Stage(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class EntrantStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Decision(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class GameStatus(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class EntrantChange(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Control(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
