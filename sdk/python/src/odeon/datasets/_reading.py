"""Turns replays into episodes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from odeon import _checks as checks
from odeon._client import Client, MatchChoice
from odeon._replays import Replay, Step
from odeon._view import View
from odeon.tensors import History, Layout, encode, layout_of
from odeon.tensors._arrays import Integers, Masks, Tensors
from odeon.tensors._history import MOST_HISTORY
from odeon.tensors._layout import MOST_WINDOW
from odeon.tensors._masks import mask_of

_ACTORS = 1
# Views that are encoded at once, and so held at once.
_CHUNK = 256


@dataclass(frozen=True, eq=False)
class Episode:
    """One seat's part in a match: T actions, and the T + 1 observations round them."""

    match_id: str
    seat: int
    layout: Layout = field(repr=False)
    observations: Tensors = field(repr=False)
    action_masks: Masks = field(repr=False)
    """The last is all 0."""
    actions: Integers = field(repr=False)
    rewards: Tensors = field(repr=False)
    """They add up to the seat's return."""
    late: NDArray[np.bool_] = field(repr=False)
    """Whether the server played the action, for a seat that gave no answer in time."""
    terminated: bool
    """The rules or a forfeit ended the match. Else it met the step limit, or was aborted."""

    def __len__(self) -> int:
        return len(self.actions)


def episodes(
    client: Client,
    matches: MatchChoice | Iterable[MatchChoice],
    *,
    player: str | None = None,
    history: int = 0,
    window: int = 0,
) -> Iterator[Episode]:
    """Reads ended matches one by one. A seat that made no move has no episode.

    Args:
        client: For the server that has them.
        matches: Their ids, or what `client.play` or `client.replays` gave.
        player: Takes only the seats that have this player or label.
        history: As in training.
        window: As in training.
    """
    history = checks.whole("history", history, most=MOST_HISTORY)
    window = checks.whole("window", window, most=MOST_WINDOW)
    wanted = (
        matches if isinstance(matches, Iterable) and not isinstance(matches, str) else [matches]
    )

    def read() -> Iterator[Episode]:
        for match in wanted:
            replay = client.replay(match)
            layout = layout_of(replay.schema, window)
            for seat, names in enumerate(
                zip(replay.match.seats, replay.match.players, strict=True)
            ):
                if player is None or player in names:
                    episode = _episode(replay, layout, seat, history)
                    if len(episode):
                        yield episode

    return read()


class _Row(NamedTuple):
    view: View
    picks: list[int]
    mask: Masks
    action: int
    late: bool


def _rows(layout: Layout, steps: Iterable[Step]) -> Iterator[_Row]:
    """A row for each of the seat's actions, and one for the last view."""
    before = turn = None
    for step in steps:
        # A step holds the answer to the last prompt before it.
        for played in step.moves:
            if before is None or turn is None or (played.move is None and layout.decline is None):
                continue
            move = layout.spelling.move_count if played.move is None else int(played.move)
            picks = layout.spelling.of(move) if layout.picks else [move]
            for made, action in enumerate(picks):
                mask = mask_of(layout, turn, picks[:made])
                yield _Row(before.view, picks[:made], mask, action, played.late)
        before, turn = step, step.turn or turn
    if before is not None:
        yield _Row(before.view, [], np.zeros(layout.actions, np.int8), 0, late=False)


def _episode(replay: Replay, layout: Layout, seat: int, history: int) -> Episode:
    own = next(a for a in layout.game.attributes if a.kind == _ACTORS and a.name == "return")
    tensors, masks, actions, late, returns = [], [], [], [], []
    rows = _rows(layout, replay.steps(seat))
    while chunk := list(islice(rows, _CHUNK)):
        cells = [row.view.cells for row in chunk]
        tensors.append(encode(layout, cells, [seat] * len(chunk), [row.picks for row in chunk]))
        masks += [row.mask for row in chunk]
        actions += [row.action for row in chunk]
        late += [row.late for row in chunk]
        returns += [each.get(own.address + seat + 1, 0) for each in cells]
    result = replay.result
    # What came before the first action counts towards it, and a forfeit is in no view.
    totals = np.array([0, *returns[1:-1], result.returns[seat]], np.float64)
    return Episode(
        match_id=replay.match.id,
        seat=seat,
        layout=layout,
        observations=_with_history(layout, np.concatenate(tensors), actions, history),
        action_masks=np.stack(masks),
        actions=np.array(actions[:-1], np.int64),
        rewards=np.diff(totals).astype(np.float32),
        late=np.array(late[:-1], np.bool_),
        terminated=result.end in ("finished", "forfeit", "adjudicated"),
    )


def _with_history(layout: Layout, tensors: Tensors, actions: list[int], n: int) -> Tensors:
    if not n:
        return tensors
    past = History(layout, 1, n)
    stacked = np.empty((len(tensors), past.size), np.float32)
    for row, action in enumerate(actions):
        stacked[row] = past.push([0], tensors[row : row + 1], [False])[0]
        past.acted([0], [action])
    return stacked
