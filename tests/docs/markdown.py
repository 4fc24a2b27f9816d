"""Reads what the tests need of the manual's pages: blocks, links and anchors."""

import re
import subprocess
import textwrap
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

_BLOCK = re.compile(r"^ *```(.*)\n((?:.*\n)*?) *```$", re.MULTILINE)
_LINK = re.compile(r"\]\(([^)\s]+)\)")


@dataclass(frozen=True)
class Block:
    language: str
    text: str
    # The page and the line, for messages.
    place: str
    # The file of an example that the page has last linked to, if any.
    example: Path | None
    # The block of `text` that follows with no prose between: what this one prints.
    shown: str | None


def project_files() -> list[str]:
    """All that git does not ignore, from the root."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")
    return sorted({name for name in names if (ROOT / name).is_file()})


def pages() -> list[str]:
    return [name for name in project_files() if re.fullmatch(r"(docs/.*|[^/]*)\.md", name)]


def blocks(page: Path) -> list[Block]:
    text = page.read_text()
    matches = list(_BLOCK.finditer(text))
    found = []
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        before = text[: match.start()]
        linked = [page.parent / link for link in _LINK.findall(before) if "examples/" in link]
        shown = None
        if (
            following
            and following[1] == "text"
            and not text[match.end() : following.start()].strip()
        ):
            shown = following[2]
        line = before.count("\n") + 1
        place = f"{page.name}:{line}"
        example = linked[-1] if linked else None
        found.append(Block(match[1], textwrap.dedent(match[2]), place, example, shown))
    return found


def links(page: Path) -> list[str]:
    prose = _BLOCK.sub("", page.read_text())
    return _LINK.findall(re.sub(r"`[^`\n]*`", "", prose))


def anchors(page: Path) -> set[str]:
    """Those of its headings, as GitHub spells them."""
    headings = re.findall(r"^#+ (.*)", _BLOCK.sub("", page.read_text()), re.MULTILINE)
    counts = Counter(
        re.sub(r"[^\w -]", "", _LINK.sub("", heading)).lower().replace(" ", "-")
        for heading in headings
    )
    return {f"{name}-{i}" if i else name for name, count in counts.items() for i in range(count)}
