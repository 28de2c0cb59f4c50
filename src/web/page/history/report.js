// Games as plain text: a report to keep, and a summary to share.

import { linkTo } from "../board/links.js";
import { download } from "../common/sharing.js";
import { capital, date, duration, percent, plural, techniqueTitle } from "../common/words.js";
import { MEASURES } from "./measures.js";
import { NO_ADVICE, gradeTable, toPractise } from "./statistics.js";

/** @import { History, Result } from "../api.js" */

/** @param {string[][]} rows */
function aligned(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join("  ")
      .trimEnd(),
  );
}

/**
 * @param {History} history
 * @param {Result} game
 */
const badgeTitles = ({ badges }, game) =>
  badges.filter(({ name }) => game.badges.includes(name)).map(({ title }) => title);

/**
 * Saves one game, set against the player's whole history.
 * @param {History} history
 * @param {Result} game
 */
export function saveReport(history, game) {
  const practice = toPractise(history.games).map(
    ([name, count]) => `${techniqueTitle(name)}, in ${plural(count, "hint")}. ${history.techniques[name]}`,
  );
  const about = [
    ["Player", history.player ?? "guest"],
    ["Finished", date(game.finished) + (game.auto_solved ? ", auto-solved" : "")],
    ["Grade", game.difficulty],
    ["Puzzle", game.puzzle],
    ["Badges", badgeTitles(history, game).join(", ") || "none"],
  ];
  const sections = [
    ["NINEFOLD GAME REPORT", ...aligned(about)],
    ["THIS GAME", ...aligned(MEASURES.map(({ title, of, definition }) => [title, of(game), definition]))],
    ["ALL GAMES", ...aligned(gradeTable(history.games))],
    ["WHAT TO PRACTISE", ...(practice.length ? practice : [NO_ADVICE])],
  ];
  const text = sections.map((lines) => `${lines.join("\n")}\n`).join("\n");
  download("ninefold-report.txt", new Blob([text], { type: "text/plain" }));
}

/**
 * @param {History} history
 * @param {Result} game
 */
export function summary(history, game) {
  const outcome = game.auto_solved ? "auto-solved" : `solved in ${duration(game.seconds)}`;
  const accuracy = game.accuracy !== null && `${percent(game.accuracy)} accuracy`;
  const lines = [
    `${capital(game.difficulty)} Sudoku on ninefold, ${outcome}`,
    [accuracy, plural(game.mistakes, "mistake"), plural(game.hints, "hint")].filter(Boolean).join(" · "),
    badgeTitles(history, game)
      .map((title) => `★ ${title}`)
      .join("  "),
    linkTo("play", game.puzzle),
  ];
  return lines.filter(Boolean).join("\n");
}
