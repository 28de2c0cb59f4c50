// What the player has in hand: pen or pencil and, if digits are chosen first, a digit.

import { Pad } from "../board/pad.js";
import { chosen, find, findAs } from "../common/dom.js";
import { announce } from "../common/notices.js";
import { recall, remember } from "../common/storage.js";

/** @import { Square } from "../board/squares.js" */

const isDigitFirst = () => chosen("order") === "digit";

export class Hand {
  pencilling = recall("pencilling", false);
  /** 0 for none. */
  held = 0;

  #write;
  #changed;
  #pad = new Pad(find("#play-pad"), (digit) => (isDigitFirst() ? this.#hold(digit) : this.#write(digit)));

  /**
   * @param {(digit: number) => void} write Puts a digit in the selected cell, or erases it for 0.
   * @param {() => void} changed
   */
  constructor(write, changed) {
    this.#write = write;
    this.#changed = changed;
    if (recall("digitFirst", false)) findAs("#orders [value=digit]", HTMLInputElement).checked = true;
    find("#orders").addEventListener("change", () => {
      remember("digitFirst", isDigitFirst());
      this.#hold(0);
    });
  }

  togglePencil() {
    this.pencilling = !this.pencilling;
    remember("pencilling", this.pencilling);
    announce(`Pencil ${this.pencilling ? "on" : "off"}.`);
    this.#changed();
  }

  /**
   * With digits chosen first, a touch writes the held digit, erases it if it is there, or picks up a locked one.
   * @param {Square} square What the selected cell holds.
   */
  touch({ digit, kind }) {
    if (!isDigitFirst()) return;
    if (kind !== "entry") this.#hold(digit);
    else if (this.held) this.#write(digit === this.held ? 0 : this.held);
  }

  /** @param {Square[]} squares */
  draw(squares) {
    this.#pad.draw(squares, isDigitFirst() ? this.held : undefined);
    find("#pencil").ariaPressed = String(this.pencilling);
  }

  /** @param {number} digit The one that is already held is put down. */
  #hold(digit) {
    this.held = digit === this.held ? 0 : digit;
    this.#changed();
  }
}
