"""A game under one set of settings: what its views hold, and how its moves are spelled."""

from __future__ import annotations

import bisect
from typing import TYPE_CHECKING, Any, NamedTuple

from odeon import _checks as checks
from odeon import _moves as moves
from odeon._domain import Domain
from odeon._moves import Action, Field, Move
from odeon.errors import IllegalMoveError, InvalidArgumentError
from odeon.v1 import game_pb2

if TYPE_CHECKING:
    from odeon._connection import Connection

# The most moves that a game can have and still list them in its prompts.
MOST_LISTED_MOVES = 65_536

# What a piece of metadata is attached to, its index and row, and the key.
MetadataKey = tuple[str, int, int, str]


def key_of(metadata: game_pb2.Metadata) -> MetadataKey:
    subject = metadata.WhichOneof("subject") or "kind"
    return subject, getattr(metadata, subject), metadata.row, metadata.key


class Attribute(NamedTuple):
    name: str
    domain: Domain
    length: int
    address: int
    width: int

    def address_of(self, row: int, element: int = 0) -> int:
        return self.address + (row * self.length + element) * self.width


class Kind:
    """A table of entities. Rows count from 1, and the scene alone is row 0."""

    def __init__(self, index: int, message: game_pb2.Kind) -> None:
        self.index = index
        self.name = message.name
        self.count = message.count
        self.columns = message.columns
        self.names = list(message.names)
        self.rows_by_name = {name: row for row, name in enumerate(self.names, 1)}
        self.attributes: dict[str, Attribute] = {}


class EventType(NamedTuple):
    name: str
    fields: list[Field]


class _Moves(dict[int, Move]):
    """Makes each move when it is first asked for."""

    def __init__(self, actions: list[Action], keep: bool) -> None:
        self._actions = actions
        self._firsts = [action.first_move for action in actions]
        self._keep = keep

    def __missing__(self, index: int) -> Move:
        move = self._actions[bisect.bisect_right(self._firsts, index) - 1].move(index)
        if self._keep:
            self[index] = move
        return move


class Schema:
    """All that is needed to read a game's views and to spell its moves."""

    def __init__(self, message: game_pb2.Game, connection: Connection | None = None) -> None:
        # A part of a message would keep all of its frame in memory.
        self.message = game_pb2.Game()
        self.message.CopyFrom(message)
        self.connection = connection
        # For what is costly to derive from a schema, such as the layout of its tensors.
        self.cache: dict[Any, Any] = {}

        self.name = message.name
        self.version = message.version
        self.summary = message.summary
        self.settings = {setting.name: setting.value for setting in message.settings}
        self.teams = list(message.teams)
        self.takes_first_answer = message.takes_first_answer
        self.step_limit = message.step_limit
        self.min_return = message.min_return
        self.max_return = message.max_return
        self.metadata = {key_of(each): each.value for each in message.metadata}

        kinds = [Kind(index, kind) for index, kind in enumerate(message.kinds)]
        for each in message.attributes:
            kinds[each.kind].attributes[each.name] = Attribute(
                each.name, Domain(each.domain, message.kinds), each.length, each.address, each.width
            )
        self.kinds = {kind.name: kind for kind in kinds}
        self.scene, self.actors = kinds[:2]
        self.seats = self.actors.count
        self.events = [
            EventType(e.name, [Field(f.name, Domain(f.domain, message.kinds)) for f in e.fields])
            for e in message.events
        ]
        self.actions = [Action(action, message.kinds) for action in message.actions]
        self.move_count = sum(action.move_count for action in self.actions)
        self.lists_moves = self.move_count <= MOST_LISTED_MOVES
        # By index, unchecked.
        self.moves: dict[int, Move] = _Moves(self.actions, keep=self.lists_moves)

    def __repr__(self) -> str:
        return f"<Schema of {self.name}, version {self.version}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Schema, (self.message, self.connection)

    def move(self, move: int | str, *values: Any) -> Move:
        """From an index, from text, or from an action's name and the values of its choices.

        Raises IllegalMoveError if the game has no such move.
        """
        try:
            if not isinstance(move, str):
                index = checks.whole("a move's index", move, 0, self.move_count - 1)
            elif values:
                index = moves.spell(self.actions[moves.find_action(self.actions, move)], values)
            else:
                index = moves.parse(self.actions, move)
        except InvalidArgumentError as error:
            raise IllegalMoveError(str(error)) from None
        return self.moves[index]
