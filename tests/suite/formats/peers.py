"""Prints what simfile or mido finds in each file, in the shape of `beatwright chart notes`, a line a file."""

import json
import sys
from collections.abc import Iterator
from typing import TypedDict

FIRST_LANE_PITCH = 60
HOLD_CHANNEL = 1


class Note(TypedDict):
    time: float
    lane: int
    end: float | None


def stepmania_charts(path: str) -> Iterator[list[Note]]:
    # Imported here, so that a benchmark of one parser does not pay for loading the other.
    import simfile
    from simfile.notes import NoteData, NoteType
    from simfile.timing import TimingData
    from simfile.timing.engine import TimingEngine

    song = simfile.open(path)
    for chart in song.charts:
        engine = TimingEngine(TimingData(song, chart))
        notes: list[Note] = []
        heads: dict[int, Note] = {}
        for step in NoteData(chart):
            time = float(engine.time_at(step.beat))
            if step.note_type is NoteType.TAIL:
                heads.pop(step.column)["end"] = time
            elif engine.hittable(step.beat):
                heads[step.column] = {"time": time, "lane": step.column + 1, "end": None}
                notes.append(heads[step.column])
        yield notes


def midi_charts(path: str) -> Iterator[list[Note]]:
    import mido

    time = 0.0
    notes: list[Note] = []
    heads: dict[int, Note] = {}
    for message in mido.MidiFile(path):
        time += message.time
        if message.type == "note_on":
            heads[message.note] = {"time": time, "lane": message.note - FIRST_LANE_PITCH + 1, "end": None}
            notes.append(heads[message.note])
        elif message.type == "note_off" and message.channel == HOLD_CHANNEL:
            heads[message.note]["end"] = time
    yield notes


def main() -> None:
    for path in sys.argv[1:]:
        charts = midi_charts(path) if path.endswith(".mid") else stepmania_charts(path)
        print(json.dumps({"charts": [{"notes": notes} for notes in charts]}))


if __name__ == "__main__":
    main()
