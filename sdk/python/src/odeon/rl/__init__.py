"""Environments for learning and search. Importing this registers the games with Gymnasium."""

from importlib.util import find_spec

if find_spec("gymnasium") is not None:
    from odeon.rl._registration import register_games

    register_games()
