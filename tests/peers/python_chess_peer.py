"""Chess as python-chess plays it."""

import chess

# The repetitions, and the plies without a capture or a pawn's move, that draw.
LIMITS = {"auto": (3, 100), "fide": (5, 150)}
NAMES = [[start + end for end in chess.SQUARE_NAMES] for start in chess.SQUARE_NAMES]


class PythonChessPeer:
    def __init__(self, fen: str = chess.STARTING_FEN, draws: str = "auto") -> None:
        self.board = chess.Board(fen)
        self.repetitions, self.quiet_plies = LIMITS[draws]
        self.moves: dict[str, chess.Move] = {}
        # Why the game is over.
        self.end: str | None = None

    def arrive(self, position: str) -> str:
        self.moves = {
            move.uci() if move.promotion else NAMES[move.from_square][move.to_square]: move
            for move in self.board.generate_legal_moves()
        }
        self.end = self._end()
        return str(self.board.fen())

    def returns(self) -> tuple[float, ...] | None:
        if self.end == "checkmate":
            return (-1, 1) if self.board.turn == chess.WHITE else (1, -1)
        return None if self.end is None else (0, 0)

    def seat(self) -> int:
        return 0 if self.board.turn == chess.WHITE else 1

    def legal(self) -> set[str]:
        return set(self.moves)

    def play(self, move: str) -> None:
        self.board.push(self.moves[move])

    def _end(self) -> str | None:
        if not self.moves:
            return "checkmate" if self.board.is_check() else "stalemate"
        if self.board.is_insufficient_material():
            return "material"
        if self.board.halfmove_clock >= self.quiet_plies:
            return "quiet moves"
        return "repetition" if self.board.is_repetition(self.repetitions) else None
