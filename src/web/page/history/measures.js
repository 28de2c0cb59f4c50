// The six measures of a game, each with its definition.

import { duration, number, percent } from "../common/words.js";

/** @type {{ title: string, definition: string, of: (game: import("../api.js").Result) => string }[]} */
export const MEASURES = [
  { title: "Time", definition: "On the clock, with pauses left out.", of: (game) => duration(game.seconds) },
  {
    title: "Accuracy",
    definition: "Correct moves, out of correct moves and mistakes.",
    of: (game) => percent(game.accuracy),
  },
  {
    title: "Efficiency",
    definition: "Correct moves, out of all entries, erasures, undos, redos and hints.",
    of: (game) => percent(game.efficiency),
  },
  {
    title: "Correct moves",
    definition: "Cells that you filled in rightly yourself.",
    of: (game) => number(game.correct),
  },
  {
    title: "Hints",
    definition: "Digits that you took a hint for, and cells revealed.",
    of: (game) => number(game.hints),
  },
  {
    title: "Mistakes",
    definition: "Digits entered that were not the solution's.",
    of: (game) => number(game.mistakes),
  },
];
