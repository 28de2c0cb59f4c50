// Changes to a board in which digits and pencilmarks affect each other.

import { BLANK, DIGITS, PEERS } from "../board/squares.js";

/** @import { Candidate } from "../api.js" */
/** @import { Square } from "../board/squares.js" */

/** @typedef {[number, Square][]} Edit What to put in which cells. */

/**
 * Pencils candidates in. One that a digit rules out is left with that digit, to appear if it is erased.
 * @param {Square[]} squares Changed in place.
 * @param {Candidate[]} candidates
 */
function pencil(squares, candidates) {
  for (const [cell, digit] of candidates) {
    const blockers = squares[cell].digit ? [cell] : PEERS[cell].filter((peer) => squares[peer].digit === digit);
    if (blockers.length === 0) {
      const marks = DIGITS.filter((mark) => mark === digit || squares[cell].marks.includes(String(mark)));
      squares[cell] = { ...BLANK, marks: marks.join("") };
    } else if (blockers.every((blocker) => squares[blocker].kind === "entry")) {
      const square = squares[blockers[0]];
      squares[blockers[0]] = { ...square, rubbed: [...(square.rubbed ?? []), [cell, digit]] };
    }
  }
}

/**
 * @param {Square[]} squares Changed in place.
 * @param {Candidate[]} candidates
 * @returns {Candidate[]} Those that were there.
 */
function rubOut(squares, candidates) {
  return candidates.filter(([cell, digit]) => {
    const { marks } = squares[cell];
    const isThere = marks.includes(String(digit));
    if (isThere) squares[cell] = { ...BLANK, marks: marks.replace(String(digit), "") };
    return isThere;
  });
}

/**
 * @param {Square[]} before
 * @param {Square[]} after
 * @returns {Edit}
 */
const changes = (before, after) => [...after.entries()].filter(([cell, square]) => square !== before[cell]);

/**
 * Puts a square in a cell, which comes first in the edit. The digit that goes gives back the pencilmarks that it
 * rubbed out, and the one that comes rubs out its own.
 * @param {Square[]} before
 * @param {number} cell
 * @param {Square} square
 * @param {Candidate[]} removals Other pencilmarks that go at the same time, for good.
 * @returns {Edit}
 */
export function putting(before, cell, square, removals = []) {
  const after = before.with(cell, before[cell].digit ? BLANK : before[cell]);
  pencil(after, before[cell].rubbed ?? []);
  rubOut(after, removals);
  if (square.digit) {
    const rubbed = rubOut(after, [
      ...DIGITS.map((digit) => /** @type {Candidate} */ ([cell, digit])),
      ...PEERS[cell].map((peer) => /** @type {Candidate} */ ([peer, square.digit])),
    ]);
    after[cell] = { ...square, rubbed };
  } else if (!before[cell].digit) {
    after[cell] = square;
  }
  return [[cell, after[cell]], ...changes(before, after).filter(([other]) => other !== cell)];
}

/**
 * @param {Square[]} before
 * @param {Candidate[]} candidates
 */
export function rubbingOut(before, candidates) {
  const after = [...before];
  rubOut(after, candidates);
  return changes(before, after);
}

/**
 * Pencils into each empty cell that has no marks the digits that none of its peers holds.
 * @param {Square[]} before
 */
export function markingAll(before) {
  const after = [...before];
  before.forEach(({ digit, marks }, cell) => {
    const all = DIGITS.map((mark) => /** @type {Candidate} */ ([cell, mark]));
    if (!digit && !marks) pencil(after, all);
  });
  return changes(before, after);
}
