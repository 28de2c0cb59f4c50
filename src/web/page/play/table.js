// The game that is on the table: it outlives a reload, and follows the player from tab to tab.

import * as api from "../api.js";
import { confirmed } from "../common/notices.js";
import { onChangeInAnotherTab, recall, remember } from "../common/storage.js";
import { isUnderWay, newGame } from "./game.js";

/** @import { Deal, Game } from "./game.js" */

/** Sends `swap` when another game takes the place of the one that was there. */
class Table extends EventTarget {
  /** @type {Game | null} */
  game = recall("game", null);

  constructor() {
    super();
    // Paused here, so that only the tab being played in runs the clock and writes.
    onChangeInAnotherTab("game", () => {
      const stored = recall("game", this.game);
      this.#swap(stored && { ...stored, paused: !stored.outcome });
    });
  }

  save() {
    remember("game", this.game);
  }

  /** @param {Deal} deal */
  start(deal) {
    this.#swap(newGame(deal));
    this.save();
  }

  /** Whether the player is content to lose what is on the table. */
  async mayClear() {
    if (!this.game || !isUnderWay(this.game)) return true;
    return confirmed("Leave the game in progress?", "Its board and its time will be lost.", "Leave it");
  }

  /** @param {string} technique */
  async practise(technique) {
    if (!(await this.mayClear())) return;
    this.start(await api.deal({ technique }));
    location.hash = "play";
  }

  /** @param {Game | null} game */
  #swap(game) {
    this.game = game;
    this.dispatchEvent(new Event("swap"));
  }
}

export const table = new Table();
