"""Compiles the app, and the part of the library that it can reach, into zips of bytecode.

This runs inside Pyodide (see compiler.mjs) and imports nothing of Parlour's.
"""

import ast
import encodings
import encodings.aliases
import hashlib
import importlib.util
import marshal
import os
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from importlib.machinery import FrozenImporter
from pathlib import Path
from typing import NamedTuple

ENTRY_POINTS = """
    _pyodide._future_helper _pyodide.docstring _pyodide.jsbind encodings pyodide._package_loader
    pyodide.code site sitecustomize zipimport
    """.split()  # noqa: SIM905
"""What Python and Pyodide import from C and from JavaScript as they start."""

IMPORTED_FROM_C = {"strptime": "_strptime"}
"""Functions of built-in modules that import a Python one when called."""

LIST_CODECS = ("encodings/aliases.py", "locale.py")
"""Anywhere else, a string that names a codec is taken as a use of it."""

DEAD_ENDS = frozenset(
    """
    _pydatetime _pydecimal _pyio _pyrepl argparse asyncio.windows_events bz2 compression.zstd
    concurrent.futures.interpreter concurrent.futures.process concurrent.futures.thread ctypes
    difflib doctest email getopt http importlib.metadata importlib.readers
    importlib.resources lzma multiprocessing pdb pickle platform py_compile pydoc
    pyodide._nodesock_transport pyodide.console rlcompleter secrets ssl statistics sysconfig tarfile
    tracemalloc unittest urllib.error urllib.request webbrowser xml
    """.split()  # noqa: SIM905
)
"""Large modules that the library imports only for a terminal, a debugger, a network, a rare
compression or a missing accelerator. They are left out unless the app imports them, or a kept
module cannot load without them."""


FIRST_SCREENS = ("browser.start", "app.screens.home", "app.screens.game.local")
LATER = ("coach.jobs", "app.distant", "app.screens.game.scenario_panel", "app.screens.learn")
LATER_OF_A_GAME = ("bot", "puzzles", "scenarios", "view.components", "view.scorer")
"""What is imported only after `Page.all_code`."""
LATER_DATA = re.compile("/bot/|/content/(puzzles|scenarios|reference)|/publish/|/scripted/")

CALLED, CONDITIONAL, CERTAIN = range(3)
"""When an import happens: in a function, under `if` or `try` as its module loads, or always."""


class Module(NamedTuple):
    """A compiled source file. Its imports are absolute names, not all of them modules."""

    bytecode: bytes
    imports: dict[str, int]
    """Each with the likeliest way in which it is imported."""


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def analyse(path: str, source: bytes) -> Module:
    tree = ast.parse(source, path)
    imports = dict(sorted(_imports(tree, path, CERTAIN)))
    if path.startswith("parlour/"):
        _drop_signatures(tree)
    # Pyodide's C code reads the docstrings of `_pyodide`.
    optimize = 1 if path.startswith("_pyodide/") else 2
    code = compile(tree, path, "exec", dont_inherit=True, optimize=optimize)
    unchecked_hash = (1).to_bytes(4, "little") + bytes(8)
    return Module(importlib.util.MAGIC_NUMBER + unchecked_hash + marshal.dumps(code), imports)


def _drop_signatures(tree: ast.AST) -> None:
    """Each annotated function would carry a second one, to give annotations that nothing reads."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None


def _imports(node: ast.AST, path: str, when: int) -> Iterator[tuple[str, int]]:
    """Each name that code under `node` may import, and when."""
    children: Iterable[ast.AST] = ast.iter_child_nodes(node)
    match node:
        case ast.Import(names=names):
            yield from ((alias.name, when) for alias in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            base = path.split("/")[:-level] if level else []
            parent = ".".join([*base, module] if module else base)
            yield from ((f"{parent}.{alias.name}", when) for alias in names)
        case ast.Attribute(attr=name) if name in IMPORTED_FROM_C:
            yield IMPORTED_FROM_C[name], CALLED
        case ast.Constant(value=str(text)) if 3 < len(text) < 20:
            if path not in LIST_CODECS:
                name = encodings.normalize_encoding(text.lower())
                yield f"encodings.{encodings.aliases.aliases.get(name, name)}", CALLED
        case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()])):
            children = node.orelse
        case ast.If(test=ast.Name(id="TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING")):
            children = node.orelse
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            when = CALLED
        case ast.If() | ast.Try():
            when = min(when, CONDITIONAL)
    for child in children:
        yield from _imports(child, path, when)


class Compiler:
    """Analyses source files, remembering the results in a folder."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache

    def __call__(self, path: str, source: bytes) -> Module:
        entry = self._cache / hashlib.sha256(path.encode() + source).hexdigest()
        if not entry.exists():
            _write_whole(entry, marshal.dumps(tuple(analyse(path, source))))
        return Module(*marshal.loads(entry.read_bytes()))


def reachable(
    roots: Iterable[str],
    library: Mapping[str, bytes],
    compiler: Compiler,
    least: int = CALLED,
    dead_ends: frozenset[str] = DEAD_ENDS,
) -> set[str]:
    """The paths in `library` that `roots` may load, by imports at least as likely as `least`."""
    paths = {module_name(path): path for path in library if path.endswith(".py")}
    kept: set[str] = set()
    pending = list(roots)
    while pending:
        for name in _with_parents(pending.pop()):
            if (path := paths.get(name)) and path not in kept:
                kept.add(path)
                pending += (
                    other
                    for other, when in compiler(path, library[path]).imports.items()
                    if when == CERTAIN
                    or (when >= least and dead_ends.isdisjoint(_with_parents(other)))
                )
    return {path for path in kept if not FrozenImporter.find_spec(module_name(path))}


def _with_parents(name: str) -> list[str]:
    parts = name.split(".")
    return [".".join(parts[:end]) for end in range(1, len(parts) + 1)]


def _top(path: str) -> str:
    return path.partition("/")[0]


def write_zip(target: Path, files: Mapping[str, bytes], compiler: Compiler) -> None:
    """Store the files uncompressed: the zip is gzipped whole, and the browser undoes that."""
    draft = _draft(target)
    folders = {f"{folder}/" for path in files for folder in Path(path).parents[:-1]}
    with zipfile.ZipFile(draft, "w") as archive:
        for path, data in files.items():
            if path.endswith(".py"):
                path, data = f"{path}c", compiler(path, data).bytecode
            archive.writestr(zipfile.ZipInfo(path), data)
        for folder in sorted(folders):
            archive.writestr(zipfile.ZipInfo(folder), b"")
    draft.replace(target)


def _write_whole(target: Path, data: bytes) -> None:
    draft = _draft(target)
    draft.write_bytes(data)
    draft.replace(target)


def _draft(target: Path) -> Path:
    """A name to write under first, since two builds may share the cache."""
    return target.with_name(f"{target.name}.{os.urandom(8).hex()}")


def _read_tree(folder: Path) -> dict[str, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def main(work: Path, cache: Path) -> None:
    compiler = Compiler(cache)
    app = _read_tree(work / "app")
    with zipfile.ZipFile(work / "python_stdlib.zip") as stock:
        library = {path: stock.read(path) for path in stock.namelist() if path.endswith(".py")}
    library |= _read_tree(work / "vendor")

    roots = {*ENTRY_POINTS, "pyscript"}
    for path, source in app.items():
        if path.endswith(".py"):
            roots.update(compiler(path, source).imports)
    kept = reachable(roots, library, compiler)
    # A package is found in one zip, so it stays together.
    first = set(map(_top, reachable(ENTRY_POINTS, library, compiler, CONDITIONAL)))
    early = {path: library[path] for path in sorted(kept) if _top(path) in first}
    write_zip(work / "stdlib.zip", early, compiler)

    late = app | {path: library[path] for path in kept if path not in early}
    games = [path.split("/")[1] for path in app if path.endswith("/rules/__init__.py")]
    screens = ["pyscript", *(f"parlour.{name}" for name in (*FIRST_SCREENS, *games))]
    of_games = (f"{game}.{part}" for game in games for part in LATER_OF_A_GAME)
    later = {f"parlour.{name}" for name in (*LATER, *of_games)}
    needed = reachable(screens, library | app, compiler, dead_ends=DEAD_ENDS | later)
    needed |= {path for path in app if not path.endswith(".py") and not LATER_DATA.search(path)}
    at_once = {path: late[path] for path in sorted(late) if path in needed}
    write_zip(work / "app.zip", at_once, compiler)
    write_zip(work / "whole.zip", at_once | dict(sorted(late.items())), compiler)

    if not (cache / "pack.zip").exists():
        loaded = reachable([*ENTRY_POINTS, *sys.modules], library, compiler)
        write_zip(cache / "pack.zip", {path: library[path] for path in sorted(loaded)}, compiler)


if __name__ == "__main__":
    main(Path("/staging"), Path("/cache"))
