// A verdict in plain words.

import { Board } from "../board/board.js";
import { CELLS, nameOf, solvedSquares, squaresOf, withGiven } from "../board/squares.js";
import { button, html } from "../common/dom.js";
import { notice } from "../common/notices.js";
import { plural, sentence } from "../common/words.js";

/** @import { Candidate, Verdict } from "../api.js" */

/** More cells than this are only counted. */
const MOST_NAMED = 4;
/** More mends of a kind than this are folded away. */
const MOST_OFFERED = 4;

/**
 * The cells where two solutions differ.
 * @param {Verdict} verdict
 */
function differences({ solutions: [first, second] }) {
  return second ? CELLS.filter((cell) => first[cell] !== second[cell]) : [];
}

/**
 * Why a board is not a proper puzzle.
 * @param {Verdict} verdict
 * @param {import("../common/dom.js").Child[]} more
 */
export function describeFault(verdict, ...more) {
  if (verdict.status === "conflict")
    return notice("bad", "The givens conflict", sentence(verdict.conflict ?? ""), ...more);
  if (verdict.status === "unsolvable") {
    return notice("bad", "No solution", "No given repeats, yet the grid cannot be filled.", ...more);
  }
  const cells = differences(verdict);
  const where = `Two of them differ in ${plural(cells.length, "cell")}, starting at ${nameOf(cells[0])}.`;
  return notice("warning", "More than one solution", where, ...more);
}

/**
 * @param {string} puzzle
 * @param {Verdict} verdict
 */
function bothSolutions(puzzle, verdict) {
  const figures = ["First solution", "Second solution"].map((caption, index) => {
    const board = new Board(html("div", { class: "small" }), caption);
    board.draw(solvedSquares(puzzle, verdict.solutions[index]), { differs: differences(verdict) });
    return html("figure", {}, board.element, html("figcaption", {}, caption));
  });
  return html("div", { class: "pair" }, ...figures);
}

/**
 * The empty cells in which one more given would be enough.
 * @param {Verdict} verdict
 */
const gapsOf = ({ additions }) => [...new Set(additions.map(([cell]) => cell))];

/**
 * @param {number[]} cells
 * @param {string} noun For when they are too many to name.
 */
const listed = (cells, noun) =>
  cells.length > MOST_NAMED ? `the ${cells.length} marked ${noun}` : cells.map(nameOf).join(", ");

/**
 * The cells in which a repaired puzzle differs, and that in words.
 * @param {string} puzzle
 * @param {string} repaired
 */
export function repairOf(puzzle, repaired) {
  const [before, after] = [puzzle, repaired].map(squaresOf);
  const cells = CELLS.filter((cell) => before[cell].digit !== after[cell].digit);
  const isAddition = cells.every((cell) => !before[cell].digit);
  if (cells.length !== 1) return { cells, isAddition, words: `Add ${cells.length} givens` };
  const [name, { digit }] = [nameOf(cells[0]), after[cells[0]]];
  return { cells, isAddition, words: isAddition ? `Add ${digit} in ${name}` : `Change ${name} to ${digit}` };
}

/**
 * What may have gone wrong, the likelier cause first, each with the puzzles that would put it right.
 * @param {string} puzzle
 * @param {Verdict} verdict
 */
function causesOf(puzzle, verdict) {
  const { status, suspects, changes, additions, repaired } = verdict;
  const mended = (/** @type {Candidate} */ [cell, digit]) => withGiven(puzzle, cell, digit);
  const missing = {
    words: `A given may be missing: check ${listed(gapsOf(verdict), "empty cells")}.`,
    repairs: additions.map(mended),
  };
  const mistyped = {
    words: `${additions.length ? "Or a" : "A"} given may be mistyped: check ${listed(suspects, "givens")}.`,
    repairs: changes.map(mended),
  };
  const several = {
    words: `${changes.length ? "Or several" : "Several"} givens may be missing, or a rule: only the classic ones apply here.`,
    repairs: status === "multiple" && repaired && additions.length === 0 ? [repaired] : [],
  };
  return [missing, mistyped, several].filter(({ repairs }) => repairs.length > 0);
}

/**
 * @param {string} puzzle
 * @param {string[]} repairs
 * @param {(repaired: string) => void} mend
 */
function offers(puzzle, repairs, mend) {
  const buttons = repairs.map((repaired) => button(repairOf(puzzle, repaired).words, () => mend(repaired)));
  const rest = buttons.splice(MOST_OFFERED);
  const more = html("details", {}, html("summary", {}, `${rest.length} more`), html("div", { class: "row" }, ...rest));
  return [html("div", { class: "row" }, ...buttons), rest.length > 0 && more];
}

/**
 * The cells to check come before a solution, since they are about what the player typed.
 * @param {Verdict} verdict
 */
export const showsSolution = ({ solutions, suspects, additions }) =>
  solutions.length > 0 && suspects.length + additions.length === 0;

/**
 * @param {Board} board
 * @param {string} puzzle
 * @param {Verdict} verdict
 */
export function drawVerdict(board, puzzle, verdict) {
  const { suspects, solutions } = verdict;
  if (showsSolution(verdict)) board.draw(solvedSquares(puzzle, solutions[0]), { differs: differences(verdict) });
  else board.draw(squaresOf(puzzle), { suspect: suspects, gap: gapsOf(verdict) });
}

/**
 * @param {string} puzzle
 * @param {Verdict} verdict
 * @param {(repaired: string) => void} mend
 */
export function describeVerdict(puzzle, verdict, mend) {
  const { rating } = verdict;
  if (!rating) {
    const causes = causesOf(puzzle, verdict).flatMap(({ words, repairs }) => [words, ...offers(puzzle, repairs, mend)]);
    return describeFault(verdict, ...causes, verdict.status === "multiple" && bothSolutions(puzzle, verdict));
  }
  const scale = `${rating.capped ? "above " : ""}${rating.er.toFixed(1)} on the Sudoku Explainer scale`;
  return notice(
    "good",
    "One solution",
    html("p", {}, "Its grade is ", html("strong", {}, rating.difficulty), `: ${scale}.`),
  );
}
