// Until Python is ready, show the build-time picture that fits the address, and lose no tap.

import { nudge } from "./panel.js";

/** As in `records/links.py`. */
const TRACKING = /^(utm_\w+|fbclid|gclid|msclkid|twclid|ttclid|igshid|igsh|mibextid|mc_cid|mc_eid|si|_)$/;

let early = "";

/** What was last tapped on the poster, for Python to play. */
export const takeEarlyTap = () => early;

export function showPosters() {
  const app = document.getElementById("app");
  const home = [...app.childNodes];
  app.querySelectorAll("[data-next]").forEach(offerNextGame);
  const posters = new Map(
    [...document.querySelectorAll("template[data-poster]")].map((t) => [t.dataset.poster, t]),
  );
  const ready = () => "ready" in document.body.dataset;

  function show() {
    if (ready()) return removeEventListener("hashchange", show);
    early = "";
    const address = keysIn(location.hash);
    if ([...address.keys()].every((key) => key === "lang")) return app.replaceChildren(...home);
    const game = address.get("game")?.toLowerCase();
    const drawn = address.has("embed") || !hasOwnRules(game);
    const poster = drawn && ((isPlain(address) && posters.get(`${game} open`)) || posters.get(game));
    app.replaceChildren((poster || posters.get("")).content.cloneNode(true));
  }

  function tapped({ target }) {
    if (ready()) return removeEventListener("click", tapped);
    if (target.matches("[data-unready]")) hold(target);
    else if (!target.closest("a, #boot")) nudge();
  }

  addEventListener("hashchange", show);
  addEventListener("click", tapped);
  if (location.hash) show();
}

/** Play leads where Python last said it should: see `next_game` in `app/progress/rating.py`. */
function offerNextGame(link) {
  try {
    const { address } = JSON.parse(localStorage.getItem(`parlour:summary:next:${link.dataset.next}`));
    if (address.startsWith("#game=")) link.setAttribute("href", address);
  } catch {
    // No game has been played, or storage is blocked, so the first game stands.
  }
}

/** Then the build's board is not the one that Python will set: see `app/storage/house.py`. */
function hasOwnRules(game) {
  const read = (storage, name) => JSON.parse(storage.getItem(`parlour:${name}:${game}`));
  try {
    const own = { ...read(localStorage, "box")?.tags, ...read(localStorage, "rules") };
    return Object.values({ ...own, ...read(sessionStorage, "waiting:rules") }).some(Boolean);
  } catch {
    return false;
  }
}

/** Enough of what Python forgives to choose the poster that it will agree with. */
function keysIn(hash) {
  const query = hash.slice(1).replace(/&(amp;)+|\?/g, "&").replace(/[.,;:!)\]]{1,9}$/, "");
  return new URLSearchParams([...new URLSearchParams(query)].filter(([key]) => !TRACKING.test(key)));
}

/** Does it ask for nothing that the poster does not show, with the first move made here? */
function isPlain(address) {
  const plain = { game: /./, theme: /./, lang: /^/, embed: /^play$/, fit: /^/, seats: /^human,(human|bot\d(\.5)?)$/ };
  return [...address].every(([key, value]) => Object.hasOwn(plain, key) && plain[key].test(value));
}

function hold(cell) {
  early = cell.dataset.unready;
  const { x, y, width, height } = cell.getBBox();
  const poster = cell.closest(".stage");
  poster.querySelector(".early").setAttribute("transform", `translate(${x + width / 2} ${y + height / 2})`);
  poster.dataset.held = "";
}
