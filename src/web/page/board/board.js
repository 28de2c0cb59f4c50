// Draws a board, and moves the focus about it.

import { fill, html, svg } from "../common/dom.js";
import { CELLS, DIGITS, PEERS, columnOf, conflicts, rowOf } from "./squares.js";

/** @import { Square } from "./squares.js" */

/** What can be pointed out on a cell, with the words that a screen reader says for it. */
const FLAGS = {
  conflict: "conflict",
  wrong: "wrong",
  suspect: "may be mistyped",
  gap: "a given may be missing",
  differs: "differs between the solutions",
  pattern: "part of the hint",
  target: "the hint's target",
  placed: "just placed",
  retreated: "just taken back",
  area: "",
  peer: "",
  same: "",
};

const KINDS = { given: "given", entry: "", hinted: "from a hint", solved: "by the solver" };

/**
 * @typedef {Partial<Record<keyof FLAGS, number[]>>} Flags The cells that carry each flag.
 * @typedef {(cell: number, digit: number) => string | undefined} MarkLook The class of a pencilmark.
 */

/**
 * The cell that a key leads to. The arrows wrap around.
 * @param {KeyboardEvent} event
 * @param {number} cell
 */
function destination({ key, ctrlKey }, cell) {
  const [row, column] = [rowOf(cell), columnOf(cell)];
  return {
    ArrowUp: (cell + 72) % 81,
    ArrowDown: (cell + 9) % 81,
    ArrowLeft: row * 9 + ((column + 8) % 9),
    ArrowRight: row * 9 + ((column + 1) % 9),
    Home: ctrlKey ? 0 : row * 9,
    End: ctrlKey ? 80 : row * 9 + 8,
  }[key];
}

/**
 * @param {number} cell
 * @param {Square} square
 * @param {(keyof FLAGS)[]} flags
 */
function describe(cell, { digit, marks, kind }, flags) {
  const content = digit ? [digit, KINDS[kind]] : ["empty", marks && `pencilmarks ${[...marks].join(" ")}`];
  const words = [...content, ...flags.map((flag) => FLAGS[flag])].filter(Boolean);
  return `Row ${rowOf(cell) + 1}, column ${columnOf(cell) + 1}: ${words.join(", ")}`;
}

/**
 * @param {number} cell
 * @param {Square} square
 * @param {MarkLook} markLook
 */
function contentOf(cell, { digit, marks }, markLook) {
  if (digit) return html("span", { class: "digit" }, String(digit));
  const drawn = DIGITS.map((mark) =>
    marks.includes(String(mark)) ? html("span", { class: markLook(cell, mark) }, String(mark)) : html("span"),
  );
  return marks !== "" && html("span", { class: "marks" }, ...drawn);
}

/** An ARIA grid with one tab stop. It sends `select` when the selection moves, and `pick` on a click or Enter. */
export class Board extends EventTarget {
  selected = 0;
  #cells = CELLS.map((cell) => html("div", { role: "gridcell", tabindex: cell ? -1 : 0 }));
  #overlay = svg("svg", { class: "overlay", viewBox: "0 0 9 9", "aria-hidden": true });

  /**
   * @param {HTMLElement} element
   * @param {string} label
   */
  constructor(element, label) {
    super();
    const rows = DIGITS.map((_, row) => html("div", { role: "row" }, ...this.#cells.slice(row * 9, row * 9 + 9)));
    this.element = fill(element, ...rows, this.#overlay);
    element.classList.add("board");
    element.setAttribute("role", "grid");
    element.setAttribute("aria-label", label);
    element.addEventListener("keydown", (event) => this.#onKey(event));
    this.#cells.forEach((drawn, cell) => {
      drawn.addEventListener("focus", () => this.select(cell));
      drawn.addEventListener("click", () => this.dispatchEvent(new Event("pick")));
    });
  }

  /** @param {number} cell */
  select(cell) {
    if (cell === this.selected) return;
    this.#cells[this.selected].tabIndex = -1;
    this.#cells[cell].tabIndex = 0;
    this.selected = cell;
    if (this.element.contains(document.activeElement)) this.focus();
    this.dispatchEvent(new Event("select"));
  }

  /**
   * Moves the selection, and says whether the key was one that does.
   * @param {KeyboardEvent} event
   */
  steer(event) {
    const cell = event.altKey || event.metaKey ? undefined : destination(event, this.selected);
    if (cell === undefined) return false;
    this.select(cell);
    this.#cells[cell].scrollIntoView({ block: "nearest" });
    return true;
  }

  focus() {
    this.#cells[this.selected].focus({ preventScroll: true });
  }

  /**
   * The flags that light up the selected cell's row, column and box, and the digits equal to `digit`.
   * @param {Square[]} squares
   * @returns {Flags}
   */
  highlights(squares, digit = squares[this.selected].digit) {
    return { peer: PEERS[this.selected], same: CELLS.filter((cell) => digit && squares[cell].digit === digit) };
  }

  /**
   * Conflicts are flagged unless `flags` says otherwise.
   * @param {Square[]} squares
   * @param {Flags} flags
   * @param {MarkLook} markLook
   * @param {SVGElement[]} shapes To lay over the board, measured in cells.
   */
  draw(squares, flags = {}, markLook = () => undefined, shapes = []) {
    fill(this.#overlay, ...shapes);
    const flagged = /** @type {[keyof FLAGS, number[]][]} */ (
      Object.entries({ conflict: conflicts(squares), ...flags })
    );
    this.#cells.forEach((drawn, cell) => {
      const square = squares[cell];
      const own = flagged.filter(([, cells]) => cells.includes(cell)).map(([flag]) => flag);
      const label = describe(cell, square, own);
      // A pencilmark can change its look without a word of the label changing.
      if (label !== drawn.ariaLabel || square.marks) fill(drawn, contentOf(cell, square, markLook));
      drawn.ariaLabel = label;
      drawn.ariaSelected = String(cell === this.selected);
      drawn.ariaReadOnly = String(square.kind !== "entry");
      drawn.className = [square.kind, ...own].join(" ");
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isPick = event.key === "Enter" || event.key === " ";
    if (isPick) this.dispatchEvent(new Event("pick"));
    if (isPick || this.steer(event)) event.preventDefault();
  }
}
