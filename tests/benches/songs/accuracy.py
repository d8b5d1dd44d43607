"""Prints how often a program's `audio analyze` is right about a corpus: accuracy.py PROGRAM FOLDER."""

import json
import subprocess
import sys
from pathlib import Path

from corpus import PACKAGES, Song

RIGHT_BPM = 0.05
RIGHT_SECONDS = 0.02

Candidates = list[dict[str, float]]


def analyze(program: str, song: Song) -> Candidates:
    """The likeliest is first."""
    output = subprocess.run([program, "audio", "analyze", song["path"]], check=True, capture_output=True).stdout
    return list(json.loads(output)["candidates"])


def has_tempo(song: Song, candidates: Candidates) -> bool:
    """A half or a double is wrong."""
    return any(abs(candidate["bpm"] - song["bpm"]) <= RIGHT_BPM for candidate in candidates)


def has_beat(song: Song, candidates: Candidates) -> bool:
    """Whether the first choice starts on any of the song's beats."""
    if song["beat"] is None or not candidates:
        return False
    period = 60 / song["bpm"]
    late = (candidates[0]["first_beat"] - song["beat"]) % period
    return min(late, period - late) <= RIGHT_SECONDS


def cells(answers: list[tuple[Song, Candidates]]) -> list[str]:
    """How many have the tempo first, have it among the three, and have the beat."""
    verdicts = [
        [has_tempo(song, candidates[:1]) for song, candidates in answers],
        [has_tempo(song, candidates) for song, candidates in answers],
        [has_beat(song, candidates) for song, candidates in answers if song["beat"] is not None],
    ]
    return [f"{sum(column)}/{len(column)}" if column else "" for column in verdicts]


def main() -> None:
    """Only the tuning half's misses are named, so that nobody tunes to the others."""
    program, folder = sys.argv[1:]
    answers = [(song, analyze(program, song)) for song in json.loads(Path(folder, "songs.json").read_text())]
    for song, candidates in answers:
        if not song["is_held_out"] and not has_tempo(song, candidates[:1]):
            print(f"{song['name']} is at {song['bpm']:.2f}, and was given", [each["bpm"] for each in candidates])
    print("\n| Songs | Held out: first | In three | Beat | Tuning: first | In three | Beat |\n" + "| --- " * 7 + "|")
    groups = {kind: [answer for answer in answers if answer[0]["kind"] == kind] for kind in PACKAGES}
    groups["Under 90 BPM"] = [answer for answer in answers if round(answer[0]["bpm"]) < 90]
    groups["90 to 220 BPM"] = [answer for answer in answers if 90 <= round(answer[0]["bpm"]) <= 220]
    for name, group in {**groups, "All": answers}.items():
        held_out, tuning = ([answer for answer in group if answer[0]["is_held_out"] == half] for half in (True, False))
        print("|", " | ".join([name, *cells(held_out), *cells(tuning)]), "|")


if __name__ == "__main__":
    main()
