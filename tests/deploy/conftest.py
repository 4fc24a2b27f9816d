import os
import shutil
from pathlib import Path

import pytest
import serving
from debian_root import Root
from programs import DEPLOY, run


@pytest.fixture(scope="session")
def roots(tmp_path_factory):
    """A folder for Debian systems, which are too large to be kept after the tests."""
    if os.geteuid() != 0:
        pytest.fail("debootstrap needs root: run `make test-deploy` as root")
    folder = tmp_path_factory.mktemp("roots")
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def debian(roots):
    """A fresh system, to be copied."""
    return Root.bootstrap(roots / "debian")


@pytest.fixture(scope="session")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    return Path(run(DEPLOY / "debian/build-package", serving.PROGRAM, folder).strip())


@pytest.fixture(scope="session")
def installed(debian, package, roots):
    """A fresh system with the package and only what it depends on, not to be changed."""
    root = debian.copy(roots / "installed")
    root.run("apt-get", "update")
    words = ["apt-get", "install", "--yes", "--no-install-recommends", f"/mnt/{package.name}"]
    environment = {"DEBIAN_FRONTEND": "noninteractive"}
    root.run(*words, environment=environment, mounts={"/mnt": package.parent})
    return root
