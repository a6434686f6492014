// The progress bar, and the panel that says why start-up failed.

const DOWNLOAD_SHARE = 0.85;
const STEPS = 40; // Each one is a repaint, which competes with the download.
const STALL_SECONDS = 30;

const REASONS = {
  download: "Part of it did not download. Check your connection and try again.",
  stall: "Nothing has arrived for a while. It is still trying; check your connection.",
  runtime: "This browser could not run Python. It may be out of date or short of memory.",
  outdated: "This browser is too old.",
  app: "It ran into an error of its own.",
};

const element = (name) => document.getElementById(`boot-${name}`);

let quiet = 0;
let shown;
let said;
let watchdog;
let failed = false;

export function open() {
  advance(0);
  addEventListener("unhandledrejection", failUnnoticed);
  // Ticks, not a deadline: time in a hidden tab or a blocked thread is no sign of a stall.
  watchdog = setInterval(() => {
    if (!document.hidden && ++quiet === STALL_SECONDS) explain("stall", "");
  }, 1000);
}

/** Show how much of the runtime has arrived. The rest of the bar is Python's own start. */
export function advance(fraction) {
  if (failed || !element("progress")) return;
  quiet = 0;
  const step = Math.round(fraction * STEPS);
  if (step === shown && element("failure").hidden) return;
  shown = step;
  element("failure").hidden = true;
  element("progress").hidden = false;
  element("progress").querySelector("progress").value = (step / STEPS) * DOWNLOAD_SHARE;
  const stage = step < STEPS ? "Loading the games…" : "Starting…";
  if (stage !== said) element("stage").textContent = said = stage; // A nudge stays until then.
}

/** Something was tapped that cannot answer yet. */
export function nudge() {
  element("stage").textContent = "Not ready yet…";
  element("progress").animate({ scale: [1, 1.15, 1] }, 300);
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

export function explain(reason, detail) {
  element("failure").querySelector("button").onclick = () => location.reload();
  element("progress").hidden = true;
  element("reason").textContent = REASONS[reason];
  element("detail").textContent = detail;
  element("failure").hidden = false;
}
