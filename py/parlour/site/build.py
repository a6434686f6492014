"""Builds the static site from a checkout. Needs Node; an installed wheel carries the result.

Everything under assets/ is named by its content or its version, so it can be cached for good and
two versions never share a name.
"""

import html
import json
import re
import shutil
import string
import tempfile
import tomllib
from pathlib import Path

from parlour.site import example, node, pages
from parlour.site.files import digest, read_tree, sizes
from parlour.site.finishing import finished
from parlour.site.runtime import archives, trim

Files = dict[str, bytes]

NOTICES = "THIRD-PARTY-NOTICES.txt"


def build(root: Path) -> Files:
    """Every file of the site, by relative path."""
    node.prepare(root)
    site = _static(root) | _bundles(root)
    named = {
        name: _find(site, f"assets/{name}-", ".js") for name in ("boot", "interpreter", "nostr")
    }
    named["memoryDb"] = _find(site, "assets/memory-db-", ".js")
    named["style"] = _find(site, "assets/app-", ".css")
    packed = archives.pack(root)
    named |= _add_runtime(site, root) | _add_python(site, root, packed)
    site["app.css"] = f'@import "{named["style"]}";\n'.encode()
    site |= {path: text.encode() for path, text in example.files().items()}
    site["index.html"] = _index(root, site, named, packed.rest_offset)
    site["sw.js"] = b"\n" + _esbuild(root, "static/js/sw.js", "--format=iife").encode()
    return finished(site, {})


def _static(root: Path) -> Files:
    icons = read_tree(root / "static" / "icons")
    return {f"icons/{name}": data for name, data in icons.items()} | {
        "manifest.webmanifest": (root / "static" / "manifest.webmanifest").read_bytes(),
        "parlour-board.js": (root / "static" / "parlour-board.js").read_bytes(),
        "theme.js": _esbuild(
            root, "static/js/theme.js", "--format=iife", "--target=es2015"
        ).encode(),
        NOTICES: (root / NOTICES).read_bytes(),
    }


def _esbuild(root: Path, *arguments: str) -> str:
    # On Windows this finds esbuild.cmd, which lies beside a shell script of the plain name.
    program = shutil.which("esbuild", path=root / "node_modules" / ".bin") or "esbuild"
    browsers = ",".join(pages.OLDEST).replace(" ", "").lower()
    options = ("--bundle", "--minify", "--log-level=warning", f"--target={browsers},ios16.4")
    return node.run(root, program, *options, *arguments)


def _bundles(root: Path) -> Files:
    with tempfile.TemporaryDirectory() as out:
        _esbuild(
            root,
            "static/js/boot.js",
            "static/js/nostr.js",
            *(f"py/parlour/site/runtime/{name}.js" for name in ("interpreter", "memory-db")),
            "static/css/app.css",
            "--format=esm",
            "--entry-names=assets/[name]-[hash]",
            "--asset-names=assets/[name]-[hash]",
            *(f"--loader:.{kind}=file" for kind in ("woff2", "svg", "png")),
            f"--outdir={out}",
        )
        return read_tree(Path(out))


def _find(site: Files, prefix: str, suffix: str) -> str:
    (path,) = (path for path in site if path.startswith(prefix) and path.endswith(suffix))
    return path


def _add_runtime(site: Files, root: Path) -> dict[str, str]:
    """Copy in the files of Pyodide and PyScript that are ever loaded."""
    modules = root / "node_modules"
    binary, script, loader = trim.trimmed(trim.stock(root))
    # Some hosts do not know that .mjs is JavaScript.
    runtime = {"pyodide.asm.wasm": binary, "pyodide.asm.js": script, "pyodide.js": loader}
    pyodide = f"assets/pyodide-{digest(runtime)}"
    site |= {f"{pyodide}/{name}": data for name, data in runtime.items()}
    pyscript = f"assets/pyscript-{node.version(root, '@pyscript/core')}"
    for path in sorted((modules / "@pyscript" / "core" / "dist").iterdir()):
        if re.fullmatch(r"(core|core-.*|error-.*)\.js", path.name):
            site[f"{pyscript}/{path.name}"] = path.read_bytes()
    return {
        "pyodide": f"{pyodide}/pyodide.js",
        "emscripten": f"{pyodide}/pyodide.asm.js",
        "wasm": f"{pyodide}/pyodide.asm.wasm",
        "pyscript": f"{pyscript}/core.js",
    }


def _add_python(site: Files, root: Path, packed: archives.Archives) -> dict[str, str]:
    named = {}
    # Not .gz, which some hosts would serve as an encoding and others as a type.
    for name, suffix, data in (
        ("stdlib", "bin", packed.stdlib),
        ("app", "bin", packed.app),
        ("rest", "bin", packed.rest),
        ("worker", "py", (root / "py" / "worker.py").read_bytes()),
    ):
        named[name] = f"assets/{name}-{digest({name: data})}.{suffix}"
        site[named[name]] = data
    return named


def _index(root: Path, site: Files, named: dict[str, str], offset: int) -> bytes:
    config = tomllib.loads((root / "pyscript.toml").read_text("utf-8"))
    config["interpreter"] = f"./{named['interpreter']}"
    lock = json.loads((root / "node_modules" / "pyodide" / "pyodide-lock.json").read_bytes())
    facts = {
        "files": named,
        "scripts": [path for path in site if re.match(r"assets/(interpreter|py).*\.js$", path)],
        "sizes": {name: sizes(site[named[name]]) for name in ("wasm", "stdlib", "app", "rest")},
        "restOffset": offset,
        "relays": (root / "static" / "relays.txt").read_text("utf-8").split(),
        "lock": {"info": lock["info"], "packages": {}},
    }
    template = re.sub(r" *<!--.*?-->\n", "", (root / "index.html").read_text("utf-8"))
    page = string.Template(template).substitute(
        style=named["style"],
        boot=named["boot"],
        build=json.dumps(facts),
        config=html.escape(json.dumps(config)),
        main=(root / "py" / "main.py").read_text("utf-8"),
    )
    return page.encode()
