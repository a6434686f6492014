// Says why nothing will start, if boot.js never ran. It is built for far older browsers than that.

import { outdated } from "./outdated.js";
import { explain } from "./panel.js";

addEventListener("DOMContentLoaded", async () => {
  await window.parlourTranslated;
  const boot = document.getElementById("boot");
  if (!boot || window.parlour) return;
  if (outdated()) explain("outdated", boot.dataset.oldest);
  else explain("download", "");
});
