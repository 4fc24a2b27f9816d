import threading

import pytest
from controllers import First
from relay import Relay

import odeon
from odeon.v1 import tournaments_pb2 as messages


def create(admin, name, **plan):
    bots = [messages.Entrant(name=bot, bot=bot) for bot in ("first", "random")]
    plan = messages.TournamentPlan(name=name, game="tic_tac_toe", entrants=bots, seed=1, **plan)
    response = admin.connection.call(messages.CreateTournamentRequest(plan=plan))
    assert not response.mistakes


def create_open(admin, name):
    create(admin, name, open=True, check_in={"seconds": 3600})


def start(admin, name):
    request = messages.ControlTournamentRequest(name=name, control=messages.CONTROL_START)
    admin.connection.call(request)


def test_a_watcher_gets_the_final_standings(client, admin):
    create(admin, "closed", games_per_pairing=50)
    *earlier, last = client.watch_tournament("closed")
    assert all(state.stage != "finished" for state in earlier)
    assert (last.name, last.game, last.stage) == ("closed", "tic_tac_toe", "finished")
    assert last.games_done == last.games_planned == 50
    best, other = last.standings
    assert best.points == best.wins + best.draws / 2 == 50 - other.points
    assert (best.rank, best.games, best.losses, best.group) == (1, 50, other.wins, 1)
    assert best.buchholz == 50 * other.points
    assert best.sonneborn_berger == best.points * other.points
    assert best.elo == -other.elo > 0
    assert 10 < best.elo_95 < 100
    assert list(client.watch_tournament("closed")) == [last]


def test_a_player_enters_an_open_tournament_and_plays_its_games(server, admin):
    create_open(admin, "open")
    token = admin.add_player("newcomer")
    stop = threading.Event()
    playing = threading.Thread(
        target=odeon.run, args=(First(), server.address, token), kwargs={"stop": stop}
    )
    with odeon.connect(server.address, token) as player:
        player.enter_tournament("open")
        player.enter_tournament("open")
        states = player.watch_tournament("open")
        waiting = next(states)
        assert waiting.stage == "check_in"
        assert [(each.elo, each.elo_95) for each in waiting.standings] == 3 * [(None, None)]
        check_in = messages.ENTRANT_CHANGE_CHECK_IN
        player.connection.call(messages.ChangeEntrantRequest(name="open", change=check_in))
        playing.start()
        try:
            start(admin, "open")
            *_, last = states
        finally:
            stop.set()
            playing.join()
    (own,) = [each for each in last.standings if each.name == "newcomer"]
    assert (own.games, own.forfeits) == (4, 0)


def test_a_watcher_outlasts_a_cut_link_and_a_killed_server(start_server):
    server = start_server()
    with (
        Relay(server.address) as relay,
        odeon.connect(relay.address) as client,
        odeon.connect(server.address, server.admin_token) as admin,
    ):
        create_open(admin, "cup")
        through_relay, direct = client.watch_tournament("cup"), admin.watch_tournament("cup")
        assert next(through_relay).stage == next(direct).stage == "check_in"
        relay.cut()
        while relay.accepted < 2:
            assert next(through_relay).stage == "check_in"
        through_relay.close()
        server.kill()
        server.start()
        start(admin, "cup")
        *_, last = direct
    assert (last.stage, last.games_done) == ("finished", 2)


def test_a_watcher_gives_up_on_a_server_that_stays_away(start_server):
    server = start_server()
    with odeon.connect(server.address, server.admin_token, patience=0.1) as admin:
        create_open(admin, "cup")
        states = admin.watch_tournament("cup")
        next(states)
        server.kill()
        with pytest.raises(odeon.UnavailableError):
            list(states)


def test_mistakes_are_named(server, client, admin):
    with pytest.raises(odeon.NotFoundError, match="nowhere"):
        next(client.watch_tournament("nowhere"))
    with pytest.raises(odeon.InvalidArgumentError, match="a tournament's name"):
        client.watch_tournament(None)
    create(admin, "private", check_in={"seconds": 3600})
    with (
        odeon.connect(server.address, admin.add_player("outsider")) as player,
        pytest.raises(odeon.PermissionDeniedError, match="open tournament"),
    ):
        player.enter_tournament("private")
