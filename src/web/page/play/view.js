// The Play view: what each button and key does to the game.

import { Hand } from "../board/hand.js";
import { bindKeys } from "../board/keys.js";
import { cutLink, linkedPuzzle } from "../board/links.js";
import { typedDigit } from "../board/pad.js";
import { conflicts, nameOf } from "../board/squares.js";
import { bindActions, button, find, html } from "../common/dom.js";
import { announce, ask, busy, confirmed, notice, toast } from "../common/notices.js";
import { delayOf, deliverGames, postGame } from "../common/outbox.js";
import { forgetArgument } from "../common/router.js";
import { recall, remember } from "../common/storage.js";
import { plural } from "../common/words.js";
import { Clock } from "./clock.js";
import { chooseGrade, dealLink, dealNew, restart } from "./dealing.js";
import * as rules from "./game.js";
import { Hint, TOO_DEEP } from "./hint.js";
import { board, drawBoard, drawStatus, drawTime, root, tell } from "./screen.js";
import { table } from "./table.js";

/** @import { Game } from "./game.js" */

/** Time to admire the full board. */
const FLOURISH_MILLISECONDS = 900;

const SHORTCUTS = new Map(Object.entries({ n: "pencil", h: "hint", r: "reveal", c: "check", p: "pause", "?": "keys" }));

const hand = new Hand(find("#play-pad"), find("#play-order"), (digit) => write(digit), draw);
const clock = new Clock(tick);

/** @type {import("./screen.js").Aid} */
let aid = {};
let isOpen = false;
let pencilling = recall("pencilling", false);

function draw() {
  const { game } = table;
  clock.run(isOpen && !document.hidden && game !== null && !game.paused && !game.outcome);
  drawBoard(game, aid, hand.held);
  hand.draw(game?.squares ?? []);
  drawStatus(game);
  find("#pencil").ariaPressed = String(pencilling);
}

/** @param {number} milliseconds */
function tick(milliseconds) {
  const { game } = table;
  if (!game || game.paused || game.outcome) return;
  game.milliseconds += milliseconds;
  drawTime(game);
  table.saveTime();
}

/**
 * Replaces whatever was being pointed out.
 * @param {import("./screen.js").Aid} next
 * @param {HTMLElement} [message]
 */
function point(next, message) {
  aid = next;
  draw();
  tell(message);
}

/** Points out only what the game itself calls for: that it has ended, or why a full board has not ended it. */
function settle() {
  const { game } = table;
  if (game?.outcome) return point({}, ending(game));
  if (!game || game.paused || game.squares.some(({ digit }) => !digit)) return point({});
  const wrong = rules.wrongCells(game);
  return point({ wrong }, wrongDigits(wrong, "The board is full, but not solved."));
}

/** @param {Game} game */
function ending({ id, outcome }) {
  const links = html(
    "div",
    { class: "row" },
    button("See the result", () => (location.hash = `result/${id}`)),
  );
  if (outcome === "solved") return notice("good", "Solved", links);
  return notice("warning", "Auto-solved", "This game goes into your history, but earns nothing.", links);
}

/** @param {Game} game */
async function finish(game) {
  postGame(rules.tallyOf(game));
  const flourish = new Promise((resolve) => setTimeout(resolve, FLOURISH_MILLISECONDS));
  await deliverGames();
  const delay = delayOf(game.id);
  if (delay) return toast(`Your game is kept in this browser until it can be saved. ${delay}`);
  await flourish;
  if (isOpen && table.game === game && game.outcome === "solved") location.hash = `result/${game.id}`;
  return undefined;
}

/**
 * Changes the game, if it is being played.
 * @param {(game: Game) => void} change
 */
function play(change) {
  const { game } = table;
  if (!game || game.paused || game.outcome) return;
  change(game);
  if (game.outcome) finish(game);
  table.save();
  settle();
}

/**
 * @param {number} digit 0 erases.
 * @param {boolean} asMark
 */
function write(digit, asMark = pencilling) {
  const { hint } = aid;
  if (asMark && table.game && hint?.strikes(table.game, board.selected, digit)) {
    return removeByHand(table.game, hint, digit);
  }
  return play((game) => {
    const [cell, { mistakes }] = [board.selected, game];
    if (game.squares[cell].kind !== "entry") return announce(`${nameOf(cell)} is locked.`);
    if (!digit) rules.erase(game, cell);
    else if (!asMark) rules.enter(game, cell, digit);
    else if (!game.squares[cell].digit) rules.toggleMark(game, cell, digit);
    const { digit: entered, marks } = game.squares[cell];
    const faults = [conflicts(game.squares).includes(cell) && "conflict", game.mistakes > mistakes && "a mistake"];
    const content = entered || (marks ? `pencilmarks ${[...marks].join(" ")}` : "empty");
    return announce([`${nameOf(cell)}: ${content}`, ...faults].filter(Boolean).join(", "));
  });
}

/** @param {"undo" | "redo"} direction */
function travel(direction) {
  play((game) => board.select(rules.travel(game, direction) ?? board.selected));
}

/**
 * @param {Game} game
 * @param {Hint} hint
 */
function showHint(game, hint) {
  const { technique, removals, placement } = hint.step;
  rules.countHint(game, hint.from, technique);
  table.save();
  if (placement) board.select(placement[0]);
  /** @param {1 | -1} by */
  function turn(by) {
    if (by > 0) rules.ruleOut(game, removals);
    hint.turn(by);
    showHint(game, hint);
  }
  const finishHint = () => play(() => followToEnd(game, hint));
  point({ hint }, hint.card({ next: () => turn(1), back: () => turn(-1), finish: finishHint, close: settle }));
}

/**
 * @param {Game} game
 * @param {Hint} hint At its last step.
 */
function followToEnd(game, { step: { placement }, removals }) {
  if (!placement) return rules.remove(game, removals);
  board.select(placement[0]);
  rules.ruleOut(game, removals);
  return rules.reveal(game, placement[0], removals);
}

/**
 * Makes one of a step's removals, in the selected cell. The step stays until they are all made.
 * @param {Game} game
 * @param {Hint} hint
 * @param {number} digit
 */
function removeByHand(game, hint, digit) {
  play(() => rules.remove(game, [[board.selected, digit]]));
  if (hint.catchUp(game)) showHint(game, hint);
}

/** Asking again while a hint is open leads on through it, and costs nothing more. */
async function askHint() {
  const { game } = table;
  if (aid.hint) return find("#play-notice .primary").click();
  if (!game || game.paused || game.outcome || board.element.ariaBusy) return undefined;
  const wrong = rules.wrongCells(game);
  if (wrong.length) {
    board.select(wrong[0]);
    return point({ wrong }, wrongDigits(wrong, "Logic cannot go on until the board is right."));
  }
  const asked = aid;
  const hint = await busy(board.element, Hint.find(game));
  if (aid !== asked) return undefined;
  if (!hint) return tell(notice("warning", "No short way on", TOO_DEEP));
  return showHint(game, hint);
}

/**
 * @param {number[]} cells
 * @param {string} [advice]
 */
function wrongDigits(cells, advice) {
  return notice("bad", plural(cells.length, "wrong digit"), `Struck through: ${cells.map(nameOf).join(", ")}.`, advice);
}

function reveal() {
  play((game) => {
    const cell = board.selected;
    if (rules.rightCells(game).includes(cell)) return toast("That cell is right already. Choose another to reveal.");
    game.hints += 1;
    rules.reveal(game, cell);
    return announce(`${nameOf(cell)} is ${game.solution[cell]}.`);
  });
}

function check() {
  const { game } = table;
  if (!game || game.paused || game.outcome) return;
  const wrong = rules.wrongCells(game);
  const left = `${plural(81 - rules.rightCells(game).length, "cell")} to go.`;
  point({ wrong }, wrong.length ? wrongDigits(wrong) : notice("good", "All right so far", left));
}

function pause() {
  const { game } = table;
  if (!game || game.outcome) return;
  game.paused = !game.paused;
  table.save();
  settle();
  (game.paused ? find("#curtain button") : board).focus();
}

/** @type {Record<string, () => unknown>} */
const actions = {
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  erase: () => write(0),
  pencil() {
    pencilling = !pencilling;
    remember("pencilling", pencilling);
    announce(`Pencil ${pencilling ? "on" : "off"}.`);
    draw();
  },
  markAll: () => play(rules.markAll),
  hint: askHint,
  reveal,
  check,
  async solve() {
    if (await confirmed("Show the solution?", "That ends the game, and it earns nothing.", "Solve"))
      play(rules.autoSolve);
  },
  restart: () => table.game && restart(table.game),
  newGame: chooseGrade,
  pause,
  keys: () => ask("#keys"),
};

/**
 * A key that is held down acts once, or else H would run through hint after hint.
 * @param {string} action
 * @param {KeyboardEvent} event
 */
function runShortcut(action, { repeat }) {
  if (!repeat) actions[action]();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [typed, key] = [typedDigit(event), event.key.toLowerCase()];
  const command = event.ctrlKey || event.metaKey;
  const shortcut = !command && !event.altKey && SHORTCUTS.get(key);
  if (typed) write(typed.digit, pencilling !== typed.shifted);
  else if (command && (key === "z" || key === "y")) travel(key === "y" || event.shiftKey ? "redo" : "undo");
  else if (shortcut) runShortcut(shortcut, event);
  else if (key === "escape") settle();
  else return false;
  return true;
}

bindActions(root, actions);
bindKeys(root, board, onKey);
board.select(recall("cell", 0));
board.addEventListener("select", () => {
  remember("cell", board.selected);
  draw();
});
board.addEventListener("pick", () => {
  const square = table.game?.squares[board.selected];
  if (square) hand.touch(square.digit, square.kind !== "entry");
});
table.addEventListener("swap", () => {
  settle();
  if (isOpen && document.hasFocus()) board.focus();
});
table.addEventListener("start", () => isOpen && scrollTo(0, 0));
document.addEventListener("visibilitychange", draw);

/** @type {import("../common/router.js").View} */
export const playView = {
  async enter(argument) {
    forgetArgument();
    isOpen = true;
    settle();
    board.focus();
    const linked = linkedPuzzle(argument);
    if (linked) await dealLink(linked);
    if (!table.game && isOpen) await dealNew({ difficulty: "easy" });
    if (argument && !linked) tell(cutLink());
  },
  leave() {
    isOpen = false;
    clock.run(false);
  },
};
