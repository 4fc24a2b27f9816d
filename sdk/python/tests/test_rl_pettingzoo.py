"""Games whose seats are all the caller's, as PettingZoo expects them."""

from contextlib import closing

import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from pettingzoo.utils.conversions import parallel_to_aec, turn_based_aec_to_parallel
from rl_playing import assert_same, legal
from serving import GAMES

import odeon

CYCLES = 100
# They have picks, teams, fog with levels, and seats that may decline.
TEST_GAMES = ["artillery", "scramble", "caves", "coffee_shop"]

# PettingZoo says this of every agent that has finished or waits.
pytestmark = pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")


@pytest.fixture(params=[*GAMES, *TEST_GAMES])
def options(request):
    server = request.getfixturevalue("server" if request.param in GAMES else "test_games_server")
    return {"game": request.param, "server": server.address}


def test_the_aec_environment_passes_pettingzoos_tests(options):
    with closing(odeon.aec_env(**options)) as env:
        api_test(env, CYCLES)
    seed_test(lambda: odeon.aec_env(**options), CYCLES)


def test_the_parallel_environment_passes_pettingzoos_tests(options):
    with closing(odeon.parallel_env(**options)) as env:
        parallel_api_test(env, CYCLES)
    parallel_seed_test(lambda: odeon.parallel_env(**options), CYCLES)


def test_a_seat_that_loses_on_anothers_move_is_told_once(server):
    moves = iter([0, 3, 1, 4, 2])
    told = []
    with closing(odeon.aec_env("tic_tac_toe", server=server.address)) as env:
        env.reset()
        for agent in env.agent_iter():
            observation, reward, terminated, truncated, _ = env.last()
            told.append((agent, reward, terminated, truncated))
            env.step(None if terminated else next(moves))
        marks = env.layout.split(observation["observation"])["square.mark"]
        with pytest.raises(odeon.FailedPreconditionError, match="call reset"):
            env.step(None)
    assert [reward for _, reward, *_ in told[:5]] == [0] * 5
    assert told[5:] == [("player_0", 1, True, False), ("player_1", -1, True, False)]
    assert marks.sum(axis=(1, 2)).tolist() == [4, 2, 3]


@pytest.mark.parametrize("game", ["leduc_poker", "goofspiel", "coffee_market"])
def test_each_agents_rewards_sum_to_its_recorded_return(server, client, game):
    generator = np.random.default_rng(2)
    with closing(odeon.aec_env(game, record=1, server=server.address)) as env:
        for seed in range(3):
            env.reset(seed=seed)
            totals = dict.fromkeys(env.agents, 0)
            for agent in env.agent_iter():
                observation, reward, terminated, _, _ = env.last()
                totals[agent] += reward
                env.step(None if terminated else legal(observation["action_mask"], generator))
            returns = client.replay(env.recorded[seed]).match.result.returns
            assert list(totals.values()) == list(returns)


def test_the_step_limit_truncates_every_agent(test_games_server):
    options = {"settings": {"seats": 2, "steps": 2}, "server": test_games_server.address}
    with closing(odeon.parallel_env("endless", **options)) as env:
        env.reset()
        for _ in range(2):
            _, _, terminations, truncations, _ = env.step({"player_0": 0, "player_1": 1})
        assert env.agents == []
    assert terminations == {"player_0": False, "player_1": False}
    assert truncations == {"player_0": True, "player_1": True}


def test_a_simultaneous_move_is_hidden_from_the_agent_that_follows(server):
    with closing(odeon.aec_env("goofspiel", server=server.address)) as env:
        seen = []
        for bid in 0, 12:
            env.reset(seed=1)
            env.step(bid)
            assert env.agent_selection == "player_1"
            seen.append(env.last())
    assert_same(*seen)


def test_an_illegal_action_is_a_loss_for_its_agent_alone(server):
    with closing(odeon.parallel_env("goofspiel", server=server.address)) as env:
        env.reset()
        env.step({"player_0": 0, "player_1": 1})
        _, rewards, terminations, _, infos = env.step({"player_0": 1, "player_1": 1})
    assert rewards == {"player_0": 1, "player_1": -1}
    assert all(terminations.values())
    assert [info["illegal_action"] for info in infos.values()] == [False, True]


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ({"player_0": 0}, "player_1 is to act, but has no action"),
        ({"player_0": 0, "player_1": 0, "player_2": 0}, "no agent 'player_2'"),
        ({"player_0": 0, "player_1": 13}, "player_1: the action 13 is not from 0 to 12"),
        ({"player_0": 0, "player_1": 0.5}, r"player_1: the action 0.5 \(float\)"),
        ([0, 0], "must be a dict"),
    ],
)
def test_bad_actions_are_named_and_step_nothing(server, actions, message):
    with closing(odeon.parallel_env("goofspiel", server=server.address)) as env:
        env.reset()
        with pytest.raises(odeon.InvalidArgumentError, match=message):
            env.step(actions)
        observations, *_ = env.step({"player_0": 5, "player_1": 6})
    assert observations["player_0"]["action_mask"].sum() == 12
    assert observations["player_0"]["action_mask"][0] == 1


@pytest.mark.parametrize("method", ["agent_iter", "last"])
def test_the_loop_before_a_reset_says_to_reset(server, method):
    with (
        closing(odeon.aec_env("tic_tac_toe", server=server.address)) as env,
        pytest.raises(odeon.FailedPreconditionError, match="call reset"),
    ):
        getattr(env, method)()


@pytest.mark.parametrize("game", ["tic_tac_toe", "goofspiel"])
def test_pettingzoos_conversions_keep_its_contracts(server, game):
    with closing(parallel_to_aec(odeon.parallel_env(game, server=server.address))) as env:
        api_test(env, CYCLES)
    with closing(turn_based_aec_to_parallel(odeon.aec_env(game, server=server.address))) as env:
        parallel_api_test(env, CYCLES)


def test_observations_are_the_callers(server):
    with closing(odeon.aec_env("tic_tac_toe", server=server.address)) as env:
        env.reset()
        kept = env.observe("player_0")
        env.observe("player_0")["action_mask"][:] = 0
        assert env.observe("player_0")["action_mask"].all()
        env.step(0)
    assert kept["action_mask"].all()


def test_rendering_shows_every_agents_cards(server):
    with closing(odeon.aec_env("kuhn_poker", render_mode="ansi", server=server.address)) as env:
        env.reset()
        assert env.render().count("card") == 2
        assert "?" not in env.render()


def test_a_board_is_rendered_as_a_frame(server):
    with closing(odeon.aec_env("othello", render_mode="rgb_array", server=server.address)) as env:
        env.reset()
        before = env.render()
        env.step(env.last()[0]["action_mask"].argmax())
        assert (env.render() != before).any()
