// A game and what the player can do to it. It is plain data, so that it can be stored as it is.

import { MAX_TECHNIQUES } from "../api.js";
import { BLANK, CELLS, DIGITS, PEERS, ninePlaces, solvedSquares, squaresOf, withGiven } from "../board/squares.js";

/** @import { Candidate, Tally } from "../api.js" */
/** @import { Square } from "../board/squares.js" */

/**
 * @typedef {object} Deal A puzzle that has one solution.
 * @property {string} puzzle
 * @property {string} solution
 * @property {string} difficulty
 *
 * @typedef {[number, Square][]} Edit What to put in which cells.
 *
 * @typedef {object} Progress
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
 * @property {"solved" | "auto-solved" | null} outcome
 *
 * @typedef {Deal & Progress} Game
 */

/**
 * @param {Deal} deal
 * @returns {Game}
 */
export function newGame({ puzzle, solution, difficulty }) {
  const id = [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const counters = { milliseconds: 0, moves: 0, mistakes: 0, hints: 0, techniques: [], hintedAt: "" };
  const board = { squares: squaresOf(puzzle), undo: [], redo: [] };
  return { id, puzzle, solution, difficulty, ...board, ...counters, paused: false, outcome: null };
}

/** @param {Game} game */
export const isUnderWay = (game) => !game.outcome && game.undo.length + game.redo.length + game.hints > 0;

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
 * The pencilmarks as 729 characters, if they can be reasoned from: each empty cell has its right digit among them.
 * @param {Game} game
 */
export function soundMarks({ squares, solution }) {
  const held = squares.map(({ digit, marks }) => String(digit || marks));
  return held.every((digits, cell) => digits.includes(solution[cell])) ? held.map(ninePlaces).join("") : undefined;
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
 * Puts a digit in a cell, and rubs it out of the peers' pencilmarks.
 * @param {Game} game
 * @param {number} cell
 * @param {Square} square
 * @param {Candidate[]} removals Other pencilmarks that go at the same time.
 */
function place(game, cell, square, removals = []) {
  const edit = new Map([[cell, square]]);
  for (const [other, digit] of [...removals, ...PEERS[cell].map((peer) => [peer, square.digit])]) {
    const { marks } = edit.get(other) ?? game.squares[other];
    if (marks.includes(String(digit))) edit.set(other, { ...BLANK, marks: marks.replace(String(digit), "") });
  }
  commit(game, [...edit]);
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
  place(game, cell, { ...BLANK, digit });
}

/**
 * @param {Game} game
 * @param {number} cell
 */
export function erase(game, cell) {
  const { digit, marks } = game.squares[cell];
  if (digit) game.moves += 1;
  if (digit || marks) commit(game, [[cell, BLANK]]);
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

/**
 * Pencils into each empty cell that has no marks the digits that none of its peers holds.
 * @param {Game} game
 */
export function markAll(game) {
  const { squares } = game;
  const bare = CELLS.filter((cell) => !squares[cell].digit && !squares[cell].marks);
  const free = (/** @type {number} */ cell) =>
    DIGITS.filter((digit) => PEERS[cell].every((peer) => squares[peer].digit !== digit));
  /** @type {Edit} */
  const edit = bare.map((cell) => [cell, { ...BLANK, marks: free(cell).join("") }]);
  if (edit.length) commit(game, edit);
}

/**
 * @param {Game} game
 * @param {string[]} techniques Those that the hint shows.
 */
export function countHint(game, techniques) {
  if (game.hintedAt === positionOf(game)) return;
  game.hintedAt = positionOf(game);
  game.hints += 1;
  game.techniques = [...game.techniques, ...techniques].slice(-MAX_TECHNIQUES);
}

/**
 * Fills a cell from the solution, and locks it.
 * @param {Game} game
 * @param {number} cell
 * @param {Candidate[]} [removals] What a hint ruled out on its way there.
 */
export function reveal(game, cell, removals) {
  place(game, cell, { digit: Number(game.solution[cell]), marks: "", kind: "hinted" }, removals);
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
export function tallyOf({ id, puzzle, squares, milliseconds, moves, mistakes, hints, techniques, outcome }) {
  const correct = squares.filter((square) => square.kind === "entry").length;
  const seconds = Math.floor(milliseconds / 1000);
  return { id, puzzle, seconds, moves, correct, mistakes, hints, techniques, auto_solved: outcome === "auto-solved" };
}
