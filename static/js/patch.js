import { Idiomorph } from "idiomorph";

const callbacks = {
  beforeNodeMorphed: (shown, wanted) =>
    !wanted.hasAttribute?.("data-steady") && !shown.isEqualNode(wanted),
  // Whether a <details> is open is the reader's choice.
  beforeAttributeUpdated: (name, element) => !(name === "open" && element.localName === "details"),
};

/** Make `element` hold `html` with the fewest changes, keeping focus and what is being typed. */
export function patch(element, html) {
  // idiomorph's `ignoreActiveValue` also freezes the children of whatever has focus, so it would
  // leave a pressed button with its old label.
  const ignoreActiveValue = document.activeElement?.matches("input, textarea") ?? false;
  Idiomorph.morph(element, html, { morphStyle: "innerHTML", ignoreActiveValue, callbacks });
}
