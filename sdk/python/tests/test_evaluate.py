import random

import numpy as np
import pytest
from controllers import First, Random, Scripted

import odeon
from odeon._payoffs import Estimate


class Always(odeon.Controller):
    def __init__(self, move):
        self.label = move

    def act(self, turn):
        return self.label


def test_the_intervals_hold_the_exact_payoffs_of_kuhn_poker(client):
    payoffs = client.evaluate("kuhn_poker", [Always("bet"), Always("pass"), "random"], 400, seed=1)
    # Cards even out for all three, so only folds count. `pass` always folds to a bet. `random`
    # folds to one half the time, and bets half the time where it may.
    exact = np.array([[0, 1, 0.375], [-1, 0, -0.5], [-0.375, 0.5, 0]])
    assert payoffs.names == ["bet", "pass", "random"]
    assert np.all((payoffs.low <= exact) & (exact <= payoffs.high))
    assert np.all(payoffs.high - payoffs.low < 0.3)
    np.testing.assert_allclose(payoffs.mean, -payoffs.mean.T, atol=1e-12)
    assert str(payoffs).splitlines()[2].startswith("pass    -1.000 [-1.009, -0.972]")


def test_a_seats_advantage_does_not_widen_an_interval(client):
    # Whoever begins wins. As 200 independent games that would give 0 ± 0.14.
    payoffs = client.evaluate("tic_tac_toe", [First(), "first"])
    assert payoffs.mean[0, 1] == 0
    assert payoffs.high[0, 1] == -payoffs.low[0, 1] == pytest.approx(0.0362, abs=1e-4)


@pytest.mark.parametrize("shared", [False, True])
def test_deals_are_shared_only_when_that_is_asked_for(client, shared):
    payoffs = client.evaluate(
        "kuhn_poker", {"a": Always("bet"), "b": Always("bet")}, seed=2, shared_deals=shared
    )
    assert payoffs.names == ["a", "b"]
    width = payoffs.high[0, 1] - payoffs.low[0, 1]
    assert (payoffs.mean[0, 1] == 0 and width < 0.15) if shared else width > 0.45


def test_a_seed_repeats_the_matrix_and_like_labels_are_numbered(client):
    def evaluate(seed):
        return client.evaluate("connect_four", [Random(), Random(), "random"], 20, seed=seed)

    assert evaluate(1).names == ["Random", "Random 2", "random"]
    assert str(evaluate(1)) == str(evaluate(1)) != str(evaluate(2))


def test_with_more_seats_a_controller_takes_each_against_a_field(client):
    own = Scripted()
    payoffs = client.evaluate("goofspiel", [own, "first"], 5, settings={"seats": 3})
    assert payoffs.mean.shape == (2, 2)
    seatings = {}
    for ending in own.endings:
        seatings.setdefault(ending.match_id, set()).add(ending.seat)
    alone, against_first = [{0}, {1}, {2}], [{1, 2}, {0, 2}, {0, 1}]
    expected = 5 * [{0, 1, 2}, *alone, *against_first]
    assert sorted(map(sorted, seatings.values())) == sorted(map(sorted, expected))


def test_with_one_seat_all_play_the_same_deals(client):
    payoffs = client.evaluate("kaboom", ["first", "first", "scripted"], 4, seed=1)
    assert payoffs.mean.shape == (3, 1)
    assert payoffs.mean[0, 0] == payoffs.mean[1, 0] < payoffs.mean[2, 0]
    assert str(payoffs).split()[0] == "return"


def test_an_aborted_match_is_not_taken_for_a_draw(client, admin):
    def abort(turn):
        admin.abort(turn.match_id, "enough")
        return turn.moves[0]

    with pytest.raises(odeon.AbortedError, match="enough"):
        client.evaluate("tic_tac_toe", [Scripted(abort)], 1)


@pytest.mark.parametrize(
    ("controllers", "count", "message"),
    [
        ([], 1, "give a list or a dict"),
        ("random", 1, "give a list or a dict"),
        ([First], 1, "controller 0 is a class"),
        (["random"], 0, "count must be a whole number from 1"),
        (["randon"], 1, "random"),
    ],
)
def test_wrong_arguments_are_named(client, controllers, count, message):
    with pytest.raises(odeon.InvalidArgumentError, match=message):
        client.evaluate("tic_tac_toe", controllers, count)


@pytest.mark.parametrize(
    ("count", "quantile"), [(2, 12.706), (3, 4.303), (4, 3.182), (6, 2.571), (31, 2.042)]
)
def test_few_samples_get_students_interval(count, quantile):
    samples = list(range(count))
    estimate = Estimate.of(samples, -1000, 1000)
    error = np.std(samples, ddof=1) / np.sqrt(count)
    assert (estimate.high - estimate.mean) / error == pytest.approx(quantile, rel=2e-3)


def test_intervals_cover_95_in_100():
    dice = random.Random(1)
    trials = 4000
    covered = 0
    for _ in range(trials):
        estimate = Estimate.of(dice.choices([-1, 0, 1], [2, 5, 3], k=50), -1, 1)
        covered += estimate.low <= 0.1 <= estimate.high
    assert covered / trials == pytest.approx(0.95, abs=0.012)
