"""Random games agree with python-chess and OpenSpiel, move for move."""

import json
import os
import subprocess
import unittest
from collections import Counter
from collections.abc import Callable

import chess
from following import DisagreementError, Peer, follow
from odeon_games import Game, State, random_games
from open_spiel_peer import OpenSpielChessPeer, OpenSpielPeer
from python_chess_peer import PythonChessPeer

EVERY_END = {"checkmate", "stalemate", "material", "quiet moves", "repetition"}

# Most have a late count of quiet moves, so that a game is short unless something happens.
AWKWARD = {
    "castling past attacks": "r3k2r/1b4bq/8/8/8/8/7B/R3K2R w KQkq - 80 60",
    "castling with rooks to take": "r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 84 60",
    "en passant would bare the king's rank": "8/8/8/K2pP2r/8/8/8/7k w - d6 0 2",
    "en passant takes the checker": "8/8/8/2k5/3Pp3/8/8/4K3 b - d3 0 1",
    "en passant along a pin": "8/2b5/8/3pP3/8/6K1/8/k7 w - d6 0 2",
    "promotions with captures": "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
    "mate on the last quiet move": "7k/8/6K1/8/8/8/8/RR6 w - - 99 90",
    "bishops of one colour": "4k3/8/8/2b1n3/3B4/8/8/B3K3 w - - 70 70",
    "two knights": "7k/8/5K2/8/8/8/8/NN6 w - - 70 70",
    "kings that can only shuffle": "k1b5/1p1p4/1P1P4/8/8/1p1p4/1P1P4/K1B5 w - - 0 1",
    "a repetition that begins with a double push": "k7/p1K5/8/8/8/7p/7P/8 b - - 0 1",
}


def follow_python_chess(count: int, draws: str, fen: str = chess.STARTING_FEN) -> Counter[str]:
    ends: Counter[str] = Counter()
    for game in random_games("chess", count, draws=draws, fen=fen):
        peer = PythonChessPeer(fen, draws)
        follow(game, peer)
        ends[peer.end or "the step limit"] += 1
    return ends


class PythonChess(unittest.TestCase):
    def test_games_agree_and_end_in_every_way(self) -> None:
        ends = follow_python_chess(1000, "auto")
        print(ends)
        self.assertEqual(set(ends), EVERY_END)


class PythonChessUnderFideDraws(unittest.TestCase):
    def test_games_agree(self) -> None:
        ends = follow_python_chess(200, "fide")
        print(ends)
        self.assertLessEqual({"checkmate", "material", "quiet moves"}, set(ends))


class PythonChessFromAwkwardPositions(unittest.TestCase):
    def test_games_agree_and_end_in_every_way(self) -> None:
        for draws, count in {"auto": 80, "fide": 20}.items():
            ends: Counter[str] = Counter()
            for name, fen in AWKWARD.items():
                with self.subTest(name, draws=draws):
                    ends += follow_python_chess(count, draws, fen)
            print(draws, ends)
            self.assertEqual(set(ends), EVERY_END)


class OpenSpielChess(unittest.TestCase):
    def test_games_agree(self) -> None:
        for game in random_games("chess", 2000, seed=2):
            follow(game, OpenSpielChessPeer())

    def test_it_alone_sees_a_repetition_late_after_a_pinned_en_passant(self) -> None:
        fen = "7k/3p4/8/K3P2r/8/8/8/8 b - - 0 1"
        moves = ["d7d5", *["a5b5", "h8g8", "b5a5", "g8h8"] * 2]
        step = [os.environ["ODEON_PROGRAM"], "game", "step", "chess", "--json", f"--set=fen={fen}"]
        self.assertTrue(json.loads(subprocess.check_output(step + moves))["over"])
        peers: list[Peer] = [PythonChessPeer(fen), OpenSpielChessPeer(fen)]
        for peer, returns in zip(peers, [(0, 0), None], strict=True):
            for move in moves:
                peer.arrive("")
                peer.legal()
                peer.play(move)
            peer.arrive("")
            self.assertEqual(peer.returns(), returns)


class OpenSpielOthers(unittest.TestCase):
    def agree(self, name: str, count: int) -> list[Game]:
        games = []
        for game in random_games(name, count):
            follow(game, OpenSpielPeer(name))
            games.append([state._replace(legal=frozenset()) for state in game])
        return games

    def test_othello(self) -> None:
        games = self.agree("othello", 3000)
        self.assertEqual({game[-1].returns for game in games}, {(1, -1), (0, 0), (-1, 1)})
        self.assertTrue(any(state.move == "pass" for game in games for state in game))

    def test_leduc_poker(self) -> None:
        games = self.agree("leduc_poker", 20_000)
        self.assertLessEqual({(13, -13), (0, 0), (-13, 13)}, {game[-1].returns for game in games})

    def test_tic_tac_toe(self) -> None:
        self.agree("tic_tac_toe", 2000)

    def test_connect_four(self) -> None:
        self.agree("connect_four", 2000)

    def test_kuhn_poker(self) -> None:
        self.agree("kuhn_poker", 2000)


class Comparison(unittest.TestCase):
    def test_each_kind_of_difference_is_found(self) -> None:
        peers: list[tuple[str, Callable[[], Peer]]] = [
            ("chess", PythonChessPeer),
            ("chess", OpenSpielChessPeer),
            ("othello", lambda: OpenSpielPeer("othello")),
            ("leduc_poker", lambda: OpenSpielPeer("leduc_poker")),
        ]
        for name, make_peer in peers:
            [game] = random_games(name, 1)
            follow(game, make_peer())
            first, second, *middle, last = game
            changed = [
                ("moves", [first, second._replace(legal=second.legal | {"a1a1"}), *middle, last]),
                ("moves", [first, second._replace(legal=second.legal - {second.move}), last]),
                ("seat", [first, second._replace(seat=first.seat), *middle, last]),
                ("position", [first, second._replace(position="Js,Js,Js"), *middle, last]),
                ("returns", [first, State(second.position, returns=(0, 0))]),
                ("returns", [*game[:-1], last._replace(returns=None)]),
                ("returns", [*game[:-1], last._replace(returns=(7, 7))]),
            ]
            for what, wrong in changed:
                with self.subTest(name, what=what):
                    with self.assertRaises(DisagreementError) as caught:
                        follow(wrong, make_peer())
                    self.assertEqual(caught.exception.what, what)

    def test_another_rule_for_draws_is_found(self) -> None:
        fen = AWKWARD["kings that can only shuffle"]
        [game] = random_games("chess", 1, draws="fide", fen=fen)
        with self.assertRaisesRegex(DisagreementError, "^returns"):
            follow(game, PythonChessPeer(fen, "auto"))


if __name__ == "__main__":
    unittest.main()
