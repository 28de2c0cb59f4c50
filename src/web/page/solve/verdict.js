// A verdict in plain words.

import { Board } from "../board/board.js";
import { CELLS, nameOf, solvedSquares } from "../board/squares.js";
import { html } from "../common/dom.js";
import { notice } from "../common/notices.js";
import { plural, sentence } from "../common/words.js";

/** @import { Verdict } from "../api.js" */

/**
 * The cells where two solutions differ.
 * @param {Verdict} verdict
 */
export function differences({ solutions: [first, second] }) {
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
    return notice("bad", "No solution", "No given repeats, yet there is no way to fill the grid.", ...more);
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
 * @param {string} puzzle
 * @param {Verdict} verdict
 */
export function describeVerdict(puzzle, verdict) {
  const { rating } = verdict;
  if (!rating) return describeFault(verdict, verdict.status === "multiple" && bothSolutions(puzzle, verdict));
  const scale = `${rating.capped ? "above " : ""}${rating.er.toFixed(1)} on the Sudoku Explainer scale`;
  return notice(
    "good",
    "One solution",
    html("p", {}, "Its grade is ", html("strong", {}, rating.difficulty), `: ${scale}.`),
  );
}
