// A hint: the logical steps up to the next digit, shown one at a time in words and on the board.

import * as api from "../api.js";
import { arrow } from "../board/arrows.js";
import { BLANK, DIGITS, nameOf } from "../board/squares.js";
import { button, html } from "../common/dom.js";
import { notice } from "../common/notices.js";
import { techniqueTitle } from "../common/words.js";
import { knownCandidates, positionOf, unmade } from "./game.js";

/** @import { Game } from "./game.js" */

export const TOO_DEEP = "The next step is too deep to spell out here. Reveal a cell instead.";

/** More than this is a tangle, and the list says it better. */
const MOST_ARROWS = 40;

/** @param {api.Link[][]} chains */
function arrowsOf(chains) {
  const arrows = chains.flatMap((chain) =>
    chain.flatMap(({ candidate, holds, premises }) =>
      premises.flatMap((at) => arrow(chain[at].candidate, candidate, holds)),
    ),
  );
  return arrows.length <= MOST_ARROWS ? arrows : [];
}

/**
 * @param {api.Candidate[]} candidates
 * @param {number} cell
 * @param {number} digit
 */
const has = (candidates, cell, digit) => candidates.some((other) => other[0] === cell && other[1] === digit);

export class Hint {
  #steps;
  #shown = 0;

  /**
   * @param {api.Step[]} steps
   * @param {string | undefined} from The candidates that it goes on from, if the digits on the board are not enough.
   */
  constructor(steps, from) {
    this.#steps = steps;
    this.from = from;
  }

  /**
   * The hint that was given at this position, for as long as any of it is left to do; or else a new one.
   * @param {Game} game One with no wrong digit on the board.
   * @returns {Promise<Hint | undefined>} None if the very first step is too deep.
   */
  static async find(game) {
    const given = game.hintedAt === positionOf(game) && (await Hint.#ask(game, game.hintedFrom));
    return given || Hint.#ask(game, knownCandidates(game));
  }

  /**
   * @param {Game} game
   * @param {string | undefined} from
   */
  static async #ask(game, from) {
    const hint = new Hint((await api.hint(positionOf(game), from)).steps, from);
    return hint.catchUp(game) ? hint : undefined;
  }

  /** The one that is shown. */
  get step() {
    return this.#steps[this.#shown];
  }

  /** Those of every step. */
  get removals() {
    return this.#steps.flatMap((step) => step.removals);
  }

  /** @param {1 | -1} by */
  turn(by) {
    this.#shown += by;
  }

  /**
   * Passes over the steps whose removals are made, and says whether any step is left.
   * @param {Game} game
   */
  catchUp(game) {
    while (this.step && !this.step.placement && unmade(game, this.step.removals).length === 0) this.turn(1);
    return this.step !== undefined;
  }

  /**
   * Whether the step asks for a candidate to be removed that is still there.
   * @param {Game} game
   * @param {number} cell
   * @param {number} digit
   */
  strikes(game, cell, digit) {
    return !this.step.placement && has(unmade(game, this.step.removals), cell, digit);
  }

  /**
   * Draws the step, with the true candidates in place of the player's pencilmarks: all of them if the hint uses
   * them, and otherwise just those that it speaks of.
   * @param {import("../board/board.js").Board} board
   * @param {Game} game
   */
  draw(board, game) {
    const { candidates, area, pattern, chains, removals, placement } = this.step;
    const usesCandidates = this.from !== undefined || !this.#steps[0].placement;
    // A step that is done is only being looked back at, and shows whole.
    const left = unmade(game, removals);
    const gone = left.length ? removals.filter((removal) => !left.includes(removal)) : [];
    const effects = placement ? [placement] : removals;
    /** @type {(cell: number, digit: number) => string | undefined} */
    const lookOf = (cell, digit) => {
      if (has(effects, cell, digit)) return placement ? "chosen" : "struck";
      return has(pattern, cell, digit) ? "ringed" : undefined;
    };
    const shown = game.squares.map((square, cell) => {
      const marks = DIGITS.filter((digit) => candidates[cell * 9 + digit - 1] !== "." && !has(gone, cell, digit));
      const wanted = marks.filter((digit) => usesCandidates || lookOf(cell, digit));
      return square.digit ? square : { ...BLANK, marks: wanted.join("") };
    });
    const flags = { area, pattern: pattern.map(([cell]) => cell), target: effects.map(([cell]) => cell) };
    board.draw(shown, flags, lookOf, arrowsOf(chains));
  }

  /**
   * The step in words, under the buttons that lead on from it, which are in the same places for every step.
   * @param {Record<"next" | "back" | "finish" | "close", () => void>} on
   */
  card(on) {
    const { technique, text, chains, placement } = this.step;
    const [position, count] = [this.#shown + 1, this.#steps.length];
    const last = placement ? `Place ${placement[1]} in ${nameOf(placement[0])}` : "Remove them";
    const onward = position < count ? button("Next step", on.next, "primary") : button(last, on.finish, "primary");
    onward.toggleAttribute("data-to-read");
    const back = button("Back", on.back);
    back.disabled = position === 1;
    const links = chains.map((chain) => html("ol", {}, ...chain.map((link) => html("li", {}, link.text))));
    return notice(
      "hint",
      techniqueTitle(technique) + (count > 1 ? ` (step ${position} of ${count})` : ""),
      html("div", { class: "row turning" }, onward, count > 1 && back, button("Close", on.close)),
      `${text}.`,
      ...links,
      !placement && position === count && TOO_DEEP,
    );
  }
}
