// Each language's messages, in two parts: those of the first download, and the rest.

import { build } from "./build.js";

const PARTS = ["first", "rest"];
const arrived = new Map();

/** `fetchFile` gives the bytes of one of the build's files. */
export function catalogues(fetchFile) {
  async function fetchParts(code, parts) {
    const names = parts.map((part) => `${code}-${part}`).filter((n) => build[n] && !arrived.has(n));
    const files = await Promise.all(names.map(fetchFile));
    names.forEach((name, n) => arrived.set(name, files[n]));
  }

  const shown = () => document.documentElement.lang.replace("-", "_");

  return {
    held: (code) => PARTS.map((part) => arrived.get(`${code}-${part}`)).filter(Boolean),
    // The app starts without it, asks again, and then says that it has not come.
    fetchFirst: () => fetchParts(shown(), PARTS.slice(0, 1)).catch(() => {}),
    fetchWhole: (code = shown()) => fetchParts(code, PARTS),
    show(code) {
      document.documentElement.lang = code.replace("_", "-");
      const manifest = code === "en" ? "manifest" : `manifest.${code}`;
      document.querySelector("link[rel=manifest]").href = `${manifest}.webmanifest`;
    },
  };
}
