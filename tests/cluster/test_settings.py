"""A server's settings and log, and a shell's completion."""

import json
import subprocess

import pytest
import serving


def serve(tmp_path, text, *flags, **variables):
    """Runs a server with a file of settings, until it has started."""
    (tmp_path / "odeon.toml").write_text(text)
    words = [serving.PROGRAM, "serve", "--config", "odeon.toml", "--until-stdin-closes", *flags]
    ports = {"ODEON_LISTEN": "127.0.0.1:0", "ODEON_HTTP": "127.0.0.1:0", "HOME": str(tmp_path)}
    environment = serving.clean_environment() | ports | variables
    return subprocess.run(
        words, cwd=tmp_path, env=environment, input="", capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("flags", "variables", "folder"),
    [
        ([], {}, "file"),
        ([], {"ODEON_DATA": "variable"}, "variable"),
        (["--data", "flag"], {"ODEON_DATA": "variable"}, "flag"),
    ],
)
def test_a_flag_beats_a_variable_which_beats_the_file(tmp_path, flags, variables, folder):
    text = 'data = "file"\njson = true\nlisten = "nowhere"\ninsecure = false\nguests = true\n'
    text += 'Max_Matches = 5\norigin = ["https://a.example", "https://b.example"]\n'
    assert json.loads(serve(tmp_path, text, *flags, **variables).stdout)["data"] == folder


@pytest.mark.parametrize(
    ("text", "variables", "message"),
    [
        ("\nmemroy = 1", {}, 'odeon.toml:2: unknown setting "memroy"; did you mean "memory"'),
        ("share = 101", {}, "odeon.toml:1: share must be a whole number from 1 to 100"),
        ("share = [1, 2]", {}, "share takes one value"),
        ("[store]\nurl = 1", {}, "store cannot be a table"),
        ("share = ", {}, "odeon.toml:1"),
        ("", {"ODEON_INSECURE": "maybe"}, "ODEON_INSECURE must be true or false"),
        ("", {"ODEON_ADMIN_TOKEN": "short"}, "ODEON_ADMIN_TOKEN must be one word of at least 16"),
        ('node = "0.0.0.0:0"', {}, "other nodes cannot reach this one"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, text, variables, message):
    done = serve(tmp_path, text, **variables)
    assert done.returncode == 2
    assert message in done.stderr


def test_the_log_can_be_json(tmp_path, url):
    done = serve(tmp_path, f'log = "json"\nstore = "{url}"')
    entries = [json.loads(line) for line in done.stderr.splitlines()]
    assert list(entries[0]) == ["time", "level", "message"]
    assert "holds shard 0" in entries[0]["message"]


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("odeon s", "serve sprt store"),
        ("odeon replay ver", "verify"),
        ("odeon serve --demo --le", "--lease"),
        ("odeon replay verify --al", "--all"),
        ("odeon tournament run s", ""),
    ],
)
def test_bash_completes_commands_and_flags(line, offers):
    (made,) = serving.command("completion", "bash")
    trial = f'COMP_WORDS=({line}); COMP_CWORD={line.count(" ")}; _odeon; echo "${{COMPREPLY[*]}}"'
    assert (
        subprocess.check_output(["bash", "-c", made["script"] + trial], text=True) == offers + "\n"
    )
