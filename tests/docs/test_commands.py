"""Runs the commands and the Python of every page."""

import contextlib
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import markdown
import pytest
import serving
from markdown import ROOT
from reader import Reader, blocks_to_run

INSTALLING = "docs/tutorials/README.md"
PAGES = [page for page in markdown.pages() if page != INSTALLING and blocks_to_run(page)]


def said_by(*words):
    return subprocess.check_output(words, text=True).strip()


def new_home(folder):
    """The variables of a new user, who shares the caches and the sources of packages."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    environment = serving.clean_environment()
    environment.pop("PYTHONPATH", None)
    for name in ("GOCACHE", "GOMODCACHE", "GOENV"):
        environment[name] = said_by("go", "env", name)
    environment.setdefault("XDG_CONFIG_HOME", str(Path.home() / ".config"))
    environment |= {"HOME": str(folder), "XDG_CACHE_HOME": str(cache), "TMPDIR": str(folder)}
    # As Debian's own pip does.
    environment["PIP_REQUIRE_VIRTUALENV"] = "1"
    if shutil.which("ccache"):
        environment["CMAKE_CXX_COMPILER_LAUNCHER"] = "ccache"
        environment["CCACHE_DIR"] = said_by("ccache", "--get-config", "cache_dir")
        environment["CCACHE_BASEDIR"] = str(folder)
    return environment


def copy_project(folder):
    """As it is after `make`."""
    for name in markdown.project_files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    (folder / "build").mkdir()
    for name in ("odeon", "cmake_install.cmake"):
        (folder / "build" / name).symlink_to(serving.PROGRAM.resolve().with_name(name))


@pytest.fixture(scope="module")
def followed(request, tmp_path_factory):
    """Installs as the tutorials say, and then gives a future for each page that is to be tested."""
    readers = []

    def follow(page, environment):
        scratch = tmp_path_factory.mktemp(Path(page).stem)
        copy_project(scratch / "odeon")
        reader = Reader(page, scratch, environment)
        readers.append(reader)
        with contextlib.closing(reader.terminal):
            reader.follow()
            return reader.terminal.ask("printenv PATH").strip()

    environment = new_home(tmp_path_factory.mktemp("home"))
    environment["PATH"] = follow(INSTALLING, environment)

    # One page at a time compiles, beside one that does not.
    compiling, others = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
    futures = {}
    for item in request.session.items:
        if item.module is request.module:
            page = item.callspec.params["page"]
            commands = "".join(block.text for block in blocks_to_run(page))
            lane = compiling if "cmake --build" in commands or "go build" in commands else others
            futures[page] = lane.submit(follow, page, environment)
    yield futures
    for lane in (compiling, others):
        lane.shutdown(wait=False, cancel_futures=True)
    for reader in readers:
        reader.terminal.close()


@pytest.mark.parametrize("page", PAGES)
def test_a_page_can_be_followed(followed, page):
    followed[page].result()
