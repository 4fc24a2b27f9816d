"""Nodes and their database come and go."""

import collections
import random
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import serving
from controllers import First
from nodes import ADMIN, ReplyLoser, as_admin, haproxy
from postgres import PASSWORD, ask

import odeon
from odeon.v1 import game_runner_pb2

LEASE = 2


class Witness(odeon.Controller):
    """Plays at random, and notes what it is shown and what it answers."""

    def __init__(self):
        self.seen = collections.defaultdict(list)
        self.may_answer = threading.Event()
        self.may_answer.set()

    def act(self, turn):
        move = random.choice(turn.moves)
        self.seen[turn.match_id, turn.seat, turn.decision].append((str(turn.view), int(move)))
        self.may_answer.wait()
        return move

    def check_against(self, client):
        """All that it was shown and has answered is in the replays."""
        kept = {}
        for match in {key[0] for key in self.seen}:
            replay = client.replay(match)
            moves = [int(each.move) for step in replay.steps() for each in step.moves]
            for seat in {key[1] for key in self.seen if key[0] == match}:
                for step in replay.steps(seat):
                    if step.turn:
                        key = match, seat, step.turn.decision
                        kept[key] = [(str(step.view), moves[step.number])]
        assert self.seen
        assert self.seen == kept


def wait_past(seconds):
    """For a test of what must not happen in some time."""
    end = time.monotonic() + seconds
    serving.wait_until(lambda: time.monotonic() > end)


def test_a_tournament_outlasts_a_kill_a_freeze_and_a_restart_of_the_database(
    start_node, postgres, tmp_path
):
    nodes = [start_node("--lease", f"{LEASE}s") for _ in range(3)]
    names = ["ann", "bo", "cy", "di"]
    file = tmp_path / "cup.toml"
    entrants = ", ".join(f'{{name = "{name}", concurrency = 4}}' for name in names)
    file.write_text(
        f'name = "cup"\ngame = "connect_four"\nformat = "ladder"\nentrants = [{entrants}]\n'
        'clock = { move_time = "3s", join_time = "60s" }\n'
    )
    witnesses = [Witness() for _ in names]
    stop = threading.Event()

    def conductor():
        running = [node for node in nodes if node.process.returncode is None]
        return serving.wait_until(lambda: [n for n in running if n.metric("odeon_tournaments")])[0]

    with haproxy(tmp_path, nodes) as address, ThreadPoolExecutor(8) as pool:
        admin = odeon.connect(address, ADMIN)

        def play_on():
            states = admin.watch_tournament("cup")
            goal = next(states).games_done + 25
            assert any(state.games_done >= goal for state in states)

        tokens = [admin.add_player(name) for name in names]
        words = ["tournament", "run", file, "--server", address, "--token", ADMIN, "--json"]
        run = subprocess.Popen([serving.PROGRAM, *words], stdout=subprocess.DEVNULL)
        bots = [
            pool.submit(odeon.run, witness, server=address, token=token, stop=stop)
            for witness, token in zip(witnesses, tokens, strict=True)
        ]
        try:
            conductor()
            play_on()
            conductor().kill()
            play_on()

            frozen = conductor()
            frozen.freeze()
            play_on()
            frozen.thaw()
            serving.wait_until(lambda: frozen.metric("odeon_tournaments") == 0)
            play_on()

            postgres.stop()
            wait_past(2 * LEASE)
            postgres.start()
            play_on()

            as_admin(address, "tournament", "pause", "cup")
            serving.wait_until(lambda: not list(admin.live_matches()))
            as_admin(address, "tournament", "stop", "cup")
            assert run.wait(60) == 0
        finally:
            run.kill()
            stop.set()
        for bot in bots:
            bot.result()

        replays = list(admin.replays())
        assert {each.result.end for each in replays} == {"finished"}
        final = next(admin.watch_tournament("cup"))
        assert final.games_done == len(replays)
        assert sum(each.points for each in final.standings) == len(replays)
        as_admin(address, "replay", "verify", "--all")
        for witness in witnesses:
            witness.check_against(admin)
        admin.close()


def play_through(pool, client, match, witness):
    """Gives the future of its result, once the seat is prompted and holds back its answer."""
    witness.may_answer.clear()
    playing = pool.submit(client.play_seats, {match.seat_tokens[0]: witness})
    serving.wait_until(lambda: witness.seen)
    return playing


def test_a_draining_node_hands_over_without_waiting_for_its_lease(start_node):
    old, new = start_node("--lease", "1h"), start_node("--lease", "1h")
    witness = Witness()
    with old.admin() as one, new.admin() as two, ThreadPoolExecutor() as pool:
        (match,) = one.create_matches("connect_four", [None, "random"])
        playing = play_through(pool, two, match, witness)
        old.stop()
        witness.may_answer.set()
        assert playing.result()[0].end == "finished"
        witness.check_against(two)


def test_commands_that_do_not_try_again_get_through_a_handover(start_node):
    nodes = [start_node() for _ in range(4)]
    with nodes[0].admin() as first, nodes[3].admin() as last, ThreadPoolExecutor() as pool:
        (match,) = first.create_matches("connect_four", [None, None])
        stopping = pool.submit(lambda: [node.stop() for node in nodes[:3]])
        while not stopping.done():
            last.connection.call_once(game_runner_pb2.GetMatchRequest(match_id=match.id))
            assert last.connection.call_once(game_runner_pb2.ListMatchesRequest()).matches
        stopping.result()


def test_a_seat_whose_node_freezes_is_not_late_on_another(start_node):
    owner, front = (start_node("--lease", f"{LEASE}s") for _ in range(2))
    witness = Witness()
    with owner.admin() as one, front.admin() as two, ThreadPoolExecutor() as pool:
        (match,) = one.create_matches(
            "connect_four", [None, "random"], clock=odeon.Clock(move_time=3)
        )
        playing = play_through(pool, two, match, witness)
        front.freeze()
        witness.may_answer.set()
        wait_past(4)
        front.thaw()
        assert playing.result()[0].end == "finished"


def test_a_seat_that_leaves_by_itself_is_late_also_through_another_node(start_node):
    owner, front = start_node("--rejoin-time", "1h"), start_node()
    with owner.admin() as one:
        (match,) = one.create_matches(
            "connect_four", [None, "random"], clock=odeon.Clock(move_time=1)
        )
        source = (
            "import odeon, os, sys\n"
            "class Quitter(odeon.Controller):\n"
            "    def act(self, turn): os._exit(0)\n"
            "odeon.run(Quitter(), server=sys.argv[1], token=sys.argv[2])"
        )
        path = {"PYTHONPATH": str(serving.SDK / "src")}
        with serving.python(source, front.address, match.seat_tokens[0], env=path) as quitter:
            assert quitter.wait() == 0
        assert serving.wait_until(lambda: one.match(match.id).result).end == "forfeit"


def test_clocks_stand_and_nothing_is_acknowledged_while_the_database_is_away(start_node, postgres):
    node = start_node()
    witness = Witness()
    with node.admin() as admin, ThreadPoolExecutor() as pool:
        (match,) = admin.create_matches(
            "connect_four", [None, "random"], clock=odeon.Clock(move_time=3)
        )
        playing = play_through(pool, admin, match, witness)
        postgres.stop()
        try:
            serving.wait_until(lambda: node.get("/readyz")[0] == 503)
            assert node.get("/healthz") == (200, "ok\n")
            assert node.metric("odeon_serving") == 0
            wait_past(4)
            witness.may_answer.set()
            wait_past(0.5)
            assert len(witness.seen) == 1
        finally:
            postgres.start()
        assert playing.result()[0].end == "finished"
        serving.wait_until(lambda: node.get("/readyz")[0] == 200)


def test_nobody_goes_on_waiting_for_a_node_that_has_lost_the_database(start_node, postgres, url):
    loser = ReplyLoser(postgres.port)
    through = url.replace(f":{postgres.port}/", f":{loser.port}/")
    owner = start_node("--lease", f"{LEASE}s", store=through)
    front = start_node("--lease", f"{LEASE}s")
    with owner.admin() as one, front.admin() as two:
        (match,) = one.create_matches("connect_four", [None, None])
        updates = two.watch(match)
        next(updates)
        loser.losing_all = True
        serving.wait_until(lambda: owner.metric("odeon_commit_failures_total"))
        assert [each.id for each in two.live_matches()] == [match.id]
        two.play_seats({token: First() for token in match.seat_tokens})
        assert list(updates)[-1].returns == [1, -1]
    owner.stop()
    loser.close()


def test_a_world_waits_for_the_database(start_node, postgres):
    maker, reader = start_node(), start_node()
    with maker.admin() as one, reader.admin() as two, ThreadPoolExecutor() as pool:
        maze = one.worlds.generate("maze", seed=7, settings={"width": 41})
        postgres.stop()
        try:
            loading = pool.submit(two.worlds.load, maze)
            serving.wait_until(lambda: reader.get("/readyz")[0] == 503)
            wait_past(0.5)
            assert not loading.done()
        finally:
            postgres.start()
        assert loading.result().tiles.shape[1] == 41


def test_a_node_stops_while_the_database_is_away(start_node, postgres):
    node = start_node()
    with node.admin() as admin:
        admin.create_matches("connect_four", [None, None])
    postgres.stop()
    try:
        node.stop()
    finally:
        postgres.start()
    with start_node().admin() as admin:
        assert len(list(admin.live_matches())) == 1


def test_commits_whose_replies_are_lost_are_applied_once(start_node, postgres, url):
    loser = ReplyLoser(postgres.port)
    node = start_node(store=url.replace(f":{postgres.port}/", f":{loser.port}/"))
    loser.losing = True
    witness = Witness()
    with node.admin() as admin:
        results = admin.play("connect_four", [witness, "random"], count=30)
        assert loser.lost > 0
        assert {each.end for each in results} == {"finished"}
        assert len(list(admin.replays())) == 30
        witness.check_against(admin)
    node.stop()
    loser.close()


def test_nodes_that_start_together_migrate_once_and_get_shards_of_their_own(start_node, url):
    with ThreadPoolExecutor(4) as pool:
        nodes = list(pool.map(lambda _: start_node(), range(4)))
    assert ask(url, "SELECT count(*) FROM odeon.store") == "1"
    assert ask(url, "SELECT count(DISTINCT holder) FROM odeon.shards") == "4"
    assert [node.get("/readyz")[0] for node in nodes] == [200] * 4


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (PASSWORD, f"{PASSWORD}x", "password authentication failed"),
        (PASSWORD, f"{PASSWORD}/x", "%2F"),
        (PASSWORD, f"x@{PASSWORD}", "%40"),
        (PASSWORD, f"{PASSWORD}%", "%25"),
        ("postgres:", "mysql:", "postgres://"),
        ("/store", "/absent", "does not exist"),
    ],
)
def test_a_wrong_url_gives_one_line_without_the_password(url, tmp_path, old, new, cause):
    words = [serving.PROGRAM, "serve", "--data", tmp_path, "--store", url.replace(old, new)]
    done = subprocess.run(words, capture_output=True, text=True, timeout=60)
    assert done.returncode != 0
    (line,) = done.stderr.splitlines()
    assert cause in line
    assert PASSWORD not in line
