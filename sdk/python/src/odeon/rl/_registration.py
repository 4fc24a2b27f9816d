"""The games' ids in Gymnasium's registry."""

import gymnasium

# Takes the game as the keyword `game`, so it serves those that a server has been given.
ANY_GAME = "odeon/game"

# The version of an id is that of the rules.
BUILT_IN_GAMES = {
    "asteroids": 1,
    "breakout": 1,
    "chess": 1,
    "coffee_market": 1,
    "connect_four": 1,
    "goofspiel": 1,
    "invaders": 1,
    "kaboom": 1,
    "kuhn_poker": 1,
    "leduc_poker": 1,
    "maze_chase": 1,
    "orbital": 1,
    "othello": 1,
    "pong": 1,
    "skirmish": 1,
    "sokoban": 1,
    "tic_tac_toe": 1,
}


def register_games() -> None:
    _register(ANY_GAME)
    for game, version in BUILT_IN_GAMES.items():
        _register(f"odeon/{game}-v{version}", game=game, version=version)


def _register(name: str, **keywords: object) -> None:
    gymnasium.register(
        name,
        entry_point="odeon.rl.gymnasium_envs:GameEnv",
        vector_entry_point="odeon.rl.gymnasium_envs:GameVectorEnv",
        kwargs=keywords,
    )
