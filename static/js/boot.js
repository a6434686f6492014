// Everything that happens before Python can run, and `window.parlour`, which Python then uses.

import { build } from "./build.js";
import { download } from "./download.js";
import * as offline from "./offline.js";
import * as panel from "./panel.js";
import { patch } from "./patch.js";
import { showPosters } from "./posters.js";
import { indexedDbWorks } from "./storage.js";

/** Give a new worker the runtime that the page holds. Settles once its Python has started. */
function equip(worker) {
  return new Promise((resolve, reject) => {
    worker.addEventListener("message", ({ data, ports }) => {
      if (data === "parlour:runtime") parts.then((held) => ports[0].postMessage(held));
    });
    worker.addEventListener("error", () => reject(new Error("The worker could not start.")));
    worker.ready.then(() => resolve(), reject);
  });
}

/** Let PyScript run main.py, which it reports as done even if it raised. */
async function runMain() {
  const { hooks } = await import(build.pyscript).catch(panel.blame("download"));
  let raised;
  hooks.main.onReady.add(({ io }) => {
    const { stderr } = io;
    io.stderr = (error) => {
      raised = error;
      stderr(error);
    };
  });
  await new Promise((resolve) => addEventListener("py:done", resolve, { once: true }));
  if (!("ready" in document.body.dataset)) panel.blame("app")(raised);
}

async function start() {
  const [interpreter] = await Promise.all([
    import(build.interpreter),
    storageWorks.then((works) => works || import(build.memoryDb)),
  ]).catch(panel.blame("download"));
  await Promise.all([interpreter.start(parts), runMain(), parts.then(panel.starting)]);
}

showPosters();
panel.open();
offline.applyWaitingUpdate();
window.parlour = { build, equip, offline, patch };

const storageWorks = indexedDbWorks();
const parts = Promise.all([download(panel.downloading), storageWorks]).then(
  ([files, works]) => ({ ...files, storageWorks: works }),
);

Promise.all([parts, start()]).then(() => {
  panel.close();
  offline.prepare();
}, panel.fail);
