import odeon


class Central(odeon.Controller):
    def act(self, turn: odeon.Turn) -> odeon.Answer:
        return min(turn.moves, key=lambda move: abs(move.choices["column"] - 4))


odeon.run(Central())
