"""A link on loopback that a test can break."""

import contextlib
import socket
import threading


class Relay:
    """Passes connections on to a server."""

    def __init__(self, server):
        host, port = server.split(":")
        self._server = host, int(port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.accepted = 0
        self.refusing = False
        self.swallowed = 0  # Bytes.
        self._sockets = []
        self._deaf = set()  # What these sockets send goes nowhere.
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        _end(self._listener)
        self.cut()

    def take_connections(self):
        pairs, self._sockets = self._sockets, []
        return pairs

    def cut(self, connections=None):
        """Closes these connections, or those that there are."""
        for pair in connections or self.take_connections():
            for each in pair:
                _end(each)

    def swallow(self, up=True, down=True):
        """Leaves them open, and passes nothing more to the server, from it, or both."""
        for client, server in self._sockets:
            self._deaf |= {each for each, deaf in [(client, up), (server, down)] if deaf}

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if self.refusing:
                    client.close()
                    continue
                server = socket.create_connection(self._server)
                self.accepted += 1
                self._sockets.append((client, server))
                for source, target in [(client, server), (server, client)]:
                    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._pass, args=(source, target), daemon=True).start()

    def _pass(self, source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                if source in self._deaf:
                    self.swallowed += len(data)
                else:
                    target.sendall(data)
        if source not in self._deaf:
            _end(target)


def _end(each):
    with contextlib.suppress(OSError):
        each.shutdown(socket.SHUT_RDWR)
    each.close()
