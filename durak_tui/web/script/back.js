// The browser's Back, in a game: it closes what is open, and asks before it leaves the table.

import { closeSheets, openSheet } from "./sheets.js";

/** Add a step to the history for Back to undo, unless there is one. */
function guardBack() {
  if (!history.state?.guard) history.pushState({ guard: true }, "");
}

/**
 * @param {{isOpen: boolean, close: () => void}} review
 * @param {() => boolean} waitedFor Whether leaving would keep others waiting.
 */
export function wireBack(review, waitedFor) {
  let { hash } = location;
  let guarded = Boolean(history.state?.guard);
  addEventListener("popstate", () => {
    if (!guarded || history.state?.guard || location.hash !== hash) return;
    if (document.querySelector("dialog[open]")) closeSheets();
    else if (review.isOpen) review.close();
    else if (waitedFor()) openSheet("leaving");
    else {
      guarded = false;
      return history.back();
    }
    guardBack();
  });
  return () => {
    guardBack();
    [guarded, hash] = [true, location.hash];
  };
}
