"""Gathers episodes into NumPy arrays or a Minari dataset."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from odeon.datasets._reading import Episode
from odeon.errors import InvalidArgumentError

if TYPE_CHECKING:
    from minari import MinariDataset
    from minari.data_collector import EpisodeBuffer

# Minari measures the whole dataset after each write, so episodes are written in batches this large.
_BATCH_BYTES = 64 << 20


def to_numpy(episodes: Iterable[Episode]) -> dict[str, NDArray[Any]]:
    """Joins episodes of one game into arrays, which `numpy.savez` takes as they are.

    With a row for each action: "observations", "action_masks", "actions", "rewards",
    "terminations", "truncations" and "late". With a row for each episode: "final_observations",
    "lengths", "match_ids" and "seats".
    """
    kept = list(_alike(episodes))
    return {
        "observations": np.concatenate([each.observations[:-1] for each in kept]),
        "action_masks": np.concatenate([each.action_masks[:-1] for each in kept]),
        "actions": np.concatenate([each.actions for each in kept]),
        "rewards": np.concatenate([each.rewards for each in kept]),
        "terminations": np.concatenate([_at_end(each, each.terminated) for each in kept]),
        "truncations": np.concatenate([_at_end(each, not each.terminated) for each in kept]),
        "late": np.concatenate([each.late for each in kept]),
        "final_observations": np.stack([each.observations[-1] for each in kept]),
        "lengths": np.array([len(each) for each in kept], np.int64),
        "match_ids": np.array([each.match_id for each in kept]),
        "seats": np.array([each.seat for each in kept], np.int64),
    }


def to_minari(episodes: Iterable[Episode], dataset_id: str, **details: Any) -> MinariDataset:
    """Writes episodes of one game as a new local dataset, or on a failure leaves none.

    Args:
        episodes: They are read as they are written, so they need not fit in memory.
        dataset_id: As in "odeon/connect_four/mcts-v0".
        **details: For `minari.create_dataset_from_buffers`, such as `author` or `description`.
    """
    try:
        import minari

        from odeon.rl import _spaces as spaces
    except ImportError as error:
        raise ImportError("to_minari needs the extra `minari` of odeon-sdk") from error

    batches = _batches(_alike(episodes))
    first = next(batches)
    layout, size = first[0].layout, first[0].observations.shape[1]
    dataset: MinariDataset = minari.create_dataset_from_buffers(
        dataset_id,
        [],
        observation_space=spaces.observation_space(layout, size),
        action_space=spaces.action_space(layout),
        **details,
    )
    try:
        for batch in chain([first], batches):
            dataset.update_dataset_from_buffer([_buffer(each) for each in batch])
    except BaseException:
        minari.delete_dataset(dataset_id)
        raise
    return minari.load_dataset(dataset_id)


def _alike(episodes: Iterable[Episode]) -> Iterator[Episode]:
    """Refuses none at all, and any whose arrays mean something else than the first's."""
    rest = iter(episodes)
    first = next(rest, None)
    if first is None:
        raise InvalidArgumentError("there are no episodes: no seat of those matches made a move")
    yield first
    for each in rest:
        if _meaning(each) != _meaning(first):
            raise InvalidArgumentError(
                f"match {each.match_id} of {each.layout.game.name} has other tensors than match "
                f"{first.match_id} of {first.layout.game.name}; a dataset takes one game, "
                "with settings that give one layout"
            )
        yield each


def _meaning(episode: Episode) -> tuple[object, ...]:
    layout = episode.layout
    return layout.game.name, layout.message, episode.observations.shape[1]


def _batches(episodes: Iterable[Episode]) -> Iterator[list[Episode]]:
    batch: list[Episode] = []
    size = 0
    for each in episodes:
        batch.append(each)
        size += each.observations.nbytes + each.action_masks.nbytes
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _at_end(episode: Episode, flag: bool) -> NDArray[np.bool_]:
    flags = np.zeros(len(episode), np.bool_)
    flags[-1] = flag
    return flags


def _buffer(episode: Episode) -> EpisodeBuffer:
    from minari.data_collector import EpisodeBuffer

    # Minari's annotations ask for lists, and its storage takes arrays too.
    arrays: dict[str, Any] = {
        "observations": {"observation": episode.observations, "action_mask": episode.action_masks},
        "actions": episode.actions,
        "rewards": episode.rewards,
        "terminations": _at_end(episode, episode.terminated),
        "truncations": _at_end(episode, not episode.terminated),
        "infos": {"late": np.concatenate([[False], episode.late])},
    }
    return EpisodeBuffer(options={"match_id": episode.match_id, "seat": episode.seat}, **arrays)
