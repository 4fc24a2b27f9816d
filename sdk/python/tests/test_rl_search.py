"""Simulators: sampling from a view, cloning, saving and stepping."""

import numpy as np
import pytest
from rl_playing import assert_same, first_legal, legal

import odeon


def play_out(simulator, choose):
    while (live := np.flatnonzero(~simulator.over)).size:
        simulator.step(choose(simulator.observe(live)), live)
    return simulator.returns


def test_cloning_and_stepping_count_the_positions_of_tic_tac_toe(server):
    with odeon.simulator("tic_tac_toe", 3024, server=server.address) as simulator:
        frontier = np.array([0])
        counts = []
        for _ in range(4):
            parents, actions = simulator.observe(frontier)["action_mask"].nonzero()
            children = np.arange(len(parents))
            simulator.clone(frontier[parents], children)
            simulator.step(actions, children)
            frontier = children
            counts.append(len(np.unique(simulator.observe(frontier)["observation"], axis=0)))
    assert counts == [9, 72, 252, 756]


def test_a_game_is_played_for_every_seat_to_its_returns(server):
    with odeon.simulator("tic_tac_toe", 2, server=server.address) as simulator:
        for square in 0, 3, 1, 4, 2:
            simulator.step(square, 1)
        assert simulator.over.tolist() == [False, True]
        assert not simulator.truncated.any()
        assert simulator.to_act.tolist() == [0, -1]
        assert simulator.returns.tolist() == [[0, 0], [1, -1]]
        assert simulator.view(1).scene.winner == "X"
        assert simulator.text(1).startswith("X X X\nO O 6\n")
        simulator.reset(1)
        assert simulator.returns.tolist() == [[0, 0], [0, 0]]


def test_a_copy_meets_its_sources_chance_unless_it_is_given_a_seed(server):
    with odeon.simulator("goofspiel", 8, seed=1, server=server.address) as simulator:
        (start,) = simulator.save(0)

        def prizes_after_a_step():
            simulator.step([0] * 8, seats=0)
            simulator.step([1] * 8, seats=1)
            return [simulator.view(each).scene.prize for each in range(8)]

        simulator.clone(0, range(8))
        same = prizes_after_a_step()
        assert len(set(same)) == 1
        simulator.restore(start)
        assert prizes_after_a_step() == same
        simulator.restore(start, seed=5)
        varied = prizes_after_a_step()
        assert len(set(varied)) > 1
        simulator.restore(start, seed=5)
        assert prizes_after_a_step() == varied


def test_a_state_saved_halfway_through_a_simultaneous_step_has_the_same_future(server):
    with odeon.simulator("goofspiel", 2, seed=1, server=server.address) as simulator:
        simulator.step(12, 0, seats=1)
        states = simulator.save(0)
        simulator.restore(states, 1)
        assert simulator.acting.tolist() == [[True, False]] * 2
        play_out(simulator, first_legal)
        assert simulator.view(0) == simulator.view(1)
        simulator.forget(states)
        with pytest.raises(odeon.OdeonError, match=str(states[0])):
            simulator.restore(states, 1)
        assert simulator.over.all()


def test_samples_agree_with_the_view_and_differ_in_what_it_hides(server):
    with odeon.simulator("leduc_poker", 1, seed=1, server=server.address) as truth:
        truth.step(2, 0)
        view = truth.view(0, seat=1)
        with odeon.simulator(view, 100, seed=1) as samples:
            assert samples.to_act.tolist() == [1] * 100
            assert all(samples.view(each, seat=1).cells == view.cells for each in range(100))
            assert_same(samples.observe(99), truth.observe(0))
            hidden = {samples.view(each).actors[1].card for each in range(100)}
        assert hidden == {"Js", "Jh", "Qs", "Qh", "Ks", "Kh"} - {view.me.card}
        # The connection that the samples borrowed is still open.
        truth.step(1, 0)


def test_a_view_brings_its_settings(server):
    settings = {"cards": 4, "seats": 3}
    with (
        odeon.simulator("goofspiel", 1, settings=settings, server=server.address) as truth,
        odeon.simulator(truth.view(0, seat=2), 2) as samples,
    ):
        assert samples.observe()["action_mask"].shape == (2, 4)
        assert play_out(samples, first_legal).shape == (2, 3)


class MonteCarlo(odeon.Controller):
    """The one in docs/training.md."""

    def act(self, turn):
        tries = np.repeat(turn.moves, 50)
        generator = np.random.default_rng(turn.random.getrandbits(64))
        with odeon.simulator(turn.view, len(tries), seed=turn.random.getrandbits(64)) as games:
            games.step(tries, seats=turn.seat)
            returns = play_out(games, lambda seen: legal(seen["action_mask"], generator))
        return turn.moves[returns[:, turn.seat].reshape(-1, 50).mean(axis=1).argmax()]


def test_a_controller_that_searches_from_its_view_beats_random_in_hosted_matches(client):
    results = client.play("connect_four", ["random", MonteCarlo()], count=10, seed=1)
    assert [result.end for result in results] == ["finished"] * 10
    assert sum(result.returns[1] for result in results) >= 8


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.step([0, 0], [0, 3]), "environments has 3, which is not from 0 to 2"),
        (lambda s: s.step([1, 9], [0, 2]), "environment 2: the action 9 is not from 0 to 8"),
        (lambda s: s.step([1, 4, 1]), "environment 1: the action 4 is not legal for seat 1"),
        (lambda s: s.step([1, 1, 1], seats=0), "environment 1: seat 0 is not to act"),
        (lambda s: s.step([1, 1, 1], seats=[0, 1]), "seats has 2 entries for 3 environments"),
        (lambda s: s.step([1, 2], [0, 0]), "environment 0"),
        (lambda s: s.step([1, 1], [0.0, 1.0]), "environments must be a list of whole numbers"),
        (lambda s: s.clone(1, [0, 0]), "targets has 0 more than once"),
        (lambda s: s.clone([0, 1], [0, 1, 2]), "sources has 2 entries"),
        (lambda s: s.reset(seed=-1), "the seed"),
        (lambda s: s.sample(s.view(0)), "the view of a seat"),
        (lambda s: s.view(0, seat=2), "seat must be a whole number from 0 to 1"),
    ],
)
def test_a_refused_call_changes_nothing(server, call, message):
    with odeon.simulator("tic_tac_toe", 3, server=server.address) as simulator:
        simulator.step(4, 1)
        before = simulator.observe(), [simulator.text(each) for each in range(3)]
        with pytest.raises(odeon.InvalidArgumentError, match=message):
            call(simulator)
        assert_same((simulator.observe(), [simulator.text(each) for each in range(3)]), before)


def test_a_view_of_another_game_is_refused(server):
    with (
        odeon.simulator("tic_tac_toe", 1, server=server.address) as one,
        odeon.simulator("connect_four", 1, server=server.address) as other,
        pytest.raises(odeon.InvalidArgumentError, match="this view of tic_tac_toe"),
    ):
        other.sample(one.view(0, seat=0))
