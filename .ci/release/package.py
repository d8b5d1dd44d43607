"""Packs a finished build as this system's release archive and, if asked, as a .deb."""

import argparse
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import debian
import notices
from workspace import ROOT, Workspace, run

SYSTEM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
PROGRAMS = ["beatwright", "beatwright-player"]
COMPLETIONS = {"bash": "beatwright.bash", "zsh": "_beatwright", "fish": "beatwright.fish", "powershell": "beatwright.ps1"}


def binaries(workspace: Workspace) -> list[str]:
    program = "{}.exe" if SYSTEM == "windows" else "{}"
    library = {"windows": "{}.dll", "macos": "lib{}.dylib"}.get(SYSTEM, "lib{}.so")
    return [*map(program.format, PROGRAMS), *map(library.format, workspace.plugins())]


def copy(files: list[Path], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for file in files:
        shutil.copy(file, folder)


def stage(folder: Path, built: Path, web: Path, workspace: Workspace) -> None:
    copy([built / name for name in binaries(workspace)], folder)
    if SYSTEM == "linux":
        run("strip", "--strip-unneeded", *folder.iterdir())
    (folder / "VERSION").write_text(workspace.version + "\n")
    shutil.copytree(web, folder / "web")
    shutil.copytree(ROOT / "docs", folder / "docs")
    copy([ROOT / "README.md", ROOT / "CHANGELOG.md"], folder)

    copy([*ROOT.glob("LICENSE-*"), *ROOT.glob("assets/fonts/*.txt")], folder / "licenses")
    (folder / "licenses/THIRD-PARTY.txt").write_text(notices.text(workspace), encoding="utf-8")

    (folder / "completions").mkdir()
    for shell, name in COMPLETIONS.items():
        with (folder / "completions" / name).open("wb") as script:
            subprocess.run([built / "beatwright", "completions", shell], stdout=script, check=True)
    if SYSTEM == "linux":
        copy([ROOT / "assets/linux/beatwright.desktop", *ROOT.glob("assets/icon/*")], folder / "desktop")


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    entry.mode = 0o755 if entry.mode & 0o100 else 0o644
    return entry


def archive(folder: Path, output: Path) -> Path:
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(output / folder.name), "zip", folder.parent, folder.name))
    path = output / f"{folder.name}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as tar:
        tar.add(folder, folder.name, filter=without_owner)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("built", type=Path, help="the folder that holds the programs, such as target/release")
    parser.add_argument("--web", type=Path, help="the built web player (BUILT/web)")
    parser.add_argument("--output", type=Path, default=Path("dist"), help="where the packages go (dist)")
    parser.add_argument("--deb", action="store_true", help="also make a .deb")
    options = parser.parse_args()
    workspace, web = Workspace(), options.web or options.built / "web"
    for needed in [web, *(options.built / name for name in binaries(workspace))]:
        if not needed.exists():
            sys.exit(f"{needed} is not built; docs/installing.md has the steps")

    # The names of Rust's own constants, by which `export --platform` finds the archive.
    processor = {"amd64": "x86_64", "arm64": "aarch64"}.get(platform.machine().lower(), platform.machine())
    options.output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, f"beatwright-{workspace.version}-{SYSTEM}-{processor}")
        stage(folder, options.built.resolve(), web, workspace)
        print(archive(folder, options.output))
        if options.deb:
            print(debian.package(folder, workspace.version, options.output))


if __name__ == "__main__":
    main()
