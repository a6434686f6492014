// The words on a page, seen or spoken, that have two unaccented letters in a row.
() => {
  const found = [document.title];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const others = "script, style, mpy-config, noscript, textarea, code, .qr";
  for (let text; (text = texts.nextNode()); ) {
    if (!text.parentElement.closest(others)) found.push(text.data);
  }
  for (const name of ["aria-label", "title", "alt", "placeholder"]) {
    for (const element of document.querySelectorAll(`[${name}]`)) found.push(element.getAttribute(name));
  }
  return [...new Set(found)].filter((text) => /[A-Za-z]{2}/.test(text));
};
