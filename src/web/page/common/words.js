// Numbers and names as the page writes them. A figure that does not exist is a dash.

const NONE = "–";

export const GRADES = ["easy", "medium", "hard", "expert", "extreme"];

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name Such as `hidden-single-box` or `xy-wing`. */
export function techniqueTitle(name) {
  const title = name
    .replace(/single-(box|line)/, "single-in-a-$1")
    .replaceAll("-", " ")
    .replace(/\b([wxyz]+) /, (_, letters) => `${letters.toUpperCase()}-`)
    .replace(/\b(bug|als|xz)\b/g, (initials) => initials.toUpperCase())
    .replace(/^(ALS|two) /, "$1-");
  return capital(title);
}

/** @param {number} value */
export const number = (value) => value.toLocaleString("en");

/** @param {number | null} value From 0 to 100. */
export const percent = (value) => (value === null ? NONE : `${Math.round(value)}%`);

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number | null} seconds Written as `4:07` or `1:04:07`. */
export function duration(seconds) {
  if (seconds === null) return NONE;
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

/** @param {string} timestamp */
export const date = (timestamp) => new Date(timestamp).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @param {string} message One of the server's, which are written like a command's. */
export const sentence = (message) => capital(message).replace(/(?<![.?!])$/, ".");

/** @param {unknown} error */
export const reason = (error) => sentence(error instanceof Error ? error.message : String(error));
