"""Environments to search in: copied, saved and stepped in batches, for any seat."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from odeon import _checks as checks
from odeon._view import View
from odeon.errors import InvalidArgumentError
from odeon.rl._checking import Indexes, action_array, check_keywords, index_array
from odeon.rl._episodes import DISABLED
from odeon.rl._options import BatchOptions
from odeon.rl._remote_batch import REFEREE, RemoteBatch
from odeon.rl._rows import ACTS, is_truncated
from odeon.rl._table import Observation, Table

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

_MOST_STATES = 2**63 - 1


def simulator(
    game: str | PathLike[str] | View,
    count: int,
    *,
    seed: int | None = None,
    **options: Unpack[BatchOptions],
) -> Simulator:
    """Environments at the start of a game, or at states that agree with a seat's view.

    A view brings its game, its settings and, unless `server` is given, its server.
    """
    check_keywords(options, BatchOptions.__annotations__)
    options.setdefault("illegal", "raise")
    if isinstance(game, View):
        made = Simulator(_batch_for(game, count, options))
    else:
        made = Simulator(RemoteBatch(game, count, options))
    try:
        if isinstance(game, View):
            made.sample(game, seed=seed)
        else:
            made.reset(seed=seed)
    except BaseException:
        made.close()
        raise
    return made


class Simulator:
    """What `simulator` gives. Nothing resets by itself, and a call that is refused changes nothing.

    `environments` is one index or a list, and all of them unless given. A `seed` gives each
    environment that is named a chance of its own. The arrays that it gives are the caller's.
    """

    def __init__(self, batch: RemoteBatch) -> None:
        self._batch = batch
        self._table = Table(batch)
        self.count = batch.count
        self.schema = batch.schema
        self.layout = batch.layout
        batch.open(autoreset=DISABLED, report_all=True)

    @property
    def acting(self) -> NDArray[np.bool_]:
        """By environment and seat: whether it is to act."""
        acting: NDArray[np.bool_] = self._table.standings == ACTS
        return acting

    @property
    def to_act(self) -> Indexes:
        """By environment: the least seat that is to act, or -1 once it is over."""
        return np.where(self.over, -1, self._table.first_to_act())

    @property
    def over(self) -> NDArray[np.bool_]:
        """By environment: whether the episode has ended."""
        return self._table.ended()

    @property
    def truncated(self) -> NDArray[np.bool_]:
        """By environment: whether the step limit, or a failure of the rules, has ended it."""
        return is_truncated(self._table.standings[:, 0])

    @property
    def returns(self) -> NDArray[np.float64]:
        """By environment and seat: the return so far."""
        return self._table.returns.copy()

    def reset(self, environments: ArrayLike | None = None, *, seed: int | None = None) -> None:
        """Begins new games."""
        chosen = self._chosen("environments", environments, distinct=True)
        self._table.begin(self._batch.reset(chosen, _seeds(seed, len(chosen))))

    def sample(
        self, view: View, environments: ArrayLike | None = None, *, seed: int | None = None
    ) -> None:
        """Begins at states that agree with a seat's view. What it hides is made up for each."""
        chosen = self._chosen("environments", environments, distinct=True)
        self._check_view(view)
        self._table.begin(self._batch.sample(chosen, view, _seeds(seed, len(chosen))))

    def step(
        self,
        actions: ArrayLike,
        environments: ArrayLike | None = None,
        seats: ArrayLike | None = None,
    ) -> None:
        """Takes an action for each environment named: of `seats`, or else of `to_act`.

        To answer for several seats of one environment, name it once for each.
        """
        chosen = self._begun("environments", environments)
        movers = self._seats(chosen, seats)
        checked = action_array(
            [actions] if np.isscalar(actions) else actions, chosen, self.layout.actions
        )
        self._table.check_acting(chosen, movers)
        self._table.update(self._table.act(chosen, movers, checked))

    def observe(
        self, environments: ArrayLike | None = None, seats: ArrayLike | None = None
    ) -> Observation:
        """Stacked observations: of `seats`, or else of `to_act`, or of seat 0 once it is over."""
        chosen = self._begun("environments", environments)
        return self._table.observe(chosen, self._seats(chosen, seats))

    def view(self, environment: int, seat: int | None = None) -> View:
        """What a seat sees, or else the referee."""
        return self._batch.views(*self._viewer(environment, seat))[0]

    def text(self, environment: int, seat: int | None = None) -> str:
        """That view, drawn for a terminal."""
        return self._batch.look(*self._viewer(environment, seat), drawn=True)[0].drawing

    def clone(self, sources: ArrayLike, targets: ArrayLike, *, seed: int | None = None) -> None:
        """Copies one environment to all targets, or one to each. With no seed, its chance too."""
        goals = self._chosen("targets", targets, distinct=True)
        origins = _one_for_each("sources", self._begun("sources", sources), goals)
        self._table.begin(self._batch.clone(origins, goals, _seeds(seed, len(goals))))

    def save(self, environments: ArrayLike | None = None) -> list[int]:
        """Keeps a copy of each on the server, until `forget` or `close`, and gives its number."""
        return self._batch.save(self._begun("environments", environments))

    def restore(
        self, states: ArrayLike, targets: ArrayLike | None = None, *, seed: int | None = None
    ) -> None:
        """As `clone`, from saved states, which stay."""
        goals = self._chosen("targets", targets, distinct=True)
        origins = _one_for_each("states", index_array("states", states, _MOST_STATES), goals)
        self._table.begin(self._batch.restore(origins, goals, _seeds(seed, len(goals))))

    def forget(self, states: ArrayLike) -> None:
        """Frees saved states."""
        self._batch.forget(index_array("states", states, _MOST_STATES, distinct=True))

    def close(self) -> None:
        self._batch.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _chosen(self, name: str, given: ArrayLike | None, *, distinct: bool = False) -> Indexes:
        if given is None:
            return np.arange(self.count, dtype=np.int64)
        return index_array(name, given, self.count, distinct=distinct)

    def _begun(self, name: str, given: ArrayLike | None) -> Indexes:
        chosen = self._chosen(name, given)
        self._batch.check_begun(chosen)
        return chosen

    def _seats(self, environments: Indexes, given: ArrayLike | None) -> Indexes:
        if given is None:
            return self._table.first_to_act()[environments]
        return _one_for_each("seats", index_array("seats", given, self._batch.seats), environments)

    def _viewer(self, environment: int, seat: int | None) -> tuple[list[int], list[int]]:
        chosen = self._begun("environment", checks.whole("environment", environment))
        viewer = REFEREE if seat is None else checks.whole("seat", seat, most=self._batch.seats - 1)
        return chosen.tolist(), [viewer]

    def _check_view(self, view: View) -> None:
        if not isinstance(view, View) or view.seat is None:
            raise InvalidArgumentError("a sample needs the view of a seat, such as `turn.view`")
        theirs, ours = view.schema.message, self.schema.message
        if view.schema is not self.schema and any(
            getattr(theirs, part) != getattr(ours, part)
            for part in ("name", "version", "settings", "world")
        ):
            raise InvalidArgumentError(
                f"this view of {theirs.name} does not have the game, version, settings and world"
                f" of this simulator of {ours.name}"
            )


def _batch_for(view: View, count: int, options: BatchOptions) -> RemoteBatch:
    for name in ("version", "settings", "world"):
        if name in options:
            raise InvalidArgumentError(f"a view brings its own {name}, so give none")
    game = view.schema.message
    options["version"] = game.version
    options["settings"] = {s.name: s.value for s in game.settings if s.value != s.default_value}
    options["world"] = game.world.digest or None
    connection = None if options.get("server") else view.schema.connection
    return RemoteBatch(game.name, count, options, connection)


def _one_for_each(name: str, values: Indexes, environments: Indexes) -> Indexes:
    if len(values) not in (1, len(environments)):
        raise InvalidArgumentError(
            f"{name} has {len(values)} entries for {len(environments)} environments;"
            " give one, or one for each"
        )
    return np.broadcast_to(values, environments.shape)


def _seeds(seed: int | None, count: int) -> Sequence[int]:
    if seed is None:
        return []
    generator = np.random.default_rng(checks.whole("the seed", seed, most=2**128))
    seeds: list[int] = generator.integers(2**63, size=count).tolist()
    return seeds
