"""That a wrong page would be found out."""

import contextlib
import os

import output
import pytest
from markdown import ROOT
from reader import Reader


def follow(tmp_path, text):
    (tmp_path / "page.md").write_text(text)
    (tmp_path / "odeon").symlink_to(ROOT)
    reader = Reader(str(tmp_path / "page.md"), tmp_path, dict(os.environ))
    with contextlib.closing(reader.terminal):
        reader.follow()


def test_blocks_share_one_shell(tmp_path):
    follow(tmp_path, "```sh\nword=one\n```\n\n```sh\necho $word\n```\n\n```text\none\n```\n")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("```sh\nfalse\ntrue\n```\n", "page.md:1: exit status 1"),
        ("```sh\nfalse | cat\n```\n", "exit status 1"),
        ("```sh\necho one\n```\n\n```text\ntwo\n```\n", "the page shows"),
        ("```sh\nfalse    # until Ctrl-C\n```\n", "exit status 1"),
        ("```sh\necho up; sleep 900    # until Ctrl-C\ntrue | false\n```\n", "exit status 1"),
        ("```sh\nmake nonsense\n```\n", "nonsense"),
        ("```sh\nsudo apt install unlisted\n```\n", "installing unlisted is not for these tests"),
        ("```python\nundefined\n```\n", "NameError"),
    ],
)
def test_a_wrong_page_fails(tmp_path, text, problem):
    with pytest.raises(AssertionError, match=problem):
        follow(tmp_path, text)


def test_only_what_is_marked_may_differ():
    assert output.agrees("a\n...\nd\n", "a\nb\nc\nd\n")
    assert not output.agrees("a\nd\n", "a\nb\nd\n")
    assert not output.agrees("a\n", "a\nb\n")
    assert output.agrees("won 93\n", "won  97\n", [r"won 9\d"])
    assert not output.agrees("won 93\n", "won 53\n", [r"won 9\d"])
