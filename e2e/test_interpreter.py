"""The altered interpreter is whole wherever Python can reach it, and keeps to one stack."""

import json
import subprocess

import pytest

from e2e.playing import played, tap, visit
from e2e.support import ROOT, python, ready
from parlour.site.runtime import trim, wasm

# The offsets are those of CPython's structs with 4-byte pointers.
SLOTS_IN_USE = """
    import sys, types
    from pyodide_js._module import HEAPU32

    def word(address):
        return HEAPU32[address // 4]

    def family(base):
        return [base, *(kind for child in type.__subclasses__(base) for kind in family(child))]

    missing = []
    for name in sys.builtin_module_names:
        try:
            __import__(name)
        except ImportError:
            missing.append(name)
    slots = {}
    modules = [module for module in sys.modules.values() if type(module) is types.ModuleType]
    for owner in [*modules, *family(object)]:
        for name, value in vars(owner).items():
            match type(value):
                case types.BuiltinFunctionType:
                    slot = word(word(id(value) + 8) + 4)
                case types.MethodDescriptorType | types.GetSetDescriptorType:
                    slot = word(word(id(value) + 20) + 4)
                case types.WrapperDescriptorType:
                    slot = word(id(value) + 24)
                case _:
                    continue
            slots[f"{owner.__name__}.{name}"] = slot
    [missing, slots]
"""

TABLES = """
import unicodedata as u, zlib
text = "".join(map(chr, range(0x20000)))
questions = u.category, u.combining, u.decomposition, u.east_asian_width
facts = [[*map(ask, text)] for ask in questions]
facts += [u.normalize(form, text) for form in ("NFC", "NFKC", "NFKD")]
facts += [text.lower(), text.upper(), text.casefold(), [10 ** (n / 7) for n in range(-900, 900)]]
data = repr(facts).encode()
packed = zlib.compress(data, 1)
[zlib.crc32(packed), zlib.decompress(packed) == data]
"""

IN_STOCK_PYODIDE = """
    const pyodide = await (await import("pyodide")).loadPyodide();
    console.log(JSON.stringify(pyodide.runPython(process.argv[1]).toJs()));
"""


@pytest.mark.skipif(not trim.fits(trim.stock(ROOT)), reason="this Pyodide is not trimmed")
def test_no_function_of_a_kept_module_or_type_is_a_trap(page, site, site_dir):
    (binary,) = site_dir.glob("assets/*/*.wasm")
    module = wasm.Module(binary.read_bytes())
    traps = {
        slot for slot, target in module.table.items() if module.bodies.get(target) == wasm.TRAP
    }
    page.goto(site)
    ready(page)
    missing, slots = python(page, SLOTS_IN_USE)
    assert set(missing) >= set(trim.ABSENT_MODULES)
    assert len(slots) > 3000
    assert {name for name, slot in slots.items() if slot in traps} == {
        f"{owner}.{name}" for owner in ("unicodedata", "UCD") for name in ("name", "lookup")
    }


def test_the_tables_beside_the_blanked_ones_give_stock_pyodides_answers(page, site):
    command = ["node", "--input-type=module", "--eval", IN_STOCK_PYODIDE, TABLES]
    stock = json.loads(subprocess.check_output(command, cwd=ROOT))
    page.goto(site)
    ready(page)
    assert python(page, TABLES) == stock
    assert stock[1]


def test_python_never_switches_stacks_on_the_page_or_in_the_worker(page, site):
    assert page.evaluate("'Suspending' in WebAssembly"), "this browser could not switch anyway"
    visit(page, site, game="evl", seats="human,bot5")
    tap(page, "a1")
    played(page, 2)
    switches = "async url => (await (await import(url)).starting)._module.jspiSupported"
    url = page.evaluate("new URL(parlour.build.interpreter, location).href")
    assert [scope.evaluate(switches, url) for scope in (page, *page.workers)] == [False, False]
