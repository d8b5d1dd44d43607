"""The start of a song as mono sound, with the tempo that its source states."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

SECONDS = 90
RATE = 44_100


@dataclass
class Excerpt:
    """Its samples are at RATE, and a beat falls on the first."""

    samples: NDArray[np.float32]
    bpm: float
