"""What environments say of wrong options and actions, and of a server that has gone."""

import signal
from contextlib import closing

import numpy as np
import pytest
from rl_playing import assert_same, first_legal

import odeon


class Unfinished(odeon.Controller):
    pass


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 1], r"shape \(2,\), but \(3,\)"),
        ([[0], [1], [2]], r"shape \(3, 1\), but \(3,\)"),
        (None, r"shape \(\), but \(3,\)"),
        ([0, 1, 7], "environment 2: the action 7 is not from 0 to 6"),
        ([0, -1, 2], "environment 1: the action -1 is not from 0 to 6"),
        ([0, 1, 2**70], f"environment 2: the action {2**70} is not from 0 to 6"),
        (np.array([0, 2**63, 0], np.uint64), f"environment 1: the action {2**63} is not"),
        (np.array([1, 2, 3], np.float32), r"environment 0: the action 1.0 \(float32\) is not an"),
        ([0, 1.5, 2], r"environment 1: the action 1.5 \(float\) is not an integer"),
        ([0, 1, "2"], r"environment 2: the action 2 \(str\) is not an integer"),
        ([0, None, 2], r"environment 1: the action None \(NoneType\) is not an integer"),
        ([0, [1, 2], 2], r"environment 1: the action \[1, 2\] \(list\) is not an integer"),
        (np.array([True, False, True]), r"environment 0: the action True \(bool\)"),
    ],
)
def test_bad_actions_are_named_and_step_nothing(server, actions, message):
    with (
        closing(odeon.make_vec("connect_four", 3, server=server.address)) as envs,
        closing(odeon.make_vec("connect_four", 3, server=server.address)) as untouched,
    ):
        envs.reset(seed=1)
        untouched.reset(seed=1)
        with pytest.raises(odeon.InvalidArgumentError, match=message):
            envs.step(actions)
        assert_same(envs.step([3, 3, 3]), untouched.step([3, 3, 3]))


def test_one_illegal_action_that_raises_steps_nothing(server):
    options = {"opponent": "self", "illegal": "raise", "server": server.address}
    with closing(odeon.make_vec("tic_tac_toe", 2, **options)) as envs:
        envs.reset()
        envs.step([0, 1])
        with pytest.raises(odeon.IllegalMoveError, match="environment 1: the action 1 is not"):
            envs.step([1, 1])
        assert envs.step([2, 2])[0]["action_mask"].sum(axis=1).tolist() == [7, 7]


@pytest.mark.parametrize("action", [7, -1, 1.0, "1", None, True, [1], np.array([1, 2])])
def test_one_environment_takes_one_integer(server, action):
    with odeon.make("connect_four", server=server.address) as env:
        env.reset()
        with pytest.raises(odeon.InvalidArgumentError, match="environment 0: the action"):
            env.step(action)
        for good in np.uint8(1), np.array(2):
            assert not env.step(good)[2]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"game": "conect_four"}, odeon.NotFoundError, "connect_four"),
        ({"oponent": "first"}, TypeError, "did you mean 'opponent'"),
        ({"cards": 3}, TypeError, "'cards'; a game's own go in `settings`"),
        ({"settings": {"cards": 3}}, odeon.OdeonError, "cards"),
        ({"num_envs": 0}, ValueError, "number of environments"),
        ({"num_envs": 2.0}, ValueError, "number of environments"),
        ({"opponent": "randon"}, odeon.OdeonError, "random"),
        ({"opponent": 3}, ValueError, "odeon.Controller"),
        ({"opponent": Unfinished}, ValueError, "give an instance"),
        ({"opponent": Unfinished()}, ValueError, "must define act"),
        ({"opponent": []}, ValueError, "weight is above 0"),
        ({"opponent": {"random": -1}}, ValueError, "weight of 'random'"),
        ({"opponent": {"random": float("nan")}}, ValueError, "weight of 'random'"),
        ({"opponent": ["random", "self"]}, ValueError, "'self' names no built-in bot"),
        ({"opponent": "self", "seat": 0}, ValueError, "every seat"),
        ({"seat": 2}, ValueError, "seat must be a whole number from 0 to 1, not 2"),
        ({"record": 1.5}, ValueError, "record must be a share"),
        ({"frame_skip": 0}, ValueError, "frame_skip"),
        ({"history": -1}, ValueError, "history"),
        ({"illegal": "ignore"}, ValueError, "'forfeit', 'raise'"),
        ({"autoreset_mode": "never"}, ValueError, "'NextStep'"),
        ({"game": "kuhn_poker", "render_mode": "rgb_array"}, ValueError, "for kuhn_poker"),
    ],
)
def test_bad_options_are_refused_at_once(server, options, error, message):
    with pytest.raises(error, match=message):
        odeon.make_vec(**{"game": "connect_four", "num_envs": 2} | options, server=server.address)


def test_bad_resets_are_refused(server):
    with closing(odeon.make_vec("connect_four", 2, server=server.address)) as envs:
        with pytest.raises(odeon.FailedPreconditionError, match="environment 1 has no episode"):
            envs.reset(options={"reset_mask": np.array([True, False])})
        with pytest.raises(odeon.InvalidArgumentError, match="reset_mask must have the dtype"):
            envs.reset(options={"reset_mask": np.array([1, 0])})
        with pytest.raises(odeon.InvalidArgumentError, match="3 seeds for 2 environments"):
            envs.reset(seed=[1, 2, 3])
        with pytest.raises(odeon.InvalidArgumentError, match="not -1"):
            envs.reset(seed=-1)
        assert envs.reset(options={"unknown": 1})[0]["action_mask"].all()


def test_a_step_needs_a_reset_before_it_and_no_close(server):
    env = odeon.make("connect_four", server=server.address)
    with pytest.raises(odeon.FailedPreconditionError, match="call reset"):
        env.step(0)
    env.close()
    env.close()
    with pytest.raises(odeon.FailedPreconditionError, match="closed"):
        env.step(0)
    with env:
        assert env.reset()[0]["action_mask"].sum() == 7


def test_a_killed_server_raises_and_a_reset_finds_its_successor(start_server):
    server = start_server()
    with odeon.make("connect_four", server=server.address) as env:
        before = env.reset(seed=1)
        server.kill()
        with pytest.raises(odeon.UnavailableError):
            env.step(0)
        server.start()
        with pytest.raises(odeon.FailedPreconditionError, match="call reset"):
            env.step(0)
        assert_same(env.reset(seed=1), before)


def test_ctrl_c_ends_a_step_that_the_server_is_still_working_on(server):
    def interrupt(*_):
        raise KeyboardInterrupt

    options = {"opponent": "mcts:10000", "seat": 0, "server": server.address}
    with closing(odeon.make_vec("othello", 512, **options)) as envs:
        start, _ = envs.reset()
        handler = signal.signal(signal.SIGALRM, interrupt)
        try:
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            with pytest.raises(KeyboardInterrupt):
                envs.step(first_legal(start))
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, handler)
        with pytest.raises(odeon.FailedPreconditionError, match="interrupted"):
            envs.step(first_legal(start))
        assert_same(envs.reset()[0], start)
