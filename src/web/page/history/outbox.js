// Finished games wait here until the server has confirmed them. Sending one twice does no harm.

import * as api from "../api.js";
import { recall, remember } from "../common/storage.js";

/** @type {api.Tally[]} */
let waiting = [];

/** @param {api.Tally} tally */
export function postGame(tally) {
  waiting = [...recall("outbox", waiting), tally];
  remember("outbox", waiting);
}

/** @param {api.Tally} tally */
function discard({ id }) {
  waiting = recall("outbox", waiting).filter((other) => other.id !== id);
  remember("outbox", waiting);
}

async function deliver() {
  for (const tally of recall("outbox", waiting)) {
    try {
      await api.saveGame(tally);
    } catch (error) {
      if (!(error instanceof api.ApiError)) throw error;
      const isFinal = error.status === 422;
      if (isFinal) discard(tally);
      const fate = isFinal ? "your game was not saved" : "your game is kept in this browser until it can be saved";
      throw new api.ApiError(`${fate}: ${error.message}`, error.status);
    }
    discard(tally);
  }
}

let latest = Promise.resolve();

/** One delivery at a time, or a first game sent twice at once would make two guests. */
export function deliverGames() {
  return (latest = latest.then(deliver, deliver));
}
