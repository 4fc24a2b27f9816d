"""Runs of matches."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from controllers import First, Random, Scripted, digests
from serving import GAMES, command, wait_until

import odeon


def test_results_come_in_order_and_are_the_servers(client, server):
    told = []
    results = client.play("connect_four", [Random(), First()], 300, seed=1, on_result=told.append)

    assert [result.index for result in results] == list(range(300))
    assert sorted(told, key=lambda result: result.index) == results
    last = results[-1]
    (shown,) = command("replay", "show", last.id, "--server", server.address)
    assert shown["seats"] == ["Random", "First"]
    for field in ("game", "steps", "end", "returns", "digest"):
        assert getattr(last, field) == shown[field]
    assert len(set(digests(results))) > 100


def test_a_seed_gives_the_same_matches_however_they_are_run(client):
    def play(count=40, seed=7, **options):
        return digests(
            client.play("leduc_poker", [Random(), "random"], count, seed=seed, **options)
        )

    whole = play()
    assert play(concurrency=1) == whole
    assert play(concurrency=7, threads=3) == whole
    assert play(5, first_index=20) == whole[20:25]
    assert play(seed=8) != whole


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_played_to_its_end(client, game):
    schema = client.game(game)
    settings = {"time_limit": 3} if "time_limit" in schema.settings else {}
    controller = Scripted()
    entrants = [controller] + ["random"] * (schema.seats - 1)

    (result,) = client.play(game, entrants, settings=settings, seed=1)

    assert result.end in ("finished", "truncated")
    assert result.own_seats == (0,)
    assert [(each.match_id, each.returns) for each in controller.endings] == [
        (result.id, result.returns)
    ]
    client.replay(result).verify()


def test_the_servers_bots_can_have_every_seat(client):
    results = client.play("tic_tac_toe", ["first", "first"], 20, concurrency=6)
    assert [(result.steps, result.returns) for result in results] == [(7, [1, -1])] * 20


def test_the_entrants_set_the_number_of_seats(client):
    (result,) = client.play("goofspiel", [Random()] * 4, settings={"cards": 5})
    assert (result.steps, len(result.returns), result.own_seats) == (5, 4, (0, 1, 2, 3))


def test_no_matches_are_no_results(client):
    assert client.play("tic_tac_toe", [First(), First()], 0) == []
    assert client.create_matches("tic_tac_toe", count=0) == []


def test_a_run_keeps_to_its_concurrency(client):
    class Counting(First):
        def __init__(self):
            self.live, self.most = set(), 0

        def act(self, turn):
            self.live.add(turn.match_id)
            self.most = max(self.most, len(self.live))
            return super().act(turn)

        def on_end(self, ending):
            self.live.discard(ending.match_id)

    counting = Counting()
    client.play("connect_four", [counting, counting], 30, concurrency=4)
    assert counting.most == 4


def test_a_run_makes_do_with_the_room_that_the_server_has(start_server):
    with odeon.connect(start_server("--max-matches", 20).address) as client:
        results = client.play("tic_tac_toe", [First(), First()], 50)
        assert [result.end for result in results] == ["finished"] * 50

        client.create_matches("tic_tac_toe", count=5)
        with pytest.raises(odeon.ResourceExhaustedError, match="matches"):
            client.play("tic_tac_toe", [First(), First()])


def test_more_seats_than_fit_a_request_or_a_frame(client):
    results = client.play("kuhn_poker", [First(), First()], 8300, concurrency=8300)
    assert len({result.id for result in results if result.end == "finished"}) == 8300


def test_threads_share_a_client(client):
    def play(_):
        return digests(client.play("connect_four", [Random(), Random()], 20, seed=3))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(4))) == [play(0)] * 4


def test_a_deleted_match_is_reported_as_its_seats_were_told(client, server):
    class Deleting(First):
        def on_end(self, ending):
            if ending.memory["index"] == 1:
                command("replay", "delete", ending.match_id, "--data", server.data)

        def act(self, turn):
            turn.memory["index"] = turn.match_index
            return super().act(turn)

    results = client.play("tic_tac_toe", [Deleting(), First()], 3)
    assert [(result.steps, result.returns) for result in results] == [
        (7, [1, -1]),
        (0, [1, -1]),
        (7, [1, -1]),
    ]


def test_a_json_game_is_played_from_its_file(client, server, tmp_path):
    (kaboom,) = command("game", "source", "kaboom", "--server", server.address)
    file = tmp_path / "boom.json"
    file.write_text(kaboom["source"].replace('"name":"kaboom"', '"name":"boom"'))

    (from_file,) = client.play(file, [First()], settings={"time_limit": 1}, seed=1)
    added = client.add_game(file)
    (by_name,) = client.play(added, [First()], settings={"time_limit": 1}, seed=1)

    assert added == f"boom@{client.match(from_file).version}"
    assert (from_file.game, from_file.digest) == ("boom", by_name.digest)
    file.write_text('{"name": "boom", "objcts": []}')
    with pytest.raises(odeon.InvalidArgumentError, match=r"boom\.json: .*objects"):
        client.play(str(file), [First()])


def test_seats_are_played_by_their_tokens(client):
    matches = client.create_matches("tic_tac_toe", [None, "first"], 3)
    results = client.play_seats({match.seat_tokens[0]: First() for match in matches})
    assert {result.id for result in results} == {match.id for match in matches}
    assert [result.returns for result in results] == [[1, -1]] * 3


def test_a_seat_of_a_match_that_has_ended_gets_its_result(client):
    (match,) = client.create_matches("tic_tac_toe")
    assert match.id in [live.id for live in client.live_matches()]
    client.abort(match, "not today")

    (result,) = client.play_seats(dict.fromkeys(match.seat_tokens, First()))
    assert (result.end, result.reason) == ("aborted", "aborted by its seats: not today")


def test_a_wrong_seat_token_is_refused(client):
    with pytest.raises(odeon.UnauthenticatedError, match="cannot take a seat"):
        client.play_seats({"seat_0123": First()})


def test_a_run_ends_when_another_takes_its_seat(client):
    (match,) = client.create_matches("tic_tac_toe")
    waiting = Scripted()
    with ThreadPoolExecutor() as pool:
        first = pool.submit(client.play_seats, {match.seat_tokens[0]: waiting})
        wait_until(lambda: waiting.turns)
        (result,) = client.play_seats(dict.fromkeys(match.seat_tokens, First()))
        with pytest.raises(odeon.AbortedError, match=f"seat 0 of match {match.id} has lost"):
            first.result()
    assert result.end == "finished"


def test_an_entrant_plays_what_its_player_is_given(admin, server, monkeypatch):
    monkeypatch.setenv("ODEON_SERVER", server.address)
    monkeypatch.setenv("ODEON_TOKEN", admin.add_player("ada") + "\n")
    ada, results, stop = odeon.Player("ada"), [], threading.Event()
    (before,) = admin.create_matches("tic_tac_toe", [ada, ada])

    with ThreadPoolExecutor() as pool:
        running = pool.submit(odeon.run, First(), on_result=results.append, stop=stop)
        try:
            wait_until(lambda: results or running.done())
            (after,) = admin.create_matches("connect_four", ["first", ada])
            wait_until(lambda: len(results) == 2 or running.done())
        finally:
            stop.set()
        running.result()

    assert [(each.id, each.own_seats) for each in results] == [
        (before.id, (0, 1)),
        (after.id, (1,)),
    ]


def test_an_entrant_stops_when_its_token_is_revoked(admin, server):
    token = admin.add_player("bob")
    admin.create_matches("tic_tac_toe", [odeon.Player("bob")] * 2)
    with pytest.raises(odeon.UnauthenticatedError):
        odeon.run(First(), server.address, token, on_result=lambda _: admin.revoke_player("bob"))


def test_an_entrant_with_a_seats_token_plays_that_match(client, server):
    (match,) = client.create_matches("tic_tac_toe", [None, "first"])
    odeon.run(First(), server.address, match.seat_tokens[0])
    assert client.match(match).result.returns == [1, -1]


def test_an_entrant_needs_a_token(server):
    with pytest.raises(odeon.InvalidArgumentError, match="ODEON_TOKEN"):
        odeon.run(First(), server.address)


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"game": "conect_four"}, odeon.NotFoundError, "connect_four"),
        ({"game": 4}, odeon.InvalidArgumentError, "game must be a str"),
        ({"game": "absent.json"}, odeon.InvalidArgumentError, "cannot read absent.json"),
        ({"game": "\ud800"}, odeon.InvalidArgumentError, "not valid Unicode"),
        ({"entrants": []}, odeon.InvalidArgumentError, "for each seat"),
        ({"entrants": "random"}, odeon.InvalidArgumentError, "must be a list"),
        ({"entrants": First()}, odeon.InvalidArgumentError, "must be a list"),
        ({"entrants": [First()]}, odeon.InvalidArgumentError, "seats"),
        ({"entrants": [First(), ""]}, odeon.InvalidArgumentError, "for each seat"),
        ({"entrants": [First, "random"]}, odeon.InvalidArgumentError, r"instance: First\(\)"),
        ({"entrants": [First(), None]}, odeon.InvalidArgumentError, "seat 1 must derive"),
        ({"entrants": [odeon.Controller()] * 2}, odeon.InvalidArgumentError, "must define act"),
        ({"entrants": [First(), "randm"]}, odeon.InvalidArgumentError, "random"),
        ({"count": -1}, odeon.InvalidArgumentError, "count must be .* not -1"),
        ({"count": 1.5}, odeon.InvalidArgumentError, "count must be"),
        ({"seed": 2**64}, odeon.InvalidArgumentError, "seed must be"),
        ({"concurrency": 0}, odeon.InvalidArgumentError, "concurrency must be"),
        ({"threads": -1}, odeon.InvalidArgumentError, "threads must be"),
        ({"settings": {"cards": 3}}, odeon.InvalidArgumentError, "cards"),
        ({"settings": ["cards"]}, odeon.InvalidArgumentError, "must be a dict"),
        ({"clock": "fast"}, odeon.InvalidArgumentError, "10\\+0.1"),
        ({"clock": odeon.Clock(bank=-1)}, odeon.InvalidArgumentError, "bank must be"),
        ({"clock": "nan"}, odeon.InvalidArgumentError, "bank must be"),
        ({"keep": True}, odeon.PermissionDeniedError, "admin"),
    ],
)
def test_wrong_arguments_are_named(client, change, error, words):
    with pytest.raises(error, match=words):
        client.play(**{"game": "connect_four", "entrants": [First(), First()], **change})
