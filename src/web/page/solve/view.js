// The Solve view: a board of the player's own, and the verdict on it.

import * as api from "../api.js";
import { Board } from "../board/board.js";
import { Pad, typedDigit } from "../board/pad.js";
import { EMPTY_PUZZLE, isPuzzle, solvedSquares, squaresOf, withGiven } from "../board/squares.js";
import { bindActions, enableActions, fill, find, findAs } from "../common/dom.js";
import { announce, busy, notice } from "../common/notices.js";
import { forgetArgument } from "../common/router.js";
import { copy, download, linkTo } from "../common/sharing.js";
import { recall, remember } from "../common/storage.js";
import { plural } from "../common/words.js";
import { startOpening } from "./opening.js";
import { describeVerdict, differences } from "./verdict.js";

const root = find("#solve-view");
const board = new Board(find("#solve-board"), "Your puzzle");
new Pad(find("#solve-pad"), type);

let puzzle = [recall("draft", "")].find(isPuzzle) ?? EMPTY_PUZZLE;
/** The boards that came before, for undoing. @type {string[]} */
const earlier = [];
/** @type {api.Verdict | undefined} */
let verdict;

const givens = () => plural(squaresOf(puzzle).filter((square) => square.digit).length, "given");

function draw() {
  const solution = verdict?.solutions[0];
  const squares = solution ? solvedSquares(puzzle, solution) : squaresOf(puzzle);
  board.draw(squares, verdict && solution ? { differs: differences(verdict) } : board.highlights(squares));
  fill(find("#givens"), givens());
  enableActions(root, { undo: earlier.length > 0, clear: puzzle !== EMPTY_PUZZLE });
}

/** @param {HTMLElement} [message] */
function tell(message) {
  fill(find("#solve-notice"), message);
  message?.scrollIntoView({ block: "nearest" });
}

/** @param {string} next */
function show(next) {
  [puzzle, verdict] = [next, undefined];
  remember("draft", puzzle);
  tell();
  draw();
}

/** @param {string} next */
function change(next) {
  if (next !== puzzle) earlier.push(puzzle);
  show(next);
}

/**
 * Typing moves on to the next cell, so that a puzzle can be copied in as it is read.
 * @param {number} digit
 */
function type(digit) {
  change(withGiven(puzzle, board.selected, digit));
  board.select(Math.min(board.selected + 1, 80));
}

function undo() {
  show(earlier.pop() ?? puzzle);
}

/** @param {(answer: api.Verdict) => boolean} isShown */
async function judge(isShown) {
  const asked = puzzle;
  const answer = await busy(board.element, api.solve(asked));
  if (asked !== puzzle) return undefined;
  if (isShown(answer)) {
    verdict = answer;
    draw();
    tell(describeVerdict(puzzle, verdict));
  }
  return answer.status;
}

async function play() {
  if ((await judge(({ status }) => status !== "unique")) === "unique") location.href = linkTo("play", puzzle);
}

async function save() {
  const [{ value, dataset }] = findAs("#save-format", HTMLSelectElement).selectedOptions;
  download(`puzzle.${dataset.extension}`, await api.write(puzzle, value));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const typed = event.key === " " ? { digit: 0 } : typedDigit(event);
  if ((event.ctrlKey || event.metaKey) && event.key === "z") {
    undo();
  } else if (event.key === "Backspace" || event.key === "Delete") {
    const isEmpty = !squaresOf(puzzle)[board.selected].digit;
    if (event.key === "Backspace" && isEmpty) board.select(Math.max(board.selected - 1, 0));
    change(withGiven(puzzle, board.selected, 0));
  } else if (typed) {
    type(typed.digit);
  } else {
    return;
  }
  event.preventDefault();
}

board.addEventListener("select", draw);
board.element.addEventListener("keydown", onKey);
bindActions(root, {
  blank: () => type(0),
  undo,
  clear() {
    change(EMPTY_PUZZLE);
    board.select(0);
  },
  solve: () => judge(() => true),
  play,
  watch: () => (location.href = linkTo("watch", puzzle)),
  save,
  share: () => copy(linkTo("solve", puzzle), "Link"),
});
startOpening({
  open(opened) {
    change(opened);
    announce(`Opened a puzzle with ${givens()}.`);
    board.element.scrollIntoView({ block: "nearest" });
  },
  refuse: (title, detail) => tell(notice("bad", title, detail)),
});

/** @type {import("../common/router.js").View} */
export const solveView = {
  enter(argument) {
    forgetArgument();
    if (isPuzzle(argument)) change(argument.replaceAll("0", "."));
    else if (argument) tell(notice("bad", "That link holds no puzzle", "It may have been cut short on its way."));
    draw();
    board.focus();
  },
};
