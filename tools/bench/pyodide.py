"""Run a measurement both here and in Pyodide under Node, which is the browser's interpreter."""

import json
import platform
import subprocess
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import Any

RUNNER = Path(__file__).with_name("pyodide.mjs")


def in_pyodide(function: Callable[..., object], *arguments: object) -> Any:
    """Call a module-level function in Pyodide. Its arguments and result travel as JSON.

    Its module may import any pure-Python package installed here, so not NumPy.
    """
    request = {
        "packages": sysconfig.get_path("purelib"),
        "module": function.__module__,
        "function": function.__name__,
        "arguments": arguments,
    }
    command = ["node", str(RUNNER), json.dumps(request)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def in_both(function: Callable[..., object], *arguments: object) -> dict[str, Any]:
    """The function's result by interpreter, one run after the other so that neither is slowed."""
    return {
        f"CPython {platform.python_version()}": function(*arguments),
        "Pyodide": in_pyodide(function, *arguments),
    }
