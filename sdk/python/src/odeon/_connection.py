"""Calls and streams to one server, with its token, typed errors and retries."""

import contextlib
import importlib
import os
import queue
import time
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from typing import Any, NamedTuple

import grpc
from google.protobuf.message import Message

from odeon import _checks as checks
from odeon._backoff import Backoff
from odeon._channels import Channels, inherited
from odeon._endpoint import Endpoint
from odeon._private_server import private_server
from odeon.errors import (
    FailedPreconditionError,
    ForkedProcessError,
    InvalidArgumentError,
    OdeonError,
    UnavailableError,
    error_for,
)

_MAX_TOKEN_BYTES = 1024
_PAGE_SIZE = 1000
# A broken link can leave any of these on a stream.
_BROKEN = (grpc.StatusCode.INTERNAL, grpc.StatusCode.UNKNOWN)


class _Method(NamedTuple):
    path: str
    response: Any


def _method_of(request: type[Message]) -> _Method:
    """Each method has a request type of its own, declared in the file of its service."""
    module = importlib.import_module(request.__module__)
    for service in module.DESCRIPTOR.services_by_name.values():
        for method in service.methods:
            if method.input_type.full_name == request.DESCRIPTOR.full_name:
                response = getattr(module, method.output_type.name)
                return _Method(f"/{service.full_name}/{method.name}", response)
    raise TypeError(f"{request.__name__} is the request of no method")


def _serialize(message: Message) -> bytes:
    return message.SerializeToString()


def _checked_token(token: str) -> str:
    # One that was read from a file has the end of its line.
    token = token.strip() if isinstance(token, str) else " "
    if len(token) > _MAX_TOKEN_BYTES or not all("!" <= each <= "~" for each in token):
        raise InvalidArgumentError("this is no token: a token is one short word of ASCII")
    return token


class Connection:
    """Connects at its first use in each process, so it may be pickled or inherited by a fork.

    Any number of threads may use it at once. `token` and `ca` are ODEON_TOKEN and ODEON_TLS_CA
    unless given.
    """

    def __init__(
        self,
        server: str,
        token: str | None = None,
        ca: str | os.PathLike[str] | None = None,
        *,
        tls: bool | None = None,
        patience: float | timedelta = 30,
        keepalive: float | timedelta = 5,
    ) -> None:
        self.endpoint = Endpoint.of(server, ca, tls, keepalive)
        self.token = _checked_token(os.environ.get("ODEON_TOKEN", "") if token is None else token)
        self.patience = checks.seconds("patience", patience)
        self._reached = False
        self._channels = Channels(self.endpoint)

    @property
    def address(self) -> str:
        return self.endpoint.address

    def close(self) -> None:
        self._channels.close()

    def reopen(self) -> None:
        self._channels.closed = False

    def call(self, request: Message) -> Any:
        """Makes the call that takes this request. A lost server is tried again, with patience."""
        backoff = Backoff(self.patience)
        while True:
            try:
                return self.call_once(request)
            except UnavailableError:
                pause = backoff.next_pause() if self._reached else None
                if pause is None:
                    raise
            time.sleep(pause)

    def call_once(self, request: Message, timeout: float | None = None) -> Any:
        """Without a timeout it waits for as long as the server answers pings."""
        method = _method_of(type(request))
        channel = self._channels.lend()
        lost = False
        try:
            response = self._invoke(channel.unary_unary, method, request, timeout)
        except grpc.RpcError as error:
            failure = self._explain(error)
            # gRPC would connect that channel again, but at a pace of its own.
            lost = isinstance(failure, UnavailableError)
            raise failure from None
        finally:
            self._channels.take_back(channel, retire=lost)
        self._reached = True
        return response

    def pages(self, request: Any) -> Iterator[Any]:
        """The responses of a call that has a page token."""
        if "page_size" in request.DESCRIPTOR.fields_by_name and not request.page_size:
            request.page_size = _PAGE_SIZE
        while True:
            page = self.call(request)
            yield page
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def stream(self, kind: type[Message], requests: Iterable[Message] | None = None) -> "Stream":
        """Opens the two-way stream whose requests are of this kind.

        `requests` are drawn on another thread, each once the one before has been written. Without
        them, use `Stream.send`.
        """
        outbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        source = iter(outbox.get, None) if requests is None else iter(requests)
        return self._open("stream_stream", _method_of(kind), source, outbox)

    def follow(self, request: Message) -> "Stream":
        """Makes the call that answers this request with a stream."""
        return self._open("unary_stream", _method_of(type(request)), request, queue.SimpleQueue())

    def _open(
        self, shape: str, method: _Method, sent: object, outbox: "queue.SimpleQueue[Message | None]"
    ) -> "Stream":
        channel = self._channels.lend()
        try:
            call = self._invoke(getattr(channel, shape), method, sent)
        except BaseException:
            self._channels.take_back(channel)
            raise
        return Stream(self, channel, call, outbox)

    def _invoke(
        self, shape: Callable[..., Any], method: _Method, sent: object, timeout: float | None = None
    ) -> Any:
        metadata = (("authorization", f"Bearer {self.token}"),) if self.token else ()
        try:
            call = shape(method.path, _serialize, method.response.FromString)
            return call(sent, timeout=timeout, metadata=metadata)
        except ValueError:
            # gRPC's answer if another thread has just closed the channel.
            self._channels.check_open()
            raise

    def _explain(self, error: grpc.RpcError, *, streaming: bool = False) -> OdeonError:
        code, details = error.code(), error.details() or error.code().name
        if self._channels.closed and code is grpc.StatusCode.CANCELLED:
            return FailedPreconditionError(f"the connection to {self.address} has been closed")
        if code is grpc.StatusCode.UNIMPLEMENTED:
            return OdeonError(
                f"the server at {self.address} lacks this call; is it Odeon, and up to date?"
            )
        explained = error_for(code.value[0], details)
        if not (isinstance(explained, UnavailableError) or (streaming and code in _BROKEN)):
            return explained
        if self._reached:
            return UnavailableError(f"the server at {self.address} is unavailable: {details}")
        return UnavailableError(
            f"cannot reach a server at {self.address}; {self.endpoint.advice()} ({details})"
        )


class Stream:
    """A call under way. It belongs to the process that began it, and is not tried again."""

    def __init__(
        self,
        connection: Connection,
        channel: grpc.Channel,
        call: Any,
        outbox: "queue.SimpleQueue[Message | None]",
    ) -> None:
        self._connection = connection
        self._loan = [channel]  # Emptied by whichever thread first ends the call.
        self._call = call
        self._outbox = outbox
        self._pid = os.getpid()
        self._closed = False

    def __enter__(self) -> "Stream":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Any]:
        while (response := self.receive()) is not None:
            yield response

    def __del__(self) -> None:
        # Not close(): the collector may run while this thread holds one of gRPC's locks.
        if self._pid == os.getpid():
            self._outbox.put(None)
        elif inherited is not None:
            inherited.append(self._call)

    def send(self, request: Message) -> None:
        """Queues a request, which must not be changed afterwards."""
        self._check()
        self._outbox.put(request)

    def receive(self) -> Any:
        """Waits for the next response. None means that the server has ended the call well."""
        self._check()
        try:
            response = next(self._call, None)
        except grpc.RpcError as error:
            self._check()
            failure = self._connection._explain(error, streaming=True)
            self._give_back(retire=isinstance(failure, UnavailableError))
            raise failure from None
        self._connection._reached = True
        return response

    def close(self) -> None:
        """Cancels the call. Any thread may, at any time."""
        self._closed = True
        if self._pid == os.getpid():
            self._call.cancel()
            self._outbox.put(None)
            self._give_back()

    def _give_back(self, *, retire: bool = False) -> None:
        with contextlib.suppress(IndexError):
            self._connection._channels.take_back(self._loan.pop(), retire=retire)

    def _check(self) -> None:
        if self._pid != os.getpid():
            raise ForkedProcessError(
                "this was opened before the process forked, and is the parent's; create it in the "
                "child, as by giving the worker a function that makes it"
            )
        if self._closed:
            raise FailedPreconditionError("the stream has been closed")


def open_connection(
    server: str | None = None,
    token: str | None = None,
    ca: str | os.PathLike[str] | None = None,
    *,
    tls: bool | None = None,
    patience: float | timedelta = 30,
    keepalive: float | timedelta = 5,
) -> Connection:
    """To `server`, or else to ODEON_SERVER, or else to this process's private server."""
    if server is None:
        server = os.environ.get("ODEON_SERVER") or None
    if server is not None:
        return Connection(server, token, ca, tls=tls, patience=patience, keepalive=keepalive)
    if token or ca or tls:
        raise InvalidArgumentError("a token or TLS goes with a server: give one, or ODEON_SERVER")
    private = private_server()
    # Nobody would start it again.
    return Connection(private.address, private.token, tls=False, patience=0, keepalive=keepalive)
