"""Compares what a page shows with what its commands print."""

import re
from collections.abc import Iterable

# What differs in every run: a match's id, an instant and a thinking time.
_ALWAYS_VARIES = [r"\b[0-9a-f]{32}\b", r"\d{4}-\d\d-\d\dT[\d:]+Z", r"\bin [\d.,]+ [mµu]?s\b"]
# What a page shows as typed into a debugger. Only a terminal would echo it.
_TYPED = re.compile(r"(?<=^\(Pdb\) )(.*\n)", re.MULTILINE)


def typed_in(shown: str) -> str:
    return "".join(_TYPED.findall(shown))


def agrees(shown: str, printed: str, varies: Iterable[str] = ()) -> bool:
    """Whether `printed` is as shown, apart from spacing.

    A line `...` stands for any number of lines. What one of `varies` matches in `shown` stands for
    anything that the same pattern matches.
    """
    patterns = [*varies, *_ALWAYS_VARIES]
    wanted = _plain(_TYPED.sub("", shown), patterns)
    expression = "".join("(?:.*\n)*" if line == "...\n" else re.escape(line) for line in wanted)
    return re.fullmatch(expression, "".join(_plain(printed, patterns))) is not None


def _plain(text: str, patterns: list[str]) -> list[str]:
    text = "\n".join(" ".join(line.split()) for line in text.splitlines())
    for number, pattern in enumerate(patterns):
        text = re.sub(pattern, f"<{chr(ord('A') + number)}>", text)
    return [line + "\n" for line in text.splitlines() if line]
