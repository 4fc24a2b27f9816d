"""The client's tensors against the server's, and history."""

import numpy as np
import pytest
from serving import GAMES
from tensors_playing import pointer_game

import odeon
from odeon.tensors import History, Layout, encode, layout_of
from odeon.v1 import game_pb2, training_pb2


def compare_with_server(server, game, steps=60, **options):
    """Plays at random, and checks every seat's tensor at every step. Gives the server's, split."""
    generator = np.random.default_rng(0)
    seen = []
    with odeon.simulator(game, 3, seed=5, server=server.address, **options) as games:
        seats = range(min(games.schema.seats, 3))
        pairs = [(environment, seat) for environment in range(3) for seat in seats]
        environments, viewers = (list(each) for each in zip(*pairs, strict=True))
        for _ in range(steps):
            theirs = games.observe(environments, viewers)["observation"]
            ours = encode(games.layout, [games.view(*pair).cells for pair in pairs], viewers)
            np.testing.assert_allclose(ours, theirs, rtol=1e-6, strict=True)
            seen.append(theirs)
            if games.over.any():
                games.reset(np.flatnonzero(games.over))
            where, who = np.nonzero(games.acting)
            masks = games.observe(where, who)["action_mask"]
            actions = np.where(masks, generator.random(masks.shape), -1).argmax(axis=1)
            games.step(actions, where, who)
        assert np.ptp(seen, axis=0).any(), "nothing ever changed"
        return games.layout.split(np.concatenate(seen))


@pytest.mark.parametrize("game", GAMES)
def test_the_clients_tensors_are_the_servers(server, game):
    compare_with_server(server, game)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("sokoban", {"window": 5}),
        ("skirmish", {"settings": {"seats": 6, "width": 8, "height": 8}, "window": 3}),
        ("skirmish", {"settings": {"seats": 70, "mode": "sequential"}}),
        ("goofspiel", {"settings": {"seats": 3}}),
    ],
)
def test_they_agree_under_other_settings(server, game, options):
    compare_with_server(server, game, 20, **options)


def test_they_agree_on_a_world_that_wraps(server, admin):
    world = admin.worlds.generate("planet", 1, {"width": 8, "height": 9, "features": 1})
    blocks = compare_with_server(server, "skirmish", world=world)
    # No edge ever cuts off the seven cells a side that are in sight.
    assert blocks["map.terrain"].sum(axis=(1, 2))[:, 4:11, 4:11].all()


def test_split_gives_named_blocks_without_copying(client):
    layout = layout_of(client.game("sokoban"))
    tensors = np.zeros((2, layout.size + 5), np.float32)
    blocks = layout.split(tensors)
    assert blocks["map.terrain"].shape == (2, 3, 1, 9, 9)
    assert blocks["player.x"].shape == (2, 1, 1, 1)
    for block in blocks.values():
        block += 1
    assert tensors.tolist() == [[1] * layout.size + [0] * 5] * 2
    with pytest.raises(odeon.InvalidArgumentError, match=rf"has {layout.size} values.*\(3,\)"):
        layout.split([1, 2, 3])


@pytest.mark.parametrize(
    ("game", "window", "complaint"),
    [
        ("skirmish", 4, "must be odd"),
        ("skirmish", -1, "window must be a whole number"),
        ("connect_four", 3, "connect_four can have no window"),
    ],
)
def test_a_wrong_window_is_explained(client, game, window, complaint):
    with pytest.raises(odeon.InvalidArgumentError, match=complaint):
        layout_of(client.game(game), window)


def test_only_a_seat_has_a_tensor(client):
    with pytest.raises(odeon.InvalidArgumentError, match="has no seat None"):
        encode(layout_of(client.game("connect_four")), [{}], [None])


def tiny_layout(least, most, **fields):
    """A tensor of one value; the actions `rest`, and `count` with one choice."""
    choice = game_pb2.Field(domain=game_pb2.Domain(min=least, max=most))
    actions = [
        game_pb2.Action(name="rest", move_count=1),
        game_pb2.Action(name="count", choices=[choice], first_move=1, move_count=most - least + 1),
    ]
    layout = training_pb2.Layout(numbers=1, **fields)
    return Layout(training_pb2.GetLayoutResponse(game={"actions": actions}, layout=layout))


def push(history, slot, value, first=False):
    return history.push([slot], np.array([[value]], np.float32), [first])[0].tolist()


def test_history_holds_earlier_views_and_moves_latest_first():
    history = History(tiny_layout(5, 6, actions=4, decline=3), 2, 2)
    nothing = [0] * 6
    assert push(history, 1, 1, first=True) == [1, *nothing, *nothing]
    history.acted([1], [2])
    counted = [1, 0, 1, 0, 1, 0]
    assert push(history, 1, 9) == [9, *counted, *nothing]
    assert push(history, 1, 2) == [2, *counted, *nothing], "only a move shifts it"
    history.acted([1], [3])
    declined = [2, 0, 0, 0, 0, 1]
    assert push(history, 1, 3) == [3, *declined, *counted]
    assert push(history, 0, 4) == [4, *nothing, *nothing]
    history.acted([1], [99])
    assert push(history, 1, 6) == [6, 3, 0, 0, 0, 0, 0, *declined]
    assert push(history, 1, 7, first=True) == [7, *nothing, *nothing]


def test_history_waits_for_the_last_pick():
    history = History(tiny_layout(0, 2047, actions=1024, picks=3), 1, 1)
    for value, pick in enumerate([1, 1, 7], start=1):
        assert not any(push(history, 0, value)[1:])
        history.acted([0], [pick])
    stacked = push(history, 0, 9)
    assert stacked[:6] == [9, 1, 0, 1, 0, 1]
    assert np.flatnonzero(stacked[6:]).tolist() == [7]


def test_picks_spell_every_move_and_back(admin, tmp_path):
    schema = admin.game(pointer_game(tmp_path))
    layout = layout_of(schema)
    assert (layout.picks, layout.actions) == (5, 1024)
    assert layout.spelling.of(schema.move("point none 2100 37")) == [2, 0, 2, 52, 37]
    for index in [*range(0, schema.move_count, 997), schema.move_count - 1]:
        assert layout.spelling.index(layout.spelling.of(index)) == index
