"""Importing this before gRPC lets a forked child make connections of its own."""

import os
import sys

# gRPC reads it once. Without it, a child that is forked while a stream is open can crash. Elsewhere
# multiprocessing does not fork.
if sys.platform == "linux":
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "1")
