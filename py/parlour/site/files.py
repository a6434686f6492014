"""A set of files, by relative path."""

import functools
import gzip
import hashlib
from collections.abc import Mapping
from pathlib import Path


def digest(files: Mapping[str, bytes]) -> str:
    """A short name for exactly these files."""
    total = hashlib.sha256()
    for name, data in sorted(files.items()):
        total.update(name.encode() + hashlib.sha256(data).digest())
    return total.hexdigest()[:12]


def read_tree(folder: Path) -> dict[str, bytes]:
    """Every file below a folder, by relative path, without hidden files and Python's caches."""
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }


@functools.lru_cache(maxsize=4)
def sizes(data: bytes) -> dict[str, int]:
    """For the progress bar: the bytes a script reads, and roughly those a host sends."""
    return {"read": len(data), "sent": len(gzip.compress(data, 1))}
