"""What can be told of the pages without running them."""

import re

import markdown
import pytest
from markdown import ROOT
from reader import NOTES, is_tutorial

PAGES = markdown.pages()
RUN = {"sh", "python"}
OTHER = {"", "text", "cpp", "cmake", "go", "js", "json", "jsonc", "toml", "csv", "haproxy"}
OTHER |= {"diff", "mermaid", "proto", "sql", "yaml"}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    broken = []
    for link in markdown.links(ROOT / page):
        if not re.match(r"[a-z]+:", link):
            path, _, anchor = link.partition("#")
            target = ((ROOT / page).parent / path).resolve() if path else ROOT / page
            if not (target.exists() and target.is_relative_to(ROOT)) or (
                anchor and anchor not in markdown.anchors(target)
            ):
                broken.append(link)
    assert not broken


@pytest.mark.parametrize("page", PAGES)
def test_no_block_escapes_under_another_language(page):
    blocks = markdown.blocks(ROOT / page)
    assert not [block.place for block in blocks if block.language not in RUN | OTHER]
    assert len(re.findall(r"^ *```", (ROOT / page).read_text(), re.MULTILINE)) == 2 * len(blocks)


@pytest.mark.parametrize("page", [page for page in PAGES if is_tutorial(page)])
def test_a_tutorial_quotes_its_example(page):
    def unindented(text):
        return "".join("\n" + line.strip() for line in text.splitlines()) + "\n"

    blocks = markdown.blocks(ROOT / page)
    for block in blocks:
        if block.language not in ("sh", "diff", "text"):
            assert block.example, f"{block.place} follows no link to an example"
            assert unindented(block.text) in unindented(block.example.read_text()), block.place
    shown = [block.shown for block in blocks if block.language == "sh" and block.shown]
    assert shown == [block.text for block in blocks if block.language == "text"]


@pytest.mark.parametrize("page", NOTES)
def test_every_note_is_still_needed(page):
    notes = NOTES[page]
    text = "".join(f"```{each.language}\n{each.text}" for each in markdown.blocks(ROOT / page))
    keys = [*notes.not_run, *notes.lines_not_run, *notes.instead]
    assert not [key for key in keys if key not in text]
    assert all([*notes.not_run.values(), *notes.lines_not_run.values()])
