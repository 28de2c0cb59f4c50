// The board that is being made in Solve. Each tab has its own.

import { EMPTY_PUZZLE, isPuzzle } from "../board/squares.js";
import { recall, recallInTab, remember } from "../common/storage.js";

/** @typedef {"typed" | "opened" | "linked"} Origin Where the latest change to a board came from. */

/** A tab that is opened by a link borrows nothing from the others, so it has nothing to lose. */
const isLinkedTab = location.hash.startsWith("#solve/") && !recall("draft", "", "sessionStorage");

let origin = isLinkedTab ? "linked" : recallInTab("draftOrigin") || "typed";

export let draft = [recallInTab("draft")].find(isPuzzle) ?? EMPTY_PUZZLE;

/** Whether the board holds work that is nowhere else. */
export const isTyped = () => origin === "typed" && draft !== EMPTY_PUZZLE;

/** @type {((before: string) => void)[]} */
const listeners = [];

/** @param {(before: string) => void} listener */
export function onDraftChange(listener) {
  listeners.push(listener);
}

/**
 * @param {string} next
 * @param {Origin} from New tabs start from it, unless it is a link that was only opened.
 */
export function setDraft(next, from) {
  const before = draft;
  [draft, origin] = [next, from];
  for (const [name, value] of Object.entries({ draft, draftOrigin: origin })) {
    remember(name, value, "sessionStorage");
    if (origin !== "linked") remember(name, value);
  }
  for (const listener of listeners) listener(before);
}
