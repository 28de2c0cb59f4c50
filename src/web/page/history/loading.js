// Fetches the history for a view, and says so when that fails or games are missing from it.

import * as api from "../api.js";
import { button, fill, html } from "../common/dom.js";
import { Errand, wasCalledOff } from "../common/errand.js";
import { busy, notice } from "../common/notices.js";
import { delayOf, deliverGames, unlessStalled, waitingGames } from "../common/outbox.js";
import { checkPlayer, player } from "../common/player.js";
import { refreshView } from "../common/router.js";
import { plural, reason } from "../common/words.js";

const loading = new Errand();

const retry = () => html("div", { class: "row" }, button("Try again", refreshView));

/** @param {string[]} ids */
const unsaved = (ids) =>
  notice("warning", `${plural(ids.length, "game")} waiting in this browser`, ...new Set(ids.map(delayOf)), retry());

/**
 * @param {HTMLElement} area
 * @param {(history: api.History) => import("../common/dom.js").Child[]} render
 */
export async function fillFromHistory(area, render) {
  const signal = loading.begin();
  fill(area);
  try {
    const delivery = deliverGames();
    await busy(area, unlessStalled(delivery));
    const waiting = waitingGames();
    const history = await busy(area, api.history(signal));
    fill(area, waiting.length > 0 && unsaved(waiting), ...render(history));
    if (history.player !== player) checkPlayer();
    await delivery;
    const isOutdated = waitingGames().length < waiting.length;
    if (isOutdated && !signal.aborted && area.checkVisibility()) refreshView();
  } catch (error) {
    if (wasCalledOff(error)) return;
    fill(area, html("div", { role: "alert" }, notice("bad", "The history is out of reach", reason(error), retry())));
  }
}
