"""Nodes of the real program, and what stands between them and their clients or their database."""

import contextlib
import signal
import socket
import subprocess
import threading
import urllib.error
import urllib.request

import serving
from postgres import free_port

import odeon

ADMIN = "the-admin-of-all-nodes"


class Node(serving.Server):
    def __init__(self, data, url, *flags):
        super().__init__(data, "--store", url, "--admin-token", ADMIN, *flags)

    def admin(self):
        return odeon.connect(self.address, ADMIN)

    def get(self, path):
        """The status and the text of a page."""
        try:
            with urllib.request.urlopen(f"http://{self.http}{path}") as page:
                return page.status, page.read().decode()
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.read().decode()

    def metric(self, name):
        """The sum of its series."""
        lines = self.get("/metrics")[1].splitlines()
        return sum(float(each.split()[-1]) for each in lines if each.startswith(name))

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)


def as_admin(address, *words):
    return serving.command(*words, "--server", address, "--token", ADMIN)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def haproxy(folder, nodes):
    """Gives its address. It is set up as the manual says."""
    manual = (serving.ROOT / "docs" / "operations.md").read_text()
    lines = manual.split("```haproxy\n")[1].split("```")[0].splitlines()
    port = free_port()
    lines = [each.replace(":50051", f"127.0.0.1:{port}") for each in lines if "node" not in each]
    for number, node in enumerate(nodes):
        lines.append(f"  server node{number} {node.address} port {node.http.split(':')[1]}")
    (folder / "haproxy.cfg").write_text("\n".join(lines) + "\n")
    words = ["/usr/sbin/haproxy", "-q", "-db", "-f", folder / "haproxy.cfg"]
    with subprocess.Popen(words) as process:
        try:
            serving.wait_until(lambda: _listens(port))
            yield f"127.0.0.1:{port}"
        finally:
            process.kill()


class ReplyLoser:
    """Stands before PostgreSQL, and hangs up at every seventh commit's reply, or at anything."""

    def __init__(self, port):
        self.commits = 0
        self.lost = 0
        self.losing = False
        self.losing_all = False
        self._to = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._to))
                for pair in (near, far), (far, near):
                    pair[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._pass, args=pair, daemon=True).start()

    def _pass(self, source, target):
        with source, contextlib.suppress(OSError):
            while (data := source.recv(65536)) and not self._loses(data):
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)

    def _loses(self, data):
        if self.losing_all:
            return True
        if not self.losing or not data.startswith(b"C\0\0\0\x0bCOMMIT\0"):
            return False
        self.commits += 1
        self.lost += self.commits % 7 == 0
        return self.commits % 7 == 0
