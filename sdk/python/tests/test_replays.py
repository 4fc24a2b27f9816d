"""Ended matches, asking again, and watching live ones."""

import hashlib
from datetime import datetime, timedelta

import pytest
from controllers import First, Random, Scripted, by_choices
from relay import Relay
from serving import command

import odeon


def test_replays_are_searched(client):
    class Sought(Random):
        label = "sought"

    results = client.play("tic_tac_toe", [Sought(), First()], 1100, seed=1)

    def ids(**wanted):
        return sorted(match.id for match in client.replays(player="sought", **wanted))

    assert ids(game="tic_tac_toe", end="finished") == sorted(result.id for result in results)
    assert ids(outcome="loss") == sorted(each.id for each in results if each.returns[0] < 0)
    assert ids(game="chess") == ids(since=datetime.now() + timedelta(minutes=1)) == []
    newest = next(client.replays(player="sought", newest_first=True))
    assert (newest.id, newest.seats) == (ids()[-1], ["sought", "First"])
    with pytest.raises(odeon.InvalidArgumentError, match="did you mean 'loss'"):
        client.replays(outcome="lost")


def test_a_replay_has_every_step_for_each_viewer(client):
    (result,) = client.play("kuhn_poker", [Scripted(lambda turn: "bet"), First()])
    replay = client.replay(result.id)

    def cards(viewer):
        return [player.card is not odeon.HIDDEN for player in replay.step(1, viewer).view.player]

    assert [cards(viewer) for viewer in ("referee", "public", 1)] == [[1, 1], [0, 0], [0, 1]]
    assert [[str(each.move) for each in step.moves] for step in replay.steps()] == [
        [],
        ["bet"],
        ["pass"],
    ]
    assert replay.step().digest == result.digest
    assert "card ?" in replay.text(1, "public")
    proof = hashlib.sha256(bytes.fromhex(replay.salt + replay.seed))
    assert proof.hexdigest() == replay.commitment
    with pytest.raises(odeon.InvalidArgumentError):
        replay.step(3)
    with pytest.raises(odeon.InvalidArgumentError, match="from 0 to 1, not 2"):
        replay.steps(2)


def test_a_long_replay_is_read_across_pages(client):
    seat = Scripted()
    (result,) = client.play("sokoban", [seat], settings={"step_limit": 2500, "level": 20}, seed=1)
    replay = client.replay(result)

    steps = list(replay.steps(0))
    assert [step.number for step in steps] == list(range(2501))
    assert [step.view for step in steps[:-1]] == [turn.view for turn in seat.turns]
    assert [step.view for step in replay.steps(0, start=2400)] == [s.view for s in steps[2400:]]


def test_only_an_ended_match_has_a_replay(client):
    (live,) = client.create_matches("tic_tac_toe")
    with pytest.raises(odeon.FailedPreconditionError):
        client.replay(live)
    with pytest.raises(odeon.NotFoundError):
        client.replay("0" * 31 + "1")
    with pytest.raises(odeon.InvalidArgumentError):
        client.replay("nonsense")


def test_an_exported_replay_verifies(client, tmp_path):
    (result,) = client.play("leduc_poker", [Random(), Random()])
    client.replay(result).export(tmp_path / "match.odeon")
    verdict = command("replay", "verify", tmp_path / "match.odeon", "--data", tmp_path / "data")
    assert (verdict[-1]["verified"], verdict[-1]["failed"]) == (1, 0)


@pytest.mark.parametrize("game", ["chess", "goofspiel", "leduc_poker", "artillery"])
def test_asked_again_a_controller_gets_the_same_turns_and_agrees(test_games, game):
    before, again = Scripted(by_choices), Scripted(by_choices)
    (result,) = test_games.play(game, [before, Random()], seed=5, first_index=2)

    comparison = test_games.replay(result).ask_again(again, 0, seed=5, index=2)

    def given(each):
        turns = [(t.decision, t.view, t.events, t.last_answer, t.seed) for t in each.turns]
        return turns, each.endings

    assert (comparison.agreed, comparison.difference) == (len(before.turns), None)
    assert given(again) == given(before)


def test_asking_again_stops_at_the_first_difference(client):
    (result,) = client.play("connect_four", [First(), First()])
    changed = Scripted(lambda turn: turn.moves[-1 if turn.decision == 3 else 0])

    comparison = client.replay(result).ask_again(changed, 1)

    found = comparison.difference
    assert (comparison.agreed, found.step, found.turn) == (2, 5, changed.turns[-1])
    assert (str(found.recorded), str(found.now)) == ("drop 1", "drop 7")
    with pytest.raises(ZeroDivisionError):
        client.replay(result).ask_again(Scripted(lambda turn: 1 / 0), 1)


def test_a_fork_goes_on_from_a_step(client):
    (result,) = client.play("connect_four", [First(), First()])
    last = Scripted(lambda turn: turn.moves[-1])

    (forked,) = client.play(client.replay(result).fork(4), [last, First()], seed=1)

    replay = client.replay(forked)
    assert replay.match.fork == odeon.Fork(result.id, 4)
    assert replay.step(4).digest == client.replay(result).step(4).digest
    assert str(replay.step(5).moves[0].move) == "drop 7"
    played = len(last.turns)
    assert replay.ask_again(last, 0).agreed == played


def test_a_watcher_follows_a_match_to_its_end(client, admin):
    (match,) = client.create_matches("leduc_poker")
    watchers = {
        "public": client.watch(match),
        0: client.watch(match, seat_token=match.seat_tokens[0]),
        1: admin.watch(match, 1),
        "referee": admin.watch(match, "referee"),
    }
    seen = {viewer: [next(watcher)] for viewer, watcher in watchers.items()}
    (result,) = client.play_seats(dict.fromkeys(match.seat_tokens, Scripted(lambda turn: "call")))

    for viewer, watcher in watchers.items():
        *updates, last = [*seen[viewer], *watcher]
        steps = list(client.replay(result).steps(viewer))
        assert [(u.view, u.events) for u in updates] == [(s.view, s.events) for s in steps]
        assert (last.end, last.returns, last.view) == ("finished", result.returns, steps[-1].view)


def test_a_watcher_is_refused_what_is_not_for_it(client):
    (match,) = client.create_matches("kuhn_poker")
    with pytest.raises(odeon.PermissionDeniedError):
        next(client.watch(match, "referee"))
    client.abort(match)
    with pytest.raises(odeon.FailedPreconditionError):
        next(client.watch(match))


@pytest.mark.parametrize("ends_meanwhile", [False, True])
def test_a_watcher_comes_back_after_a_lost_link(client, server, ends_meanwhile):
    (match,) = client.create_matches("tic_tac_toe")
    seats = dict.fromkeys(match.seat_tokens, First())
    with Relay(server.address) as relay, odeon.connect(relay.address) as relayed:
        watcher = relayed.watch(match)
        first = next(watcher)
        relay.cut()
        if not ends_meanwhile:
            assert next(watcher).view == first.view
        client.play_seats(seats)
        *_, last = watcher
    assert (last.end, last.returns) == ("finished", [1, -1])
