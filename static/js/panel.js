// The progress bar, and the panel that says why start-up failed.

const DOWNLOAD_SHARE = 0.85;
const STALL_SECONDS = 30;

const REASONS = {
  download: "Part of it did not download. Check your connection and try again.",
  stall: "Nothing has arrived for a while. It is still trying; check your connection.",
  runtime: "This browser could not run Python. It may be out of date or short of memory.",
  app: "It ran into an error of its own.",
};

const element = (name) => document.getElementById(`boot-${name}`);

let quiet = 0;
let watchdog;
let failed = false;

export function open() {
  element("failure").querySelector("button").onclick = () => location.reload();
  advance(0, "Loading the games…");
  addEventListener("unhandledrejection", failUnnoticed);
  // Ticks, not a deadline: time in a hidden tab or a blocked thread is no sign of a stall.
  watchdog = setInterval(() => {
    if (!document.hidden && ++quiet === STALL_SECONDS) explain("stall", "");
  }, 1000);
}

export function downloading(fraction) {
  advance(fraction * DOWNLOAD_SHARE, "Loading the games…");
}

export function starting() {
  advance(DOWNLOAD_SHARE, "Setting up the table…");
}

export function close() {
  clearInterval(watchdog);
  removeEventListener("unhandledrejection", failUnnoticed);
  document.getElementById("boot").remove();
}

/** Make a rejection handler that passes an error on, marked with one of the REASONS. */
export function blame(reason) {
  return (cause) => {
    throw Object.assign(new Error(cause?.message ?? cause ?? "", { cause }), { reason });
  };
}

export function fail(error) {
  failed = true;
  clearInterval(watchdog);
  explain(error?.reason ?? "runtime", String(error?.message ?? error).trim().split("\n").pop());
}

/** Pyodide and PyScript drop some errors, and would leave the page waiting for ever. */
function failUnnoticed({ reason }) {
  if (!failed) fail(reason);
}

function advance(fraction, stage) {
  if (failed) return;
  quiet = 0;
  element("failure").hidden = true;
  element("progress").hidden = false;
  element("progress").querySelector("progress").value = fraction;
  if (element("stage").textContent !== stage) element("stage").textContent = stage;
}

function explain(reason, detail) {
  element("progress").hidden = true;
  element("reason").textContent = REASONS[reason];
  element("detail").textContent = detail;
  element("failure").hidden = false;
}
