// The ways to a new game: by grade, from a link, or from the start of the same puzzle.

import * as api from "../api.js";
import { isPuzzle } from "../board/squares.js";
import { find } from "../common/dom.js";
import { announce, ask, busy, confirmed, toast } from "../common/notices.js";
import { GRADES } from "../common/words.js";
import { isUnderWay } from "./game.js";
import { table } from "./table.js";

/** @param {string} difficulty */
export async function dealGrade(difficulty) {
  table.start(await busy(find("#play-board"), api.deal({ difficulty })));
  announce(`A new ${difficulty} puzzle.`);
}

export async function chooseGrade() {
  find("#new-game-warning").hidden = !table.game || !isUnderWay(table.game);
  const difficulty = await ask("#new-game");
  if (!GRADES.includes(difficulty)) return;
  await dealGrade(difficulty);
  location.hash = "play";
}

/** @param {string} text The end of a link. */
export async function dealLink(text) {
  if (!isPuzzle(text)) return toast("That link holds no puzzle. It may have been cut short on its way.");
  const puzzle = text.replaceAll("0", ".");
  if (puzzle === table.game?.puzzle && !table.game.outcome) return undefined;
  const { rating, solutions } = await busy(find("#play-board"), api.solve(puzzle));
  if (!rating) {
    toast("Only a puzzle with exactly one solution can be played. Solve tells you what is wrong with this one.");
    location.replace(`#solve/${text}`);
  } else if (puzzle === solutions[0]) {
    toast("That grid is already full.");
  } else if (await table.mayClear()) {
    table.start({ puzzle, solution: solutions[0], difficulty: rating.difficulty });
  }
  return undefined;
}

/** @param {import("./game.js").Game} game */
export async function restart(game) {
  const consequence = "The board, the clock and the counters go back to the beginning.";
  if (!isUnderWay(game) || (await confirmed("Restart this puzzle?", consequence, "Restart"))) table.start(game);
}
