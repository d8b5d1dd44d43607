"""The .deb, which holds the release archive's files in the places where Debian keeps them."""

import os
import shutil
from pathlib import Path

from workspace import run

HOME = "usr/lib/beatwright"
PLACES = {
    "completions/beatwright.bash": "usr/share/bash-completion/completions/beatwright",
    "completions/_beatwright": "usr/share/zsh/vendor-completions/_beatwright",
    "completions/beatwright.fish": "usr/share/fish/vendor_completions.d/beatwright.fish",
    "desktop/beatwright.desktop": "usr/share/applications/beatwright.desktop",
    "desktop/beatwright.png": "usr/share/icons/hicolor/256x256/apps/beatwright.png",
    "desktop/beatwright.svg": "usr/share/icons/hicolor/scalable/apps/beatwright.svg",
    "docs": "usr/share/doc/beatwright/docs",
    "README.md": "usr/share/doc/beatwright/README.md",
    "CHANGELOG.md": "usr/share/doc/beatwright/CHANGELOG.md",
}
# These are loaded as the program runs, so dpkg-shlibdeps cannot see them.
LOADED = "libegl1, libgl1, libx11-6, libx11-xcb1, libxcursor1, libxi6, libxkbcommon-x11-0"
CONTROL = """\
Package: beatwright
Version: {version}
Architecture: {architecture}
Maintainer: The Beatwright authors
Installed-Size: {kilobytes}
Depends: {linked}, {loaded}
Recommends: git, libasound2-plugins, libwayland-client0, libwayland-egl1, xdg-desktop-portal | zenity, xdg-utils
Section: devel
Priority: optional
Description: editor for rhythm and music-driven games
 Genres are plugins, and charts are text tables that merge in git. Games can
 be exported for Linux, Windows, macOS and the web.
"""
COPYRIGHT = f"""\
Beatwright is under the MIT licence, which follows, or the Apache License 2.0
(/usr/share/common-licenses/Apache-2.0), as you choose. The licences of its
fonts and libraries are in /{HOME}/licenses.

"""


def lay_out(release: Path, root: Path) -> None:
    home = root / HOME
    shutil.copytree(release, home)
    for source, place in PLACES.items():
        (root / place).parent.mkdir(parents=True, exist_ok=True)
        (home / source).rename(root / place)
    for emptied in ["completions", "desktop"]:
        shutil.rmtree(home / emptied)
    (root / "usr/share/doc/beatwright/copyright").write_text(COPYRIGHT + (home / "licenses/LICENSE-MIT").read_text())
    for path in [root, *root.rglob("*")]:
        is_program = path.parent == home and path.name.startswith("beatwright")
        path.chmod(0o755 if path.is_dir() or is_program else 0o644)
    (root / "usr/bin").mkdir(0o755)
    (root / "usr/bin/beatwright").symlink_to("../lib/beatwright/beatwright")


def linked_packages(root: Path) -> str:
    (root.parent / "control").touch()
    binaries = [*root.glob(f"{HOME}/beatwright*"), *root.glob(f"{HOME}/*.so")]
    return run("dpkg-shlibdeps", "-O", *binaries, folder=root.parent.parent).strip().removeprefix("shlibs:Depends=")


def package(release: Path, version: str, output: Path) -> Path:
    os.umask(0o022)
    # dpkg-shlibdeps expects the folders of a source package.
    root, architecture = release.parent / "debian/beatwright", run("dpkg", "--print-architecture").strip()
    lay_out(release, root)
    kilobytes = sum(path.lstat().st_size for path in root.rglob("*")) // 1024
    (root / "DEBIAN").mkdir()
    # Only a tilde sorts a pre-release before its release.
    version, linked = version.replace("-", "~"), linked_packages(root)
    control = CONTROL.format(version=version, architecture=architecture, kilobytes=kilobytes, linked=linked, loaded=LOADED)
    (root / "DEBIAN/control").write_text(control)
    path = output / f"beatwright_{version}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z1", "--build", root, path.resolve())
    return path
