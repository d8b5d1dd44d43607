"""LMMS projects, played by LMMS."""

import subprocess
import tempfile
import wave
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from excerpt import RATE, Excerpt

# These are far slower to render than the other kinds.
SECONDS = 60
TICKS_A_BEAT = 48


def render(data: bytes) -> Excerpt | None:
    """None unless it keeps one tempo and counts in quarter notes."""
    project = ElementTree.fromstring(data)
    (head,) = project.iter("head")
    # A tempo that is automated is saved as an element instead.
    if "bpm" not in head.attrib or head.get("timesig_denominator") != "4":
        return None
    bpm = float(head.attrib["bpm"])
    for track in project.iterfind("song/trackcontainer/track"):
        for clip in track.findall("*[@pos]"):
            if int(clip.attrib["pos"]) > SECONDS * bpm / 60 * TICKS_A_BEAT:
                track.remove(clip)
    with tempfile.TemporaryDirectory() as folder:
        played, sound = Path(folder, "opening.mmp"), Path(folder, "sound.wav")
        played.write_bytes(ElementTree.tostring(project))
        options = ["--allowroot", "--config", f"{folder}/settings.xml", "--samplerate", str(RATE)]
        subprocess.run(["lmms", "render", played, *options, "--output", sound], check=True, capture_output=True)
        with wave.open(str(sound)) as file:
            frames = np.frombuffer(file.readframes(SECONDS * RATE), np.int16).reshape(-1, 2)
    return Excerpt(frames.mean(axis=1, dtype=np.float32), bpm)


def render_packed(data: bytes) -> Excerpt | None:
    """A packed project starts with four bytes of length."""
    return render(zlib.decompress(data[4:]))
