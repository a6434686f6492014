// Everything that happens before Python can run, and `window.parlour`, which Python then uses.

import { withoutLastingObservers } from "../../py/parlour/site/runtime/observers.js";
import { build } from "./build.js";
import { download } from "./download.js";
import { outdated } from "./outdated.js";
import * as offline from "./offline.js";
import * as panel from "./panel.js";
import { patch } from "./patch.js";
import { showPosters, takeEarlyTap } from "./posters.js";
import { indexedDbWorks } from "./storage.js";
import { guardTaps } from "./taps.js";

const PAINT_PATIENCE_MS = 400;
const RETRY_MS = 3000;

/** Give a new worker the runtime that the page holds. Settles once its Python has started. */
function equip(worker) {
  return new Promise((resolve, reject) => {
    worker.addEventListener("message", ({ data, ports }) => {
      if (data === "parlour:runtime") {
        settled({ ...parts, rest: loadRest() }).then((held) => ports[0].postMessage(held));
      }
    });
    worker.addEventListener("error", () => reject(new Error("The worker could not start.")));
    worker.ready.then(() => resolve(), reject);
    // If the script does not download, `ready` never settles. A message waits for that download
    // and fails with it; one that cannot be cloned then goes no further.
    worker.postMessage(Symbol()).catch(({ name, message }) => {
      if (name === "DataCloneError") return;
      reject(Object.assign(new Error(message), { name: "NetworkError" }));
    });
  });
}

async function settled(promises) {
  const entries = Object.entries(promises).map(async ([name, value]) => [name, await value]);
  return Object.fromEntries(await Promise.all(entries));
}

const load = (path) => import(new URL(path, location)).catch(panel.blame("download"));

let nostr;
let attempts = 0;

/** A module that has failed once is never fetched again under the same address. */
function loadNostr() {
  nostr ??= load(build.nostr + (attempts++ ? `#${attempts}` : "")).catch(
    (error) => ((nostr = null), Promise.reject(error)),
  );
  return nostr;
}

let rest;

/** The code that home and a game can start without. It tries until that has arrived. */
function loadRest() {
  rest ??= (async () => {
    for (;;) {
      const bytes = await fetchRest().catch(() => null);
      if (bytes) return (await load(build.interpreter)).addRest(bytes).then(() => bytes);
      await new Promise((later) => setTimeout(later, RETRY_MS));
    }
  })();
  return rest;
}

/** Let PyScript run main.py, which it reports as done even if it raised. */
async function runMain() {
  const done = new Promise((resolve) => addEventListener("py:done", resolve, { once: true }));
  const { hooks } = await load(build.pyscript);
  let raised;
  hooks.main.onReady.add(({ io }) => {
    const { stderr } = io;
    io.stderr = (error) => {
      if (error instanceof Error) raised = error;
      stderr(error);
    };
  });
  await done;
  if (raised) panel.blame("app")(raised);
}

async function startPython() {
  await Promise.all(build.scripts.map(load)); // First, so that a missing one is blamed as such.
  await (await load(build.interpreter)).starting;
}

/** Settles once the first screen shows, or soon in a hidden tab, where nothing is painted. */
function firstPaint() {
  return new Promise((resolve) => {
    new PerformanceObserver(resolve).observe({ type: "paint", buffered: true });
    setTimeout(resolve, PAINT_PATIENCE_MS);
  });
}

async function start() {
  await firstPaint(); // Python would hold it up.
  if (!(await parts.storageWorks)) await load(build.memoryDb);
  await withoutLastingObservers(() => Promise.all([startPython(), runMain()]));
}

if (outdated()) throw new Error("This browser is too old."); // guard.js tells the player.
await window.parlourTranslated;
guardTaps();
showPosters();
panel.open();
offline.applyWaitingUpdate();

const { fetchRest, words, ...runtime } = download(panel.advance);
const parts = { build, storageWorks: indexedDbWorks(), ...runtime };
window.parlour = {
  build, catalogues: words, equip, loadNostr, loadRest, offline, parts, patch, takeEarlyTap,
};

Promise.all([settled(parts), start()]).then(async () => {
  panel.close();
  await loadRest();
  offline.prepare();
}, panel.fail);
