"""From SQLite to PostgreSQL, and from one database to another."""

import json
import subprocess

import pytest
import serving
from controllers import First
from nodes import as_admin
from postgres import PASSWORD, ask

import odeon

SAMPLES = serving.ROOT / "tests" / "samples"


def refusal(*words):
    with pytest.raises(subprocess.CalledProcessError) as caught:
        subprocess.run([serving.PROGRAM, *words], capture_output=True, text=True, check=True)
    return caught.value.stderr


def test_everything_is_copied_and_a_live_match_goes_on(start_node, url, tmp_path):
    data = tmp_path / "data"
    old = serving.Server(data)
    file = tmp_path / "cup.toml"
    file.write_text(
        'name = "cup"\ngame = "tic_tac_toe"\n'
        'entrants = [{name = "a", bot = "random"}, {name = "b", bot = "first"}]\n'
    )
    serving.command("tournament", "run", file, "--data", data)
    with odeon.connect(old.address, old.admin_token) as admin:
        token = admin.add_player("ann")
        maze = admin.worlds.generate("maze", seed=7)
        admin.play("skirmish", ["random", "random"], world=maze, settings={"turns": 400})
        admin.play("connect_four", [First(), "random"], count=300)
        (live,) = admin.create_matches("connect_four", [None, "random"])
    listings = [
        ("replay", "list"),
        ("replay", "list", "--player", "First", "--outcome", "win"),
        ("player", "list"),
        ("world", "list"),
        ("tournament", "show", "cup"),
    ]
    before = [serving.command(*words, "--data", data) for words in listings]
    assert "stop it first" in refusal("store", "copy", url, "--data", data)
    old.stop()

    (counts,) = serving.command("store", "copy", url, "--data", data)
    assert (counts["replays"], counts["live_matches"], counts["tournaments"]) == (303, 1, 1)
    assert "used as a store" in refusal("store", "copy", url, "--data", data)

    node = start_node()
    assert [as_admin(node.address, *words) for words in listings] == before
    with odeon.connect(node.address, token) as ann:
        assert ann.play_seats({live.seat_tokens[0]: First()})[0].end == "finished"
        assert ann.worlds.generate("maze", seed=8).digest != maze.digest
    as_admin(node.address, "replay", "verify", "--all")
    assert "pg_dump" in refusal("backup", tmp_path / "copy", "--data", node.data)


def test_a_dump_of_a_running_node_is_restored_for_an_ordinary_role(start_node, url):
    old = start_node("--lease", "1s")
    with old.admin() as admin:
        admin.play("connect_four", [First(), "random"], count=20)
        (live,) = admin.create_matches("connect_four", [None, "random"])
        dump = subprocess.check_output(["pg_dump", "--format", "custom", "--schema", "odeon", url])
    old.stop()
    ask(url, f"CREATE ROLE plain LOGIN PASSWORD '{PASSWORD}'")
    ask(url, "CREATE DATABASE restored OWNER plain")
    restored = url.replace("//odeon:", "//plain:").rpartition("/")[0] + "/restored"
    subprocess.run(["pg_restore", "--no-owner", "--dbname", restored], input=dump, check=True)
    with start_node("--lease", "1s", store=restored).admin() as admin:
        assert admin.play_seats({live.seat_tokens[0]: First()})[0].end == "finished"
        assert len(list(admin.replays())) == 21


@pytest.mark.parametrize("release", [path.parent.name for path in SAMPLES.glob("*/postgres.dump")])
def test_the_sample_of_each_release_opens_whole(start_node, url, release):
    sample = SAMPLES / release
    restore = ["pg_restore", "--no-owner", "--dbname", url, sample / "postgres.dump"]
    subprocess.run(restore, check=True)
    address = start_node().address
    steps = [json.loads(line) for line in (sample / "steps.jsonl").read_text().splitlines()]
    for step in steps:
        (shown,) = as_admin(address, "replay", "show", step["id"], "--step", step["step"])
        assert step.items() <= shown.items()
    assert as_admin(address, "replay", "verify", "--all")[-1]["verified"] == len(steps)
    assert [player["name"] for player in as_admin(address, "player", "list")] == ["sample"]
    serving.wait_until(lambda: len(as_admin(address, "live", "list")) == 1)
    (tournament,) = as_admin(address, "tournament", "export", "sample", "--format", "json")
    assert json.loads((sample / "tournament.json").read_text()).items() <= tournament.items()
