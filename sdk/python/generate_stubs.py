#!/usr/bin/env python3
"""Writes the modules of odeon.v1 from the protocol's files.

Use the protoc of Debian 12, 3.21: a module runs only on a protobuf that is as new as its protoc.
"""

import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parent / "src"
PROTO = SOURCE.parents[2] / "proto"


def main() -> None:
    for stale in (SOURCE / "odeon" / "v1").glob("*_pb2.py*"):
        stale.unlink()
    files = sorted((PROTO / "odeon" / "v1").glob("*.proto"))
    outputs = [f"--python_out={SOURCE}", f"--pyi_out={SOURCE}"]
    subprocess.run(["protoc", f"--proto_path={PROTO}", *outputs, *files], check=True)


if __name__ == "__main__":
    main()
