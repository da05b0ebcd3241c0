// The review's graph: one seat's chance of winning the round, at every position.

/** @import { RecordedFrame } from "./frames.js" */

/**
 * @param {SVGElement} graph
 * @param {RecordedFrame[]} steps
 * @param {(number | null)[]} chances In percent.
 * @param {number} seat
 */
export function drawGraph(graph, steps, chances, seat) {
  const last = steps.length - 1;
  const curve = chances.map((chance) => 100 - (chance ?? 50));
  /** @type {(test: (step: RecordedFrame) => boolean, mark: (at: number) => string) => string} */
  const marks = (test, mark) => steps.map((step, at) => (test(step) ? mark(at) : "")).join("");
  const deals = marks(
    (step) => !step.offset,
    (at) => `M${at} 0V100`,
  );
  const paths = {
    area: `M0 100${curve.map((y, at) => `L${at} ${y}`).join("")}V100`,
    grid: `M0 50H${last}${deals}`,
    errors: marks(
      (step) => step.by === seat && step.log.some(([kind]) => kind === "error"),
      (at) => `M${at} ${curve[at]}h.01`,
    ),
  };
  graph.setAttribute("viewBox", `0 0 ${last || 1} 100`);
  for (const [name, path] of Object.entries(paths)) {
    graph.querySelector(`.${name}`)?.setAttribute("d", path);
  }
}
