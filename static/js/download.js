// Fetches the large files once only: the worker and the offline copy are
// given what the page got, whatever the host's cache headers say.

import { build } from "./build.js";
import { catalogues } from "./catalogues.js";
import { keep } from "./offline.js";
import { blame } from "./panel.js";

/** Promises of the compiled interpreter and the archives. Progress is 1 once Python can start. */
export function download(report) {
  const total = build.sizes.wasm.sent + build.sizes.stdlib.sent;
  let arrived = 0;

  async function get(name) {
    const response = await fetch(build[name]);
    const file = build[name].split("/").pop();
    if (!response.ok) throw new Error(`${file}: the server answered ${response.status}`);
    keep(build[name], response);
    return { response, complete: count(response.clone().body, build.sizes[name], file) };
  }

  async function count(body, { read, sent }, file) {
    const reader = body.getReader();
    let length = 0;
    for (let chunk; (chunk = (await reader.read()).value); ) {
      length += chunk.length;
      arrived += (chunk.length * sent) / read;
      report(Math.min(1, arrived / total));
    }
    if (length !== read) throw new Error(`${file}: got ${length} bytes of ${read}`);
  }

  async function load(name, decode) {
    const { response, complete } = await get(name).catch(blame("download"));
    const [counted, decoded] = await Promise.allSettled([complete, decode(response)]);
    if (counted.reason) blame("download")(counted.reason);
    if (decoded.reason) throw decoded.reason;
    return decoded.value;
  }

  const wasm = load("wasm", compile);
  const stdlib = load("stdlib", gunzip);
  // The app is needed last, so it uses the line while Python is starting.
  const words = catalogues((name) => load(name, gunzip));
  const withWords = (name, fetchWords) =>
    Promise.all([load(name, gunzip), fetchWords()]).then(([code]) => code);
  const app = Promise.all([wasm, stdlib]).then(() => withWords("app", words.fetchFirst));
  return { wasm, stdlib, app, words, fetchRest: () => withWords("rest", words.fetchWhole) };
}

async function compile(response) {
  // Compiling as it arrives needs the right type, which not every host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

async function gunzip(response) {
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
