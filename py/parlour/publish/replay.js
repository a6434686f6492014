const { pieces, frames, opening } = JSON.parse(document.getElementById("game").textContent);
const $ = (id) => document.getElementById(id);
let shown;

function show(wanted) {
  const { art, said, part, ply } = frames[(shown = wanted)];
  $("board").innerHTML = art.map((piece) => pieces[piece]).join("");
  $("board").dataset.played = ply;
  $("said").textContent = said;
  $("moves").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = $("moves").querySelector(`[data-frame="${part}"]`);
  button?.setAttribute("aria-current", "true");
  // Its comment follows it. scrollIntoView would also scroll the page that this one is embedded in.
  $("moves").scrollTop = (button?.offsetTop ?? 0) - 8;
  if ($("play")) $("play").href = $("play").href.replace(/&at=.*/, place(frames[shown]) + nth());
}

// Among lines with the very same moves, an address says which.
function nth() {
  const frame = frames[shown];
  const alike = frames.slice(0, shown).filter((other) => other.ply === frame.ply && place(other) === place(frame));
  return alike.length ? `%40${alike.length + 1}` : "";
}

function place(frame) {
  const then = [];
  for (; frame.move; frame = frames[frame.back]) then.unshift(frame.move);
  return `&at=${frame.ply}${then.length ? `&then=${encodeURIComponent(then.join(" "))}` : ""}`;
}

const steps = {
  first: () => 0,
  back: () => frames[shown].back,
  next: () => frames[shown].next,
  last: () => frames.findLastIndex((frame) => !frame.move),
};
const keys = { Home: "first", ArrowLeft: "back", ArrowUp: "back", ArrowRight: "next", ArrowDown: "next", End: "last" };

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button) show(button.id ? steps[button.id]() : Number(button.dataset.frame));
});
addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(steps[keys[event.key]]());
});
// A page that says whether it is light or dark knows better than the system does.
const scheme = frameElement && getComputedStyle(frameElement).colorScheme;
if (scheme === (matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark")) document.documentElement.dataset.theme ??= scheme;
$("steps").hidden = false;
show(opening);
