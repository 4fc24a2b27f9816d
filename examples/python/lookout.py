"""A bot for Connect Four. Run as a program, it plays for the player of ODEON_TOKEN."""

from collections.abc import Sequence

import odeon

Board = Sequence[Sequence[object]]


def landing(board: Board, move: odeon.Move) -> tuple[int, int]:
    """Where the move's disc comes to rest, from 0 at the top left."""
    x = move.choices["column"] - 1
    return x, max(y for y, row in enumerate(board) if row[x] not in ("X", "O"))


def makes_four(board: Board, x: int, y: int, disc: str) -> bool:
    """Whether that disc, at that place, would be in a line of four."""

    def run(dx: int, dy: int, steps: int = 1) -> int:
        i, j = x + dx * steps, y + dy * steps
        same = 0 <= i < 7 and 0 <= j < 6 and board[j][i] == disc
        return 1 + run(dx, dy, steps + 1) if same else 0

    return any(run(dx, dy) + run(-dx, -dy) >= 3 for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)])


class Lookout(odeon.Controller):
    def act(self, turn: odeon.Turn) -> odeon.Answer:
        board = turn.view.square.grid("disc")
        mine, theirs = ("X", "O") if turn.seat == 0 else ("O", "X")
        places = {move: landing(board, move) for move in turn.moves}
        for disc, why in [(mine, "to win"), (theirs, "to block")]:
            for move, (x, y) in places.items():
                if makes_four(board, x, y, disc):
                    turn.annotate("why", why)
                    return move
        turn.annotate("why", "near the middle")
        return min(turn.moves, key=lambda move: abs(move.choices["column"] - 4))


if __name__ == "__main__":
    odeon.run(Lookout(), on_result=lambda result: print(result.end, result.returns, flush=True))
