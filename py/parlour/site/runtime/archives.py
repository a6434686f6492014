"""The Python that the browser downloads: the library and the app, as gzipped zips of bytecode."""

import gzip
import importlib
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from parlour.site import node
from parlour.site.files import digest, read_tree
from parlour.site.runtime import trim

VENDORED = ("htpy", "markupsafe")
NOT_IN_BROWSER = ("site/", "arena/", "environment/", "locale/")
"""Folders that the browser does not get, nor the part of the library that only they import."""
HERE = Path(__file__).parent


class Archives(NamedTuple):
    stdlib: bytes
    """What Python and Pyodide need to start."""
    app: bytes
    """What home and a game need, which can arrive while they do."""
    rest: bytes
    """The other screens and the bots. Written over the end of `app`, it makes one longer zip."""
    rest_offset: int


def pack(root: Path) -> Archives:
    """Compile the checkout at `root`. Unchanged files come from build/cache."""
    sources = _sources(root)
    tools = {name: (HERE / name).read_bytes() for name in ("compiler.py", "compiler.mjs")}
    tools["lock"] = (root / "package-lock.json").read_bytes()
    cache = root / "build" / "cache" / digest(tools)
    cache.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory(dir=cache) as temporary:
        work = Path(temporary)
        for name, data in sources.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_bytes(data)
        shutil.copy(root / "node_modules/pyodide/python_stdlib.zip", work)
        node.run(root, "node", HERE / "compiler.mjs", work, cache)
        stdlib, app, whole = ((work / f"{n}.zip").read_bytes() for n in ("stdlib", "app", "whole"))
    shared = next(n for n, byte in enumerate(app) if byte != whole[n])
    stdlib, app, rest = (gzip.compress(part, mtime=0) for part in (stdlib, app, whole[shared:]))
    return Archives(stdlib, app, rest, shared)


def _sources(root: Path) -> dict[str, bytes]:
    package = read_tree(root / "py" / "parlour")
    sources = {
        f"app/parlour/{name}": data
        for name, data in package.items()
        if not (name.startswith(NOT_IN_BROWSER) or ("/view/" in name and name.endswith(".css")))
    }
    # Importing a module that the interpreter has lost is then an ImportError, not a crash.
    absent = f"sys.modules.update(dict.fromkeys({trim.ABSENT_MODULES}))"
    sources["vendor/sitecustomize.py"] = package["site/runtime/sitecustomize.py"] + absent.encode()
    for library in VENDORED:
        for path in Path(importlib.import_module(library).__path__[0]).glob("*.py"):
            sources[f"vendor/{library}/{path.name}"] = path.read_bytes()
    return sources
