"""The kinds of work in a soak. Each is paced, lasts until its deadline, and counts what it did."""

import itertools
import random
import time
from collections import Counter, deque
from collections.abc import Iterator

import numpy as np
from programs import BenchmarkError
from servers import Server

import odeon

TABLES = 64
THINK_MS = 50
WATCHERS = 4
ENVIRONMENTS = 256
STEPS_IN_BATCH = 100
WORLD_SIDE = 512
LISTED_WORLDS = 16
# It holds fewer worlds than are listed.
WORLD_CACHE_MIB = 2


def paced(interval_seconds: float, deadline: float) -> Iterator[int]:
    """Counts from 0, at most once in each interval, until that instant of `time.monotonic`."""
    for number in itertools.count():
        start = time.monotonic()
        if start >= deadline:
            return
        yield number
        time.sleep(max(0, start + interval_seconds - time.monotonic()))


def play(server: Server, deadline: float) -> dict[str, float]:
    seconds = round(deadline - time.monotonic())
    return server.play_tables(TABLES, streams_each=2, seconds=seconds, think_ms=THINK_MS)


def watch(server: Server, deadline: float) -> Counter[str]:
    """One visitor after another connects, and follows a match to its end or leaves before."""
    done: Counter[str] = Counter()
    for visit in paced(0.5, deadline):
        with odeon.connect(server.address) as client:
            live = [match for match in client.live_matches() if match.game == "connect_four"]
            if not live:
                continue
            updates = itertools.islice(client.watch(live[-1]), 5 if visit % 2 else None)
            try:
                done["updates watched"] += sum(1 for _ in updates)
            except odeon.FailedPreconditionError:
                continue  # It has ended since it was listed.
            done["watchers"] += 1
    return done


def train(server: Server, deadline: float) -> Counter[str]:
    """One batch of environments after another."""
    done: Counter[str] = Counter()
    generator = np.random.default_rng(1)
    for batch in paced(0, deadline):
        envs = odeon.make_vec(
            "connect_four", ENVIRONMENTS, opponent="random", server=server.address
        )
        observation, _ = envs.reset(seed=batch)
        for _ in itertools.islice(paced(0.05, deadline), STEPS_IN_BATCH):
            masks = observation["action_mask"]
            actions = np.where(masks, generator.random(masks.shape), -1).argmax(axis=1)
            observation, _, terminated, _, info = envs.step(actions)
            if info["illegal_action"].any():
                raise BenchmarkError("a move was illegal")
            done["training episodes"] += int(terminated.sum())
        envs.close()
        done["training batches"] += 1
    return done


def load_worlds(server: Server, deadline: float) -> Counter[str]:
    """Generates worlds and deletes the oldest, and has matches played in the newest and another."""
    done: Counter[str] = Counter()
    choose = random.Random(1).choice
    listed: deque[odeon.World] = deque()
    size = {"width": WORLD_SIDE, "height": WORLD_SIDE}
    with odeon.connect(server.address, server.admin_token) as client:
        for seed in paced(1, deadline):
            listed.append(client.worlds.generate("obstacles", seed, size))
            done["worlds generated"] += 1
            for world in (listed[-1], choose(listed)):
                (result,) = client.play(
                    "skirmish", ["random", "random"], world=world, settings={"turns": 10}
                )
                if result.end != "finished":
                    raise BenchmarkError(f"a match in {world.name} failed: {result.reason}")
            if len(listed) > LISTED_WORLDS:
                client.worlds.delete(listed.popleft())
    return done
