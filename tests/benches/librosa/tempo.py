"""Prints the seconds that librosa takes for a song, decoding included, and the grid through its beats."""

import sys
import time

import librosa
import numpy as np


def grid(path: str, duration: float | None = None) -> tuple[float, float]:
    """The tempo and the first beat of a least-squares line through the tracked beats."""
    samples, rate = librosa.load(path, duration=duration)
    _, beats = librosa.beat.beat_track(y=samples, sr=rate, units="time")
    period, first_beat = np.polyfit(np.arange(len(beats)), beats, 1)
    return 60 / period, first_beat


def main() -> None:
    """Reads a path a line, so that imports and compilation are paid for once, before any timing."""
    grid(sys.argv[1], duration=20)
    for line in sys.stdin:
        start = time.perf_counter()
        bpm, first_beat = grid(line.rstrip("\n"))
        print(time.perf_counter() - start, bpm, first_beat, flush=True)


if __name__ == "__main__":
    main()
