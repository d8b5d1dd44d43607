"""Tracker modules, played by libopenmpt."""

import ctypes
from ctypes import c_char_p, c_int32, c_size_t, c_void_p

import numpy as np
from excerpt import RATE, SECONDS, Excerpt

ROWS_A_BEAT = 4
SLOWEST, FASTEST = 80, 200
# The row is read after each block, so a block's length is how exactly a row's start is known.
BLOCK = 128
STEADY_SECONDS = 0.005

openmpt = ctypes.CDLL("libopenmpt.so.0")
create = openmpt.openmpt_module_create_from_memory2
create.argtypes, create.restype = [c_char_p, c_size_t, *[c_void_p] * 7], c_void_p
read = openmpt.openmpt_module_read_float_mono
read.argtypes, read.restype = [c_void_p, c_int32, c_size_t, c_void_p], c_size_t


def render(data: bytes) -> Excerpt | None:
    """None unless its rows keep one pace. They are timed, since a player rounds each tick to whole samples."""
    module = c_void_p(create(data, len(data), *[None] * 7))
    if not module:
        return None
    samples = np.zeros(SECONDS * RATE // BLOCK * BLOCK, np.float32)
    address, length, rows = samples.ctypes.data, 0, []
    while length < len(samples) and read(module, RATE, BLOCK, address + length * samples.itemsize) == BLOCK:
        rows.append(openmpt.openmpt_module_get_current_row(module))
        length += BLOCK
    openmpt.openmpt_module_destroy(module)
    beats = np.flatnonzero(np.diff(rows, prepend=-1))[::ROWS_A_BEAT] * BLOCK / RATE
    if len(beats) < 3:
        return None
    period, first = np.polyfit(np.arange(len(beats)), beats, 1)
    if np.abs(first + period * np.arange(len(beats)) - beats).max() > STEADY_SECONDS:
        return None
    bpm = 60 / period
    while round(bpm) > FASTEST:
        bpm /= 2
    while round(bpm) < SLOWEST:
        bpm *= 2
    return Excerpt(samples[:length], bpm)
