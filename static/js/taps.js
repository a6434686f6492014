// A control that has just appeared under a finger does not take the second half of a double tap.
// This is not Python's, since the posters take taps before Python has started.

const GAP_MS = 300; // From lifting to touching again, by the events' own time stamps.
const WOBBLE = 12; // Pixels within which two taps are at one place, whatever is drawn there.
const FINGER = 40; // The same for a finger, if one control lies under both.
const CONTROLS = "a, button, input, select, textarea, summary, dialog, [data-tap]";

let first;
let down;
let visits = 0;

/** The click that is refused has its default prevented, which tells Python to pass over it. */
export function guardTaps() {
  const on = (type, listener) => addEventListener(type, listener, true);
  const forget = () => (first = null);
  on("keydown", forget);
  on("beforeinput", forget);
  // Only a screen that the click itself led to has appeared under the finger.
  on("hashchange", ({ newURL }) => (newURL === first?.leadsTo ? visits++ : forget()));
  on("pointerdown", (event) => (down = event));
  on("mousedown", (event) => isStray(event) && event.preventDefault()); // It would take the focus.
  on("click", (event) => {
    if (isStray(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.detail) {
      const { clientX: x, clientY: y, timeStamp: time } = event;
      const control = controlAt(event.target);
      first = { x, y, time, down, meaning: meaningOf(control), leadsTo: control?.href };
    }
  });
  addEventListener("click", () => first && (first.leadsTo ||= location.href)); // After Python.
}

function isStray({ detail, target, clientX, clientY, timeStamp }) {
  if (!(detail && first && down)) return false;
  // A screen reader may click with no pointer going down.
  const began = down === first.down ? timeStamp : down.timeStamp;
  if (began - first.time > GAP_MS) return false;
  const distance = Math.hypot(clientX - first.x, clientY - first.y);
  if (distance > (down.pointerType === "mouse" ? WOBBLE : FINGER)) return false;
  const control = controlAt(target);
  if (!control || meaningOf(control) === first.meaning) return false;
  // The browser has just laid the page out to find this event's target, so this forces nothing.
  const under = controlAt(document.elementFromPoint(first.x, first.y));
  return under === control || (distance <= WOBBLE && meaningOf(under) !== first.meaning);
}

function controlAt(element) {
  return element?.closest("label") ?? element?.closest(CONTROLS);
}

/** What a tap on it would do. The element cannot say: a patch makes one control into another. */
function meaningOf(control) {
  if (!control) return "";
  const { tap, do: action, cell } = control.dataset;
  // A table's buttons belong to one turn, but its cells stay. Each page has its own "Older".
  const turn = cell ? "" : control.closest("[data-played]")?.dataset.played;
  const target = tap ?? action ?? control.getAttribute("href") ?? control.id;
  return [visits, turn, control.closest(".pager") ? "" : target, control.textContent].join();
}
