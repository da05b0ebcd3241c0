// The lines of a game's log.

/** @import { LogEntry } from "./frames.js" */
import { withCards } from "./cards.js";
import { make } from "./dom.js";

/** @param {LogEntry} entry */
export function logLine([kind, text]) {
  return make("p", `line-${kind}`, ...withCards(text));
}
