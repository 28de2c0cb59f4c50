// The game that is on the table. Each player has their own: it outlives a reload, and follows them from tab to tab.

import { Errand } from "../common/errand.js";
import { confirmed, toast } from "../common/notices.js";
import { onPlayerChange, own } from "../common/player.js";
import { onChangeInAnotherTab, recall, remember } from "../common/storage.js";
import { isTouched, isUnderWay, newGame } from "./game.js";

/** @import { Deal } from "../api.js" */
/** @import { Game } from "./game.js" */

/** How many puzzles are remembered as played. */
const MOST_PLAYED = 500;

/** @param {Game | null} game */
const progressOf = (game) => game && [game.id, game.undo.length, game.moves, game.hints].join();

/** @param {Game | null} game */
const turnOf = (game) => game?.turn ?? 0;

/** @returns {Game | null} */
const stored = () => recall(own("game"), null);

/** Sends `swap` when another game takes the place of the one that was there, and then `start` if it is a new one. */
class Table extends EventTarget {
  game = stored();
  #dealing = new Errand();
  /** What this tab stored last. */
  #saved = "";

  constructor() {
    super();
    onChangeInAnotherTab(
      () => own("game"),
      () => this.#follow(),
    );
    onPlayerChange((inherits) => (inherits ? this.#handOver() : this.#changeSeats()));
  }

  /** Stores what the player has done here, which pauses the game in every other tab. */
  save() {
    if (this.game) this.game.turn = Math.max(turnOf(this.game), turnOf(stored())) + 1;
    this.saveTime();
  }

  /** Stores the game when only its clock has moved. */
  saveTime() {
    this.#saved = JSON.stringify(this.game);
    remember(own("game"), this.game);
  }

  /** @param {Deal} deal */
  start(deal) {
    const left = this.game && isTouched(this.game) ? [this.game.puzzle] : [];
    const played = [...new Set([...left, ...recall(own("played"), [])])].slice(0, MOST_PLAYED);
    remember(own("played"), played);
    this.#dealing.callOff();
    this.#swap(newGame(deal, played.includes(deal.puzzle)));
    this.save();
    this.dispatchEvent(new Event("start"));
  }

  /**
   * Starts the game that `request` brings, unless the player has begun another or played on while it was on its way.
   * @param {(signal: AbortSignal) => Promise<Deal | undefined>} request
   * @returns {Promise<boolean>} Whether it did.
   */
  async deal(request) {
    const before = progressOf(this.game);
    const deal = await request(this.#dealing.begin());
    if (!deal) return false;
    const isWanted = progressOf(this.game) === before;
    if (isWanted) this.start(deal);
    else if (this.game && isTouched(this.game)) toast("You played on, so the new puzzle was put aside.");
    return isWanted;
  }

  /** Whether the player is content to lose what is on the table. */
  async mayClear() {
    if (!this.game || !isUnderWay(this.game)) return true;
    return confirmed("Leave the game in progress?", "Its board and its time will be lost.", "Leave it");
  }

  /** What the guest had is the player's from now on. */
  #handOver() {
    for (const name of ["game", "played"]) {
      const value = recall(name, null);
      remember(name, null);
      remember(own(name), value);
    }
  }

  #changeSeats() {
    this.#dealing.callOff();
    this.#load();
  }

  /** Another tab's clock may tick once more before it hears that the player has come here. That tick is overruled. */
  #follow() {
    const other = stored();
    // The news is late, and what it tells of has been overruled already.
    if (JSON.stringify(other) === this.#saved) return;
    if (other && turnOf(other) < turnOf(this.game)) this.saveTime();
    else this.#load();
  }

  /** Paused, so that only the tab being played in runs the clock and writes. */
  #load() {
    const game = stored();
    this.#saved = "";
    this.#swap(game && { ...game, paused: !game.outcome });
  }

  /** @param {Game | null} game */
  #swap(game) {
    this.game = game;
    this.dispatchEvent(new Event("swap"));
  }
}

export const table = new Table();
