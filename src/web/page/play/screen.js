// Draws the Play view.

import { Board } from "../board/board.js";
import { EMPTY_PUZZLE, squaresOf } from "../board/squares.js";
import { enableActions, fill, find, icon } from "../common/dom.js";
import { post } from "../common/notices.js";
import { capital, duration } from "../common/words.js";
import { isTouched } from "./game.js";

/** @import { Game } from "./game.js" */

/**
 * @typedef {object} Aid What the page is pointing out, until the board next changes.
 * @property {import("./hint.js").Hint} [hint]
 * @property {number[]} [wrong]
 */

export const root = find("#play-view");
export const board = new Board(find("#play-board"), "Sudoku");

/** @param {Game | null} game */
export function drawTime(game) {
  fill(find("#time"), duration((game?.milliseconds ?? 0) / 1000));
}

/**
 * @param {Game | null} game
 * @param {Aid} aid
 * @param {number | undefined} held The digit in hand, if there is one.
 */
export function drawBoard(game, aid, held) {
  if (!game || game.paused) return board.draw(squaresOf(EMPTY_PUZZLE));
  if (game.outcome) return board.draw(game.squares);
  if (aid.hint) return aid.hint.draw(board, game);
  const lit = held || game.squares[board.selected].digit;
  const flags = { ...board.highlights(game.squares, lit), wrong: aid.wrong ?? [] };
  return board.draw(game.squares, flags, (_, digit) => (digit === lit ? "lit" : undefined));
}

/** @param {Game | null} game */
export function drawStatus(game) {
  const paused = game?.paused ?? false;
  const live = game !== null && !game.outcome && !paused;
  fill(find("#grade"), capital(game?.difficulty ?? "play"));
  fill(find("#mistakes"), String(game?.mistakes ?? 0));
  fill(find("#hints"), String(game?.hints ?? 0));
  drawTime(game);
  fill(find("#pause"), icon(paused ? "play" : "pause")).ariaLabel = paused ? "Resume" : "Pause";
  find("#curtain").hidden = !paused;
  board.element.inert = paused;
  board.element.classList.toggle("won", game?.outcome === "solved");
  enableActions(root, {
    ...Object.fromEntries(["erase", "markAll", "hint", "reveal", "check", "solve"].map((action) => [action, live])),
    undo: live && game.undo.length > 0,
    redo: live && game.redo.length > 0,
    pause: live || paused,
    restart: game !== null && isTouched(game),
  });
}

/**
 * Puts a message in the panel. If it replaces the button that had the focus, the focus goes to its own, or the board.
 * @param {HTMLElement} [message]
 */
export function tell(message) {
  const area = find("#play-notice");
  const hadFocus = area.contains(document.activeElement);
  // The board stays in sight only for as long as a hint is being read.
  if (area.querySelector(".hint")) scrollTo(0, 0);
  post(area, message);
  const own = area.querySelector("button");
  if (hadFocus && own) own.focus({ preventScroll: true });
  else if (hadFocus) board.focus();
}
