// What is wrong with the page's layout, as sentences. `inView` selects what must need no scrolling.
(inView) => {
  const faults = [];
  const root = document.querySelector("dialog[open]") ?? document.body;
  const name = (element) => element.id || element.className.baseVal || element.className;
  const outside = (box, frame, sideways) =>
    box.left < frame.left - 1 ||
    box.right > frame.right + 1 ||
    (!sideways && (box.top < frame.top - 3 || box.bottom > frame.bottom + 3));
  const view = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  scrollTo(0, 0);
  if (document.documentElement.scrollWidth > innerWidth) faults.push("it scrolls sideways");

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    const unseen = getComputedStyle(parent).clipPath !== "none";
    if (unseen || !parent.checkVisibility() || parent.closest(".unseen, .on-focus, svg, textarea")) continue;
    if (parent.matches(".who > [title]")) continue; // A long name is cut short on purpose.
    for (const word of text.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const box = range.getBoundingClientRect();
      if (!box.width) continue;
      let cut = outside(box, view, true) || range.getClientRects().length > 1;
      let scrolls = false;
      for (let frame = parent; frame !== document.body; frame = frame.parentElement) {
        const { overflowX, overflowY } = getComputedStyle(frame);
        scrolls ||= overflowY === "auto";
        if (overflowX !== "visible" || frame.matches("button, .button, .plaque")) {
          cut ||= outside(box, frame.getBoundingClientRect(), scrolls);
        }
      }
      if (cut) faults.push(`"${word[0]}" is cut in ${name(parent) || name(parent.parentElement)}`);
    }
  }

  const wanted = inView ? [...document.querySelectorAll(inView)] : [];
  if (inView && !wanted.length) faults.push(`there is no ${inView}`);
  for (const element of wanted.filter((element) => element.checkVisibility())) {
    const box = element.getBoundingClientRect();
    const points = [0.15, 0.5, 0.85].map((n) => [box.x + box.width / 2, box.y + box.height * n]);
    if (outside(box, view)) faults.push(`${name(element)} is out of view`);
    else if (points.some((point) => !element.contains(document.elementFromPoint(...point)))) {
      faults.push(`${name(element)} is covered`);
    }
    if (element.matches(".board:has(.hit)")) {
      const drawn = Math.min(box.width, box.height * element.style.getPropertyValue("--ratio"));
      if (drawn < 140) faults.push("a board is too small to tap");
    }
  }

  const toast = document.querySelector("#toast:not(:empty)")?.getBoundingClientRect();
  if (toast && toast.top < document.querySelector("header").getBoundingClientRect().bottom) {
    faults.push("a toast covers the tools");
  }
  return [...new Set(faults)];
};
