"""Renders the songs of Debian's packages into a folder, and lists them with their tempos in its songs.json."""

import hashlib
import json
import struct
import subprocess
import sys
import wave
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

import modules
import numpy as np
import projects
import scores
from excerpt import RATE, Excerpt

MODULES = (
    "biniax2-data circuslinux-data freedroid-data gl-117-data ironseed-data madbomber-data pekka-kana-2-data "
    "pingus-data rafkill-data tecnoballz-data tomatoes-data"
)
PACKAGES = {
    "Recordings": "fretsonfire-songs-muldjord fretsonfire-songs-sectoid",
    "Modules": MODULES,
    "LMMS": "lmms-common",
    "OpenMSX": "openttd-openmsx",
    "Other MIDI": "freedoom planetblupi-music-midi simutrans-data",
}
RENDERERS = {
    **dict.fromkeys([".it", ".mod", ".s3m", ".xm"], modules.render),
    ".mid": scores.render,
    ".mmp": projects.render,
    ".mmpz": projects.render_packed,
}
LEAST_SECONDS = 30
SLOWEST, FASTEST = 60, 260


class Song(TypedDict):
    """Its beat is a time at which one falls, if that is known."""

    kind: str
    name: str
    path: str
    bpm: float
    beat: float | None
    is_held_out: bool


def unpacked(package: str, folder: Path) -> Path:
    """A package is not installed, since that would bring its game too."""
    if not (folder / package).exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "-qq", "download", package], cwd=folder, check=True)
        subprocess.run(["dpkg", "-x", max(folder.glob(f"{package}_*.deb")), folder / package], check=True)
    return folder / package


def sources(package: Path) -> Iterator[tuple[Path, bytes]]:
    """Its files of music, and the MIDI files within its WAD archives."""
    for path in sorted(package.rglob("*")):
        if path.suffix.lower() in RENDERERS and not path.is_symlink():
            yield path, path.read_bytes()
        elif path.suffix == ".wad":
            archive = path.read_bytes()
            count, index = struct.unpack_from("<ii", archive, 4)
            for start, size, name in struct.iter_unpack("<ii8s", archive[index : index + 16 * count]):
                if archive.startswith(b"MThd", start, start + size):
                    yield Path(name.rstrip(b"\0").decode() + ".mid"), archive[start : start + size]


def is_usable(excerpt: Excerpt) -> bool:
    """Whether it is longer than a jingle, and in the detector's range."""
    return len(excerpt.samples) >= LEAST_SECONDS * RATE and SLOWEST <= round(excerpt.bpm) <= FASTEST


def save(excerpt: Excerpt, path: Path) -> None:
    """Writes it as a WAV file at full scale."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((excerpt.samples * (32_767 / np.abs(excerpt.samples).max())).astype("<i2").tobytes())


def song(kind: str, name: str, path: Path, bpm: float, beat: float | None) -> Song:
    """Its name alone decides which half it is in."""
    is_held_out = hashlib.sha256(name.encode()).digest()[0] % 2 == 1
    return Song(kind=kind, name=name, path=str(path), bpm=bpm, beat=beat, is_held_out=is_held_out)


def songs(folder: Path) -> Iterator[Song]:
    """Each song that states one tempo. A file that comes twice counts once."""
    seen: set[bytes] = set()
    for kind, packages in PACKAGES.items():
        for package in packages.split():
            print(package, file=sys.stderr)
            for path, data in sources(unpacked(package, folder / "packages")):
                if kind == "Recordings":
                    name = f"{package}/{path.parent.name}"
                    yield song(kind, name, path.with_name("song.ogg"), scores.chart_tempo(data), None)
                    continue
                excerpt = None if data in seen else RENDERERS[path.suffix.lower()](data)
                seen.add(data)
                if excerpt and is_usable(excerpt):
                    name = f"{package}/{path.stem}"
                    sound = folder / "sounds" / f"{name}.wav"
                    save(excerpt, sound)
                    yield song(kind, name, sound, excerpt.bpm, 0.0)


if __name__ == "__main__":
    corpus = Path(sys.argv[1]).resolve()
    (corpus / "songs.json").write_text(json.dumps(list(songs(corpus)), indent=1))
