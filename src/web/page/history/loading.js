// Fetches the history for a view, and says so when that fails.

import * as api from "../api.js";
import { button, fill, html } from "../common/dom.js";
import { busy, notice } from "../common/notices.js";
import { refreshView } from "../common/router.js";
import { reason } from "../common/words.js";
import { deliverGames } from "./outbox.js";

/**
 * @param {HTMLElement} area
 * @param {(history: api.History) => import("../common/dom.js").Child[]} render
 */
export async function fillFromHistory(area, render) {
  fill(area);
  try {
    const history = await busy(area, deliverGames().then(api.history));
    fill(area, ...render(history));
  } catch (error) {
    const retry = html("div", { class: "row" }, button("Try again", refreshView));
    fill(area, html("div", { role: "alert" }, notice("bad", "The history is out of reach", reason(error), retry)));
  }
}
