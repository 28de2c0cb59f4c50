// The Solve view: a board of the player's own, and the verdict on it.

import * as api from "../api.js";
import { Board } from "../board/board.js";
import { Hand } from "../board/hand.js";
import { bindKeys } from "../board/keys.js";
import { cutLink, linkTo, linkedPuzzle } from "../board/links.js";
import { typedDigit } from "../board/pad.js";
import { EMPTY_PUZZLE, nameOf, squaresOf, withGiven } from "../board/squares.js";
import { bindActions, enableActions, fill, find, findAs } from "../common/dom.js";
import { announce, busy, confirmed, notice, post, toast } from "../common/notices.js";
import { forgetArgument } from "../common/router.js";
import { copy, download } from "../common/sharing.js";
import { plural } from "../common/words.js";
import { draft, isTyped, setDraft } from "./draft.js";
import { startOpening } from "./opening.js";
import { describeVerdict, drawVerdict, repairOf, showsSolution } from "./verdict.js";

/** @import { Origin } from "./draft.js" */

/** What files write for an empty cell, besides a dot or a zero. */
const BLANKS = ["-", "_", "x", "X"];
const LAST_CELL = 80;

const root = find("#solve-view");
const board = new Board(find("#solve-board"), "Your puzzle");
const hand = new Hand(find("#solve-pad"), find("#solve-order"), write, draw);

/** The boards that came before, for undoing, each with the cell that was selected. @type {[string, number][]} */
const earlier = [];
/** The cell just typed in, until anything else happens. @type {number | undefined} */
let typedAt;
/** @type {api.Verdict | undefined} */
let verdict;

const givens = () => plural(squaresOf(draft).filter((square) => square.digit).length, "given");
const selectedDigit = () => squaresOf(draft)[board.selected].digit;

function draw() {
  const squares = squaresOf(draft);
  if (verdict) drawVerdict(board, draft, verdict);
  else board.draw(squares, board.highlights(squares, hand.held || undefined));
  hand.draw(squares);
  fill(find("#givens"), givens());
  enableActions(root, { undo: earlier.length > 0, clear: draft !== EMPTY_PUZZLE });
}

/** @param {HTMLElement} [message] */
const tell = (message) => post(find("#solve-notice"), message);

/**
 * @param {string} next
 * @param {Origin} origin
 */
function show(next, origin = "typed") {
  [verdict, typedAt] = [undefined, undefined];
  setDraft(next, origin);
  tell();
  draw();
}

/**
 * @param {string} next
 * @param {Origin} [origin]
 */
function change(next, origin) {
  if (next !== draft) earlier.push([draft, board.selected]);
  show(next, origin);
}

/**
 * Typing moves on to the next cell, so that a puzzle can be copied in as it is read.
 * @param {number} digit 0 empties the cell.
 */
function write(digit, stays = false) {
  const cell = board.selected;
  // Only in the last cell does typing leave the selection where it was.
  if (!stays && typedAt === cell && cell === LAST_CELL) {
    tell(notice("warning", "One key too many", "The last cell was already typed. Check for a slip on the way."));
    return;
  }
  change(withGiven(draft, cell, digit));
  if (!stays) board.select(Math.min(cell + 1, LAST_CELL));
  typedAt = cell;
}

/** Empties the cell just typed in; or else the selected one, or if that is empty, the one before. */
function backspace() {
  if (verdict && showsSolution(verdict) && !selectedDigit()) {
    toast("That digit is the solver's. Only a given can be erased.");
    return;
  }
  board.select(typedAt ?? Math.max(board.selected - (selectedDigit() ? 0 : 1), 0));
  change(withGiven(draft, board.selected, 0));
}

function undo() {
  const [puzzle, cell] = earlier.pop() ?? [draft, board.selected];
  show(puzzle);
  board.select(cell);
}

/** @param {string} repaired */
function mend(repaired) {
  const { cells, isAddition } = repairOf(draft, repaired);
  change(repaired);
  board.select(cells[0] ?? board.selected);
  board.focus();
  const advice = `Compare ${cells.map(nameOf).join(", ")} with your source: another mend may be the right one.`;
  tell(notice("good", `${isAddition ? "Added" : "Mended"}: it has one solution`, advice));
}

/** @param {(answer: api.Verdict) => boolean} isShown */
async function judge(isShown) {
  const asked = draft;
  const answer = await busy(board.element, api.solve(asked));
  if (asked !== draft || root.hidden) return undefined;
  if (isShown(answer)) {
    verdict = answer;
    draw();
    tell(describeVerdict(draft, verdict, mend));
  }
  return answer.status;
}

async function play() {
  if ((await judge(({ status }) => status !== "unique")) === "unique") location.href = linkTo("play", draft);
}

async function save() {
  const [{ value, dataset }] = findAs("#save-format", HTMLSelectElement).selectedOptions;
  download(`puzzle.${dataset.extension}`, await api.write(draft, value));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key } = event;
  const [typed, command] = [typedDigit(event), event.ctrlKey || event.metaKey];
  // With a digit in hand, Space touches the cell.
  const isBlank = !command && (BLANKS.includes(key) || (key === " " && !hand.held));
  if (command && key.toLowerCase() === "z" && !event.shiftKey) undo();
  else if (key === "Backspace") backspace();
  else if (key === "Delete") change(withGiven(draft, board.selected, 0));
  else if (isBlank) write(0);
  else if (typed) write(typed.digit);
  else return false;
  return true;
}

board.addEventListener("select", () => {
  typedAt = undefined;
  draw();
});
board.addEventListener("pick", () => hand.touch(selectedDigit(), false));
board.element.addEventListener("pointerdown", () => (typedAt = undefined));
bindKeys(root, board, onKey);
bindActions(root, {
  erase: backspace,
  blank: () => write(0),
  undo,
  clear() {
    change(EMPTY_PUZZLE);
    board.select(0);
    board.focus();
  },
  solve: () => judge(() => true),
  play,
  watch: () => (location.href = linkTo("watch", draft)),
  save,
  share: () => copy(linkTo("solve", draft), "Link"),
});
startOpening({
  open(opened) {
    change(opened, "opened");
    announce(`Opened a puzzle with ${givens()}.`);
  },
  tell,
});

/** @param {string} linked */
async function openLink(linked) {
  if (linked === draft) return;
  const question = "Replace the board that you typed?";
  if (isTyped() && !(await confirmed(question, "Another puzzle will take its place.", "Replace it"))) return;
  change(linked, "linked");
}

/** @type {import("../common/router.js").View} */
export const solveView = {
  async enter(argument) {
    forgetArgument();
    draw();
    board.focus();
    const linked = linkedPuzzle(argument);
    if (linked) await openLink(linked);
    else if (argument) tell(cutLink());
  },
};
