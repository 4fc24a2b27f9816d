"""The baseline of what goes through gRPC: a bare echo between two processes."""

from programs import ECHO, report, running


def echo(streams: int, seconds: int) -> dict[str, float]:
    """Gives the `rate` of round trips a second, and their `median_us`."""
    with running(ECHO, "serve") as (_, address):
        return dict(report(ECHO, "load", address, streams, seconds))
