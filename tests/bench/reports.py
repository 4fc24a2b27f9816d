"""Outcomes as text: one by one for the terminal, and together as the table of performance.md."""

import math
import statistics

from measuring import Figure, Outcome


def rounded(value: float, digits: int = 3) -> str:
    places = digits - 1 - math.floor(math.log10(abs(value))) if value else 0
    return f"{round(value, places):,.{max(places, 0)}f}"


def _median_and_spread(samples: list[float], digits: int, unit: str = "") -> str:
    median = f"{rounded(statistics.median(samples), digits)} {unit}".strip()
    if len(samples) == 1:
        return median
    return f"{median} ({rounded(min(samples), digits)} to {rounded(max(samples), digits)})"


def _target(outcome: Outcome) -> str:
    bounds = [f"at least {outcome.at_least:.4g}"] if outcome.at_least else []
    bounds += [f"below {outcome.below:.4g}"] if outcome.below < math.inf else []
    return " and ".join(bounds).capitalize() + ("" if outcome.met else ": missed")


def describe(name: str, outcome: Outcome) -> str:
    lines = [f"{name}: {outcome.title}"]
    for figure in (outcome.subject, outcome.baseline):
        samples = _median_and_spread(figure.samples, outcome.digits, figure.unit)
        lines.append(f"  {figure.label:<30}{samples}")
    lines.append(f"  {'Ratio':<30}{_median_and_spread(outcome.ratios, outcome.digits)}")
    lines.append(f"  {'Target':<30}{_target(outcome) or 'None'}")
    return "\n".join(lines)


def _cell(figure: Figure, digits: int) -> str:
    median = f"{rounded(statistics.median(figure.samples), digits)} {figure.unit}"
    return median if figure.label == "Odeon" else f"{figure.label}: {median}"


def markdown(headings: list[str], rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in (headings, *rows)]
    lines.insert(1, "|" + "---|" * len(headings))
    return "\n".join(lines).replace("|  ", "| ")


def table(outcomes: dict[str, list[Outcome]]) -> str:
    rows = [
        [
            f"`{name}`" if place == 0 else "",
            outcome.title,
            _cell(outcome.subject, outcome.digits),
            _cell(outcome.baseline, outcome.digits),
            _median_and_spread(outcome.ratios, outcome.digits),
            _target(outcome),
        ]
        for name, own in outcomes.items()
        for place, outcome in enumerate(own)
    ]
    return markdown(["Benchmark", "Measures", "Odeon", "Baseline", "Ratio", "Target"], rows)
