// The progress bar, and the panel that says why start-up failed.

const DOWNLOAD_SHARE = 0.85;
const STEPS = 40; // Each one is a repaint, which competes with the download.
const STALL_SECONDS = 30;

/** `boot_panel` in `site/pages.py` has the words, by the name of a stage or a reason for failing. */
const words = (name) => document.getElementById("boot").dataset[name];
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
  const stage = words(step < STEPS ? "loading" : "starting");
  if (stage !== said) element("stage").textContent = said = stage; // A nudge stays until then.
}

/** Something was tapped that cannot answer yet. */
export function nudge() {
  element("stage").textContent = words("unready");
  element("progress").animate({ scale: [1, 1.15, 1] }, 300);
}

export function close() {
  clearInterval(watchdog);
  removeEventListener("unhandledrejection", failUnnoticed);
  document.getElementById("boot").remove();
}

/** Make a rejection handler that passes an error on, marked with the name of its reason. */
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
  element("reason").textContent = words(reason);
  element("detail").textContent = detail;
  element("failure").hidden = false;
}
