"""The games as OpenSpiel plays them."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import pyspiel

# In the order of OpenSpiel's chance outcomes.
DECKS = {"kuhn_poker": ["J", "Q", "K"], "leduc_poker": ["Js", "Jh", "Qs", "Qh", "Ks", "Kh"]}

SPELLINGS: dict[str, Callable[[Any, int], str]] = {
    "tic_tac_toe": lambda _, action: f"mark_square {action + 1}",
    "connect_four": lambda _, action: f"drop {action + 1}",
    "kuhn_poker": lambda state, action: state.action_to_string(action).lower(),
    "leduc_poker": lambda state, action: state.action_to_string(action).lower(),
    "othello": lambda state, action: state.action_to_string(action),
}

# By seat and action. Asking OpenSpiel each time would take most of a test.
CHESS_SPELLINGS: list[dict[int, str]] = [{}, {}]

load_game = cache(pyspiel.load_game)


class OpenSpielPeer:
    def __init__(self, game: str) -> None:
        self.game = game
        self.state = load_game(game).new_initial_state()
        self.dealt: list[str] = []
        self.actions: dict[str, int] = {}

    def arrive(self, position: str) -> str:
        for card in position.split(",")[len(self.dealt) :]:
            if not self.state.is_chance_node():
                break
            outcome = DECKS[self.game].index(card)
            if outcome not in self.state.legal_actions():
                break
            self.state.apply_action(outcome)
            self.dealt.append(card)
        return ",".join(self.dealt)

    def returns(self) -> tuple[float, ...] | None:
        return tuple(self.state.returns()) if self.state.is_terminal() else None

    def seat(self) -> int:
        return int(self.state.current_player())

    def legal(self) -> set[str]:
        spell = SPELLINGS[self.game]
        self.actions = {spell(self.state, each): each for each in self.state.legal_actions()}
        return set(self.actions)

    def play(self, move: str) -> None:
        self.state.apply_action(self.actions[move])


class OpenSpielChessPeer(OpenSpielPeer):
    """Departs from the FIDE laws in one way that is known here.

    It keeps an en passant square whenever a pawn stands ready, even one that may not capture
    because of its king. So it takes that position for another than the same one later (against
    article 9.2.3), and sees a repetition late. Such a square is left out of the position's text.
    """

    def __init__(self, fen: str | None = None) -> None:
        super().__init__("chess")
        if fen is not None:
            self.state = load_game("chess").new_initial_state(fen)

    def arrive(self, position: str) -> str:
        fields = self.state.board().to_fen().split()
        if fields[3] != "-" and not self._takes_en_passant(fields[3]):
            fields[3] = "-"
        return " ".join(fields)

    def seat(self) -> int:
        # OpenSpiel's player 0 is Black.
        return 1 - super().seat()

    def returns(self) -> tuple[float, ...] | None:
        returns = super().returns()
        return returns and returns[::-1]

    def legal(self) -> set[str]:
        known = CHESS_SPELLINGS[self.seat()]
        self.actions = {
            known.get(action) or self._spell(action): action
            for action in self.state.legal_actions()
        }
        return set(self.actions)

    def _spell(self, action: int) -> str:
        move = str(pyspiel.chess.action_to_move(action, self.state.board()).to_lan())
        # Only these actions mean one thing for a pawn and another for a piece.
        if move[1] + move[3] not in ("78", "21"):
            CHESS_SPELLINGS[self.seat()][action] = move
        return move

    def _takes_en_passant(self, square: str) -> bool:
        moves = map(self.state.action_to_string, self.state.legal_actions())
        return any(re.match(f"[a-h]x{square}", move) for move in moves)
