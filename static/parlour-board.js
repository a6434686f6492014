// <parlour-board>: an EVL or Evenglow board in any page. See docs/embedding.md.
// It shows what is written inside it, and loads the app only when the reader or a script asks.
(() => {
  if (customElements.get("parlour-board")) return;

  const VERSION = 1;
  const EVENTS = ["ready", "move", "gameover", "position", "puzzle", "lesson", "error"];
  const KEYS = ["game", "record", "seats", "at", "then", "to", "reader", "theme", "garden", "lang"];
  // The button's text where it has no `label`. The build adds each language's.
  const LABELS = { en: "Open the board" };
  const home = new URL(".", document.currentScript.src);

  const TEMPLATE = `
    <style>
      :host { display: block; }
      /* Not display: none, since another picture may borrow this one's gradients by their ids. */
      #poster[inert] { height: 0; overflow: hidden; visibility: hidden; }
      #poster { text-align: center; cursor: pointer; }
      button {
        display: block; margin: 0.5em auto; padding: 0.75em 1.6em; border: 0; border-radius: 2em;
        background: #1d5c4c; color: #fffaf0; font: 600 1rem system-ui, sans-serif; cursor: pointer;
      }
      iframe { display: block; width: 100%; border: 0; border-radius: 12px; }
    </style>
    <div id="poster"><slot></slot><button type="button"></button></div>`;

  class ParlourBoard extends HTMLElement {
    #frame = null;
    #ready = false;
    #waiting = [];

    constructor() {
      super();
      this.attachShadow({ mode: "open" }).innerHTML = TEMPLATE;
      this.shadowRoot.getElementById("poster").addEventListener("click", ({ target }) => {
        if (target.closest("a")) return;
        this.start();
        this.#frame.focus({ preventScroll: true });
      });
    }

    connectedCallback() {
      this.shadowRoot.querySelector("button").textContent = this.#label;
      addEventListener("message", this.#receive);
    }

    disconnectedCallback() {
      removeEventListener("message", this.#receive);
      this.#ready = false; // A frame that is put back starts again.
    }

    /** Replace the poster with the live board. */
    start() {
      this.#open({});
    }

    #open(given) {
      if (this.#frame) return;
      const poster = this.shadowRoot.getElementById("poster");
      const frame = document.createElement("iframe");
      frame.title = this.#label;
      frame.src = this.#address(given);
      frame.style.height = `${Math.max(poster.offsetHeight, 320)}px`;
      poster.inert = true;
      this.#frame = this.shadowRoot.appendChild(frame);
    }

    load(record, { at, then, to, seats, reader } = {}) {
      const empty = !this.#frame && !/[#&](game|record|r)=/.test(this.#address({}).hash);
      if (empty) this.#open({ record, at, then, to, seats, reader });
      else this.#send({ type: "load", record, at, then, to, seats, reader });
    }

    goTo(at, then) {
      this.#send({ type: "goto", at, then });
    }

    play(move) {
      this.#send({ type: "play", move });
    }

    reset() {
      this.#send({ type: "reset" });
    }

    get #label() {
      const tag = this.lang.toLowerCase().replace("_", "-");
      const known = [tag, tag.split("-")[0], "en"].find((code) => Object.hasOwn(LABELS, code));
      return this.getAttribute("label") ?? LABELS[known];
    }

    #address(given) {
      const url = new URL(this.getAttribute("src") ?? home, document.baseURI);
      if (!/^https?:$/.test(url.protocol)) throw new TypeError("src must be an http or https URL");
      const keys = new URLSearchParams(url.hash.slice(1));
      for (const key of KEYS) if (this.hasAttribute(key)) keys.set(key, this.getAttribute(key));
      for (const key in given) if (given[key] !== undefined) keys.set(key, given[key]);
      keys.set("embed", this.getAttribute("kind") ?? keys.get("embed") ?? "play");
      // A page that says whether it is light or dark knows better than the system does.
      const against = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
      if (!keys.has("theme") && getComputedStyle(this).colorScheme === against) keys.set("theme", against);
      url.hash = keys;
      return url;
    }

    #send(message) {
      this.start();
      this.#waiting.push({ parlour: VERSION, ...message });
      this.#flush();
    }

    #flush() {
      if (!this.#ready) return;
      const { origin } = new URL(this.#frame.src);
      for (const message of this.#waiting.splice(0)) {
        this.#frame.contentWindow.postMessage(message, origin);
      }
    }

    #receive = ({ source, data }) => {
      if (!source || source !== this.#frame?.contentWindow || data?.parlour !== VERSION) return;
      const { parlour, type, ...detail } = data;
      if (type === "resize") this.#frame.style.height = `${detail.height}px`;
      if (!EVENTS.includes(type)) return;
      this.#ready = true;
      this.#flush();
      // An "error" that bubbled would reach the page's own window.onerror.
      this.dispatchEvent(new CustomEvent(type, { detail, bubbles: type !== "error" }));
    };
  }

  customElements.define("parlour-board", ParlourBoard);
})();
