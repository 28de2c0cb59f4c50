// Gives the keyboard to a view's board, wherever on the page the focus is.

import { isAsking } from "../common/notices.js";

/** Controls that use every key, those that use the arrows, and those that use Space. */
const FIELDS = "textarea";
const STEERED = "input, select, .board";
const PRESSED = "button, a, input, select, summary";

/**
 * @param {Event} event
 * @param {string} selector
 */
const isIn = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/**
 * @param {HTMLElement} root The view.
 * @param {import("./board.js").Board} board
 * @param {(event: KeyboardEvent) => boolean} onKey Says whether the key meant something.
 */
export function bindKeys(root, board, onKey) {
  document.addEventListener("keydown", (event) => {
    if (root.hidden || isAsking() || isIn(event, FIELDS) || (event.key === " " && isIn(event, PRESSED))) return;
    const focused = document.activeElement;
    const isUsed = (!isIn(event, STEERED) && board.steer(event)) || onKey(event);
    if (!isUsed) return;
    event.preventDefault();
    // Or else a Space among the keys that follow would press the control that had the focus.
    if (document.activeElement === focused) board.focus();
  });
  // A control that was reached with Tab keeps the focus, but one that was clicked gives it back.
  root.addEventListener("click", (event) => {
    if (event.detail > 0 && !isAsking() && !isIn(event, "textarea, select, .board")) board.focus();
  });
}
