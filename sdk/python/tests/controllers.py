"""Controllers for tests."""

import odeon


class First(odeon.Controller):
    def act(self, turn):
        return turn.moves[0]


class Random(odeon.Controller):
    """Goes choice by choice where moves are not listed."""

    def act(self, turn):
        return turn.random.choice(turn.moves) if turn.listed else by_choices(turn)


class Scripted(odeon.Controller):
    """Acts by a function, and keeps what it was given."""

    def __init__(self, answer=Random().act):  # noqa: B008 (it has no state)
        self.answer = answer
        self.turns = []
        self.endings = []

    def act(self, turn):
        self.turns.append(turn)
        return self.answer(turn)

    def on_end(self, ending):
        self.endings.append(ending)


def by_choices(turn):
    name = turn.random.choice(turn.actions)
    (action,) = [each for each in turn.schema.actions if each.name == name]
    chosen = []
    for _ in action.choices:
        chosen.append(turn.random.choice(turn.options(name, *chosen)))
    return turn.move(name, *chosen)


def digests(results):
    return [result.digest for result in results]
