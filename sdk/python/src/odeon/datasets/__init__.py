"""Stored matches as data to learn from: an episode for each seat, with that seat's view alone."""

from odeon.datasets._reading import Episode, episodes
from odeon.datasets._writing import to_minari, to_numpy

__all__ = ["Episode", "episodes", "to_minari", "to_numpy"]
