"""A Debian system in a folder, and processes in it, much as a container engine would run them."""

import contextlib
import json
import os
import signal
import subprocess
import tempfile
from pathlib import Path

from programs import attempt, run, running, wait_for

PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"


class Root:
    """A `user` is "USER:GROUP". `mounts` are this machine's paths, by their places in the root."""

    def __init__(self, folder):
        self.folder = folder

    @classmethod
    def bootstrap(cls, folder):
        mirror = os.environ.get("DEBIAN_MIRROR", "").split()
        # In a namespace of its own, so that an interruption leaves nothing mounted.
        run("unshare", "--mount", "debootstrap", "--variant=minbase", "bookworm", folder, *mirror)
        # The same security updates and ways to the mirror as this machine has.
        root = cls(folder)
        if (sources := Path("/etc/apt/sources.list.d/debian.sources")).exists():
            (root / sources).write_text(sources.read_text())
            (root / "/etc/apt/sources.list").unlink()
        settings = run("apt-config", "dump", "Acquire").splitlines(keepends=True)
        kept = [line for line in settings if line.startswith(("Acquire::http", "Acquire::Check"))]
        (root / "/etc/apt/apt.conf.d/99host").write_text("".join(kept))
        return root

    def __truediv__(self, path):
        return self.folder / str(path).lstrip("/")

    def copy(self, folder):
        run("cp", "--archive", "--reflink=auto", self.folder, folder)
        return Root(folder)

    def run(self, *words, environment=(), mounts=(), user="0:0", folder="/"):
        """Runs a command to its end, on this machine's network."""
        environment, mounts = dict(environment), dict(mounts)
        environment |= {k: v for k, v in os.environ.items() if k.lower().endswith("_proxy")}
        options = ["--chdir", folder, "--ro-bind", "/etc/hosts", "/etc/hosts"]
        if certificates := os.environ.get("NODE_EXTRA_CA_CERTS"):
            options += ["--ro-bind", certificates, "/run/certificates.pem"]
            environment["NODE_EXTRA_CA_CERTS"] = "/run/certificates.pem"
        return run(*self._sandbox(mounts), *options, *_as(user, environment), *words)

    @contextlib.contextmanager
    def start(self, *words, environment=(), mounts=(), user):
        """Starts a command as process 1, with a read-only root and a loopback of its own."""
        prefix = _as(user, dict(environment))
        with tempfile.NamedTemporaryFile() as info, tempfile.NamedTemporaryFile() as log:
            options = ["--remount-ro", "/", "--unshare-net", "--as-pid-1"]
            options += ["--info-fd", info.fileno()]
            words = [*self._sandbox(dict(mounts)), *options, *prefix, *words]
            streams = {"stdout": log, "stderr": subprocess.STDOUT, "pass_fds": [info.fileno()]}
            with running(*words, **streams) as process:
                container = Container(process, Path(info.name), Path(log.name), prefix)
                try:
                    yield container
                finally:
                    print(container.log())

    def _sandbox(self, mounts):
        words = ["bwrap", "--bind", self.folder, "/", "--proc", "/proc", "--dev", "/dev"]
        words += ["--unshare-pid", "--die-with-parent", "--tmpfs", "/run"]
        for target, source in mounts.items():
            words += ["--bind", source, target]
        return words


def _as(user, environment):
    name, group = user.split(":")
    words = ["env", "--ignore-environment", f"PATH={PATH}"]
    words += ["HOME=/root"] if name == "0" else []
    words += [f"{key}={value}" for key, value in environment.items()]
    words += ["setpriv", "--reuid", name, "--regid", group, "--clear-groups"]
    return [*words, "--pdeathsig", "keep"]


class Container:
    def __init__(self, process, info, log, prefix):
        self.process = process
        self._info, self._log, self._prefix = info, log, prefix

    @property
    def pid(self):
        wait_for(self.process, lambda: self._info.read_text().rstrip().endswith("}"))
        return json.loads(self._info.read_text())["child-pid"]

    def log(self):
        return self._log.read_text()

    def run(self, *words):
        """Runs another command beside the first, with its user and variables."""
        entry = ["nsenter", "--target", self.pid, "--mount", "--net", "--pid", "--root", "--wd"]
        return run(*entry, *self._prefix, *words)

    def status_of(self, url):
        """As a kubelet's probe, which verifies no certificate. It is 0 without an answer."""
        words = ["curl", "--insecure", "--noproxy", "*", "--output", os.devnull]
        words += ["--write-out", "%{http_code}", url]
        return int(attempt("nsenter", "--target", self.pid, "--net", *words).stdout or 0)

    def wait_until_ready(self, url="http://127.0.0.1:8080/readyz"):
        wait_for(self.process, lambda: self.status_of(url) == 200)

    def play_a_match(self, *flags):
        words = ["odeon", "match", "connect_four", "random", "first", "--json", *flags]
        match = json.loads(self.run(*words))
        assert match["end"] == "finished"
        return match["id"]

    def stop(self):
        """Fails unless SIGTERM ends it well."""
        os.kill(self.pid, signal.SIGTERM)
        assert self.process.wait() == 0
