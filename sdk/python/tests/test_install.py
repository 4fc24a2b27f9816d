"""The package as a user gets it: outside the checkout, in an environment of its own."""

import ast
import importlib
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from google.protobuf import descriptor_pb2
from serving import ROOT, SDK

import odeon

EXAMPLE = ROOT / "examples" / "python" / "central.py"


def run(*words, **options):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(words, env=environment, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(folder, *requirements):
    """Gives the Python of a new environment."""
    run(sys.executable, "-m", "venv", "--without-pip", folder / "environment")
    python = folder / "environment" / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", *requirements)
    return python


def assert_plays(python, folder):
    wins = re.fullmatch(
        r"won (\d+) of 1000\n", run(python, shutil.copy(EXAMPLE, folder), cwd=folder)
    )
    assert int(wins[1]) > 700


def test_a_wheel_plays_on_the_oldest_dependencies(tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, SDK)
    (wheel,) = tmp_path.glob("odeon_sdk-*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        metadata = archive.read(next(name for name in names if name.endswith("METADATA"))).decode()
    oldest = ["==".join(pair) for pair in re.findall(r"Dist: (\w+)>=([\d.]+)\n", metadata)]
    assert len(oldest) == 3
    assert {"odeon/py.typed", "odeon/v1/play_pb2.pyi"} <= set(names)

    python = install(tmp_path, "--only-binary=:all:", wheel, *oldest)

    assert_plays(python, tmp_path)
    without_extra = "import odeon\ntry: odeon.make\nexcept ImportError as error: print(error)"
    assert "install the extra `rl`" in run(python, "-c", without_extra, cwd=tmp_path)


def test_a_git_url_installs_with_the_extra_on_the_newest(tmp_path):
    # A repository of the working tree, which may not be committed.
    repository = tmp_path / "odeon"
    shutil.copytree(
        SDK, repository / "sdk" / "python", ignore=shutil.ignore_patterns("__pycache__")
    )
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--message", "All")

    # An older pip takes no URL without a host.
    url = f"git+file://localhost{repository}#subdirectory=sdk/python"
    python = install(tmp_path, f"odeon-sdk[rl] @ {url}")

    assert_plays(python, tmp_path)
    learn = "import odeon; print(odeon.make('connect_four').reset()[0]['action_mask'].sum())"
    assert run(python, "-c", learn, cwd=tmp_path) == "7\n"


def test_the_stubs_are_those_of_the_protocol(tmp_path):
    protos = sorted((ROOT / "proto" / "odeon" / "v1").glob("*.proto"))
    run("protoc", "-I", ROOT / "proto", f"--descriptor_set_out={tmp_path / 'set'}", *protos)
    stubs = sorted((SDK / "src" / "odeon" / "v1").glob("*_pb2.py"))
    assert [stub.stem for stub in stubs] == [f"{proto.stem}_pb2" for proto in protos]

    def forget_json_names(messages):
        for message in messages:
            for field in message.field:
                field.ClearField("json_name")
            forget_json_names(message.nested_type)

    for file in descriptor_pb2.FileDescriptorSet.FromString((tmp_path / "set").read_bytes()).file:
        forget_json_names(file.message_type)
        stub = importlib.import_module(file.name.replace(".proto", "_pb2").replace("/", "."))
        generated = descriptor_pb2.FileDescriptorProto.FromString(stub.DESCRIPTOR.serialized_pb)
        assert generated == file, "run sdk/python/generate_stubs.py"


def test_nothing_is_used_that_only_posix_has():
    modules = {"fcntl", "grp", "posix", "pty", "pwd", "resource", "select", "termios", "tty"}
    names = {
        "fork",
        "getuid",
        "killpg",
        "register_at_fork",
        "setsid",
        "SIGKILL",
        "SIGALRM",
        "alarm",
    }
    for file in (SDK / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(), feature_version=(3, 10))):
            if isinstance(node, ast.Import):
                assert not modules & {each.name for each in node.names}, file
            elif isinstance(node, ast.ImportFrom):
                assert node.module not in modules, file
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("os", "signal"):
                assert node.attr not in names, file


def test_the_packages_version_is_the_programs():
    (version,) = re.findall(r"project\(Odeon VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
    assert f'\nversion = "{version}"\n' in (SDK / "pyproject.toml").read_text()


def test_every_name_that_is_offered_is_there():
    for name in set(dir(odeon)) - {"make_sb3"}:
        assert getattr(odeon, name) is not None
    with pytest.raises(AttributeError, match="conect"):
        _ = odeon.conect
