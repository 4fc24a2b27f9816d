"""Views as tensors and moves as masks, the same in hosted matches, in replays and in training."""

from odeon.tensors.encoder import encode
from odeon.tensors.history import History
from odeon.tensors.layout import Layout, layout_of
from odeon.tensors.observing import observe

__all__ = ["History", "Layout", "encode", "layout_of", "observe"]
