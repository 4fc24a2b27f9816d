"""Environments in the workers of multiprocessing, whose parent has used gRPC."""

import multiprocessing
from contextlib import closing
from functools import partial

import numpy as np
import pytest
from gymnasium.vector import AsyncVectorEnv
from rl_playing import assert_same, legal

import odeon

START_METHODS = multiprocessing.get_all_start_methods()


def assert_play_alike(envs, expected):
    generator = np.random.default_rng(1)
    result = expected.reset(seed=3)
    assert_same(envs.reset(seed=3), result)
    for _ in range(30):
        actions = legal(result[0]["action_mask"], generator)
        result = expected.step(actions)
        assert_same(envs.step(actions), result)


@pytest.mark.parametrize("private", [False, True], ids=["given server", "private server"])
@pytest.mark.parametrize("method", START_METHODS)
def test_async_vector_env_plays_while_the_parents_own_batch_does(server, method, private):
    options = {"server": None if private else server.address}
    with closing(odeon.make_vec("connect_four", 2, **options)) as batch:
        batch.reset()
        workers = AsyncVectorEnv(
            [partial(odeon.make, "connect_four", **options)] * 2, context=method
        )
        with closing(workers):
            assert_play_alike(workers, batch)
        assert batch.reset()[0]["action_mask"].all()


@pytest.mark.skipif("fork" not in START_METHODS, reason="this system cannot fork")
def test_an_inherited_environment_leaves_the_parents_episode_alone(server):
    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()
    with odeon.make("tic_tac_toe", opponent="self", server=server.address) as env:
        env.reset()
        env.step(0)

        def in_child():
            with pytest.raises(odeon.FailedPreconditionError, match="another process"):
                env.step(1)
            env.reset()
            results.put(env.step(8)[0]["action_mask"].tolist())
            env.close()

        child = context.Process(target=in_child)
        child.start()
        child.join()
        assert child.exitcode == 0
        assert results.get() == [1] * 8 + [0]
        assert env.step(1)[0]["action_mask"].tolist() == [0, 0] + [1] * 7
