// A game and what the player can do to it. It is plain data, so that it can be stored as it is.

import { MAX_TECHNIQUES } from "../api.js";
import { BLANK, CELLS, DIGITS, PEERS, ninePlaces, solvedSquares, squaresOf, withGiven } from "../board/squares.js";
import { markingAll, putting, rubbingOut } from "./edits.js";

/** @import { Candidate, Deal, Tally } from "../api.js" */
/** @import { Square } from "../board/squares.js" */
/** @import { Edit } from "./edits.js" */

/**
 * @typedef {object} Progress A game stored by an earlier release may lack the optional fields.
 * @property {string} id
 * @property {Square[]} squares
 * @property {Edit[]} undo
 * @property {Edit[]} redo
 * @property {number} milliseconds
 * @property {boolean} paused
 * @property {number} moves Entries, erasures, undos and redos that changed a digit.
 * @property {number} mistakes
 * @property {number} hints
 * @property {string[]} techniques Those that the hints showed.
 * @property {string} hintedAt The position of the latest hint, which can be seen again for nothing.
 * @property {string} [hintedFrom] The candidates that it went on from. With them, the server gives the same steps again.
 * @property {string[]} [hintShown] The techniques that it has shown so far.
 * @property {Candidate[]} [ruledOut] The removals of the steps that the player has followed.
 * @property {number} [turn] Rises with all that the player does, in any tab.
 * @property {boolean} [replay] Whether the player had been at the puzzle before.
 * @property {"solved" | "auto-solved" | null} outcome
 *
 * @typedef {Deal & Progress} Game
 */

/**
 * @param {Deal} deal
 * @param {boolean} replay
 * @returns {Game}
 */
export function newGame({ puzzle, solution, difficulty }, replay) {
  const id = [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const counters = { milliseconds: 0, moves: 0, mistakes: 0, hints: 0, techniques: [], hintedAt: "" };
  const board = { squares: squaresOf(puzzle), undo: [], redo: [] };
  return { id, puzzle, solution, difficulty, ...board, ...counters, replay, paused: false, outcome: null };
}

/** @param {Game} game */
export const isTouched = (game) => game.outcome !== null || game.undo.length + game.redo.length + game.hints > 0;

/** @param {Game} game */
export const isUnderWay = (game) => !game.outcome && isTouched(game);

/** @param {Game} game */
export const rightCells = (game) => CELLS.filter((cell) => game.squares[cell].digit === Number(game.solution[cell]));

/** @param {Game} game */
export function wrongCells({ squares, solution }) {
  return CELLS.filter((cell) => squares[cell].digit && squares[cell].digit !== Number(solution[cell]));
}

/**
 * The board as a puzzle, with every digit on it as a given.
 * @param {Game} game
 */
export function positionOf({ puzzle, squares }) {
  return squares.reduce((soFar, { digit }, cell) => (digit ? withGiven(soFar, cell, digit) : soFar), puzzle);
}

/**
 * What a hint goes on from, as 729 characters: the pencilmarks, if each empty cell has its right digit among them,
 * or else all but what is ruled out and no longer pencilled in. There is nothing if the digits on the board say as much.
 * @param {Game} game
 */
export function knownCandidates({ squares, solution, ruledOut = [] }) {
  const marked = squares.map(({ digit, marks }) => String(digit || marks));
  const isSound = marked.every((digits, cell) => digits.includes(solution[cell]));
  const telling = ruledOut.filter(
    ([cell, digit]) =>
      !squares[cell].digit &&
      !marked[cell].includes(String(digit)) &&
      PEERS[cell].every((peer) => squares[peer].digit !== digit),
  );
  if (!isSound && telling.length === 0) return undefined;
  const known = isSound ? marked : squares.map(({ digit }) => String(digit || DIGITS.join("")));
  for (const [cell, digit] of telling) known[cell] = known[cell].replace(String(digit), "");
  return known.map(ninePlaces).join("");
}

/**
 * The removals that are still to be made.
 * @param {Game} game
 * @param {Candidate[]} removals
 */
export function unmade(game, removals) {
  const known = knownCandidates(game);
  return removals.filter(([cell, digit]) => known?.[cell * 9 + digit - 1] !== ".");
}

/**
 * Makes an edit, and gives the edit that takes it back.
 * @param {Game} game
 * @param {Edit} edit
 * @returns {Edit}
 */
function apply(game, edit) {
  /** @type {Edit} */
  const inverse = edit.map(([cell]) => [cell, game.squares[cell]]);
  for (const [cell, square] of edit) game.squares[cell] = square;
  if (rightCells(game).length === 81) game.outcome = "solved";
  return inverse;
}

/**
 * @param {Game} game
 * @param {Edit} edit
 */
function commit(game, edit) {
  game.undo.push(apply(game, edit));
  game.redo = [];
}

/**
 * @param {Game} game
 * @param {number} cell
 * @param {number} digit
 */
export function enter(game, cell, digit) {
  if (game.squares[cell].digit === digit) return;
  game.moves += 1;
  if (digit !== Number(game.solution[cell])) game.mistakes += 1;
  commit(game, putting(game.squares, cell, { ...BLANK, digit }));
}

/**
 * @param {Game} game
 * @param {number} cell
 */
export function erase(game, cell) {
  const { digit, marks } = game.squares[cell];
  if (digit) game.moves += 1;
  if (digit || marks) commit(game, putting(game.squares, cell, BLANK));
}

/**
 * @param {Game} game
 * @param {number} cell An empty one.
 * @param {number} digit
 */
export function toggleMark(game, cell, digit) {
  const { marks } = game.squares[cell];
  const toggled = DIGITS.filter((mark) => marks.includes(String(mark)) !== (mark === digit));
  commit(game, [[cell, { ...BLANK, marks: toggled.join("") }]]);
}

/** @param {Game} game */
export function markAll(game) {
  const edit = markingAll(game.squares);
  if (edit.length) commit(game, edit);
}

/**
 * Counts a step that is on the screen. A position has one hint, and a hint counts each of its techniques once.
 * @param {Game} game
 * @param {string | undefined} from The candidates that the hint goes on from.
 * @param {string} technique
 */
export function countHint(game, from, technique) {
  if (game.hintedAt !== positionOf(game)) {
    game.hintedAt = positionOf(game);
    game.hints += 1;
    game.hintShown = [];
  }
  game.hintedFrom = from;
  const shown = game.hintShown ?? game.techniques;
  if (shown.includes(technique)) return;
  game.hintShown = [...shown, technique];
  game.techniques = [...game.techniques, technique].slice(-MAX_TECHNIQUES);
}

/**
 * @param {Game} game
 * @param {Candidate[]} removals Those of a step that the player has followed.
 */
export function ruleOut(game, removals) {
  const all = [...(game.ruledOut ?? []), ...removals];
  game.ruledOut = [...new Map(all.map((candidate) => [String(candidate), candidate])).values()];
}

/**
 * Rules candidates out, and rubs out those that are pencilled in.
 * @param {Game} game
 * @param {Candidate[]} removals
 */
export function remove(game, removals) {
  ruleOut(game, removals);
  const edit = rubbingOut(game.squares, removals);
  if (edit.length) commit(game, edit);
}

/**
 * Fills a cell from the solution, and locks it.
 * @param {Game} game
 * @param {number} cell
 * @param {Candidate[]} [removals] Pencilmarks to rub out with it.
 */
export function reveal(game, cell, removals) {
  const digit = Number(game.solution[cell]);
  commit(game, putting(game.squares, cell, { digit, marks: "", kind: "hinted" }, removals));
}

/**
 * Undoes or redoes one edit, and gives the cell that it was about.
 * @param {Game} game
 * @param {"undo" | "redo"} direction
 */
export function travel(game, direction) {
  const edit = game[direction].pop();
  if (!edit) return undefined;
  if (edit.some(([cell, square]) => game.squares[cell].digit !== square.digit)) game.moves += 1;
  game[direction === "undo" ? "redo" : "undo"].push(apply(game, edit));
  return edit[0][0];
}

/** @param {Game} game */
export function autoSolve(game) {
  const solved = solvedSquares(game.puzzle, game.solution);
  const right = rightCells(game);
  game.squares = game.squares.map((square, cell) => (right.includes(cell) ? square : solved[cell]));
  game.outcome = "auto-solved";
}

/**
 * What the server is told of a finished game.
 * @param {Game} game
 * @returns {Tally}
 */
export function tallyOf({ id, puzzle, squares, milliseconds, moves, mistakes, hints, techniques, outcome, replay }) {
  const correct = squares.filter((square) => square.kind === "entry").length;
  const seconds = Math.floor(milliseconds / 1000);
  const counts = { seconds, moves, correct, mistakes, hints };
  return { id, puzzle, ...counts, techniques, auto_solved: outcome === "auto-solved", replay };
}
