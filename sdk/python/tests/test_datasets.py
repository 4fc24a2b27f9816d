"""Stored matches as episodes, arrays and Minari datasets."""

import minari
import numpy as np
import pytest
from serving import wait_until
from tensors_playing import Recorder, pointer_game

import odeon
from odeon import datasets

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:minari")

SHORT = {"pong": {"time_limit": 5}, "skirmish": {"turns": 30}}


def assert_as_played(episode, recorder):
    np.testing.assert_array_equal(episode.observations[:-1], recorder.tensors, strict=True)
    np.testing.assert_array_equal(episode.action_masks[:-1], recorder.masks, strict=True)
    assert episode.actions.tolist() == recorder.actions
    assert len(episode.observations) == len(episode.rewards) + 1 == len(episode) + 1


@pytest.fixture
def minari_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))


@pytest.mark.parametrize(
    "game", ["chess", "connect_four", "goofspiel", "leduc_poker", "pong", "skirmish"]
)
def test_an_episode_is_what_its_seat_saw_and_did(client, game):
    players = [Recorder(history=2), Recorder(history=2)]
    [result] = client.play(game, players, seed=3, settings=SHORT.get(game), strict=True)
    episodes = list(datasets.episodes(client, result, history=2))
    assert [(each.match_id, each.seat) for each in episodes] == [(result.id, 0), (result.id, 1)]
    for episode, player, total in zip(episodes, players, result.returns, strict=True):
        assert_as_played(episode, player)
        assert episode.rewards.sum() == total
        assert episode.terminated == (result.end == "finished")
        assert not episode.late.any()


def test_answers_that_lost_the_race_for_a_step_are_in_no_episode(client):
    players = [Recorder(), Recorder()]
    [result] = client.play("coffee_market", players, seed=3, strict=True)
    episodes = list(datasets.episodes(client, result))
    for episode, player, total in zip(episodes, players, result.returns, strict=True):
        answers = zip(map(bytes, player.tensors), player.actions, strict=True)
        taken = zip(map(bytes, episode.observations[:-1]), episode.actions.tolist(), strict=True)
        # Searching an iterator also checks the order.
        assert all(step in answers for step in taken)
        assert episode.rewards.sum() == total
    assert sum(map(len, episodes)) >= result.steps
    assert sum(map(len, episodes)) < sum(len(player.actions) for player in players)


def test_each_pick_is_a_step_and_the_step_limit_truncates(admin, tmp_path):
    player = Recorder(history=1)
    [result] = admin.play(pointer_game(tmp_path), [player], strict=True)
    [episode] = datasets.episodes(admin, result.id, history=1)
    assert_as_played(episode, player)
    assert len(episode) > result.steps
    assert datasets.to_numpy([episode])["truncations"].nonzero()[0].tolist() == [len(episode) - 1]


def test_a_recorded_training_episode_comes_back_as_it_was_played(server, client):
    generator = np.random.default_rng(0)
    with odeon.make("coffee_market", server=server.address, seat=1, record=1.0, history=1) as env:
        observations, rewards, over = [env.reset(seed=1)[0]], [], False
        while not over:
            action = generator.choice(np.flatnonzero(observations[-1]["action_mask"]))
            observation, reward, over, _, _ = env.step(action)
            observations.append(observation)
            rewards.append(reward)
        episode = list(datasets.episodes(client, env.recorded, history=1))[1]
    assert np.count_nonzero(rewards) > 1
    assert episode.rewards.tolist() == rewards
    tensors = [each["observation"] for each in observations]
    np.testing.assert_allclose(episode.observations, tensors, rtol=1e-6)
    assert episode.action_masks.tolist() == [each["action_mask"].tolist() for each in observations]


class Quitter(odeon.Controller):
    def __init__(self, after):
        self.after = after

    def act(self, turn):
        return odeon.RESIGN if turn.decision > self.after else turn.moves[0]


def test_a_forfeit_is_the_last_reward_and_a_seat_without_moves_has_no_episode(client):
    late, at_once = (client.play("connect_four", ["random", Quitter(n)])[0] for n in (1, 0))
    episodes = list(datasets.episodes(client, [late, at_once]))
    assert [each.rewards.tolist() for each in episodes] == [[0, 1], [-1], [1]]
    assert all(each.terminated for each in episodes)


def test_a_seat_that_leaves_an_open_game_has_only_legal_actions(client):
    [result] = client.play("skirmish", [Quitter(3), Recorder()], settings={"turns": 10})
    leaver, stayer = datasets.episodes(client, result)
    assert (len(leaver) - leaver.late.sum(), len(stayer)) == (3, 10)
    assert leaver.action_masks[np.arange(len(leaver)), leaver.actions].all()


def test_moves_that_the_server_played_are_marked_late(client):
    class Dreamer(odeon.Controller):
        def act(self, turn):
            wait_until(lambda: turn.cancelled)
            return turn.moves[0]

    clock = odeon.Clock(tick=0.005)
    [result] = client.play("skirmish", [Dreamer(), "random"], settings={"turns": 6}, clock=clock)
    [episode] = datasets.episodes(client, result, player="Dreamer")
    assert episode.late.tolist() == [True] * 6


def test_numpy_arrays_have_a_row_for_each_step_or_episode(client, tmp_path):
    results = client.play("tic_tac_toe", [Recorder(label="mine"), "random"], 5, seed=2)
    np.savez(
        tmp_path / "a.npz", **datasets.to_numpy(datasets.episodes(client, results, player="mine"))
    )
    with np.load(tmp_path / "a.npz") as arrays:
        assert arrays["match_ids"].tolist() == [result.id for result in results]
        assert arrays["seats"].tolist() == [0] * 5
        assert arrays["lengths"].tolist() == [(result.steps + 1) // 2 for result in results]
        ends = np.cumsum(arrays["lengths"]) - 1
        assert np.flatnonzero(arrays["terminations"]).tolist() == ends.tolist()
        assert arrays["rewards"][ends].tolist() == [result.returns[0] for result in results]
        assert arrays["action_masks"][np.arange(ends[-1] + 1), arrays["actions"]].all()
        assert arrays["observations"].shape == (ends[-1] + 1, arrays["final_observations"].shape[1])


def test_minari_loads_what_was_written_with_the_environments_spaces(server, client, minari_folder):
    episodes = list(
        datasets.episodes(client, client.play("leduc_poker", ["random"] * 2, 4, seed=1))
    )
    datasets.to_minari(iter(episodes), "odeon/leduc_poker/random-v0", description="At random.")
    dataset = minari.load_dataset("odeon/leduc_poker/random-v0")
    with odeon.make("leduc_poker", server=server.address) as env:
        assert dataset.observation_space == env.observation_space
        assert dataset.action_space == env.action_space
    assert dataset.total_steps == sum(map(len, episodes))
    details = dataset.storage.get_episode_metadata(dataset.episode_indices)
    for stored, about, episode in zip(dataset, details, episodes, strict=True):
        np.testing.assert_array_equal(stored.observations["observation"], episode.observations)
        np.testing.assert_array_equal(stored.observations["action_mask"], episode.action_masks)
        np.testing.assert_array_equal(stored.actions, episode.actions)
        np.testing.assert_array_equal(stored.rewards, episode.rewards)
        assert stored.terminations.tolist() == [False] * (len(episode) - 1) + [True]
        assert about["options"] == {"match_id": episode.match_id, "seat": episode.seat}


def test_mixed_games_are_refused_and_leave_no_dataset(client, minari_folder, monkeypatch):
    results = [client.play(game, ["random"] * 2)[0] for game in ("othello", "tic_tac_toe")]
    with pytest.raises(odeon.InvalidArgumentError, match="of tic_tac_toe has other tensors"):
        datasets.to_numpy(datasets.episodes(client, results))
    monkeypatch.setattr("odeon.datasets._writing._BATCH_BYTES", 1)
    with pytest.raises(odeon.InvalidArgumentError, match="a dataset takes one game"):
        datasets.to_minari(datasets.episodes(client, results), "mixed-v0")
    assert not minari.list_local_datasets()


def test_a_dataset_that_exists_is_left_alone(client, minari_folder):
    episodes = list(datasets.episodes(client, client.play("tic_tac_toe", ["random"] * 2)))
    datasets.to_minari(episodes, "once-v0")
    with pytest.raises(ValueError, match="already exists"):
        datasets.to_minari(episodes[:1], "once-v0")
    assert len(minari.load_dataset("once-v0")) == 2


def test_wrong_requests_are_explained(client):
    with pytest.raises(odeon.InvalidArgumentError, match="there are no episodes"):
        datasets.to_numpy(datasets.episodes(client, []))
    with pytest.raises(odeon.InvalidArgumentError, match="history must be"):
        datasets.episodes(client, [], history=-1)
    with pytest.raises(odeon.NotFoundError):
        list(datasets.episodes(client, "0" * 32))
