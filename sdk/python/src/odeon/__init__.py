"""Bots, replays and learning environments for the Odeon game server. Start from `connect`."""

import importlib
import importlib.util
from typing import TYPE_CHECKING, Any

from odeon import _fork_support  # noqa: F401 (for its effect, which must come first)

# isort: split

from odeon._client import Client, connect
from odeon._controller import Batch, Controller
from odeon._entering import run
from odeon._event import Event
from odeon._matches import Clock, CreatedMatch, Fork, Match, Player, Result
from odeon._moves import Move
from odeon._payoffs import Payoffs
from odeon._replays import Comparison, Replay, Step
from odeon._schema import Schema
from odeon._tournaments import Placing, Tournament
from odeon._turn import DECLINE, RESIGN, Answer, Ending, Turn
from odeon._view import HIDDEN, Entity, View
from odeon._watching import Update
from odeon._worlds import Level, Way, World
from odeon.errors import (
    AbortedError,
    AlreadyExistsError,
    DataLossError,
    FailedPreconditionError,
    ForkedProcessError,
    IllegalMoveError,
    InvalidArgumentError,
    NotFoundError,
    OdeonError,
    PermissionDeniedError,
    ResourceExhaustedError,
    UnauthenticatedError,
    UnavailableError,
)

if TYPE_CHECKING:
    from odeon import datasets as datasets
    from odeon import frames as frames
    from odeon import tensors as tensors
    from odeon.rl.gymnasium_envs import make as make
    from odeon.rl.gymnasium_envs import make_vec as make_vec
    from odeon.rl.pettingzoo_envs import aec_env as aec_env
    from odeon.rl.pettingzoo_envs import parallel_env as parallel_env
    from odeon.rl.sb3_env import make_sb3 as make_sb3
    from odeon.rl.search import simulator as simulator
    from odeon.tensors._policy import Policy as Policy

__all__ = [
    "DECLINE",
    "HIDDEN",
    "RESIGN",
    "AbortedError",
    "AlreadyExistsError",
    "Answer",
    "Batch",
    "Client",
    "Clock",
    "Comparison",
    "Controller",
    "CreatedMatch",
    "DataLossError",
    "Ending",
    "Entity",
    "Event",
    "FailedPreconditionError",
    "Fork",
    "ForkedProcessError",
    "IllegalMoveError",
    "InvalidArgumentError",
    "Level",
    "Match",
    "Move",
    "NotFoundError",
    "OdeonError",
    "Payoffs",
    "PermissionDeniedError",
    "Placing",
    "Player",
    "Replay",
    "ResourceExhaustedError",
    "Result",
    "Schema",
    "Step",
    "Tournament",
    "Turn",
    "UnauthenticatedError",
    "UnavailableError",
    "Update",
    "View",
    "Way",
    "World",
    "connect",
    "run",
]

# These are imported at their first use, since most need packages that a bot does not.
_LAZY_MODULES = ("datasets", "frames", "tensors")
_LAZY_NAMES = {
    "Policy": "odeon.tensors._policy",
    "aec_env": "odeon.rl.pettingzoo_envs",
    "make": "odeon.rl.gymnasium_envs",
    "make_sb3": "odeon.rl.sb3_env",
    "make_vec": "odeon.rl.gymnasium_envs",
    "parallel_env": "odeon.rl.pettingzoo_envs",
    "simulator": "odeon.rl.search",
}
_EXTRA_RL = "the extra `rl` of odeon-sdk, as by `pip install './sdk/python[rl]'` in the repository"
_PROVIDERS = {
    "gymnasium": _EXTRA_RL,
    "pettingzoo": _EXTRA_RL,
    "PIL": _EXTRA_RL,
    "stable_baselines3": "the package stable-baselines3",
}


def __dir__() -> list[str]:
    return sorted([*__all__, *_LAZY_MODULES, *_LAZY_NAMES])


def _import_lazily(name: str) -> Any:
    if name not in _LAZY_NAMES and name not in _LAZY_MODULES:
        raise AttributeError(f"module 'odeon' has no attribute {name!r}")
    try:
        module = importlib.import_module(_LAZY_NAMES.get(name, f"odeon.{name}"))
    except ModuleNotFoundError as error:
        provider = _PROVIDERS.get((error.name or "").partition(".")[0])
        if provider is None:
            raise
        message = f"odeon.{name} needs {error.name}; install {provider}"
        raise ModuleNotFoundError(message, name=error.name) from None
    return getattr(module, name) if name in _LAZY_NAMES else module


# A type checker that saw this would let any misspelled name pass.
if not TYPE_CHECKING:
    __getattr__ = _import_lazily

# So that `gymnasium.make` knows the games, whichever of the two was imported first.
if importlib.util.find_spec("gymnasium") is not None:
    importlib.import_module("odeon.rl")
