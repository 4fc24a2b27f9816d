"""Stored worlds."""

import csv

import numpy as np
import pytest
from controllers import First, Scripted
from serving import command, shared_data

import odeon

CORRIDOR = "######\n#@ $.#\n######\n"


def test_a_generated_world_is_listed_loaded_and_drawn(client, server):
    assert client.worlds.generators()["maze"]["width"] == "31"
    world = client.worlds.generate("maze", seed=7, settings={"width": 151, "height": 71})

    (shown,) = command("world", "show", world.name, "--server", server.address)
    level = client.worlds.load(world)
    assert (world.digest, world.shape, world.levels) == (shown["digest"], "orthogonal", 1)
    assert world in list(client.worlds)
    assert level.tiles.shape == (71, 151)
    assert np.count_nonzero(level.tiles == 0) == shown["passable"]
    assert client.worlds.render(world.name, pixels=64).startswith(b"\x89PNG")

    way = client.worlds.path(world, (1, 1), (149, 69))
    assert (way.places[0], way.places[-1], way.length) == ((1, 1), (149, 69), len(way.places) - 1)
    assert all(level.tiles[y, x] == 0 for x, y in way.places)

    near = client.worlds.load(world, around=(140, 10), radius=5).tiles
    assert np.array_equal(near[5:16, 135:146], level.tiles[5:16, 135:146])
    assert near[70, 0] == 255


def test_a_network_has_nodes_and_edges(client, server):
    world = client.worlds.generate("economy", settings={"towns": 30})
    (shown,) = command("world", "show", world.name, "--server", server.address)

    level = client.worlds.load(world)

    assert (len(level.nodes), len(level.edges)) == (30, shown["edges"])
    edge = level.edges[0]
    assert "supply_tea" in level.nodes[edge.source]
    assert client.worlds.path(world, edge.source, edge.target).places == [edge.source, edge.target]


def test_a_match_is_played_in_a_file_or_a_stored_world(client, admin, tmp_path):
    file = tmp_path / "corridor.txt"
    file.write_text(CORRIDOR)
    world = client.worlds.add(file, "hall")
    assert world.name.startswith("hall-")

    for given in (file, str(file), world, world.name):
        keeper = Scripted(lambda turn: "r")
        (result,) = client.play("sokoban", [keeper], world=given)
        assert (result.steps, result.returns, client.match(result).world) == (2, [1], world.digest)
        assert keeper.turns[0].view.terrain[0, 0] == 1

    admin.worlds.delete(world)
    assert world not in list(client.worlds)


def test_a_file_that_is_larger_than_a_message_is_sent(client, tmp_path):
    side = 2100
    rows = ["." * side] * side
    rows[1] = "@" * side
    file = tmp_path / "large.map"
    file.write_text(f"type octile\nheight {side}\nwidth {side}\nmap\n" + "\n".join(rows))

    world = client.worlds.add(file)

    assert np.count_nonzero(client.worlds.load(world).tiles) == side
    assert client.worlds.path(world, (0, 2), (0, 0)) is None


def test_tiled_maps_are_sent_with_their_companions(client, tmp_path):
    folder = shared_data("tiled")
    with (folder / "expected.tsv").open() as table:
        maps = list(csv.DictReader(table, delimiter="\t"))
    assert maps

    for each in maps:
        world = client.worlds.add(folder / each["map"])
        (shown,) = command("world", "show", folder / each["map"], "--data", tmp_path)
        level = client.worlds.load(world)
        assert world.digest == shown["digest"]
        assert len(level.objects) == int(each["objects"])
        assert [(name, np.count_nonzero(cells)) for name, cells in level.layers] == [
            (layer["name"], layer["cells"]) for layer in shown["layers"]
        ]


def tiled_map(tileset):
    return (
        '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">'
        f'<tileset firstgid="1" source="{tileset}"/>'
        '<layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>'
    )


def test_a_companion_may_lie_beside_the_maps_folder_but_is_only_of_tileds_kinds(client, tmp_path):
    for folder in ("maps", "sets"):
        (tmp_path / folder).mkdir()
    for name in ("rock.tsx", "notes.txt"):
        (tmp_path / "sets" / name).write_text('<tileset name="rock" tilewidth="8" tileheight="8"/>')
    file = tmp_path / "maps" / "cave.tmx"

    file.write_text(tiled_map("../sets/rock.tsx"))
    assert client.worlds.add(file).name.startswith("cave-")
    for unsent in ("absent.tsx", "../sets/notes.txt"):
        file.write_text(tiled_map(unsent))
        with pytest.raises(odeon.FailedPreconditionError, match=f"{unsent[3:]} was not sent"):
            client.worlds.add(file)


def test_what_is_wrong_with_a_world_is_named(client, tmp_path):
    (tmp_path / "cut.tmx").write_text("<map")
    with pytest.raises(odeon.FailedPreconditionError, match=r"cut\.tmx"):
        client.worlds.add(tmp_path / "cut.tmx")
    with pytest.raises(odeon.InvalidArgumentError, match="cannot read"):
        client.play("sokoban", [First()], world=tmp_path / "absent.txt")
    with pytest.raises(odeon.NotFoundError, match="nowhere"):
        client.play("sokoban", [First()], world="nowhere")
    with pytest.raises(odeon.OdeonError, match='did you mean "maze"'):
        client.worlds.generate("maz")
