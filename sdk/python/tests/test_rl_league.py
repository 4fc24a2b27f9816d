"""Controllers, and pools of them, as the learner's opponents."""

from collections import Counter
from contextlib import closing

import numpy as np
import pytest
from rl_playing import assert_same, first_legal, legal, play_episode

import odeon


class First(odeon.Controller):
    def __init__(self):
        self.batches = []
        self.endings = []

    def act_batch(self, batch):
        self.batches.append(list(batch))
        return [turn.moves[0] for turn in batch]

    def on_end(self, ending):
        self.endings.append(ending)


def play(envs, steps, seed=1):
    generator = np.random.default_rng(seed)
    results = [envs.reset(seed=seed)]
    for _ in range(steps):
        results.append(envs.step(legal(results[-1][0]["action_mask"], generator)))
    return results


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("game", ["connect_four", "leduc_poker", "goofspiel", "coffee_market"])
def test_a_controller_plays_as_the_built_in_bot_with_the_same_rule(server, game, mode):
    def against(opponent):
        options = {"opponent": opponent, "autoreset_mode": mode, "server": server.address}
        with closing(odeon.make_vec(game, 6, **options)) as envs:
            return play(envs, 50)

    assert_same(against(First()), against("first"))


def test_opponents_are_drawn_by_weight_and_asked_once_for_all_their_turns(server):
    often, seldom, never = First(), First(), First()
    pool = {often: 6, seldom: 1, "random": 3, never: 0}
    options = {"opponent": pool, "seat": 1, "server": server.address}
    with closing(odeon.make_vec("connect_four", 1000, **options)) as envs:
        _, info = envs.reset(seed=1)
    drawn = Counter(info["opponent"].tolist())
    assert [drawn[place] for place in range(4)] == pytest.approx([600, 100, 300, 0], abs=50)
    assert [len(batch) for batch in often.batches] == [drawn[0]]
    assert [len(batch) for batch in seldom.batches] == [drawn[1]]
    assert never.batches == []


def test_each_episode_draws_an_opponent_and_moves_the_learner_on(server):
    pool = [First(), ("random", 1.0)]
    with odeon.make("tic_tac_toe", opponent=pool, server=server.address) as env:
        env.reset(seed=1)
        episodes = [play_episode(env) for _ in range(20)]
    assert {info["opponent"] for info, _ in episodes} == {0, 1}
    assert (np.diff([info["seat"] for info, _ in episodes]) != 0).all()
    for info, steps in episodes:
        assert {step[4]["opponent"] for step in steps} == {info["opponent"]}


def test_a_controller_gets_its_own_view_its_events_its_memory_and_the_end(server):
    opponent = First()
    with odeon.make("kuhn_poker", opponent=opponent, seat=0, server=server.address) as env:
        for _ in range(2):
            play_episode(env, choose=lambda _: 1)
    (turn,), (later,) = opponent.batches
    assert [actor.card is odeon.HIDDEN for actor in turn.view.actors] == [True, False]
    assert [event.name for event in turn.events] == ["bet"]
    assert turn.match_id != later.match_id
    assert turn.memory is not later.memory
    ending, _ = opponent.endings
    assert (ending.seat, ending.end, ending.returns) == (1, "finished", [1, -1])
    assert ending.memory is turn.memory


def test_a_reset_tells_the_controller_that_its_episode_is_over(server):
    opponent = First()
    with odeon.make("connect_four", opponent=opponent, seat=1, server=server.address) as env:
        env.reset()
        env.reset()
    assert [ending.end for ending in opponent.endings] == ["aborted"]


def test_an_exception_shows_its_traceback_and_resigns_that_seat_alone(server, caplog):
    class Fussy(First):
        act_batch = odeon.Controller.act_batch

        def act(self, turn):
            if turn.view.square[1].mark == "X":
                raise KeyError("not the corner")
            return turn.moves[0]

    opponent = Fussy()
    options = {"opponent": opponent, "seat": 0, "server": server.address}
    with closing(odeon.make_vec("tic_tac_toe", 3, **options)) as envs:
        envs.reset()
        _, rewards, terminated, _, info = envs.step([4, 0, 8])
    assert rewards.tolist() == [0, 1, 0]
    assert terminated.tolist() == [False, True, False]
    assert not info["illegal_action"].any()
    assert "Traceback" in caplog.text
    assert "not the corner" in caplog.text
    assert [ending.end for ending in opponent.endings] == ["forfeit"]


def test_an_opponent_that_resigns_a_simultaneous_step_does_so_after_the_learners_action(server):
    class Quitter(odeon.Controller):
        def act(self, turn):
            return odeon.RESIGN

    with odeon.make("goofspiel", opponent=Quitter(), server=server.address) as env:
        _, steps = play_episode(env)
    assert [step[1:4] for step in steps] == [(1, True, False)]


def test_an_opponent_that_never_lets_the_learner_act_raises(server):
    class Quitter(odeon.Controller):
        def act(self, turn):
            return odeon.RESIGN

    with (
        odeon.make("tic_tac_toe", opponent=Quitter(), seat=1, server=server.address) as env,
        pytest.warns(RuntimeWarning),
        pytest.raises(odeon.AbortedError, match="before the learner's first turn"),
    ):
        env.reset()


def test_a_controller_can_decline(server, client):
    class Idle(odeon.Controller):
        def act(self, turn):
            return odeon.DECLINE

    options = {"opponent": Idle(), "seat": 0, "record": 1, "server": server.address}
    with odeon.make("coffee_market", settings={"days": 1}, **options) as env:
        play_episode(env, seed=1)
        result = client.replay(env.recorded[0]).match.result
    assert (result.end, result.returns[1]) == ("finished", 0)


def test_a_controller_can_ask_for_the_options_of_a_dependent_choice(test_games_server):
    offered = []

    class Gunner(odeon.Controller):
        def act(self, turn):
            offered.append(list(turn.options("bracket", 20)))
            return turn.move("bracket", 20, offered[-1][0])

    with odeon.make("artillery", opponent=Gunner(), server=test_games_server.address) as env:
        play_episode(env, seed=1)
    assert offered == [list(range(21, 31))] * 2


@pytest.mark.parametrize(("game", "history"), [("connect_four", 0), ("leduc_poker", 2)])
def test_a_policy_sees_as_an_opponent_what_it_would_as_the_learner(server, game, history):
    seen = []

    def choose(observations):
        seen.extend(observations["observation"])
        return first_legal(observations)

    options = {"history": history, "server": server.address}
    with odeon.make(game, opponent=odeon.Policy(choose, history=history), seat=0, **options) as env:
        play_episode(env, seed=1)
    as_opponent = seen[:]
    seen.clear()
    with odeon.make(game, opponent="first", seat=1, **options) as env:
        play_episode(env, lambda one: choose({k: v[None] for k, v in one.items()})[0], seed=1)
    assert len(seen) >= 2
    assert_same(as_opponent, seen)
