// The pieces that the Result and History views are built of.

import { button, html, icon } from "../common/dom.js";
import { busy } from "../common/notices.js";
import { plural, techniqueTitle } from "../common/words.js";
import { practise } from "../play/dealing.js";
import { NO_ADVICE, toPractise } from "./statistics.js";

/** @import { Badge, Result } from "../api.js" */
/** @import { Child } from "../common/dom.js" */

/**
 * @param {string} title
 * @param {Child[]} content
 */
export const card = (title, ...content) => html("section", { class: "card" }, html("h2", {}, title), ...content);

/** @param {string} text */
export const aside = (text) => html("p", { class: "muted" }, text);

/** @param {[title: string, value: string, definition?: string][]} figures */
export function tiles(figures) {
  const items = figures.map(([title, value, definition]) =>
    html(
      "div",
      {},
      html("dt", {}, title),
      html("dd", {}, html("b", {}, value), definition && html("span", {}, definition)),
    ),
  );
  return html("dl", { class: "tiles" }, ...items);
}

/**
 * A table that scrolls sideways where it must. The first cell of each row names it.
 * @param {string} label
 * @param {Child[][]} rows The header comes first.
 */
export function dataTable(label, [header, ...rows]) {
  const head = html("tr", {}, ...header.map((title) => html("th", { scope: "col" }, title)));
  const body = rows.map(([name, ...cells]) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((cell) => html("td", {}, cell))),
  );
  const whole = html("table", {}, html("thead", {}, head), html("tbody", {}, ...body));
  return html("div", { class: "scroller", role: "region", "aria-label": label, tabindex: 0 }, whole);
}

/**
 * @param {Badge[]} badges
 * @param {Result[]} games Each badge says how many of these earned it, unless there is only the one.
 */
export function badgeList(badges, games) {
  const items = badges.map(({ name, title, rule }) => {
    const count = games.filter((game) => game.badges.includes(name)).length;
    const tally = count === 0 ? "not yet" : count > 1 && `× ${count}`;
    const words = html("div", {}, html("b", {}, title), " ", tally && html("small", {}, tally), html("p", {}, rule));
    return html(
      "li",
      { class: count === 0 && "locked" },
      html("span", {}, icon(count ? `badge-${name}` : "lock")),
      words,
    );
  });
  return html("ul", { class: "badges" }, ...items);
}

/**
 * What to practise, from the techniques that these games needed hints for.
 * @param {Result[]} games
 * @param {Record<string, string>} summaries
 */
export function advice(games, summaries) {
  const items = toPractise(games).map(([name, count]) => {
    const title = techniqueTitle(name);
    const start = button("Practise", () => start.ariaBusy ?? busy(start, practise(name)));
    start.ariaLabel = `Practise ${title}`;
    const words = html(
      "div",
      {},
      html("b", {}, title),
      " ",
      html("small", {}, `in ${plural(count, "hint")}`),
      html("p", {}, summaries[name]),
    );
    return html("li", {}, words, start);
  });
  return card("What to practise", items.length ? html("ul", { class: "advice" }, ...items) : aside(NO_ADVICE));
}
