// Until Python is ready, show the build-time picture that fits the address.

export function showPosters() {
  const app = document.getElementById("app");
  const home = [...app.childNodes];
  const posters = new Map(
    [...document.querySelectorAll("template[data-poster]")].map((t) => [t.dataset.poster, t]),
  );

  function show() {
    if ("ready" in document.body.dataset) return removeEventListener("hashchange", show);
    const hash = location.hash.slice(1);
    if (!hash) return app.replaceChildren(...home);
    const game = new URLSearchParams(hash).get("game")?.toLowerCase();
    app.replaceChildren((posters.get(game) ?? posters.get("")).content.cloneNode(true));
  }

  addEventListener("hashchange", show);
  if (location.hash) show();
}
