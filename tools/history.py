"""The project as it was at another commit, to measure against."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
RELEASE_1 = "ef37d38"
LAST_RELEASE = "a354b81"


def check_out(commit: str, folder: Path) -> None:
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    folder.mkdir(exist_ok=True)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
