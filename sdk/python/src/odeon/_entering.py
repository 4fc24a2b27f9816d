"""A program that is an entrant, and plays the seats that others give it."""

import os
import threading
from collections.abc import Callable

from odeon import _checks as checks
from odeon._client import connect
from odeon._controller import Controller, check_controller
from odeon._matches import Result, Seconds
from odeon._play import runs
from odeon._play.remote_seat import Claim
from odeon.errors import InvalidArgumentError

_DEFAULT_SERVER = "127.0.0.1:50051"


def run(
    controller: Controller,
    server: str | None = None,
    token: str | None = None,
    ca: str | os.PathLike[str] | None = None,
    *,
    tls: bool | None = None,
    patience: Seconds = 300,
    keepalive: Seconds = 5,
    threads: int | None = None,
    strict: bool = False,
    on_result: Callable[[Result], None] | None = None,
    stop: threading.Event | None = None,
) -> None:
    """Plays as an entrant. Its arguments are those of `connect` and of `Client.play`.

    With a player's token it plays every seat that the player has or is given, until `stop` is set
    or it is interrupted. With a seat's token it plays that one match.
    """
    check_controller(controller)
    options = runs.RunOptions(on_result, runs.thread_count(threads), strict)
    token = os.environ.get("ODEON_TOKEN") if token is None else token
    if not token:
        raise InvalidArgumentError(
            "give a token, or ODEON_TOKEN: a player's from `odeon player add`, "
            "or a seat's from `odeon live create`"
        )
    server = server or os.environ.get("ODEON_SERVER") or _DEFAULT_SERVER
    with connect(server, token, ca, tls=tls, patience=patience, keepalive=keepalive) as client:
        token = client.connection.token
        seat_token = token if token.startswith("seat_") else ""
        claim = Claim(seat_token, controller, checks.seed_or_fresh(None))
        runs.play_claims(client.connection, [claim], options, stop)
