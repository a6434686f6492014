"""Node, and the pinned npm packages that the build takes its tools and its runtime from."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from parlour.site.errors import SiteError

OLDEST = 20


def prepare(root: Path) -> None:
    """Check for Node, and install the locked packages unless they are there already."""
    if not (shutil.which("node") and shutil.which("npm")):
        raise SiteError(
            f"building the site needs Node {OLDEST} or newer, with npm; none is on PATH"
        )
    found = run(root, "node", "--version").strip()
    if int(found.lstrip("v").split(".")[0]) < OLDEST:
        raise SiteError(f"building the site needs Node {OLDEST} or newer, not {found}")
    pinned = json.loads((root / "package.json").read_bytes())["dependencies"]
    if any(version(root, name) != wanted for name, wanted in pinned.items()):
        run(root, "npm", "ci", "--no-audit", "--no-fund")


def version(root: Path, package: str) -> str | None:
    """The installed version of a package."""
    path = root / "node_modules" / package / "package.json"
    return json.loads(path.read_bytes())["version"] if path.exists() else None


def run(root: Path, program: str, *arguments: str | Path) -> str:
    """Run a tool and return its output. What it says on standard error is passed on."""
    command = [shutil.which(program) or program, *map(str, arguments)]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
    sys.stderr.write(done.stderr)
    if done.returncode:
        raise SiteError(f"{Path(program).name} failed while building the site")
    return done.stdout
