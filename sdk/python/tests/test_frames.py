"""Pictures of views."""

import numpy as np
import pytest
from serving import GAMES

import odeon
from odeon.frames import can_draw, frame

WITHOUT_PICTURES = ("coffee_market", "goofspiel", "kuhn_poker", "leduc_poker")
RED, YELLOW, DARK = [229, 72, 77], [245, 217, 10], [20, 23, 28]


class Brief(odeon.Controller):
    """Plays the given moves, or at random, and then resigns."""

    def __init__(self, moves=(None,) * 4):
        self.moves = moves

    def act(self, turn):
        if turn.decision > len(self.moves):
            return odeon.RESIGN
        return self.moves[turn.decision - 1] or turn.random.choice(turn.moves)


def replay_of(client, game, players=None, **options):
    players = players or [Brief()] * client.game(game).seats
    return client.replay(client.play(game, players, seed=1, strict=True, **options)[0])


@pytest.mark.parametrize("game", [game for game in GAMES if game not in WITHOUT_PICTURES])
def test_frames_keep_their_size_and_follow_the_game(client, game):
    replay = replay_of(client, game, [Brief((None,) * 70)] * client.game(game).seats)
    assert can_draw(replay.schema.message)
    steps = list(replay.steps(0))
    first, last = frame(steps[0].view), frame(steps[-1].view)
    assert first.dtype == np.uint8
    assert first.shape == last.shape == frame(odeon.View(replay.schema, None)).shape
    assert first.shape[2] == 3
    assert any((frame(step.view) != first).any() for step in reversed(steps))


@pytest.mark.parametrize("game", WITHOUT_PICTURES)
def test_a_game_without_a_place_says_so(client, game):
    schema = client.game(game)
    assert not can_draw(schema.message)
    with pytest.raises(odeon.InvalidArgumentError, match=f"{game} has no board, map or arena"):
        frame(odeon.View(schema, 0))


def test_discs_lie_where_they_were_dropped(client):
    replay = replay_of(client, "connect_four", [Brief(["drop 1"]), Brief(["drop 7"])])
    centres = frame(replay.step().view)[24::48, 24::48]
    assert centres.shape == (6, 7, 3)
    assert np.argwhere((centres == RED).all(axis=2)).tolist() == [[5, 0]]
    assert np.argwhere((centres == YELLOW).all(axis=2)).tolist() == [[5, 6]]


def test_a_seats_frame_is_dark_beyond_its_sight(client):
    replay = replay_of(client, "skirmish")

    def lit_cells(viewer):
        return (frame(replay.step(1, viewer).view)[::16, ::16] != DARK).any(axis=2).sum()

    assert lit_cells(0) == len(replay.step(1, 0).view.terrain) <= 49
    assert lit_cells("referee") == 31 * 31


def test_a_large_map_under_fog_is_shown_round_the_seat(client):
    replay = replay_of(client, "skirmish", settings={"width": 300, "height": 300})
    for seat, colour in enumerate([RED, YELLOW]):
        pixels = frame(replay.step(1, seat).view)
        assert pixels.shape == (512, 512, 3)
        assert (pixels == colour).all(axis=2).any()


def test_arcade_objects_have_their_place_size_and_colour(client):
    pixels = frame(replay_of(client, "pong").step(0).view)
    assert pixels.shape == (480, 640, 3)
    for colour, x in (([44, 199, 224], 16), ([247, 134, 43], 304)):
        where = np.argwhere((pixels == colour).all(axis=2))
        assert where.min(axis=0).tolist() == [2 * (120 - 18), 2 * (x - 3)]
        assert len(where) == (2 * 6) * (2 * 36)
