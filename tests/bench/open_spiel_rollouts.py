"""OpenSpiel's random rollouts, wholly in C++ and from before the deal.

Its Python module reaches `RandomRolloutEvaluator::Evaluate` only through a search, which cannot
begin with chance. But the module exports that function, so it is called through ctypes. The names
here are those of the Linux wheel that requirements.txt pins.
"""

import ctypes
from ctypes import c_char_p, c_void_p, py_object
from typing import Any

import pyspiel
from programs import BenchmarkError

_LIBRARY = ctypes.CDLL(pyspiel.__file__)
_ABI = b"system_libstdcpp_gxx_abi_1xxx_use_cxx11_abi_1"
# As the compiler spells them.
_EVALUATOR = "N10open_spiel10algorithms22RandomRolloutEvaluatorE"
_STATE = "N10open_spiel5StateE"
_EVALUATE = "_ZN10open_spiel10algorithms22RandomRolloutEvaluator8EvaluateERKNS_5StateE"

_wrap = ctypes.PYFUNCTYPE(py_object, c_void_p, c_char_p, c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi)
)
_unwrap = ctypes.PYFUNCTYPE(c_void_p, py_object, c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class _Doubles(ctypes.Structure):
    """A `std::vector<double>`."""

    _fields_ = [(name, ctypes.POINTER(ctypes.c_double)) for name in ("begin", "end", "capacity")]


def _address(bound: Any, cpp_type: str) -> c_void_p:
    """Of the C++ object behind a Python one, which pybind11's conduit gives to other libraries."""
    type_info = _wrap(_LIBRARY[f"_ZTI{cpp_type}"], b"St9type_info", None)
    capsule = bound._pybind11_conduit_v1_(_ABI, type_info, b"raw_pointer_ephemeral")
    if capsule is None:
        raise BenchmarkError(f"this OpenSpiel was not built for {_ABI.decode()}")
    return c_void_p(_unwrap(capsule, cpp_type.encode()))


def play_out(game: str, count: int) -> float:
    """Plays so many random games. Returns the first seat's mean return."""
    evaluate = ctypes.CFUNCTYPE(_Doubles, c_void_p, c_void_p)((_EVALUATE, _LIBRARY))
    evaluator = pyspiel.RandomRolloutEvaluator(count, 1)
    start = pyspiel.load_game(game).new_initial_state()
    return float(evaluate(_address(evaluator, _EVALUATOR), _address(start, _STATE)).begin[0])
