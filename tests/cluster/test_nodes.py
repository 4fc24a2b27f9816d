"""Any node answers any call."""

import json
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
import serving
from controllers import First
from nodes import ADMIN, as_admin
from postgres import ask

import odeon
from odeon.v1 import game_runner_pb2


@pytest.fixture
def nodes(start_node):
    return [start_node() for _ in range(3)]


def test_a_match_is_created_played_watched_and_replayed_on_different_nodes(nodes):
    with nodes[0].admin() as one, nodes[1].admin() as two, nodes[2].admin() as three:
        (match,) = one.create_matches("connect_four", [None, None])
        (other,) = two.create_matches("tic_tac_toe", [None, None])
        assert {each.id for each in three.live_matches()} == {match.id, other.id}
        updates = three.watch(match)
        next(updates)
        seats = [*match.seat_tokens, *other.seat_tokens]
        results = two.play_seats({token: First() for token in seats})
        assert {each.id: each.steps for each in results} == {match.id: 19, other.id: 7}
        assert list(updates)[-1].returns == [1, -1]
        three.replay(match.id).verify()
        assert nodes[0].metric("odeon_step_duration_seconds_count") == 19


def test_a_refusal_comes_back_from_the_owner(nodes):
    with nodes[0].admin() as one, odeon.connect(nodes[1].address) as guest:
        (match,) = one.create_matches("kuhn_poker", [None, None])
        with pytest.raises(odeon.PermissionDeniedError):
            next(guest.watch(match.id, seat=0))
        with pytest.raises(odeon.PermissionDeniedError):
            guest.abort(match.id)
        with pytest.raises(odeon.NotFoundError):
            guest.match("f" * 32)
        as_admin(nodes[2].address, "live", "abort", match.id)
        assert guest.match(match.id).result.end == "aborted"


def test_players_worlds_and_games_are_known_everywhere_at_once(nodes):
    with nodes[0].admin() as one, nodes[1].admin() as two:
        token = one.add_player("ann")
        with odeon.connect(nodes[2].address, token) as ann:
            maze = ann.worlds.generate("maze", seed=7)
            assert two.worlds.get(maze.name).digest == maze.digest
            two.play("skirmish", ["random", "random"], world=maze.name, settings={"turns": 5})
            two.worlds.delete(maze)
            assert not list(one.worlds)
            two.revoke_player("ann")
            with pytest.raises(odeon.UnauthenticatedError):
                ann.games()
    source = as_admin(nodes[0].address, "game", "source", "kaboom")[0]["source"]
    file = nodes[0].data / "boom.json"
    file.write_text(json.dumps(json.loads(source) | {"name": "boom"}))
    as_admin(nodes[0].address, "game", "add", file)
    assert "boom" in [each["name"] for each in as_admin(nodes[1].address, "game", "list")]
    assert serving.command("game", "show", "boom", "--data", nodes[2].data)[0]["name"] == "boom"


def test_of_nodes_that_add_one_player_at_once_one_succeeds(nodes):
    def add(admin, name):
        try:
            return admin.add_player(name)
        except odeon.AlreadyExistsError:
            return None

    with nodes[0].admin() as one, nodes[1].admin() as two, ThreadPoolExecutor() as pool:
        for number in range(20):
            (token,) = filter(None, pool.map(add, [one, two], [f"ann{number}"] * 2))
            with odeon.connect(nodes[2].address, token) as ann:
                assert ann.games()


def test_a_player_gets_its_seats_also_from_a_node_that_starts_later(start_node):
    first = start_node()
    with first.admin() as admin:
        token = admin.add_player("ann")
    stop, ended = threading.Event(), []
    options = {"server": first.address, "token": token, "stop": stop, "on_result": ended.append}
    with ThreadPoolExecutor() as pool:
        running = pool.submit(odeon.run, First(), **options)
        try:
            for count, node in enumerate([lambda: first, start_node], 1):
                with node().admin() as admin:
                    admin.create_matches("tic_tac_toe", [odeon.Player("ann"), "random"])
                serving.wait_until(lambda count=count: len(ended) == count)
        finally:
            stop.set()
        running.result()
    assert [each.end for each in ended] == ["finished"] * 2


def test_a_repeated_request_creates_nothing_on_another_node(nodes):
    request = game_runner_pb2.CreateMatchesRequest(game="chess", request_id="once-and-only-once")
    with nodes[0].admin() as one, nodes[1].admin() as two:
        created = one.connection.call(request)
        assert two.connection.call(request) == created
        nodes[0].stop()
        assert two.connection.call(request) == created
        assert len(list(two.live_matches())) == 1


def test_a_deal_that_is_live_on_one_node_is_withheld_by_the_others(nodes):
    with nodes[0].admin() as one, odeon.connect(nodes[1].address) as guest:
        (ended,) = guest.play("kuhn_poker", ["random", "random"], seed=5)
        guest.replay(ended).verify()
        (live,) = one.create_matches("kuhn_poker", [None, None], seed=5)
        with pytest.raises(odeon.OdeonError, match="deal"):
            guest.replay(ended)
        one.abort(live)
        guest.replay(ended).verify()


def test_a_tournament_has_one_conductor_and_outlives_it(nodes, tmp_path):
    file = tmp_path / "cup.toml"
    file.write_text(
        'name = "cup"\ngame = "tic_tac_toe"\nopen = true\n'
        'entrants = [{name = "a", bot = "random"}, {name = "b", bot = "first"}]\n'
    )
    words = ["tournament", "run", file, "--server", nodes[1].address, "--token", ADMIN, "--json"]
    with subprocess.Popen([serving.PROGRAM, *words], stdout=subprocess.DEVNULL) as following:
        try:
            serving.wait_until(lambda: nodes[1].metric("odeon_tournaments"))
            for node in nodes:
                assert as_admin(node.address, "tournament", "list")[0]["game"] == "tic_tac_toe"
            assert [node.metric("odeon_tournaments") for node in nodes] == [0, 1, 0]
        finally:
            following.kill()
    nodes[1].stop()
    serving.wait_until(lambda: sum(node.metric("odeon_tournaments") for node in nodes[::2]) == 1)
    for node in nodes[::2]:
        assert as_admin(node.address, "tournament", "list")[0]["stage"] == "check_in"
    as_admin(nodes[0].address, "tournament", "start", "cup")
    with nodes[2].admin() as three:
        assert list(three.watch_tournament("cup"))[-1].games_done == 2


def test_a_stranger_is_not_taken_for_a_node(start_node, url):
    start_node()
    address = ask(url, "SELECT encode(holder, 'escape') FROM odeon.shards WHERE shard = 0")
    identity = ask(url, "SELECT encode(node_identity, 'escape') FROM odeon.store").encode()

    def visit(*proof):
        credentials = grpc.ssl_channel_credentials(identity, *proof)
        name = [("grpc.ssl_target_name_override", "odeon-node")]
        with grpc.secure_channel(address, credentials, name) as channel:
            refresh = b"\x0a\x02\x18\x01"
            sent = threading.Event()

            def requests():
                yield refresh
                sent.wait()

            try:
                return next(channel.stream_stream("/odeon.node.v1.Node/Visit")(requests()))
            finally:
                sent.set()

    assert visit(identity, identity) == b"\x2a\x00"
    with pytest.raises(grpc.RpcError):
        visit()
