"""Where a server is, and how a channel to it is made."""

import ipaddress
import os
import re
import reprlib
from dataclasses import dataclass
from pathlib import Path

import grpc

from odeon import _checks as checks
from odeon.errors import InvalidArgumentError

_ADDRESS = re.compile(r"(?:\[([\w:.%]+)\]|([\w.-]+)):(\d{1,5})", re.ASCII)
_CONNECT_TIMEOUT_MS = 5000


@dataclass(frozen=True)
class Endpoint:
    address: str
    loopback: bool
    tls: bool
    trusted: bytes | None  # PEM text. Without it, the certificates that gRPC trusts.
    keepalive: float

    @staticmethod
    def of(
        server: str, ca: str | os.PathLike[str] | None, tls: bool | None, keepalive: object
    ) -> "Endpoint":
        found = _ADDRESS.fullmatch(server) if isinstance(server, str) else None
        if found is None or not 0 < int(found[3]) < 2**16:
            raise InvalidArgumentError(
                f"{reprlib.repr(server)} is not a server's address; "
                "give HOST:PORT, as in 127.0.0.1:50051"
            )
        keepalive = checks.seconds("keepalive", keepalive)
        if not 0.001 <= keepalive <= 24 * 3600:
            raise InvalidArgumentError("keepalive must be from a millisecond to a day")
        if ca and tls is False:
            raise InvalidArgumentError("certificates are of no use without TLS; leave one out")
        if ca is None and tls is not False:
            ca = os.environ.get("ODEON_TLS_CA")
        trusted = _read_certificates(Path(ca)) if ca else None
        loopback = _is_loopback(found[1] or found[2])
        if tls is None:
            tls = trusted is not None or not loopback
        return Endpoint(server, loopback, tls, trusted, keepalive)

    def new_channel(self) -> grpc.Channel:
        keepalive_ms = round(self.keepalive * 1000)
        options = [
            ("grpc.enable_http_proxy", int(not self.loopback)),
            # A shared subchannel would pass on an earlier failure, or its back-off.
            ("grpc.use_local_subchannel_pool", 1),
            # Whatever its name says, this is the time that an attempt to connect is given.
            ("grpc.min_reconnect_backoff_ms", _CONNECT_TIMEOUT_MS),
            ("grpc.keepalive_time_ms", keepalive_ms),
            ("grpc.keepalive_timeout_ms", 2 * keepalive_ms),
            # Newer releases go by this one.
            ("grpc.http2.ping_timeout_ms", 2 * keepalive_ms),
            ("grpc.http2.max_pings_without_data", 0),
            # The limit on a message is the server's to set.
            ("grpc.max_receive_message_length", -1),
        ]
        target = f"dns:///{self.address}"
        if not self.tls:
            return grpc.insecure_channel(target, options)
        return grpc.secure_channel(target, grpc.ssl_channel_credentials(self.trusted), options)

    def advice(self) -> str:
        """What to try if the server has never answered."""
        if self.tls:
            return (
                "check the address, that it serves TLS, and that its certificate names this host "
                "and is trusted, as through ODEON_TLS_CA"
            )
        return "check the address and whether it needs TLS, or start one with `odeon serve`"


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.lower() == "localhost"
    return address.is_loopback or address.is_unspecified


def _read_certificates(file: Path) -> bytes:
    try:
        pem = file.read_bytes()
    except OSError as error:
        raise InvalidArgumentError(
            f"cannot read the certificates in {file}: {error.strerror}"
        ) from None
    if b"CERTIFICATE-----" not in pem:
        raise InvalidArgumentError(
            f"{file} is not PEM text, which has a line -----BEGIN CERTIFICATE-----"
        )
    return pem
