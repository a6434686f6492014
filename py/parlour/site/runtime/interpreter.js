// The module PyScript takes for Pyodide, on the page and in the worker. It starts the real one
// from parts that the page has already downloaded.

const APP = "/lib/parlour.zip";
const HELD = "https://held.invalid/"; // Never requested: `withParts` answers for it.

// Where it finds this, Pyodide runs every task on a stack of its own (JSPI), for a `run_sync` that
// we never call. In a random few tabs Chromium traces some allocations (GWP-ASan), and its trace
// reads past the end of such a stack, which kills the tab.
delete WebAssembly.Suspending;

let streams = { stdout: console.log, stderr: console.error };

/** Pyodide starts as soon as it can, without waiting for PyScript to ask. */
export const starting = load(globalThis.parlour?.parts ?? (await partsFromPage()));

/** PyScript's way in. */
export function loadPyodide({ stdout, stderr }) {
  streams = { stdout, stderr };
  return starting;
}

/** Lengthen the app's zip. The page does so when the rest arrives, and a worker at once. */
export async function addRest(bytes) {
  lengthen(await starting, globalThis.parlour.build, bytes);
}

function lengthen(pyodide, build, bytes) {
  pyodide.FS.truncate(APP, build.restOffset);
  pyodide.FS.writeFile(APP, new Uint8Array(bytes), { flags: "a" });
  pyodide.runPython(`import zipimport; zipimport.zipimporter("${APP}").invalidate_caches()`);
}

async function load(parts) {
  // The interpreter arrives last, and Pyodide can set up its JavaScript side without it.
  const [stdlib, loader, emscripten] = await Promise.all([
    parts.stdlib,
    import(parts.build.pyodide),
    import(parts.build.emscripten),
  ]);
  const pyodide = await withParts(parts.wasm, stdlib, (failed) =>
    Promise.race([
      failed,
      loader.loadPyodide({
        indexURL: HELD,
        createPyodideModule: emscripten.default,
        lockFileContents: parts.build.lock,
        stdout: (line) => streams.stdout(line),
        stderr: (line) => streams.stderr(line),
      }),
    ]),
  );
  pyodide.FS.writeFile(APP, new Uint8Array(await parts.app));
  if (parts.rest) lengthen(pyodide, parts.build, parts.rest);
  // PyScript writes its package into the working directory as source. With that directory off the
  // path, the compiled copy in our library is imported instead.
  pyodide.runPython(`import sys; sys.path.remove(""); sys.path.append("${APP}")`);
  return pyodide;
}

/**
 * Pyodide's loader can only fetch its files itself, and swallows a failure to instantiate. So,
 * while it runs, stand in for the two functions that it calls.
 */
async function withParts(wasm, stdlib, run) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  globalThis.fetch = async (url, ...rest) =>
    String(url).startsWith(HELD)
      ? new Response(String(url).endsWith(".zip") ? stdlib : null)
      : fetch(url, ...rest);
  const failed = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (_response, imports) => {
      try {
        const module = await wasm;
        return { module, instance: await WebAssembly.instantiate(module, imports) };
      } catch (error) {
        reject(error);
      }
    };
  });
  try {
    return await run(failed);
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/** In the worker. This ends before PyScript goes on to open IndexedDB. */
async function partsFromPage() {
  const parts = await new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    port1.onmessageerror = () => reject(new Error("The page's runtime did not reach the worker."));
    postMessage("parlour:runtime", [port2]);
  });
  if (!parts.storageWorks) await import(parts.build.memoryDb);
  return parts;
}
