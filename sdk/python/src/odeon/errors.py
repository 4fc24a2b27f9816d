"""What the SDK raises. Most stand for one of the server's status codes."""


class OdeonError(Exception):
    """The base of all the SDK's errors."""


class InvalidArgumentError(OdeonError, ValueError):
    """A wrong setting, address, number, seat or bot."""


class IllegalMoveError(InvalidArgumentError):
    """An answer that is no move of the game, or that the rules do not allow now."""


class NotFoundError(OdeonError, LookupError):
    """An unknown game, match, world, player or name."""


class AlreadyExistsError(OdeonError):
    """A name or an id that is taken."""


class UnauthenticatedError(OdeonError):
    """A token that is wrong, revoked or missing."""


class PermissionDeniedError(OdeonError):
    """The token may not do this."""


class FailedPreconditionError(OdeonError):
    """It cannot be done as things stand, as with the replay of a live match."""


class ResourceExhaustedError(OdeonError):
    """A limit of the server's, which the message names."""


class DataLossError(OdeonError):
    """A log or a file that is damaged, or that does not replay as it was played."""


class AbortedError(OdeonError):
    """Another stream has taken a seat, or the work was given up."""


class UnavailableError(OdeonError, ConnectionError):
    """The server cannot be reached or started, or has stayed away for too long."""


class ForkedProcessError(OdeonError, RuntimeError):
    """A forked process has used a stream that is its parent's."""


_BY_CODE: dict[int, type[OdeonError]] = {
    1: UnavailableError,  # A server that is stopping cancels its calls.
    3: InvalidArgumentError,
    4: UnavailableError,
    5: NotFoundError,
    6: AlreadyExistsError,
    7: PermissionDeniedError,
    8: ResourceExhaustedError,
    9: FailedPreconditionError,
    10: AbortedError,
    11: InvalidArgumentError,
    14: UnavailableError,
    15: DataLossError,
    16: UnauthenticatedError,
}


def error_for(code: int, message: str) -> OdeonError:
    """The error for the number of a gRPC status code."""
    return _BY_CODE.get(code, OdeonError)(message)
