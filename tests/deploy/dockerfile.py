"""Runs a Dockerfile's steps without a container engine. Whatever it does not know is an error."""

import dataclasses
import fnmatch
import json
import os
import re
import shlex
import shutil
from pathlib import Path

from debian_root import Root

BASE_IMAGE = "debian:12-slim"


@dataclasses.dataclass
class Image:
    root: Root
    folder: str = "/"
    user: str = "0:0"
    environment: dict = dataclasses.field(default_factory=dict)
    arguments: dict = dataclasses.field(default_factory=dict)
    entrypoint: list = dataclasses.field(default_factory=list)
    command: list = dataclasses.field(default_factory=list)
    volumes: list = dataclasses.field(default_factory=list)
    ports: list = dataclasses.field(default_factory=list)


def build(context, debian, scratch, caches):
    """Gives the last stage. `debian` stands for the base image.

    `caches` has this machine's folder for the target of each cache mount. An ARG takes its value
    from the environment.
    """
    stages, image = {}, None
    for instruction, rest in _steps(context / "Dockerfile"):
        print(instruction, rest, flush=True)
        words = shlex.split(rest)
        match instruction:
            case "FROM":
                assert words[0] == BASE_IMAGE
                image = stages[words[-1]] = Image(debian.copy(scratch / f"stage-{len(stages)}"))
            case "WORKDIR":
                image.folder = rest
                (image.root / rest).mkdir(parents=True, exist_ok=True)
            case "COPY":
                for source in words[:-1]:
                    _copy(context, source, image.root / Path(image.folder, words[-1]))
            case "RUN":
                _run(image, rest, stages, caches)
            case "ARG":
                image.arguments |= {rest: os.environ[rest]} if rest in os.environ else {}
            case "ENV":
                image.environment |= dict(word.split("=", 1) for word in words)
            case "USER":
                image.user = rest
            case "VOLUME":
                image.volumes += words
            case "EXPOSE":
                image.ports += map(int, words)
            case "ENTRYPOINT":
                image.entrypoint = json.loads(rest)
            case "CMD":
                image.command = json.loads(rest)
            case _:
                raise NotImplementedError(instruction)
    return image


def _steps(file):
    text = re.sub(r"(?m)^\s*#.*\n", "", file.read_text()).replace("\\\n", "")
    return [line.split(maxsplit=1) for line in text.splitlines() if line]


def _run(image, line, stages, caches):
    mounts = {}
    while line.startswith("--"):
        option, line = line.split(maxsplit=1)
        mount = dict(field.split("=") for field in option.removeprefix("--mount=").split(","))
        if mount["type"] == "cache":
            mounts[mount["target"]] = caches[mount["target"]]
        else:
            mounts[mount["target"]] = stages[mount["from"]].root / mount["source"]
    options = {"environment": image.arguments | image.environment, "mounts": mounts}
    image.root.run("sh", "-c", line, **options, user=image.user, folder=image.folder)


def _copy(context, source, folder):
    patterns = (context / ".dockerignore").read_text().split()

    def is_ignored(path):
        # Only patterns of one name, at the top or after "**/".
        return any(
            fnmatch.fnmatchcase(path.name, pattern.removeprefix("**/"))
            for pattern in patterns
            if pattern.startswith("**/") or path.parent == context
        )

    def ignored(parent, names):
        return [name for name in names if is_ignored(Path(parent, name))]

    folder.mkdir(parents=True, exist_ok=True)
    if (context / source).is_dir():
        shutil.copytree(context / source, folder, symlinks=True, ignore=ignored, dirs_exist_ok=True)
    else:
        shutil.copy2(context / source, folder)
