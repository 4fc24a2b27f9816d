"""Views as tensors and moves as masks, the same in hosted matches, in replays and in training."""

from odeon.tensors._encoder import encode
from odeon.tensors._history import History
from odeon.tensors._layout import Layout, layout_of
from odeon.tensors._observing import observe

__all__ = ["History", "Layout", "encode", "layout_of", "observe"]
