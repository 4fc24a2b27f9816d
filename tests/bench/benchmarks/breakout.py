"""Frames of Breakout with random actions and an observation of each, beside ale-py's emulator."""

import random
import time
from collections.abc import Iterator

import programs
from ale_py import ALEInterface, LoggerMode, roms
from measuring import Figure, Outcome, alternate

ROUNDS = 3
ODEON_FRAMES = 300_000
ALE_FRAMES = 20_000


def odeon_rate() -> float:
    played = programs.report(programs.ARCADE_STEPS, "breakout", ODEON_FRAMES)
    if played["ended"] == 0:
        raise programs.BenchmarkError("no match of breakout ended")
    return 1e6 / float(played["step_us"])


def ale_rate() -> float:
    ALEInterface.setLoggerMode(LoggerMode.Error)
    ale = ALEInterface()
    ale.setInt("random_seed", 1)
    ale.setInt("frame_skip", 1)
    ale.setFloat("repeat_action_probability", 0)
    ale.loadROM(roms.get_rom_path("breakout"))
    # It is spared drawing its actions, and allocating its observations.
    actions = random.Random(1).choices(ale.getMinimalActionSet(), k=ALE_FRAMES)
    ram = ale.getRAM()
    start = time.perf_counter()
    for action in actions:
        ale.act(action)
        ale.getRAM(ram)
        if ale.game_over():
            ale.reset_game()
    return ALE_FRAMES / (time.perf_counter() - start)


def run(rounds: int) -> Iterator[Outcome]:
    ours, theirs = alternate(rounds, odeon_rate, ale_rate)
    yield Outcome(
        "Random frames of Breakout",
        Figure("Odeon", "frames/s", ours),
        Figure("ale-py", "frames/s", theirs),
        at_least=10,
    )
