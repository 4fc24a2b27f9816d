"""Has a peer follow one of Odeon's games, and compares the two in every state."""

from typing import Protocol

from odeon_games import Game


class Peer(Protocol):
    """One game in another implementation. Moves are spelled as in Odeon."""

    def arrive(self, position: str) -> str:
        """Deals any cards that Odeon has dealt, and gives the position as the peer has it."""

    def returns(self) -> tuple[float, ...] | None: ...

    def seat(self) -> int: ...

    def legal(self) -> set[str]: ...

    def play(self, move: str) -> None: ...


class DisagreementError(AssertionError):
    def __init__(self, what: str, game: Game, step: int, ours: object, theirs: object) -> None:
        moves = " ".join(str(state.move) for state in game[:step])
        super().__init__(
            f"{what}: Odeon has {ours} and the peer {theirs}, "
            f"from [{game[0].position}] after [{moves}]"
        )
        self.what = what
        self.step = step


def follow(game: Game, peer: Peer) -> None:
    """Raises DisagreementError at the first difference."""
    for step, state in enumerate(game):
        if (position := peer.arrive(state.position)) != state.position:
            raise DisagreementError("position", game, step, state.position, position)
        if (returns := peer.returns()) != state.returns:
            raise DisagreementError("returns", game, step, state.returns, returns)
        if state.move is None:
            return
        if (seat := peer.seat()) != state.seat:
            raise DisagreementError("seat", game, step, state.seat, seat)
        if (legal := peer.legal()) != state.legal:
            raise DisagreementError("moves", game, step, sorted(state.legal), sorted(legal))
        peer.play(state.move)
