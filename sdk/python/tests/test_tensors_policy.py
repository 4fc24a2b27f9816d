"""Policies in hosted matches."""

import json

import numpy as np
import pytest
from serving import ROOT
from tensors_playing import Recorder, pointer_game

import odeon
from odeon.tensors import layout_of, observe


def first_legal(observations):
    return observations["action_mask"].argmax(axis=1)


def assert_as_in_training(server, admin, game, settings=None, **options):
    """For a game of one seat without chance."""
    hosted = Recorder(**options)
    [result] = admin.play(game, [hosted], settings=settings, strict=True)
    assert result.end in ("finished", "truncated")
    where = {"server": server.address, "token": server.admin_token, "settings": settings}
    with odeon.make(game, illegal="raise", **where, **options) as env:
        observation, _ = env.reset(seed=0)
        for tensor, mask, action in zip(hosted.tensors, hosted.masks, hosted.actions, strict=True):
            np.testing.assert_allclose(tensor, observation["observation"], rtol=1e-6, strict=True)
            np.testing.assert_array_equal(mask, observation["action_mask"], strict=True)
            observation, _, terminated, truncated, _ = env.step(action)
        assert terminated or truncated
    return hosted, result


def test_a_hosted_policy_sees_what_it_saw_in_training(server, admin, tmp_path):
    # Orbital's only chance is the first angle of its turret.
    source = json.loads((ROOT / "games/arcade/games/orbital.json").read_text())
    source["name"] = "steady_orbital"
    source["objects"][1]["variables"]["phase"] = 0
    game = tmp_path / "steady_orbital.json"
    game.write_text(json.dumps(source))
    hosted, result = assert_as_in_training(
        server, admin, game, {"time_limit": 2}, history=2, frame_skip=7
    )
    assert len(hosted.actions) == -(-result.steps // 7)


@pytest.mark.parametrize("frame_skip", [1, 2])
def test_it_goes_through_the_same_picks(server, admin, tmp_path, frame_skip):
    game = pointer_game(tmp_path)
    hosted, result = assert_as_in_training(server, admin, game, history=2, frame_skip=frame_skip)
    assert len(hosted.actions) > result.steps


def test_a_held_move_is_dropped_once_it_is_illegal(client):
    policy = odeon.Policy(first_legal, frame_skip=5)
    [result] = client.play("tic_tac_toe", [policy, policy], strict=True)
    assert (result.end, result.steps) == ("finished", 7)


def test_each_seat_has_its_own_history(client):
    class Checker(odeon.Controller):
        history = 1
        checked = 0

        def act_batch(self, batch):
            size = layout_of(batch.schema).size
            again = observe(batch, history=1)["observation"]
            np.testing.assert_array_equal(again, batch.observation)
            answers = [turn.random.choice(turn.moves) for turn in batch]
            for turn, row, answer in zip(batch, batch.observation, answers, strict=True):
                assert row[size:].tolist() == turn.memory.get("expected", [0] * (size + 8))
                turn.memory["expected"] = [*row[:size], 1, *np.eye(7)[answer]]
                self.checked += 1
            return answers

    checker = Checker()
    results = client.play("connect_four", [checker, checker], 20, seed=1, strict=True)
    assert checker.checked == sum(result.steps for result in results)


def test_an_action_against_the_mask_resigns_that_seat_alone(admin, tmp_path, caplog):
    for game, seats in (("connect_four", 2), (pointer_game(tmp_path), 1)):
        wrong = [1023]

        def once_wrong(observations, wrong=wrong):
            actions = first_legal(observations)
            if wrong:
                actions[0] = wrong.pop()
            return actions

        caplog.clear()
        results = admin.play(game, [odeon.Policy(once_wrong)] * seats, 8)
        assert [result.end for result in results].count("forfeit") == 1
        assert "1023" in caplog.text


@pytest.mark.parametrize(
    ("choose", "complaint"),
    [
        (lambda _: [[0]], r"integers of the shape \(1,\), and gave int64 of the shape \(1, 1\)"),
        (lambda _: [0.5], "gave float64"),
        (None, "override its choose"),
    ],
)
def test_a_wrong_answer_is_explained(client, choose, complaint):
    with pytest.raises(odeon.InvalidArgumentError, match=complaint):
        client.play("connect_four", [odeon.Policy(choose), "random"], strict=True)


@pytest.mark.parametrize(
    "options", [{"history": -1}, {"frame_skip": 0}, {"window": "5"}, {"choose": "model.zip"}]
)
def test_wrong_options_are_refused_at_once(options):
    with pytest.raises(odeon.InvalidArgumentError, match=r"whole number|takes a function"):
        odeon.Policy(**options)
