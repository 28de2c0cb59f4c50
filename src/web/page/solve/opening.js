// Puzzles that are pasted, opened or dropped. The server reads them, just as the command line would.

import * as api from "../api.js";
import { fill, find, findAs, html } from "../common/dom.js";
import { Errand, wasCalledOff } from "../common/errand.js";
import { busy, isAsking, notice } from "../common/notices.js";
import { number, plural, reason } from "../common/words.js";
import { draft, onDraftChange } from "./draft.js";

/**
 * @typedef {object} Receiver
 * @property {(puzzle: string) => void} open
 * @property {(message: HTMLElement) => void} tell
 */

const root = find("#solve-view");
const text = findAs("#pasted", HTMLTextAreaElement);
const fileInput = findAs("#file", HTMLInputElement);
const picker = findAs("#records", HTMLSelectElement);
const reading = new Errand();

/**
 * Of a file that is too large to send, the start is enough to choose from. Only Parquet has its index at its end.
 * @param {Blob} content
 * @param {AbortSignal} signal
 */
async function readStart(content, signal) {
  const isCut = content.size > api.MAX_FILE_BYTES;
  if (isCut && (await content.slice(0, 4).text()) === "PAR1") {
    throw new Error("a Parquet file is read whole, and so may have at most 1 MiB");
  }
  const { records, more } = await api.read(content.slice(0, api.MAX_FILE_BYTES), signal);
  return { records: isCut && !more && records.length > 1 ? records.slice(0, -1) : records, more: more || isCut };
}

/** @param {api.Found} record */
const faultOf = ({ line, error }) => `Line ${line}: ${error}.`;

/**
 * @param {api.Found[]} records
 * @param {boolean} more Whether the file goes on.
 */
function fillPicker(records, more) {
  const options = records.map((record, index) =>
    record.puzzle
      ? html("option", { value: record.puzzle }, `${index + 1}: line ${record.line}`)
      : html("option", { disabled: true }, faultOf(record)),
  );
  fill(picker, html("option", { value: "", disabled: true }, "None is on the board"), ...options);
  const count = records.filter((record) => record.puzzle).length;
  fill(find("#record-count"), more ? `The first ${number(count)} puzzles` : plural(count, "puzzle"));
  find("#record-picker").hidden = records.length < 2;
}

/** The picker names the puzzle that is on the board, or none. */
function followDraft() {
  if (picker.value !== draft) picker.value = draft;
  if (picker.selectedIndex < 0) picker.selectedIndex = 0;
}

/** @param {Receiver} receiver */
export function startOpening({ open, tell }) {
  /** What the field held when it was last read. */
  let readBefore = "";

  /** @param {Blob} content */
  async function read(content) {
    try {
      const { records, more } = await busy(find("#solve-board"), readStart(content, reading.begin()));
      const [first, faulty] = [records.find((record) => record.puzzle), records.filter((record) => record.error)];
      if (!first?.puzzle) throw new Error(faultOf(faulty[0]));
      fillPicker(records, more);
      open(first.puzzle);
      if (faulty.length) tell(notice("warning", `${plural(faulty.length, "record")} left out`, faultOf(faulty[0])));
    } catch (error) {
      if (wasCalledOff(error)) return;
      tell(notice("bad", "Nothing was opened", reason(error)));
    }
    // The board, the picker and the messages are all on the first screen.
    scrollTo(0, 0);
  }

  function readText() {
    readBefore = text.value;
    return read(new Blob([text.value]));
  }

  /** Text that has been read gives way to the next that is pasted, unless a part of it was chosen to be replaced. */
  function pasteText() {
    if (text.value === readBefore && text.selectionStart === text.selectionEnd) text.select();
    setTimeout(readText);
  }

  onDraftChange(followDraft);
  picker.addEventListener("change", () => open(picker.value));
  find("#read-text").addEventListener("click", readText);
  find("#open-file").addEventListener("click", () => fileInput.click());
  fileInput.addEventListener("change", async () => {
    if (fileInput.files?.length) await read(fileInput.files[0]);
    // Or else choosing the same file again would be no change.
    fileInput.value = "";
  });
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (root.hidden || !clipboardData || isAsking()) return;
    if (target === text) pasteText();
    else read(clipboardData.files[0] ?? new Blob([clipboardData.getData("text")]));
  });
  root.addEventListener("dragover", (event) => event.preventDefault());
  root.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    read(event.dataTransfer.files[0]);
  });
}
