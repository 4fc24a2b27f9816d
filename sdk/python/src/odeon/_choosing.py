"""From what a caller names as a game and a world to what a request holds."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from odeon import _checks as checks
from odeon._connection import Connection
from odeon._world_files import is_file, read_file
from odeon._worlds import World, Worlds
from odeon.errors import InvalidArgumentError
from odeon.v1 import game_pb2, game_runner_pb2

_MOST_MISTAKES_SHOWN = 20

# A name, "name@version", or the path of a JSON game.
GameChoice = str | os.PathLike[str]
# A stored world, its name or its digest, or the path of a file.
WorldChoice = World | str | os.PathLike[str] | None


def game_fields(
    connection: Connection,
    game: GameChoice,
    version: int | None = 0,
    settings: Mapping[str, Any] | None = None,
    world: WorldChoice = None,
) -> dict[str, Any]:
    """The fields game, version, settings and world of a request. Files are uploaded."""
    version = checks.whole("version", version or 0)
    spelled = checks.settings(settings)
    if _is_path(game):
        added = add_game(connection, game, keep_latest=True)
        name, version = added.name, added.version
    elif named := re.fullmatch(r"(.+)@([1-9]\d*)", checks.text("game", game)):
        name, version = named[1], checks.whole("version", int(named[2]))
    else:
        name = str(game)
    stored = _stored_world(connection, world)
    return {"game": name, "version": version, "settings": spelled, "world": stored}


def add_game(
    connection: Connection, file: str | os.PathLike[str], *, keep_latest: bool = False
) -> game_pb2.Game:
    try:
        source = read_file(Path(file)).decode()
    except UnicodeDecodeError:
        raise InvalidArgumentError(f"{file}: a game's file must be UTF-8") from None
    request = game_runner_pb2.AddGameRequest(source=source, keep_latest=keep_latest)
    response: game_runner_pb2.AddGameResponse = connection.call(request)
    if not response.mistakes:
        return response.game
    told = [": ".join(filter(None, [str(file), m.path, m.problem])) for m in response.mistakes]
    if len(told) > _MOST_MISTAKES_SHOWN:
        told[_MOST_MISTAKES_SHOWN:] = [f"and {len(told) - _MOST_MISTAKES_SHOWN} more"]
    raise InvalidArgumentError("\n".join(told))


def _stored_world(connection: Connection, world: WorldChoice) -> str:
    if isinstance(world, World):
        return world.digest
    if world is None or world == "":
        return ""
    if _is_path(world) or is_file(Path(checks.text("world", world))):
        return Worlds(connection).add(world).digest
    return str(world)


def _is_path(choice: object) -> bool:
    if isinstance(choice, str):
        return any(sign in choice for sign in "./\\")
    return isinstance(choice, os.PathLike)
