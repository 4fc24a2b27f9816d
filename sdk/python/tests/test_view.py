"""Views, events and moves, read by name and compared with the server's own spelling."""

import copy
import pickle

import pytest
from controllers import First, Random, Scripted
from serving import GAMES

import odeon
from odeon.v1 import match_pb2, replays_pb2


def plain(message):
    """A NamedValue, with links as text."""
    which = message.WhichOneof("value")
    return None if which is None else getattr(message, which)


def spelled(domain, value):
    return str(value) if domain.is_link and value is not None else value


def entities_of(view):
    found = []
    for name, kind in view.schema.kinds.items():
        for entity in view[name]:
            values = {}
            for key, value in dict(entity).items():
                domain = kind.attributes[key].domain
                if isinstance(value, tuple):
                    values |= {f"{key}[{at}]": spelled(domain, v) for at, v in enumerate(value)}
                else:
                    values[key] = spelled(domain, value)
            found.append((name, str(entity.link or ""), values))
    return found


@pytest.mark.parametrize("game", [*GAMES, "lander", "artillery"])
def test_all_is_read_as_the_server_spells_it(test_games, game):
    schema = test_games.game(game)
    settings = {"time_limit": 2} if "time_limit" in schema.settings else {}
    (result,) = test_games.play(game, [Random()] * schema.seats, settings=settings, seed=2)
    request = replays_pb2.GetReplayRequest(match_id=result.id, seat=0, step=0, count=40)
    theirs = test_games.connection.call(request).steps
    assert len(theirs) > 1

    for step, told in zip(test_games.replay(result).steps(0), theirs, strict=False):
        assert entities_of(step.view) == [
            (entity.kind, entity.name, {each.name: plain(each) for each in entity.attributes})
            for entity in told.view.entities
        ]
        assert step.view.terrain == {(tile.x, tile.y): tile.tile for tile in told.view.terrain}
        assert [(e.name, [str(value) for value in e.fields.values()]) for e in step.events] == [
            (e.name, [str(plain(each)).lstrip("#") for each in e.fields]) for e in told.events
        ]
        assert [str(played.move) for played in step.moves] == [each.move for each in told.moves]
        assert odeon.View(step.view.schema, 0).changed(step.view.as_change()) == step.view
        assert str(step.view)
        if step.turn is not None and step.turn.listed:
            assert [str(move) for move in step.turn.moves] == told.prompt.moves
            assert [step.turn.move(text) for text in told.prompt.moves] == step.turn.moves


@pytest.fixture
def chess(client):
    """Black's first turn, after e2e4."""
    black = Scripted(lambda turn: odeon.RESIGN)
    client.play("chess", [Scripted(lambda turn: "e2e4"), black])
    return black.turns[0]


def test_a_view_reads_by_name(chess):
    view = chess.view
    assert view.scene.turn == view.me.link == "black"
    assert view.square["e4"].piece == view["square"][37]["piece"] == "P"
    assert view.square.grid("piece")[0] == list("rnbqkbnr")
    assert len(view.square) == 64
    assert view.actors["white"].may_castle_short is True
    assert view.scene.en_passant is None
    assert view.metadata("position").startswith("rnbqkbnr/pppppppp/8/8/4P3/")
    assert view.metadata("no such key") is None
    assert "r n b q k b n r\np p p p p p p p\n. . . . . . . ." in str(view)
    assert pickle.loads(pickle.dumps(view)) == copy.copy(view) == view
    assert hash(copy.deepcopy(view)) == hash(view)


def test_an_event_reads_by_name(chess):
    (event,) = chess.events
    assert (event.name, event["from"], event.to) == ("moved", "e2", "e4")
    assert str(event) == "moved from=e2 to=e4 promotion=none"


def test_a_move_is_an_index_that_prints_as_text(chess):
    move = chess.move("move", "e7", "e5", "none")
    assert move == chess.move("E7E5") == chess.move("move e7 e5 none") == (12 * 64 + 28) * 5
    assert (str(move), repr(move), f"{move:>5} {move:d}") == ("e7e5", "Move('e7e5')", " e7e5 3980")
    assert (move.action, move.choices) == ("move", {"from": "e7", "to": "e5", "promotion": "none"})
    assert chess.move("a2a1q").choices["promotion"] == "q"
    assert str(pickle.loads(pickle.dumps(move))) == "e7e5"
    assert chess.move(0)


def test_what_is_hidden_is_not_there(client):
    seat = Scripted()
    client.play("kuhn_poker", [seat, First()])
    view = seat.turns[0].view

    assert view.me.card in ("J", "Q", "K")
    assert view.player["second"].card is odeon.HIDDEN
    assert dict(view.player["second"]) == {"stake": 1}


@pytest.mark.parametrize(
    ("read", "error", "words"),
    [
        (lambda turn: turn.view.sqare, AttributeError, "did you mean 'square'"),
        (lambda turn: turn.view["sqare"], odeon.NotFoundError, "did you mean 'square'"),
        (lambda turn: turn.view.scene.trn, AttributeError, "did you mean 'turn'"),
        (lambda turn: turn.view.square["z9"], odeon.NotFoundError, "unknown square 'z9'"),
        (lambda turn: turn.view.square[0], odeon.InvalidArgumentError, "from 1 to 64, not 0"),
        (lambda turn: turn.view.actors.grid("return"), odeon.NotFoundError, "no board"),
        (lambda turn: odeon.View(turn.schema).me, AttributeError, "no seat's"),
        (lambda turn: turn.events[0].too, AttributeError, "did you mean 'to'"),
        (lambda turn: turn.move("e7e9"), odeon.IllegalMoveError, "e7e9"),
        (lambda turn: turn.move("move", "e7"), odeon.IllegalMoveError, "<from> <to>"),
        (lambda turn: turn.options("mve"), odeon.InvalidArgumentError, "did you mean 'move'"),
    ],
)
def test_an_unknown_name_is_answered_with_the_nearest(chess, read, error, words):
    with pytest.raises(error, match=words):
        read(chess)


def test_an_end_that_a_later_server_adds_is_unknown():
    assert odeon.Result.of(match_pb2.Result(end=99), "id", "game").end == "unknown"
