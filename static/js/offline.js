// The page's side of the service worker: registers it, and follows the state of the offline copy.

import { build } from "./build.js";
import { cacheName } from "./cache-name.js";

const scope = new URL("./", location).href;
const workers = serviceWorkers();
const watchers = [];
const kept = new Map();

let registration;
let current = workers ? "preparing" : "unavailable";

export const status = () => current;

export function watch(callback) {
  watchers.push(callback);
}

/** Hold on to a download, so that the service worker need not fetch it again. */
export function keep(url, response) {
  if (workers && workers.controller?.scriptURL !== `${scope}sw.js`) kept.set(url, response.clone());
}

/** Make or check the offline copy, and from then on look out for new versions. */
export async function prepare() {
  if (!workers) return;
  try {
    const cache = await caches.open(cacheName(scope));
    await Promise.all([...kept].map(([url, response]) => cache.put(url, response)));
    await register();
    workers.addEventListener("controllerchange", refresh);
    addEventListener("online", lookForUpdate);
    document.addEventListener("visibilitychange", lookForUpdate);
  } catch {
    announce("unavailable");
  } finally {
    kept.clear();
  }
}

/** Activate the waiting version, unless another tab already has, and reload into it. */
export function applyUpdate() {
  const waiting = registration?.waiting;
  if (!waiting) return location.reload();
  activate(waiting).then(() => location.reload());
}

/** A start is the other moment to update: nothing can be lost yet. */
export async function applyWaitingUpdate() {
  const found = await workers?.getRegistration(scope).catch(() => null);
  if (found?.scope !== scope || !found.waiting || !found.active) return;
  await activate(found.waiting);
  if (!("ready" in document.body.dataset)) location.reload();
}

function serviceWorkers() {
  if ("embed" in document.documentElement.dataset) return null;
  try {
    return navigator.serviceWorker;
  } catch {
    return null; // A sandboxed frame.
  }
}

async function register() {
  registration = await workers.register(`${scope}sw.js`);
  registration.onupdatefound = follow;
  follow();
}

function follow() {
  for (const worker of [registration.installing, registration.waiting, registration.active]) {
    if (worker) worker.onstatechange = refresh;
  }
  refresh();
}

async function lookForUpdate() {
  if (document.hidden) return;
  try {
    // A first install that was cut off leaves no registration to update.
    await (registration.active ? registration.update().then(refresh) : register());
  } catch {
    // No network: there will be another chance.
  }
}

async function refresh() {
  const { active, waiting, installing } = registration;
  if (active && waiting) return announce("update");
  if (!active) return announce(installing || waiting ? "preparing" : "unavailable");
  if (active.state !== "activated") return;
  const answer = await ask(active, { check: build.version });
  if (active === registration.active && !registration.waiting) announce(answer);
}

function ask(worker, message) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(message, [port2]);
  });
}

function activate(worker) {
  return new Promise((resolve) => {
    worker.addEventListener("statechange", () => worker.state === "activating" || resolve());
    worker.postMessage({ activate: true });
  });
}

function announce(next) {
  if (next === current) return;
  current = next;
  for (const watcher of watchers) watcher();
}
