// What the browser remembers between visits.

/** @param {string} name The number goes up when the shape of a remembered value changes. */
const keyOf = (name) => `ninefold.1.${name}`;

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function recall(name, fallback) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // A browser that forbids storage can still play until the tab closes.
  }
}

/**
 * @param {string} name
 * @param {() => void} listener
 */
export function onChangeInAnotherTab(name, listener) {
  addEventListener("storage", ({ key }) => key === keyOf(name) && listener());
}
