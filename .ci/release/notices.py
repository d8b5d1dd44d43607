"""The licences of the libraries in a release, which also go into each exported game."""

from collections import defaultdict
from pathlib import Path

from workspace import Workspace

NAMES = ("LICEN", "COPYING", "NOTICE", "UNLICENSE")


def text(workspace: Workspace) -> str:
    """A list of the libraries, then each distinct text once, under those that ship it."""
    lines = ["Beatwright uses these libraries, unchanged. The source of each is published under its name and version.", ""]
    users: dict[str, list[str]] = defaultdict(list)
    wordings: dict[str, str] = {}
    for library in workspace.libraries():
        name = f"{library['name']} {library['version']}"
        lines.append(f"{name}: {library['license'] or 'see below'}  {library['repository'] or ''}".rstrip())
        inside = sorted(Path(library["manifest_path"]).parent.iterdir())
        files = [file for file in inside if file.is_file() and file.name.upper().startswith(NAMES)]
        if not files:
            lines.append(f"  By {', '.join(library['authors']) or 'its authors'}, under the standard text of that licence")
        for file in files:
            wording = file.read_text(encoding="utf-8", errors="replace").strip()
            words = " ".join(wording.split())
            users[words].append(name)
            wordings[words] = wording
    for words, names in users.items():
        lines += ["", "=" * 78, ", ".join(names), "", wordings[words]]
    return "\n".join(lines) + "\n"
