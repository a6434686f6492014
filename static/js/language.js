// Chooses the language before first paint, as `app/languages.py` does afterwards.
// Each <link hreflang> above this script is a language in which the page can be had.

const SHELL_PATIENCE_MS = 4000;

/** Settles once the page is in the right language, or has given up on that. */
export function chooseLanguage(setting) {
  const root = document.documentElement;
  const links = [...document.querySelectorAll("link[hreflang]")];
  const linkFor = (tag) => links.find((link) => link.hreflang.toLowerCase() === tag);
  const asked = location.hash.match(/[#&](?:amp;)*lang=([\w-]*)/)?.[1];
  const tags = [asked, setting, ...navigator.languages].map((wish) =>
    String(wish).toLowerCase().replace("_", "-"),
  );
  const link = tags.map((tag) => linkFor(tag) ?? linkFor(tag.split("-")[0])).find(Boolean);
  if (!link || link.hreflang === root.lang) return;
  if (link.dataset.shell) return translate(link);
  // An article has a page for each language. Only English, the one that gets linked to, leads on.
  const fromHere = document.referrer.startsWith(location.origin);
  if (asked || (root.lang === "en" && !fromHere)) location.replace(link.href + location.hash);
}

/** The page stays blank until its parts have been replaced, each by its selector. */
function translate(link) {
  const root = document.documentElement;
  root.lang = link.hreflang;
  root.dataset.translating = "";
  const parsed = new Promise((done) => document.addEventListener("readystatechange", done));
  const shell = fetch(link.dataset.shell).then((response) => response.json());
  const late = new Promise((done) => setTimeout(done, SHELL_PATIENCE_MS, {}));
  return Promise.all([Promise.race([shell.catch(() => ({})), late]), parsed]).then(([parts]) => {
    for (const selector in parts) document.querySelector(selector).outerHTML = parts[selector];
    delete root.dataset.translating;
  });
}
