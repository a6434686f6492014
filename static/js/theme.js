// Runs before first paint, so a page never flashes in the wrong theme or language.

import "./guard.js";
import { chooseLanguage } from "./language.js";

// As `addresses.keys_in` reads them, which forgives `&amp;` and a sentence's punctuation.
const found = location.hash.matchAll(/[#&](?:amp;)*(embed|theme|fit)(?![^=&])=?([a-zA-Z0-9]*)/g);
const address = new Map([...found].map(([, key, value]) => [key, value]));
const embedded = address.has("embed");

function savedSettings() {
  try {
    return JSON.parse(localStorage.getItem("parlour:settings"));
  } catch {
    return null; // Nothing saved, something damaged, or storage blocked.
  }
}

const settings = embedded ? null : savedSettings();
window.parlourTranslated = chooseLanguage(settings?.language);

const theme = [address.get("theme"), settings?.theme].find(
  (choice) => choice === "light" || choice === "dark",
);
if (theme) document.documentElement.dataset.theme = theme;
if (embedded) document.documentElement.dataset.embed = address.get("embed");
// The frame of such an embed takes its height from the content. Everywhere else it is the reverse.
if (embedded && !address.has("fit")) document.documentElement.dataset.grows = "";
