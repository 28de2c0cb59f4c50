// Ways of telling the player something.

import { fill, find, findAs, html, icon } from "./dom.js";

const TOAST_MILLISECONDS = 6000;
/** Enough of a message to show that it is there. */
const HEADING_PIXELS = 32;

let toastTimer = 0;

/**
 * Says to a screen reader what everyone else can see.
 * @param {string} message
 */
export function announce(message) {
  fill(find("#announcer"), html("p", {}, message));
}

/**
 * Shows a message for a few seconds.
 * @param {string} message
 */
export function toast(message) {
  const area = fill(find("#toast"), html("p", {}, message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(area), TOAST_MILLISECONDS);
}

/**
 * A message that stays, to be put in a panel.
 * @param {"good" | "bad" | "warning" | "hint"} tone
 * @param {string} title
 * @param {import("./dom.js").Child[]} body A string becomes a paragraph.
 */
export function notice(tone, title, ...body) {
  const parts = body.map((part) => (typeof part === "string" ? html("p", {}, part) : part));
  return html("div", { class: `notice ${tone}` }, html("h2", {}, icon(tone), title), ...parts);
}

/**
 * Puts a message in a view's place for them. The page scrolls only if that is out of sight.
 * @param {HTMLElement} area
 * @param {import("./dom.js").Child} [message]
 */
export function post(area, message) {
  fill(area, message);
  const { top } = area.getBoundingClientRect();
  if (message && (top < 0 || top > innerHeight - HEADING_PIXELS)) area.scrollIntoView({ block: "nearest" });
}

export const isAsking = () => document.querySelector("dialog[open]") !== null;

/**
 * Opens a dialog, and gives the value of the button that closed it: empty if it was dismissed.
 * @param {string} selector
 * @returns {Promise<string>}
 */
export function ask(selector) {
  const dialog = findAs(selector, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes The label of the button that agrees.
 */
export async function confirmed(question, consequence, yes) {
  fill(find("#confirm h2"), question);
  fill(find("#confirm p"), consequence);
  fill(find("#confirm [value=yes]"), yes);
  return (await ask("#confirm")) === "yes";
}

/** The latest work of each element that waits. @type {WeakMap<HTMLElement, Promise<unknown>>} */
const awaited = new WeakMap();

/**
 * Shows that an element is waiting while `work` runs.
 * @template T
 * @param {HTMLElement} element
 * @param {Promise<T>} work
 */
export function busy(element, work) {
  element.setAttribute("aria-busy", "true");
  awaited.set(element, work);
  return work.finally(() => awaited.get(element) === work && element.removeAttribute("aria-busy"));
}
