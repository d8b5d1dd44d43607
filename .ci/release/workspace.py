"""What Cargo knows of the workspace."""

import json
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


def run(*command: str | Path, folder: Path = ROOT) -> str:
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


class Workspace:
    def __init__(self) -> None:
        self.packages = json.loads(run("cargo", "metadata", "--format-version=1", "--locked"))["packages"]
        self.version = next(package["version"] for package in self.packages if package["name"] == "beatwright")

    def plugins(self) -> list[str]:
        """The names of the bundled plugins' libraries."""
        own = [package for package in self.packages if ROOT / "plugins" in Path(package["manifest_path"]).parents]
        return [target["name"] for package in own for target in package["targets"] if "cdylib" in target["kind"]]

    def libraries(self) -> list[dict[str, Any]]:
        """Other people's crates that are in this system's programs or in the web player."""
        tree = ["tree", "--locked", "--workspace", "--exclude=beatwright-tests", "--edges=normal,no-proc-macro"]
        targets = ["--target=host-tuple", "--target=wasm32-unknown-unknown"]
        used = {tuple(line.split()[:2]) for line in run("cargo", *tree, *targets, "--prefix=none").splitlines()}
        others = [package for package in self.packages if package["source"]]
        return [package for package in others if (package["name"], f"v{package['version']}") in used]
