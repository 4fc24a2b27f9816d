"""Runs the outside programs that the tests need."""

import contextlib
import functools
import socket
import subprocess
from pathlib import Path

import serving

DEPLOY = serving.ROOT / "deploy"


def attempt(*words, **options):
    options.setdefault("env", serving.clean_environment())
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)


def run(*words, **options):
    """Gives the standard output, or fails with all that was printed."""
    ended = attempt(*words, **options)
    assert ended.returncode == 0, f"{ended.args}\n{ended.stdout}\n{ended.stderr}"
    return ended.stdout


@contextlib.contextmanager
def running(*words, **options):
    """A server, which is killed when the block ends."""
    options.setdefault("env", serving.clean_environment())
    with subprocess.Popen(list(map(str, words)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(process, condition):
    """Waits on a condition that needs the process to live."""

    def holds():
        assert process.poll() is None, f"{process.args} ended with {process.returncode}"
        return condition()

    return serving.wait_until(holds, seconds=120)


@functools.cache
def container_tool(name):
    return Path(run(serving.ROOT / ".ci/tool", "containers").strip()) / name


def free_ports(count):
    with contextlib.ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


def make_certificate(folder, name):
    """Writes tls.crt, which is signed by itself and good for loopback too, and tls.key."""
    words = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", 1]
    words += ["-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{name},IP:127.0.0.1"]
    run(*words, "-out", folder / "tls.crt", "-keyout", folder / "tls.key")
    return folder / "tls.crt", folder / "tls.key"
