// The History view: all of a player's games, as an overview, a table, charts and statistics.

import * as api from "../api.js";
import { button, fill, find, html } from "../common/dom.js";
import { checkPlayer, player } from "../common/player.js";
import { download } from "../common/sharing.js";
import { GRADES, capital, date, duration, number, percent, plural, techniqueTitle } from "../common/words.js";
import { chooseGrade } from "../play/dealing.js";
import { barChart, donut } from "./charts.js";
import { fillFromHistory } from "./loading.js";
import { MEASURES } from "./measures.js";
import { advice, aside, badgeList, card, dataTable, tiles } from "./parts.js";
import { earned, gradeTable, headlines, hintedTechniques, total } from "./statistics.js";

/** @import { History, Result } from "../api.js" */

const ROWS_AT_ONCE = 100;
const CHARTED_GAMES = 10;

/** @param {History} history */
function overview({ games, badges, techniques }) {
  const solved = earned(games);
  const counts = {
    correct: total(solved, "correct"),
    hints: total(solved, "hints"),
    mistakes: total(solved, "mistakes"),
  };
  const left = html("div", { class: "stack" }, card("All your moves", donut(counts)), advice(games, techniques));
  return [tiles(headlines(games)), html("div", { class: "cards" }, left, card("Badges", badgeList(badges, games)))];
}

/** @param {Result} game */
function rowOf(game) {
  const link = html("a", { href: `#result/${game.id}` }, date(game.finished));
  const badges = game.auto_solved ? "auto-solved" : number(game.badges.length);
  return [link, capital(game.difficulty), ...MEASURES.map(({ of }) => of(game)), badges];
}

/** @param {History} history */
function table({ games }) {
  const area = html("div", { class: "stack" });
  const header = ["Finished", "Grade", ...MEASURES.map(({ title }) => title), "Badges"];
  /** @param {number} count */
  function show(count) {
    const rows = games.slice(-count).reverse().map(rowOf);
    const more = button("Show earlier games", () => {
      show(count + ROWS_AT_ONCE);
      area.querySelectorAll("a")[count].focus();
    });
    return fill(area, dataTable("Games, latest first", [header, ...rows]), games.length > count && more);
  }
  return [show(ROWS_AT_ONCE)];
}

/** @param {History} history */
function charts({ games }) {
  const solved = earned(games);
  const recent = solved.map((game, index) => ({ ...game, label: `#${index + 1}` })).slice(-CHARTED_GAMES);
  /** @type {(label: string, value: number) => import("./charts.js").Datum} */
  const counted = (label, value) => ({ label, value, text: number(value) });
  const times = recent.map(({ label, seconds }) => ({ label, value: seconds, text: duration(seconds) }));
  const accuracies = recent.map(({ label, accuracy }) => ({ label, value: accuracy ?? 0, text: percent(accuracy) }));
  const grades = GRADES.map((grade) =>
    counted(capital(grade), solved.filter((game) => game.difficulty === grade).length),
  );
  const hinted = hintedTechniques(games).map(([name, count]) => counted(techniqueTitle(name), count));
  const cards = [
    card("Time of your latest games", recent.length ? barChart("columns", times) : aside("No game solved yet.")),
    card(
      "Accuracy of your latest games",
      recent.length ? barChart("columns", accuracies, 100) : aside("No game solved yet."),
    ),
    card("Games by grade", barChart("bars", grades)),
    card("Hints by technique", hinted.length ? barChart("bars", hinted) : aside("No technique has needed a hint.")),
  ];
  return [html("div", { class: "cards" }, ...cards)];
}

/** @param {History} history */
function statistics({ games }) {
  const leftOut = plural(games.length - earned(games).length, "auto-solved game");
  const note = `Accuracy and efficiency are means over games. A best time is one without hints, and no replay. Left out: ${leftOut}.`;
  return [dataTable("Statistics by grade", gradeTable(games)), aside(note)];
}

const SECTIONS = new Map(Object.entries({ overview, table, charts, statistics }));

function nothingYet() {
  const start = html("div", { class: "row" }, button("New game", chooseGrade, "primary"));
  return [card("No games yet", aside("Finish one, and your times, badges and advice will gather here."), start)];
}

/** If the login has ended, the server would give the guest's games, so that is told instead. */
async function exportGames() {
  const asker = player;
  const file = await api.historyFile();
  if ((await api.session()).player === asker) download("ninefold-history.csv", file);
  else await checkPlayer();
}

find("#export").addEventListener("click", exportGames);

/** @type {import("../common/router.js").View} */
export const historyView = {
  enter(argument) {
    const name = SECTIONS.has(argument) ? argument : "overview";
    for (const link of document.querySelectorAll("#sections a")) {
      link.ariaCurrent = String(link.getAttribute("href") === `#history/${name}`);
    }
    if (argument) find("#sections [aria-current=true]").focus();
    return fillFromHistory(find("#history-content"), (history) => {
      const { player: owner, games } = history;
      const guest = "Playing as a guest. Register, and these games move to your account.";
      fill(find("#history-owner"), owner === null ? guest : html("span", {}, "The games of ", html("bdi", {}, owner)));
      return games.length ? (SECTIONS.get(name) ?? overview)(history) : nothingYet();
    });
  },
};
