// Figures over many games. Auto-solved ones count for nothing.

import { GRADES, capital, duration, number, percent } from "../common/words.js";

/** @import { Result } from "../api.js" */

/** Advice follows what the player finds hard now. */
const ADVISED_GAMES = 20;
const ADVISED_TECHNIQUES = 3;
const SINGLES = /single|last-value/;
const GRADES_OF_SINGLES = ["easy", "medium"];

export const NO_ADVICE = "No hint has shown a technique that you need to practise.";

/** @param {Result[]} games */
export const earned = (games) => games.filter((game) => !game.auto_solved);

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {(number | null)[]} values */
function mean(values) {
  const known = values.filter((value) => value !== null);
  return known.length ? sum(known) / known.length : null;
}

/**
 * @param {Result[]} games
 * @param {"seconds" | "correct" | "mistakes" | "hints"} counter
 */
export const total = (games, counter) => sum(games.map((game) => game[counter]));

/**
 * The fastest game without a hint, replays aside.
 * @param {Result[]} games
 */
function bestTime(games) {
  const times = games.filter((game) => game.hints === 0 && !game.replay).map((game) => game.seconds);
  return times.length ? Math.min(...times) : null;
}

/** @type {[title: string, of: (games: Result[]) => string][]} */
const FIGURES = [
  ["Solved", (games) => number(games.length)],
  ["Best time", (games) => duration(bestTime(games))],
  ["Mean time", (games) => duration(mean(games.map((game) => game.seconds)))],
  ["Accuracy", (games) => percent(mean(games.map((game) => game.accuracy)))],
  ["Efficiency", (games) => percent(mean(games.map((game) => game.efficiency)))],
  ["Hints", (games) => number(total(games, "hints"))],
  ["Mistakes", (games) => number(total(games, "mistakes"))],
];

/**
 * A header, a row for each grade, and one for them all.
 * @param {Result[]} games
 */
export function gradeTable(games) {
  const solved = earned(games);
  /** @type {(title: string, games: Result[]) => string[]} */
  const row = (title, some) => [title, ...FIGURES.map(([, of]) => of(some))];
  const rows = GRADES.map((grade) =>
    row(
      capital(grade),
      solved.filter((game) => game.difficulty === grade),
    ),
  );
  return [["Grade", ...FIGURES.map(([title]) => title)], ...rows, row("All", solved)];
}

/**
 * @param {Result[]} games
 * @returns {[title: string, value: string][]}
 */
export function headlines(games) {
  const solved = earned(games);
  return [
    ["Games solved", number(solved.length)],
    ["Time played", duration(total(solved, "seconds"))],
    ["Mean accuracy", percent(mean(solved.map((game) => game.accuracy)))],
    ["Perfect games", number(solved.filter((game) => game.badges.includes("perfect")).length)],
  ];
}

/**
 * How many hints showed each technique, the commonest first. A game that was given up still shows what to practise.
 * @param {Result[]} games
 */
export function hintedTechniques(games) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of games.flatMap((game) => game.techniques)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort(([, first], [, second]) => second - first);
}

/**
 * Every hint ends in a single, so singles are advised only from games of the grades that are about them.
 * @param {Result} game
 */
function advisable(game) {
  if (GRADES_OF_SINGLES.includes(game.difficulty)) return game;
  return { ...game, techniques: game.techniques.filter((name) => !SINGLES.test(name)) };
}

/** @param {Result[]} games */
export function toPractise(games) {
  return hintedTechniques(games.slice(-ADVISED_GAMES).map(advisable)).slice(0, ADVISED_TECHNIQUES);
}
