"""A world's file, and the tilesets and templates that go to a server with it."""

import json
import os
from pathlib import Path
from typing import Any
from xml.parsers import expat

from odeon.errors import InvalidArgumentError

# A map could name any file, and whatever is found is sent.
_COMPANION_SUFFIXES = {".json", ".tj", ".tsj", ".tsx", ".tx", ".xml"}
_SNIFFED_BYTES = 256


def read_world(file: str | os.PathLike[str]) -> dict[str, bytes]:
    """The world's file and then its companions, by their paths from the folder that holds all."""
    main = _normal(Path(file))
    files = {main: read_file(main)}
    unsearched = [main]
    while unsearched:
        path = unsearched.pop()
        for name in _named_files(files[path]):
            named = _normal(path.parent / name)
            wanted = named not in files and named.suffix.lower() in _COMPANION_SUFFIXES
            # The server says what is missing, and where it was named.
            if wanted and is_file(named):
                files[named] = read_file(named)
                unsearched.append(named)
    root = Path(os.path.commonpath([path.parent for path in files]))
    return {path.relative_to(root).as_posix(): data for path, data in files.items()}


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # As for a name that is too long.
        return False


def read_file(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise InvalidArgumentError(f"cannot read {file}: {error.strerror}") from None


def _normal(path: Path) -> Path:
    # Not resolve(): the server follows names, and knows nothing of links.
    return Path(os.path.normpath(path.absolute()))


def _named_files(data: bytes) -> list[str]:
    """What a file of Tiled's names. A file with mistakes is the server's to explain."""
    names: list[Any] = []

    def in_json(fields: dict[str, Any]) -> None:
        names.append(fields.get("template"))
        if "firstgid" in fields:
            names.append(fields.get("source"))

    def in_xml(tag: str, attributes: dict[str, str]) -> None:
        names.append(attributes.get("source" if tag == "tileset" else "template"))

    start = data[:_SNIFFED_BYTES].lstrip(b"\xef\xbb\xbf \t\r\n")
    try:
        if start.startswith(b"{"):
            json.loads(data, object_hook=in_json)
        elif start.startswith(b"<"):
            parser = expat.ParserCreate()
            parser.StartElementHandler = in_xml
            parser.Parse(data, True)
    except (ValueError, RecursionError, expat.ExpatError):
        pass
    return [name for name in names if isinstance(name, str)]
