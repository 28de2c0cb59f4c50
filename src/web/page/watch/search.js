// A search on the server, replayed move by move. It holds one slice of moves at a time, however long the search.

import * as api from "../api.js";

export class Search {
  /** The placements that stand. @type {api.Candidate[]} */
  trail = [];
  /** The latest move, if it was a retreat: what it took back. @type {api.Candidate | undefined} */
  retreat;
  recursions = 1;
  backtracks = 0;
  /** @type {api.Slice["status"]} */
  status = "searching";

  #question;
  /** @type {api.Slice} */
  #slice = { moves: [], status: "searching", cursor: null };
  #played = 0;
  /** @type {Promise<void> | undefined} */
  #fetching;

  /**
   * @param {string} puzzle
   * @param {string} engine
   */
  constructor(puzzle, engine) {
    this.#question = { puzzle, engine };
  }

  /**
   * Makes sure that there is a move to play, unless the search has ended.
   * @param {number} limit How many to ask for, if none is left.
   */
  async prepare(limit) {
    if (this.#played < this.#slice.moves.length || this.#slice.status !== "searching") return;
    this.#fetching ??= this.#fetch(limit).finally(() => (this.#fetching = undefined));
    await this.#fetching;
  }

  /** @param {number} count How many moves to play, at most. */
  advance(count) {
    const { moves, status } = this.#slice;
    const end = Math.min(this.#played + count, moves.length);
    while (this.#played < end) this.#play(moves[this.#played++]);
    if (this.#played === moves.length) this.status = status;
  }

  /** @param {number} limit */
  async #fetch(limit) {
    this.#slice = await api.search({ ...this.#question, cursor: this.#slice.cursor, limit });
    this.#played = 0;
  }

  /** @param {api.Candidate} move */
  #play(move) {
    if (move[1]) {
      this.trail.push(move);
      this.retreat = undefined;
      this.recursions += 1;
    } else {
      this.retreat = this.trail.pop();
      this.backtracks += 1;
    }
  }
}
