"""One environment, as Gymnasium and its users expect it."""

import json
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from rl_playing import assert_same, first_legal, legal, play_episode
from serving import GAMES, ROOT

import odeon
from odeon.rl._registration import BUILT_IN_GAMES
from odeon.v1 import game_runner_pb2


def check_without_warnings(env):
    with env, warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env)


@pytest.mark.parametrize("game", GAMES)
def test_check_env_passes(server, game):
    check_without_warnings(odeon.make(game, server=server.address))


@pytest.mark.parametrize("game", ["leduc_poker", "goofspiel", "coffee_market", "kaboom"])
def test_check_env_passes_in_self_play_with_history(server, game):
    check_without_warnings(odeon.make(game, opponent="self", history=2, server=server.address))


def test_every_built_in_game_is_registered_with_its_version(client):
    pages = client.connection.pages(game_runner_pb2.ListGamesRequest())
    games = {game.name: game.version for page in pages for game in page.games}
    assert {game: games[game] for game in GAMES} == BUILT_IN_GAMES


@pytest.mark.parametrize(
    ("name", "keywords"), [("odeon/leduc_poker-v1", {}), ("odeon/game", {"game": "leduc_poker"})]
)
def test_gymnasium_makes_a_game_by_its_id(server, name, keywords):
    with (
        gymnasium.make(name, server=server.address, **keywords) as registered,
        odeon.make("leduc_poker", server=server.address) as direct,
    ):
        assert_same(play_episode(registered, seed=3), play_episode(direct, seed=3))


def test_gymnasium_makes_one_batch_of_a_vector(server):
    envs = gymnasium.make_vec("odeon/connect_four-v1", 5, server=server.address)
    assert envs.reset(seed=1)[0]["action_mask"].shape == (5, 7)
    assert envs.unwrapped.schema.name == "connect_four"
    envs.close()


def test_with_no_server_a_private_one_is_used():
    with odeon.make("tic_tac_toe", opponent="first", seat=0) as env:
        _, steps = play_episode(env)
    assert [step[1] for step in steps] == [0, 0, 0, 1]


def test_the_rules_terminate_and_the_step_limit_truncates(test_games_server):
    def ending(**settings):
        with odeon.make("endless", settings=settings, server=test_games_server.address) as env:
            _, steps = play_episode(env)
        return len(steps), *steps[-1][2:4]

    assert ending(steps=5, win_at=3) == (3, True, False)
    assert ending(steps=5) == (5, False, True)
    assert ending(steps=5, win_at=5) == (5, True, False)


def test_a_loss_on_the_opponents_move_is_told_once_with_the_last_view(server):
    options = {"opponent": "first", "seat": 1, "server": server.address}
    with odeon.make("connect_four", **options) as env:
        _, steps = play_episode(env, choose=lambda _: 6)
        assert [step[1:4] for step in steps] == [(0, False, False)] * 2 + [(-1, True, False)]
        discs = env.layout.split(steps[-1][0]["observation"])["square.disc"]
        assert discs.sum(axis=(1, 2)).tolist() == [35, 3, 4]
        assert not steps[-1][0]["action_mask"].any()
        with pytest.raises(odeon.FailedPreconditionError, match="has ended; call reset"):
            env.step(0)


@pytest.mark.parametrize("game", ["leduc_poker", "goofspiel", "coffee_market", "skirmish"])
def test_rewards_sum_to_the_return_of_the_recorded_match(server, client, game):
    generator = np.random.default_rng(1)
    settings = {"turns": 60} if game == "skirmish" else {}
    with odeon.make(game, settings=settings, record=1, server=server.address) as env:
        for seed in range(4):
            info, steps = play_episode(env, lambda o: legal(o["action_mask"], generator), seed)
            assert len(env.recorded) == seed + 1
            result = client.replay(env.recorded[-1]).match.result
            assert sum(step[1] for step in steps) == result.returns[info["seat"]]


def test_a_share_of_the_episodes_is_recorded(server):
    with odeon.make("tic_tac_toe", record=0.25, server=server.address) as env:
        for _ in range(20):
            play_episode(env)
        assert len(set(env.recorded)) == 5


def test_seats_alternate_unless_one_is_given(server):
    def seats(**options):
        with odeon.make("tic_tac_toe", server=server.address, **options) as env:
            return [play_episode(env)[0]["seat"] for _ in range(4)]

    assert seats() in ([0, 1, 0, 1], [1, 0, 1, 0])
    assert seats(seat=1) == [1, 1, 1, 1]


def test_a_seed_fixes_the_later_episodes_and_the_opponent(server):
    def episodes(seed):
        with odeon.make("connect_four", server=server.address) as env:
            played = [play_episode(env, seed=seed), play_episode(env), play_episode(env)]
        return [steps[-1][0]["observation"].tobytes() for _, steps in played]

    assert episodes(5) == episodes(5)
    assert len({*episodes(5), *episodes(6)}) == 6


def test_a_generator_that_is_assigned_seeds_the_next_episode(server):
    with odeon.make("connect_four", server=server.address) as env:
        seeded = play_episode(env, seed=9)
        env.np_random = np.random.default_rng(9)
        assert_same(play_episode(env), seeded)


def test_an_illegal_action_loses_and_says_so(server):
    with odeon.make("tic_tac_toe", opponent="first", seat=1, server=server.address) as env:
        env.reset()
        _, reward, terminated, truncated, info = env.step(0)
    assert (reward, terminated, truncated, info["illegal_action"]) == (-1, True, False, True)


def test_an_illegal_action_can_raise_and_leave_the_episode_as_it_was(server):
    options = {"opponent": "first", "seat": 1, "illegal": "raise", "server": server.address}
    with odeon.make("tic_tac_toe", **options) as env:
        env.reset()
        with pytest.raises(odeon.IllegalMoveError, match=r"action 0 .* seat 1, .* allows 1, 2, 3"):
            env.step(0)
        observation, *_ = env.step(8)
    assert observation["action_mask"].tolist() == [0, 0, 1, 1, 1, 1, 1, 1, 0]


def test_frame_skip_repeats_the_action(server):
    with (
        odeon.make("breakout", frame_skip=4, server=server.address) as skipping,
        odeon.make("breakout", server=server.address) as plain,
    ):
        skipping.reset(seed=1)
        plain.reset(seed=1)
        for action in np.random.default_rng(1).integers(plain.action_space.n, size=60):
            frames = [plain.step(action) for _ in range(4)]
            observation, reward, *_ = skipping.step(action)
            assert_same(observation, frames[-1][0])
            assert reward == sum(frame[1] for frame in frames)


def test_history_holds_the_earlier_views_of_this_episode_alone(server):
    with odeon.make("connect_four", history=1, server=server.address) as env:
        size = env.layout.size
        for _ in range(2):
            before, _ = env.reset()
            assert not before["observation"][size:].any()
            after, *_ = env.step(3)
            assert_same(after["observation"][size : 2 * size], before["observation"][:size])


def test_a_move_among_too_many_for_a_mask_takes_several_steps(test_games_server):
    options = {"illegal": "raise", "record": 1, "server": test_games_server.address}
    with odeon.make("artillery", **options) as env, odeon.connect(options["server"]) as client:
        _, steps = play_episode(env, seed=1)
        # It has two of the four moves, each an action and two choices.
        assert len(steps) == 6
        assert client.replay(env.recorded[0]).match.result.steps == 4


def test_rules_that_fail_truncate_the_episode_with_a_warning(test_games_server):
    options = {"settings": {"fault": "impact"}, "seat": 0, "server": test_games_server.address}
    with odeon.make("faulty", **options) as env:
        observation, _ = env.reset()
        with pytest.warns(RuntimeWarning, match="the rules are broken"):
            _, reward, terminated, truncated, _ = env.step(first_legal(observation))
        assert (reward, terminated, truncated) == (0, False, True)
        assert env.reset()[0]["action_mask"].any()


def test_rules_that_fail_at_the_start_raise(test_games_server):
    with (
        odeon.make("faulty", settings={"fault": "start"}, server=test_games_server.address) as env,
        pytest.warns(RuntimeWarning),
        pytest.raises(odeon.AbortedError, match=r"environment 0 .* the rules are broken"),
    ):
        env.reset()


def test_text_shows_what_the_learner_sees(server, capsys):
    options = {"opponent": "first", "seat": 1, "server": server.address}
    with odeon.make("tic_tac_toe", render_mode="ansi", **options) as env:
        env.reset()
        env.step(4)
        assert env.render().startswith("X X 3\n4 O 6\n7 8 9\n")
    with odeon.make("tic_tac_toe", render_mode="human", **options) as env:
        env.reset()
        assert capsys.readouterr().out.startswith("X 2 3\n")
    with odeon.make("kuhn_poker", render_mode="ansi", **options) as env:
        env.reset()
        assert "?" in env.render()


def test_frames_follow_the_game(server):
    with odeon.make("pong", render_mode="rgb_array", frame_skip=30, server=server.address) as env:
        env.reset(seed=1)
        before = env.render()
        env.step(1)
        after = env.render()
    assert (before.dtype, before.shape[2], before.shape) == (np.uint8, 3, after.shape)
    assert (before != after).any()


def test_a_film_has_the_games_own_pace(server, tmp_path):
    game = json.loads((ROOT / "games" / "arcade" / "games" / "pong.json").read_text())
    file = tmp_path / "slow.json"
    file.write_text(json.dumps(game | {"name": "slow_pong", "rates": {"frames": 20}}))
    options = {"frame_skip": 4, "server": server.address, "token": server.admin_token}
    for name, rate in (file, 5), ("pong", 15), ("chess", 4):
        with odeon.make(name, **options) as env:
            assert env.metadata["render_fps"] == rate


def test_a_pickled_environment_plays_alike_after_a_reset(server):
    with odeon.make("connect_four", server=server.address) as env:
        env.reset()
        with pickle.loads(pickle.dumps(env)) as copy:
            with pytest.raises(odeon.FailedPreconditionError, match="call reset"):
                copy.step(0)
            assert_same(play_episode(copy, seed=2), play_episode(env, seed=2))
