"""Environments under Stable-Baselines3, and the example that trains with it."""

import multiprocessing
import re
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from rl_playing import assert_same, legal
from serving import GAMES

import odeon

pytestmark = pytest.mark.torch

EXAMPLE = Path(__file__).parents[3] / "examples" / "maskable_ppo"


def assert_play_alike(envs, expected):
    generator = np.random.default_rng(1)
    envs.seed(3)
    expected.seed(3)
    observation = expected.reset()
    assert_same(dict(envs.reset()), dict(observation))
    ends = 0
    for _ in range(40):
        assert_same(list(envs.env_method("action_masks")), expected.env_method("action_masks"))
        actions = legal(observation["action_mask"], generator)
        observation, rewards, dones, infos = expected.step(actions)
        theirs = envs.step(actions)
        assert_same((dict(theirs[0]), theirs[2], list(theirs[3])), (observation, dones, infos))
        assert theirs[1].tolist() == rewards.tolist()
        assert_same(list(envs.reset_infos), expected.reset_infos)
        ends += dones.sum()
    assert ends >= envs.num_envs


@pytest.mark.parametrize("game", GAMES)
def test_check_env_passes(server, game):
    from stable_baselines3.common.env_checker import check_env

    with odeon.make(game, render_mode="ansi", server=server.address) as env:
        check_env(env, skip_render_check=False)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("leduc_poker", {"history": 1}),
        ("sokoban", {"settings": {"step_limit": 6}}),
        ("tic_tac_toe", {"opponent": "self"}),
    ],
)
def test_the_vec_env_equals_a_dummy_vec_env_of_single_environments(server, game, options):
    from stable_baselines3.common.vec_env import DummyVecEnv

    options = options | {"server": server.address}
    with (
        closing(DummyVecEnv([partial(odeon.make, game, **options)] * 4)) as singles,
        closing(odeon.make_sb3(game, 4, **options)) as batch,
    ):
        assert_play_alike(singles, batch)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_environments_work_in_a_subproc_vec_env(server, method):
    from stable_baselines3.common.vec_env import SubprocVecEnv

    make = partial(odeon.make, "connect_four", server=server.address)
    with (
        closing(odeon.make_sb3("connect_four", 2, server=server.address)) as batch,
        closing(SubprocVecEnv([make] * 2, start_method=method)) as workers,
    ):
        assert_play_alike(workers, batch)


@pytest.mark.parametrize("batched", [False, True])
def test_maskable_ppo_finds_the_masks_and_plays_no_illegal_action(server, batched):
    from sb3_contrib import MaskablePPO
    from sb3_contrib.common.maskable.evaluation import evaluate_policy
    from stable_baselines3.common.vec_env import VecMonitor

    options = {"illegal": "raise", "server": server.address}
    env = (
        VecMonitor(odeon.make_sb3("tic_tac_toe", 4, **options))
        if batched
        else odeon.make("tic_tac_toe", **options)
    )
    with closing(env):
        model = MaskablePPO("MultiInputPolicy", env, n_steps=64, seed=1).learn(256)
        assert {episode["r"] for episode in model.ep_info_buffer} >= {-1, 1}
        _, lengths = evaluate_policy(model, model.get_env(), 8, return_episode_rewards=True)
    assert all(2 <= length <= 5 for length in lengths)


def test_the_vec_env_tiles_its_frames(server):
    options = {"render_mode": "rgb_array", "server": server.address}
    with closing(odeon.make_sb3("connect_four", 4, **options)) as envs:
        envs.reset()
        height, width, _ = envs.get_images()[0].shape
        assert envs.render().shape == (2 * height, 2 * width, 3)


def test_the_example_learns_to_win_nine_hosted_matches_in_ten(tmp_path):
    def run(*command):
        done = subprocess.run(
            [sys.executable, *command], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    run(EXAMPLE / "train.py")
    assert (tmp_path / "learning_curve.png").read_bytes().startswith(b"\x89PNG")
    won, drawn, lost = map(int, re.findall(r"\d+", run(EXAMPLE / "play.py")))
    assert won + drawn + lost == 1000
    assert won >= 900
