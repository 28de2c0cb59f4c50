// Sharing: files and the clipboard.

import { findAs, html } from "./dom.js";
import { ask, toast } from "./notices.js";

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Copies text; where the browser has no clipboard to offer, as on plain HTTP beyond loopback, shows it for copying.
 * @param {string} text
 * @param {string} what
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied.`);
  } catch {
    const field = findAs("#copy textarea", HTMLTextAreaElement);
    field.value = text;
    ask("#copy");
    field.select();
  }
}
