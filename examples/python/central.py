import odeon


class Central(odeon.Controller):
    def act(self, turn: odeon.Turn) -> odeon.Answer:
        return min(turn.moves, key=lambda move: abs(move.choices["column"] - 4))


with odeon.connect() as client:
    results = client.play("connect_four", [Central(), "random"], count=1000, seed=1)
print("won", sum(result.returns[0] > 0 for result in results), "of", len(results))
