// Arrows from one pencilmark to another, for the links of a chain.

import { svg } from "../common/dom.js";
import { columnOf, rowOf } from "./squares.js";

/** @import { Candidate } from "../api.js" */

// In cells. The spacing is that of `.marks` in board.css.
const MARK_SPACING = 0.88 / 3;
const CLEARANCE = 0.15;
const HEAD = 0.11;

/** @param {Candidate} candidate */
function centre([cell, digit]) {
  const [across, down] = [((digit - 1) % 3) - 1, Math.floor((digit - 1) / 3) - 1];
  return { x: columnOf(cell) + 0.5 + across * MARK_SPACING, y: rowOf(cell) + 0.5 + down * MARK_SPACING };
}

/**
 * Slightly bowed, so that it misses the marks that lie straight between its ends.
 * @param {Candidate} from
 * @param {Candidate} to
 * @param {boolean} isStrong Solid rather than dashed.
 */
export function arrow(from, to, isStrong) {
  const [start, end] = [centre(from), centre(to)];
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy) - 2 * CLEARANCE;
  const transform = `translate(${start.x} ${start.y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI}) translate(${CLEARANCE})`;
  const shaft = svg("path", {
    d: `M0 0Q${length / 2} ${Math.min(length / 8, 0.4)} ${length} 0`,
    class: !isStrong && "weak",
  });
  const head = svg("path", { d: `M${length - HEAD} ${-HEAD / 3}L${length} 0l${-HEAD} ${HEAD}` });
  return length > HEAD ? [svg("g", { transform }, shaft, head)] : [];
}
