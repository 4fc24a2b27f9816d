"""Lost links, silent links, restarts and dead servers."""

import gc
import pickle
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from controllers import First, Random, Scripted, by_choices, digests
from relay import Relay
from serving import wait_until

import odeon
from odeon.v1 import game_runner_pb2


@pytest.fixture
def relay(server):
    with Relay(server.address) as link:
        yield link


def troubled(trouble, every):
    """A random controller that makes trouble during some of its turns."""

    def answer(turn):
        if len(controller.turns) % every == 0:
            trouble()
        return turn.random.choice(turn.moves)

    controller = Scripted(answer)
    return controller


def assert_undisturbed(client, game, controller, results):
    """The matches are those of a run without trouble, and so is all that the seats were given."""
    calm = Scripted()
    assert digests(results) == digests(client.play(game, [calm, calm], len(results), seed=1))

    def given(each):
        turns = sorted(each.turns, key=lambda turn: (turn.match_index, turn.seat, turn.decision))
        return [(turn.decision, turn.view, turn.events, turn.moves) for turn in turns]

    assert given(controller) == given(calm)
    assert len(controller.endings) == len(calm.endings)


@pytest.mark.parametrize("game", ["connect_four", "goofspiel"])
@pytest.mark.parametrize("threads", [0, 2])
def test_a_run_outlasts_cut_links(client, relay, game, threads):
    controller = troubled(relay.cut, every=50)
    with odeon.connect(relay.address) as relayed:
        results = relayed.play(game, [controller] * 2, 30, seed=1, concurrency=8, threads=threads)

    assert relay.accepted > 1
    assert_undisturbed(client, game, controller, results)


@pytest.mark.parametrize("lost", [{"down": False}, {"up": False}, {}])
def test_a_silent_link_is_noticed_and_nothing_happens_twice(client, relay, lost):
    controller = troubled(lambda: relay.swallow(**lost), every=40)
    with odeon.connect(relay.address, keepalive=0.2) as relayed:
        results = relayed.play("goofspiel", [controller] * 2, 3, seed=1, concurrency=2)

    assert relay.swallowed
    assert_undisturbed(client, "goofspiel", controller, results)


def test_the_late_close_of_an_old_link_unseats_nobody(client, server):
    (match,) = client.create_matches("tic_tac_toe")
    with Relay(server.address) as relay, odeon.connect(relay.address, keepalive=0.2) as relayed:
        old = []

        def answer(turn):
            if turn.seat == 0 and turn.decision == 1:
                relay.swallow()
                old.extend(relay.take_connections())
            elif turn.seat == 0 and turn.decision == 3:
                relay.cut(old)
            return turn.moves[0]

        (result,) = relayed.play_seats(dict.fromkeys(match.seat_tokens, Scripted(answer)))
    assert (result.end, result.steps) == ("finished", 7)


def test_a_request_for_matches_whose_answer_was_lost_creates_them_once(start_server):
    server = start_server()
    with Relay(server.address) as relay, odeon.connect(relay.address, keepalive=0.2) as client:
        relay.swallow(up=False)
        created = client.create_matches("tic_tac_toe", count=3)
        assert relay.swallowed
        assert {match.id for match in client.live_matches()} == {match.id for match in created}


def test_a_question_is_asked_again_on_the_new_link(test_games_server):
    with Relay(test_games_server.address) as relay, odeon.connect(relay.address) as client:

        def answer(turn):
            relay.cut()
            assert list(turn.options("bracket", 98)) == [99, 100]
            return by_choices(turn)

        (result,) = client.play("artillery", [Scripted(answer), Random()], strict=True)
    assert result.end == "finished"


def test_a_resignation_that_was_lost_is_sent_again(relay):
    def answer(turn):
        relay.swallow()
        return odeon.RESIGN

    resigning = Scripted(answer)
    with odeon.connect(relay.address, keepalive=0.2) as client:
        (result,) = client.play("chess", [resigning, First()])
    assert (result.forfeited_seats, len(resigning.turns)) == ([0], 1)


def test_a_run_outlasts_a_restart_of_the_server(client, start_server):
    server = start_server()
    controller = troubled(lambda: (server.kill(), server.start()), every=150)
    with odeon.connect(server.address) as restarted:
        results = restarted.play("goofspiel", [controller] * 2, 16, seed=1, concurrency=8)
    assert_undisturbed(client, "goofspiel", controller, results)


def test_an_entrant_learns_of_a_match_that_ended_while_it_was_away(admin, relay):
    token = admin.add_player("absent")
    (match,) = admin.create_matches("tic_tac_toe", [odeon.Player("absent"), None])
    results, stop = [], threading.Event()

    def answer(turn):
        relay.refusing = True
        relay.cut()
        admin.abort(match, "meanwhile")
        relay.refusing = False
        return turn.moves[0]

    def on_result(result):
        results.append(result)
        stop.set()

    entrant = Scripted(answer)
    odeon.run(entrant, relay.address, token, on_result=on_result, stop=stop)

    reason = "aborted by the admin: meanwhile"
    assert [(result.id, result.reason) for result in results] == [(match.id, reason)]
    assert [ending.end for ending in entrant.endings] == ["aborted"]


@pytest.mark.parametrize(("keepalive", "think"), [({"keepalive": 0.5}, 4), ({}, 22)])
def test_a_think_of_many_ping_intervals_keeps_the_stream(relay, caplog, keepalive, think):
    # With the defaults it spans four of the client's pings, one more than gRPC servers forgive.
    def answer(turn):
        time.sleep(think if turn.decision == 2 else 0)
        return turn.moves[0]

    with odeon.connect(relay.address, **keepalive) as client:
        (result,) = client.play("tic_tac_toe", [Scripted(answer), First()])

    assert (result.end, relay.accepted, caplog.records) == ("finished", 1, [])


def test_a_dead_server_raises_once_patience_is_over(start_server):
    server = start_server()
    with odeon.connect(server.address, patience=0.3) as client:
        with pytest.raises(odeon.UnavailableError, match=f"{server.address} is unavailable"):
            client.play("connect_four", [troubled(server.kill, every=30), Random()], 100)
        with pytest.raises(odeon.UnavailableError, match="is unavailable"):
            client.games()
    with pytest.raises(ConnectionError, match=r"cannot reach a server .* `odeon serve`"):
        odeon.connect(server.address, patience=3600)


def open_channels():
    """With fork support, gRPC keeps each until it is closed."""
    gc.collect()
    return sum(isinstance(each, grpc.Channel) for each in gc.get_objects())


def test_failed_calls_and_streams_leave_no_channels_that_go_on_connecting(relay):
    before = open_channels()
    with odeon.connect(relay.address, patience=0) as client:
        relay.refusing = True
        relay.cut()
        for _ in range(10):
            with pytest.raises(odeon.UnavailableError):
                client.games()
            with pytest.raises(odeon.UnavailableError):
                next(client.watch_tournament("cup"))
        relay.refusing = False
        assert "chess" in client.games()
        wait_until(lambda: open_channels() <= before + 1)
    wait_until(lambda: open_channels() <= before)


def test_clients_that_are_dropped_unclosed_leave_no_channels(server, client):
    client.games()
    before = open_channels()
    for _ in range(10):
        odeon.connect(server.address).games()
        pickle.loads(pickle.dumps(client)).games()
    gc.collect()
    client.games()
    wait_until(lambda: open_channels() <= before)


def test_a_call_that_fails_leaves_another_on_its_channel_alone(client):
    (match,) = client.create_matches("tic_tac_toe", [None, "first"])
    with client.connection.follow(game_runner_pb2.WatchRequest(match_id=match.id)) as stream:
        stream.receive()
        with pytest.raises(odeon.UnavailableError):
            client.connection.call_once(game_runner_pb2.ListGamesRequest(), timeout=-1)
        client.play_seats({match.seat_tokens[0]: First()})
        assert list(stream)[-1].notices[-1].HasField("ended")


def test_a_watch_that_begins_while_the_link_is_down_waits_for_it(relay, monkeypatch):
    with odeon.connect(relay.address) as client:
        (match,) = client.create_matches("tic_tac_toe")
        relay.refusing = True
        relay.cut()
        monkeypatch.setattr(time, "sleep", lambda _: setattr(relay, "refusing", False))
        assert next(client.watch(match)).view.schema.name == "tic_tac_toe"
        assert not relay.refusing


def test_a_frozen_server_raises_too(start_server):
    server = start_server()
    freezing = troubled(lambda: server.process.send_signal(signal.SIGSTOP), every=3)
    try:
        client = odeon.connect(server.address, patience=0, keepalive=0.2)
        with client, pytest.raises(odeon.UnavailableError):
            client.play("connect_four", [freezing, Random()])
        with pytest.raises(odeon.UnavailableError, match="cannot reach"):
            odeon.connect(server.address)
    finally:
        server.kill()


def test_closing_a_client_ends_its_runs(server):
    client = odeon.connect(server.address)
    (match,) = client.create_matches("tic_tac_toe")
    waiting = Scripted()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(client.play_seats, {match.seat_tokens[0]: waiting})
        wait_until(lambda: waiting.turns)
        client.close()
        with pytest.raises(odeon.FailedPreconditionError, match="closed"):
            running.result()
    with pytest.raises(odeon.FailedPreconditionError, match="closed"):
        client.games()
