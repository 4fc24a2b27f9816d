"""The matches of `Client.evaluate`: each controller on each side against each."""

import itertools
import reprlib
import statistics
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from odeon import _checks as checks
from odeon._controller import Controller, check_controller, label_of
from odeon._matches import Result
from odeon._payoffs import Estimate, Payoffs
from odeon._schema import Schema
from odeon.errors import AbortedError, InvalidArgumentError

Entrant = Controller | str
Entrants = Sequence[Entrant] | Mapping[str, Entrant]
# Plays a run with these entrants in its seats. Runs with the same number have the same deals.
Play = Callable[[list[Entrant], int], list[Result]]


def by_name(given: Entrants) -> dict[str, Entrant]:
    """Unless a dict names them, they go by their labels, and are numbered where those repeat."""
    if isinstance(given, str) or not isinstance(given, Sequence | Mapping) or not given:
        raise InvalidArgumentError(
            f"give a list or a dict of controllers and bots' names, not {reprlib.repr(given)}"
        )
    entrants = list(given.values() if isinstance(given, Mapping) else given)
    for place, entrant in enumerate(entrants):
        if not isinstance(entrant, str):
            check_controller(entrant, f"controller {place}")
    if isinstance(given, Mapping):
        return {checks.text("a name", name): entrant for name, entrant in given.items()}
    named: dict[str, Entrant] = {}
    uses: Counter[str] = Counter()
    for entrant in entrants:
        name = label = entrant if isinstance(entrant, str) else label_of(entrant)
        while name in named:
            uses[label] += 1
            name = f"{label} {uses[label] + 1}"
        named[name] = entrant
    return named


def evaluate(
    schema: Schema, named: dict[str, Entrant], play: Play, *, shared_deals: bool
) -> Payoffs:
    entrants = list(named.values())
    sides = sorted(set(schema.teams))
    columns = len(entrants) if len(sides) > 1 else 1
    runs: dict[tuple[int, ...], list[list[float]]] = {}
    numbers = itertools.count()

    def returns_of(seating: tuple[int, ...]) -> list[list[float]]:
        # With two sides, one run serves a cell and its mirror.
        if seating not in runs:
            number = 0 if shared_deals or len(sides) == 1 else next(numbers)
            results = play([entrants[place] for place in seating], number)
            runs[seating] = [_returns_in(result) for result in results]
        return runs[seating]

    def returns_on(side: int, row: int, column: int) -> list[float]:
        seating = tuple(row if team == side else column for team in schema.teams)
        own = [seat for seat, team in enumerate(schema.teams) if team == side]
        return [statistics.fmean(match[seat] for seat in own) for match in returns_of(seating)]

    def estimate(row: int, column: int) -> Estimate:
        # Matches of one index, one on each side, are one sample: they may depend on each other.
        by_index = zip(*(returns_on(side, row, column) for side in sides), strict=True)
        samples = [statistics.fmean(returns) for returns in by_index]
        return Estimate.of(samples, schema.min_return, schema.max_return)

    rows = [[estimate(row, column) for column in range(columns)] for row in range(len(entrants))]
    return Payoffs.of(list(named), rows)


def _returns_in(result: Result) -> list[float]:
    if result.end == "aborted":
        raise AbortedError(f"match {result.id} was aborted, and has no returns: {result.reason}")
    return result.returns
