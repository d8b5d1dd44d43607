"""MIDI files, played by FluidSynth."""

import io
import subprocess
import tempfile
from pathlib import Path

import mido
import numpy as np
from excerpt import RATE, SECONDS, Excerpt

SOUND_FONT = "/usr/share/sounds/sf2/FluidR3_GM.sf2"
# A file that was played without a click states a tempo that means nothing, and its notes are off the grid.
LEAST_ON_GRID = 0.7
ON_GRID_BEATS = 1 / 32


def render(data: bytes) -> Excerpt | None:
    """None unless it keeps one tempo, counts in quarter notes, and has its notes on sixteenths or triplets."""
    try:
        score = mido.MidiFile(file=io.BytesIO(data), clip=True)
    except (OSError, EOFError, mido.KeySignatureError):
        return None
    opening, notes, tempos = mido.MidiTrack(), [], set()
    tempo, beat, seconds = mido.bpm2tempo(120), 0.0, 0.0
    for message in mido.merge_tracks(score.tracks, skip_checks=True):
        if message.time:
            tempos.add(tempo)
        beat += message.time / score.ticks_per_beat
        seconds += mido.tick2second(message.time, score.ticks_per_beat, tempo)
        if seconds > SECONDS:
            break
        opening.append(message)
        if message.type == "set_tempo":
            tempo = message.tempo
        elif message.type == "time_signature" and message.denominator != 4:
            return None
        elif message.type == "note_on" and message.velocity:
            notes.append(beat)
    off_grid = np.minimum(*(np.abs(np.array(notes) - np.round(np.array(notes) * parts) / parts) for parts in (3, 4)))
    if len(tempos) != 1 or not notes or np.mean(off_grid <= ON_GRID_BEATS) < LEAST_ON_GRID:
        return None
    with tempfile.TemporaryDirectory() as folder:
        played, sound = Path(folder, "opening.mid"), Path(folder, "sound.raw")
        opening.extend(mido.Message("control_change", channel=channel, control=120) for channel in range(16))
        mido.MidiFile(ticks_per_beat=score.ticks_per_beat, tracks=[opening]).save(played)
        options = f"-niq -r {RATE} -T raw -O float -o synth.dynamic-sample-loading=1 -o synth.chorus.active=0".split()
        subprocess.run(["fluidsynth", *options, "-F", sound, SOUND_FONT, played], check=True, capture_output=True)
        frames = np.fromfile(sound, np.float32).reshape(-1, 2)[: SECONDS * RATE]
    return Excerpt((frames[:, 0] + frames[:, 1]) / 2, mido.tempo2bpm(tempos.pop()))


def chart_tempo(data: bytes) -> float:
    """The one tempo of a chart that is a MIDI file."""
    (tempo,) = {message.tempo for message in mido.MidiFile(file=io.BytesIO(data)) if message.type == "set_tempo"}
    return float(mido.tempo2bpm(tempo))
