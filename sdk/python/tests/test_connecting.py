"""Addresses, tokens, TLS, other processes and the private server."""

import multiprocessing
import os
import pickle
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from controllers import First
from serving import python, wait_until

import odeon
from odeon._connection import Connection
from odeon.v1 import game_runner_pb2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"server": "127.0.0.1"}, "HOST:PORT"),
        ({"server": "127.0.0.1:0"}, "HOST:PORT"),
        ({"server": "127.0.0.1:65536"}, "HOST:PORT"),
        ({"server": "http://127.0.0.1:80"}, "HOST:PORT"),
        ({"server": ""}, "HOST:PORT"),
        ({"server": 50051}, "HOST:PORT"),
        ({"token": "two words"}, "no token"),
        ({"token": "é"}, "no token"),
        ({"token": 5}, "no token"),
        ({"ca": "absent.pem"}, "cannot read the certificates in absent.pem"),
        ({"ca": __file__.replace("test_connecting", "relay")}, "not PEM"),
        ({"ca": "any.pem", "tls": False}, "without TLS"),
        ({"keepalive": 0}, "keepalive"),
        ({"patience": -1}, "patience"),
        ({"server": None, "token": "player_1"}, "goes with a server"),
    ],
)
def test_wrong_arguments_are_named(server, arguments, words):
    with pytest.raises(odeon.InvalidArgumentError, match=words):
        odeon.connect(**{"server": server.address, **arguments})


@pytest.mark.parametrize(
    ("address", "tls"),
    [("localhost:1", False), ("127.8.0.1:1", False), ("[::1]:1", False), ("example.org:1", True)],
)
def test_tls_is_for_all_but_loopback(address, tls):
    # A connection sends nothing until it is used.
    assert Connection(address).endpoint.tls is tls


def test_a_server_without_guests_needs_a_token(start_server, monkeypatch):
    server = start_server("--guests", "no")
    for token in (None, "player_wrong"):
        with pytest.raises(odeon.UnauthenticatedError):
            odeon.connect(server.address, token)

    monkeypatch.setenv("ODEON_SERVER", server.address)
    monkeypatch.setenv("ODEON_TOKEN", server.admin_token)
    with odeon.connect() as admin:
        token = admin.add_player("ada")
        with pytest.raises(odeon.AlreadyExistsError):
            admin.add_player("ada")
    with odeon.connect(token=token) as ada, pytest.raises(odeon.PermissionDeniedError):
        ada.add_player("bob")


def test_a_private_certificate_is_trusted_through_odeon_ca(start_server, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "cert.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=odeon"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    server = start_server("--tls-cert", certificate, "--tls-key", key)

    with pytest.raises(odeon.UnavailableError, match="whether it needs TLS"):
        odeon.connect(server.address)
    with pytest.raises(odeon.UnavailableError, match="ODEON_TLS_CA"):
        odeon.connect(server.address, tls=True)
    monkeypatch.setenv("ODEON_TLS_CA", str(certificate))
    with odeon.connect(server.address) as client:
        assert client.play("tic_tac_toe", [First(), First()])[0].steps == 7


def test_a_proxy_does_not_capture_loopback(server, monkeypatch):
    # Bound but not listening, so it refuses.
    with socket.socket() as proxy:
        proxy.bind(("127.0.0.1", 0))
        for name in ("grpc_proxy", "http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        monkeypatch.setenv("no_grpc_proxy", "")
        monkeypatch.setenv("no_proxy", "")
        with odeon.connect(server.address) as client:
            assert "chess" in client.games()


def play_in_child(client, steps):
    steps.put(client.play("tic_tac_toe", [First(), First()])[0].steps)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_client_works_in_a_child_process(client, method):
    context = multiprocessing.get_context(method)
    steps = context.Queue()
    with client.connection.stream(game_runner_pb2.PlayRequest) as stream:
        child = context.Process(target=play_in_child, args=(client, steps))
        child.start()
        child.join()
        assert (child.exitcode, steps.get(timeout=60)) == (0, 7)

        stream.send(game_runner_pb2.PlayRequest())
        assert stream.receive() == game_runner_pb2.PlayResponse()


def test_a_stream_says_that_it_is_the_parents(client):
    def use(stream):
        with pytest.raises(odeon.ForkedProcessError, match="create it in the child"):
            stream.receive()

    with client.connection.stream(game_runner_pb2.PlayRequest) as stream:
        child = multiprocessing.get_context("fork").Process(target=use, args=(stream,))
        child.start()
        child.join()
    assert child.exitcode == 0


def test_errors_can_be_pickled():
    assert str(pickle.loads(pickle.dumps(odeon.UnavailableError("gone")))) == "gone"


PRIVATE = """if True:
    import os, signal, sys, odeon
    from controllers import First
    from odeon._private_server import private_server
    signal.signal(signal.SIGINT, signal.default_int_handler)
    client = odeon.connect()
    assert odeon.connect().address == client.address
    try:
        print(client.address, private_server().folder)
        sys.stdin.read()
    except KeyboardInterrupt:
        pass
    print(client.play("tic_tac_toe", [First(), "first"])[0].steps)
"""


def is_listening(address):
    host, port = address.split(":")
    with socket.socket() as probe:
        return probe.connect_ex((host, int(port))) == 0


def test_a_private_server_is_its_parents_alone_and_leaves_nothing():
    with python(PRIVATE, stdin=subprocess.PIPE) as parent:
        address, folder = parent.stdout.readline().split()
        with pytest.raises(odeon.UnauthenticatedError):
            odeon.connect(address)
        assert parent.communicate() == ("7\n", "")
    assert not is_listening(address)
    assert not Path(folder).exists()


def test_a_private_server_ends_when_its_parent_is_killed(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with python(PRIVATE, stdin=subprocess.PIPE) as parent:
        address, _ = parent.stdout.readline().split()
        assert is_listening(address)
        parent.kill()
    wait_until(lambda: not is_listening(address))


def test_a_private_server_outlasts_a_ctrl_c_that_its_parent_does():
    with python(PRIVATE, stdin=subprocess.PIPE, start_new_session=True) as parent:
        parent.stdout.readline()
        os.killpg(parent.pid, signal.SIGINT)
        assert parent.communicate() == ("7\n", "")


def test_a_private_server_is_found_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(os.environ["ODEON_PROGRAM"]).parent))
    monkeypatch.delenv("ODEON_PROGRAM")
    with python(PRIVATE, stdin=subprocess.PIPE) as parent:
        assert parent.communicate()[0].endswith("\n7\n")


@pytest.mark.parametrize(
    ("program", "words"),
    [
        (None, "there is no server to use: give `server`"),
        ("absent", "which is no program"),
        ("broken", "did not start a server: out of order"),
    ],
)
def test_a_private_server_that_cannot_start_is_explained(tmp_path, monkeypatch, program, words):
    (tmp_path / "broken").write_text("#!/bin/sh\necho out of order >&2\n")
    (tmp_path / "broken").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("ODEON_PROGRAM", str(tmp_path / program) if program else "")
    with python("import odeon; odeon.connect()") as parent:
        last_line = parent.communicate()[1].splitlines()[-1]
    assert last_line.startswith("odeon.errors.UnavailableError")
    assert words in last_line
