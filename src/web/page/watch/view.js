// The Watch view: a textbook engine at work.

import * as api from "../api.js";
import { Board } from "../board/board.js";
import { cutLink, linkedPuzzle } from "../board/links.js";
import { BLANK, EMPTY_PUZZLE, nameOf, squaresOf } from "../board/squares.js";
import { bindActions, button, chosen, enableActions, fill, find, findAs, html, icon } from "../common/dom.js";
import { Errand, wasCalledOff } from "../common/errand.js";
import { announce, busy, notice, post } from "../common/notices.js";
import { forgetArgument } from "../common/router.js";
import { recallInTab, remember } from "../common/storage.js";
import { number, plural, reason } from "../common/words.js";
import { draft, onDraftChange } from "../solve/draft.js";
import { describeFault } from "../solve/verdict.js";
import { Search } from "./search.js";

/** Moves a second, for each position of the slider. */
const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 10_000, 100_000, 1_000_000];

/** What a board that is not a proper puzzle means for the search. */
const OUTLOOKS = {
  conflict: "The search cannot start until that is put right.",
  unsolvable: "You can still watch the search try everything and come back empty-handed.",
  multiple: "The search will stop at the first one it meets.",
};

const root = find("#watch-view");
const board = new Board(find("#watch-board"), "The search");
const slider = findAs("#speed", HTMLInputElement);
const loading = new Errand();

let puzzle = linkedPuzzle(recallInTab("watched"));
/** There is none without a puzzle, or with one whose givens conflict. @type {Search | undefined} */
let search;
/** @type {api.Verdict | undefined} */
let verdict;
/** Stands for the animation that is running; an older one sees that it was replaced, and ends. @type {object | undefined} */
let animation;

const speed = () => SPEEDS[slider.valueAsNumber];

/** @param {import("../common/dom.js").Child} [message] */
const tell = (message) => post(find("#watch-notice"), message);

function lastMove() {
  const [cell, digit] = search?.retreat ?? search?.trail.at(-1) ?? [];
  if (cell === undefined) return "No move yet";
  return search?.retreat ? `Takes ${digit} back from ${nameOf(cell)}` : `Tries ${digit} in ${nameOf(cell)}`;
}

function drawBoard() {
  const squares = squaresOf(puzzle ?? EMPTY_PUZZLE);
  for (const [cell, digit] of search?.trail ?? []) squares[cell] = { ...BLANK, digit };
  const [cell, digit] = search?.retreat ?? search?.trail.at(-1) ?? [];
  if (cell === undefined || !digit || search?.status !== "searching") return board.draw(squares);
  squares[cell] = { ...BLANK, digit };
  board.draw(squares, { [search.retreat ? "retreated" : "placed"]: [cell] });
}

function draw() {
  drawBoard();
  fill(find("#recursions"), number(search?.recursions ?? 0));
  fill(find("#backtracks"), number(search?.backtracks ?? 0));
  fill(find("#depth"), number(search?.trail.length ?? 0));
  fill(find("#last-move"), lastMove());
}

function drawControls() {
  const canMove = search?.status === "searching";
  enableActions(root, { run: canMove, step: canMove, reset: search !== undefined });
  fill(find("#watch-view [data-action=run]"), icon(animation ? "pause" : "play"), animation ? "Pause" : "Start");
  slider.ariaValueText = `${plural(speed(), "move")} a second`;
  fill(find("#speed-words"), slider.ariaValueText);
  for (const engine of ["naive", "forward"]) find(`#about-${engine}`).hidden = engine !== chosen("engine");
}

function pause() {
  animation = undefined;
  drawControls();
}

/** @param {Search} ended */
function conclude({ status, recursions, backtracks }) {
  const cost = `It took ${plural(recursions, "recursion")} and ${plural(backtracks, "backtrack")}.`;
  const ending = status === "solved" ? notice("good", "Solved", cost) : notice("bad", "Every branch failed", cost);
  tell(ending);
  pause();
}

/** @param {Search} moving */
async function animate(moving) {
  const self = (animation = {});
  drawControls();
  let [owed, lastFrame] = [1, performance.now()];
  try {
    while (moving.status === "searching") {
      await moving.prepare(Math.min(Math.max(speed(), 1000), api.MAX_MOVES));
      await new Promise(requestAnimationFrame);
      if (animation !== self) return;
      // Time lost to a slow frame or a hidden tab is not made up for.
      owed += (speed() * Math.min(performance.now() - lastFrame, 100)) / 1000;
      lastFrame = performance.now();
      if (owed < 1) continue;
      moving.advance(Math.floor(owed));
      owed %= 1;
      draw();
    }
    conclude(moving);
  } finally {
    if (animation === self) pause();
  }
}

/** @param {Search} moving */
async function step(moving) {
  pause();
  await moving.prepare(1000);
  if (moving !== search) return;
  moving.advance(1);
  draw();
  announce(lastMove());
  if (moving.status !== "searching") conclude(moving);
}

const fault = () => verdict && verdict.status !== "unique" && describeFault(verdict, OUTLOOKS[verdict.status]);

function reset() {
  search = puzzle && verdict?.status !== "conflict" ? new Search(puzzle, chosen("engine")) : undefined;
  findAs("#edit-watched", HTMLAnchorElement).href = `#solve/${puzzle ?? ""}`;
  tell(fault());
  pause();
  draw();
}

/** @param {string | undefined} next */
function choose(next) {
  loading.callOff();
  [puzzle, verdict] = [next, undefined];
  remember("watched", puzzle ?? null, "sessionStorage");
  if (puzzle) remember("watched", puzzle);
  reset();
}

/**
 * Runs a request in place of any earlier one, and offers it again if it fails.
 * @param {string} failure
 * @param {(signal: AbortSignal) => Promise<void>} request
 */
async function attempt(failure, request) {
  try {
    await busy(board.element, request(loading.begin()));
  } catch (error) {
    const again = button("Try again", () => attempt(failure, request));
    if (!wasCalledOff(error)) tell(notice("bad", failure, reason(error), html("div", { class: "row" }, again)));
  }
}

/**
 * The search does not wait for the verdict, which only says what to expect of it.
 * @param {string} chosenPuzzle
 */
function judge(chosenPuzzle) {
  return attempt("The puzzle was not checked", async (signal) => {
    verdict = await api.solve(chosenPuzzle, signal);
    if (verdict.status === "conflict") reset();
    else if (search?.status === "searching") tell(fault());
  });
}

function deal() {
  pause();
  scrollTo(0, 0);
  const difficulty = findAs("#watch-grade", HTMLSelectElement).value;
  return attempt("No puzzle was dealt", async (signal) => choose((await api.deal({ difficulty }, signal)).puzzle));
}

bindActions(root, {
  run: () => (animation ? pause() : search && animate(search)),
  step: () => search && step(search),
  reset,
  deal,
});
slider.addEventListener("input", drawControls);
find("#engines").addEventListener("change", reset);
// A board that is in both views stays the same in both.
onDraftChange((before) => before === puzzle && draft !== puzzle && choose(draft));

/** @type {import("../common/router.js").View} */
export const watchView = {
  enter(argument) {
    forgetArgument();
    if (argument) choose(linkedPuzzle(argument));
    else if (!search) reset();
    if (!puzzle) return argument ? tell(cutLink()) : deal();
    return verdict ? undefined : judge(puzzle);
  },
  leave: pause,
};
