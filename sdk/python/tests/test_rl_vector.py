"""Batches, as Gymnasium's VectorEnv."""

import copy
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from rl_playing import arrays_in, assert_same, first_legal, legal

import odeon

COUNT = 5


class Dice(odeon.Controller):
    def act(self, turn):
        return turn.random.choice(turn.moves)


CASES = {
    "against a bot": ("connect_four", {}),
    "with chance": ("leduc_poker", {"history": 2}),
    "simultaneous": ("goofspiel", {"settings": {"cards": 4, "seats": 3}}),
    "first answer": ("coffee_market", {"settings": {"days": 1, "hours": 3}}),
    "truncated": ("sokoban", {"settings": {"step_limit": 6}}),
    "league": ("leduc_poker", {"opponent": {Dice(): 2, "random": 1}}),
    "simultaneous league": ("goofspiel", {"opponent": Dice(), "settings": {"cards": 3}}),
    "self-play": ("leduc_poker", {"opponent": "self", "history": 1}),
    "simultaneous self-play": ("goofspiel", {"opponent": "self", "settings": {"cards": 3}}),
}


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("case", CASES)
def test_a_batch_equals_a_sync_vector_of_single_environments(server, case, mode):
    game, options = CASES[case]
    options = options | {"server": server.address}
    ours = odeon.make_vec(game, COUNT, autoreset_mode=mode, **options)
    theirs = SyncVectorEnv([lambda: odeon.make(game, **options)] * COUNT, autoreset_mode=mode)
    with closing(ours), closing(theirs):
        assert ours.metadata["autoreset_mode"] == mode
        assert ours.observation_space == theirs.observation_space
        assert ours.action_space == theirs.action_space
        generator = np.random.default_rng(1)
        observation, _ = result = ours.reset(seed=7)
        assert_same(result, theirs.reset(seed=7))
        ends = 0
        for _ in range(40):
            actions = legal(observation["action_mask"], generator)
            # Some are played without regard to the mask.
            wild = generator.random(COUNT) < 0.05
            actions[wild] = generator.integers(ours.single_action_space.n, size=wild.sum())
            observation, _, terminated, truncated, _ = result = ours.step(actions)
            assert_same(result, theirs.step(actions))
            assert observation in ours.observation_space
            ended = terminated | truncated
            ends += ended.sum()
            if mode == AutoresetMode.DISABLED and ended.any():
                observation, _ = result = ours.reset(options={"reset_mask": ended})
                assert_same(result, theirs.reset(options={"reset_mask": ended}))
        assert ends >= 2 * COUNT


def test_some_environments_can_be_reset_with_seeds_in_mid_episode(server):
    options = {"history": 1, "server": server.address}
    ours = odeon.make_vec("connect_four", 3, **options)
    theirs = SyncVectorEnv([lambda: odeon.make("connect_four", **options)] * 3)
    with closing(ours), closing(theirs):
        results = []
        for envs in ours, theirs:
            envs.reset(seed=[4, 2, 9])
            envs.step(np.array([0, 1, 2]))
            chosen = {"reset_mask": np.array([True, False, True])}
            results.append([envs.reset(seed=[None, 5, 6], options=chosen), envs.step([3, 3, 3])])
        assert_same(*results)


def test_the_step_after_an_end_ignores_any_action(server):
    options = {"opponent": "first", "seat": 1, "illegal": "raise", "server": server.address}
    with closing(odeon.make_vec("connect_four", 2, **options)) as envs:
        start, _ = envs.reset()
        for _ in range(3):
            _, _, terminated, _, _ = envs.step([6, 6])
        assert terminated.all()
        observation, rewards, terminated, _, _ = envs.step([-1, 99])
    assert_same(observation, start)
    assert not rewards.any()
    assert not terminated.any()


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("case", ["against a bot", "with chance", "league", "self-play"])
def test_returned_arrays_are_the_callers(server, case, mode):
    """They neither change with later steps, nor change those if the caller writes to them."""
    game, options = CASES[case]

    def play(scribble):
        envs = odeon.make_vec(game, COUNT, autoreset_mode=mode, server=server.address, **options)
        kept, copies = [], []
        with closing(envs):
            result = envs.reset(seed=1)
            for step in range(30):
                kept.append(result)
                copies.append(copy.deepcopy(result))
                actions = first_legal(result[0])
                for array in arrays_in(result) if scribble else ():
                    array[...] = 1
                if step % 7 == 6:
                    result = envs.reset(options={"reset_mask": np.arange(COUNT) == 0})
                else:
                    result = envs.step(actions)
        return kept, copies

    kept, copies = play(scribble=False)
    assert_same(kept, copies)
    assert_same(play(scribble=True)[1], copies)


def test_in_self_play_the_reward_is_the_movers_and_info_has_all(server):
    with closing(odeon.make_vec("tic_tac_toe", 1, opponent="self", server=server.address)) as envs:
        envs.reset()
        steps = [envs.step([square]) for square in (0, 3, 1, 4, 8, 5)]
    assert [info["seat"][0] for *_, info in steps] == [1, 0, 1, 0, 1, 1]
    assert [rewards[0] for _, rewards, *_ in steps] == [0, 0, 0, 0, 0, 1]
    assert steps[-1][4]["rewards"].tolist() == [[-1, 1]]


def test_a_batch_whose_rows_pass_the_size_of_a_message_arrives_whole(server):
    count = 2000
    with closing(odeon.make_vec("chess", count, seat=0, server=server.address)) as envs:
        masks = envs.reset(seed=1)[0]["action_mask"]
    assert masks.size / 8 > 4 * 2**20
    assert masks.sum(axis=1).tolist() == [20] * count


def test_gymnasiums_wrappers_count_its_episodes(server):
    options = {"opponent": "first", "seat": 1, "server": server.address}
    with closing(RecordEpisodeStatistics(odeon.make_vec("connect_four", 2, **options))) as envs:
        envs.reset()
        for _ in range(7):
            *_, info = envs.step(np.array([6, 6]))
    assert info["episode"]["r"].tolist() == [-1, -1]
    assert info["episode"]["l"].tolist() == [3, 3]


def test_each_environment_is_rendered(server):
    options = {"opponent": "self", "render_mode": "ansi", "server": server.address}
    with closing(odeon.make_vec("tic_tac_toe", 2, **options)) as envs:
        envs.reset()
        envs.step([0, 1])
        assert [text[:5] for text in envs.render()] == ["X 2 3", "1 X 3"]


def test_a_generator_that_is_assigned_seeds_the_next_episodes(server):
    with closing(odeon.make_vec("kuhn_poker", 32, server=server.address)) as envs:

        def deals(seed):
            envs.np_random = np.random.default_rng(seed)
            return [envs.reset()[0]["observation"].tolist() for _ in range(2)]

        first, second = deals(9)
        assert first != second
        assert deals(9) == [first, second]
        assert deals(10)[0] != first


def test_its_spec_makes_the_same_batch_again(server):
    options = {"autoreset_mode": "SameStep", "seat": 1, "server": server.address}
    with (
        closing(odeon.make_vec("kuhn_poker", 8, **options)) as envs,
        closing(gymnasium.make_vec(envs.spec)) as again,
    ):
        assert (again.num_envs, again.autoreset_mode) == (8, AutoresetMode.SAME_STEP)
        assert_same(again.reset(seed=1), envs.reset(seed=1))


def test_a_batch_that_is_reset_after_closing_closes_again(server):
    envs = odeon.make_vec("tic_tac_toe", 2, server=server.address)
    envs.close()
    observation, _ = envs.reset(seed=np.int64(3))
    assert envs.np_random_seed == 3
    envs.close()
    with pytest.raises(odeon.FailedPreconditionError, match="closed"):
        envs.step(observation["action_mask"].argmax(axis=1))
