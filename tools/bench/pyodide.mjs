// Call one Python function in Pyodide and print its result as JSON. See pyodide.py.
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const request = process.argv[2];
const pyodide = await loadPyodide({ stdout: console.error });
pyodide.mountNodeFS("/project", fileURLToPath(new URL("../..", import.meta.url)));
pyodide.mountNodeFS("/packages", JSON.parse(request).packages);
pyodide.globals.set("request", request);

console.log(
  pyodide.runPython(`
import importlib, json, sys

sys.dont_write_bytecode = True
sys.path += ["/project", "/project/py", "/packages"]
call = json.loads(request)
function = getattr(importlib.import_module(call["module"]), call["function"])
json.dumps(function(*call["arguments"]))
`),
);
