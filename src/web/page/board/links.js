// Links that hold a puzzle.

import { notice } from "../common/notices.js";
import { isPuzzle } from "./squares.js";

/**
 * A link that opens a puzzle in one of the views. Zeros stand for empty cells, since chat programs cut off final dots.
 * @param {"play" | "solve" | "watch"} view
 * @param {string} puzzle
 */
export const linkTo = (view, puzzle) => `${location.origin}/#${view}/${puzzle.replaceAll(".", "0")}`;

/** @param {string} argument The end of a link. */
export const linkedPuzzle = (argument) => (isPuzzle(argument) ? argument.replaceAll("0", ".") : undefined);

export const cutLink = () => notice("bad", "That link holds no puzzle", "It may have been cut short on its way.");
