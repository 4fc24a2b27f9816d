import os
import shutil

import pytest
import serving

import odeon


@pytest.fixture(scope="session", autouse=True)
def _environment(tmp_path_factory):
    """Keeps the user's variables out, and lets subprocesses import what the tests do."""
    # A copy, so that a build during the tests changes nothing.
    serving.PROGRAM = shutil.copy(serving.PROGRAM, tmp_path_factory.mktemp("program") / "odeon")
    with pytest.MonkeyPatch.context() as patch:
        for name in os.environ.keys() - serving.clean_environment().keys():
            patch.delenv(name)
        patch.setenv("ODEON_PROGRAM", str(serving.PROGRAM))
        folders = [serving.SDK / "src", serving.SDK / "tests"]
        patch.setenv("PYTHONPATH", os.pathsep.join(map(str, folders)))
        yield


@pytest.fixture(scope="session")
def server(_environment, tmp_path_factory):
    shared = serving.Server(tmp_path_factory.mktemp("server"))
    yield shared
    shared.stop()


@pytest.fixture(scope="session")
def test_games_server(_environment, tmp_path_factory):
    folder = tmp_path_factory.mktemp("test-games")
    program = shutil.copy(serving.TEST_GAMES_PROGRAM, folder)
    shared = serving.Server(folder / "data", program=program)
    yield shared
    shared.stop()


@pytest.fixture
def test_games(test_games_server):
    """A guest of the server that has the games of the C++ tests too."""
    with odeon.connect(test_games_server.address) as connected:
        yield connected


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts a server of the test's own, with any flags of `serve`."""
    started = []

    def start(*flags):
        started.append(serving.Server(tmp_path_factory.mktemp("server"), *flags))
        return started[-1]

    yield start
    for each in started:
        each.stop()


@pytest.fixture
def client(server):
    """A guest."""
    with odeon.connect(server.address) as connected:
        yield connected


@pytest.fixture
def admin(server):
    with odeon.connect(server.address, server.admin_token) as connected:
        yield connected
