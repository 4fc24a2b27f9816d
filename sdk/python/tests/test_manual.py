"""The code and the tables in the SDK's pages of the manual."""

import re
import subprocess
import sys

import pytest
from serving import GAMES, ROOT

from odeon.tensors import layout_of

# What the pages take the reader to have: a trained model, here one that plays the first legal move.
MODEL = """
class Model:
    def predict(self, observation, action_masks):
        return action_masks.argmax(axis=1), None

model = snapshot = Model()
"""


def page(name):
    return (ROOT / "docs" / name).read_text()


def blocks(name, language="python"):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_the_first_bot_is_the_example():
    assert blocks("python.md")[0] == (ROOT / "examples" / "python" / "central.py").read_text()


@pytest.mark.parametrize("name", ["python.md", "training.md", "tensors.md"])
def test_a_pages_blocks_run_one_after_another(name, tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    (tmp_path / "dodge.json").write_text(blocks("arcade.md", "json")[0])
    (tmp_path / "manual.py").write_text("\n".join([MODEL, *blocks(name)]))

    # Minari warns of each detail of a dataset that is left out.
    words = [sys.executable, "-W", "ignore::UserWarning:minari.utils", "manual.py"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)

    assert (done.returncode, done.stderr) == (0, "")


def test_the_table_of_sizes_is_the_servers(client):
    rows = re.findall(r"(?m)^\| `(\w+)` \| ([\d,]+) \| ([\d,]+) \|$", page("tensors.md"))
    layouts = {game: layout_of(client.game(game)) for game in GAMES}
    assert {game: sizes for game, *sizes in rows} == {
        game: [f"{layout.size:,}", f"{layout.actions:,}"] for game, layout in layouts.items()
    }
