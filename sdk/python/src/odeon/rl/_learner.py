"""Opens the kind of episodes that a learner's options ask for."""

from os import PathLike

from odeon import _checks as checks
from odeon.errors import InvalidArgumentError
from odeon.rl._checking import check_keywords
from odeon.rl._episodes import Episodes
from odeon.rl._options import LearnerOptions, episode_fields, history_of
from odeon.rl._pool import read_pool
from odeon.rl._remote_batch import RemoteBatch
from odeon.rl._self_play import SelfPlay
from odeon.rl._versus import Versus


def open_episodes(
    game: str | PathLike[str], count: int, autoreset: int, options: LearnerOptions
) -> Episodes:
    check_keywords(options, LearnerOptions.__annotations__)
    pool = read_pool(options.get("opponent", "random"))
    fields = episode_fields(options)
    history = history_of(options)
    seat = options.get("seat")
    if seat is not None and not pool:
        raise InvalidArgumentError("in self-play the learner has every seat, so give no `seat`")

    batch = RemoteBatch(game, count, options)
    try:
        if seat is not None:
            seat = checks.whole("seat", seat, most=batch.seats - 1)
        if batch.seats == 1:
            return Versus(batch, [], autoreset, history, **fields)
        if pool:
            return Versus(batch, pool, autoreset, history, seat=seat, **fields)
        return SelfPlay(batch, autoreset, history, **fields)
    except BaseException:
        batch.close()
        raise
