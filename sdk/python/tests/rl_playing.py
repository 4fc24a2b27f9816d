"""Ways to play environments, for the tests of odeon.rl."""

import numpy as np


def legal(masks, generator):
    """A random legal action for each row, or 0 where there is none."""
    return np.where(masks, generator.random(masks.shape), -1).argmax(axis=-1)


def first_legal(observation):
    return observation["action_mask"].argmax(axis=-1)


def play_episode(env, choose=first_legal, seed=None):
    """Gives the info of the reset, and all that each step gave."""
    observation, info = env.reset(seed=seed)
    steps = []
    while not steps or not (steps[-1][2] or steps[-1][3]):
        steps.append(env.step(choose(observation)))
        observation = steps[-1][0]
    return info, steps


def assert_same(actual, expected, where="the result"):
    """Of nested containers and arrays, with their types."""
    assert type(actual) is type(expected), where
    if isinstance(expected, dict):
        assert actual.keys() == expected.keys(), where
        for key in expected:
            assert_same(actual[key], expected[key], f"{where}[{key!r}]")
    elif isinstance(expected, np.ndarray) and expected.dtype != object:
        np.testing.assert_array_equal(actual, expected, where, strict=True)
    elif isinstance(expected, tuple | list | np.ndarray):
        assert len(actual) == len(expected), where
        for place, pair in enumerate(zip(actual, expected, strict=True)):
            assert_same(*pair, f"{where}[{place}]")
    else:
        assert actual == expected, where


def arrays_in(value):
    if isinstance(value, np.ndarray) and value.dtype != object:
        yield value
    elif isinstance(value, dict | tuple | list | np.ndarray):
        for each in value.values() if isinstance(value, dict) else value:
            yield from arrays_in(each)
