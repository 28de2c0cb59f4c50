// Digits coming in: the number pad, and the keys that stand for it.

import { button, fill, html } from "../common/dom.js";
import { DIGITS } from "./squares.js";

/**
 * The digit that a key means, with 0 for erasing, and whether Shift asks for a pencilmark.
 * @param {KeyboardEvent} event
 * @returns {{ digit: number, shifted: boolean } | undefined}
 */
export function typedDigit({ key, code, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  if (["Backspace", "Delete", "."].includes(key)) return { digit: 0, shifted: false };
  // What the key says comes first, since some layouts need Shift for every digit.
  if (/^\d$/.test(key)) return { digit: Number(key), shifted: false };
  return /^Digit\d$/.test(code) ? { digit: Number(code.at(-1)), shifted: shiftKey } : undefined;
}

export class Pad {
  #keys;

  /**
   * @param {HTMLElement} element
   * @param {(digit: number) => void} press
   */
  constructor(element, press) {
    this.#keys = DIGITS.map((digit) => button(String(digit), () => press(digit)));
    element.prepend(...this.#keys);
    // A click leaves the focus on the board, so that typing can go on.
    element.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /**
   * Shows how many of each digit are left to place, and which digit is held, if digits are chosen first.
   * @param {import("./squares.js").Square[]} squares
   * @param {number | undefined} held
   */
  draw(squares, held) {
    this.#keys.forEach((key, index) => {
      const digit = index + 1;
      const left = Math.max(0, 9 - squares.filter((square) => square.digit === digit).length);
      const label = `${digit}, ${left} left`;
      if (label !== key.ariaLabel) fill(key, `${digit} `, html("small", {}, left ? String(left) : "✓"));
      key.ariaLabel = label;
      key.ariaPressed = held === undefined ? null : String(digit === held);
      key.classList.toggle("spent", left === 0);
    });
  }
}
