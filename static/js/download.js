// Fetches the three large files side by side and once only: the worker and the offline copy are
// given what the page got, whatever the host's cache headers say.

import { build } from "./build.js";
import { keep } from "./offline.js";
import { blame } from "./panel.js";

/** Resolves to what interpreter.js needs. Reports progress from 0 to 1. */
export async function download(report) {
  const total = Object.values(build.sizes).reduce((sum, size) => sum + size.sent, 0);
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
      report(arrived / total);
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

  // Fetched now and run later; a failure is reported where they are imported.
  for (const href of build.scripts) {
    const link = Object.assign(document.createElement("link"), { rel: "modulepreload", href });
    document.head.append(link);
  }

  const [wasm, stdlib, app] = await Promise.all([
    load("wasm", compile),
    load("stdlib", gunzip),
    load("app", gunzip),
  ]);
  return { wasm, stdlib, app, build };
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
