// Finished games wait here until the server has confirmed them. Sending one twice does no harm.

import * as api from "../api.js";
import { toast } from "./notices.js";
import { checkPlayer, onPlayerChange, player } from "./player.js";
import { recall, remember } from "./storage.js";
import { reason } from "./words.js";

const NOT_LOGGED_IN = "The login that it was played under has ended. Log in again to save it.";
const UNCONFIRMED = "The server has not confirmed it yet.";

/** How long other work waits for a delivery, which then goes on behind it. */
const PATIENCE_MILLISECONDS = 3000;

/** @type {api.Posting[]} */
let waiting = [];
/** Why the latest try at a game failed, by its id. @type {Map<string, string | undefined>} */
const delays = new Map();

/** @param {(games: api.Posting[]) => api.Posting[]} change */
function update(change) {
  waiting = change(recall("outbox", waiting));
  remember("outbox", waiting);
}

/** @param {api.Tally} tally */
export function postGame(tally) {
  update((games) => [...games, { ...tally, player, finished: new Date().toISOString() }]);
}

/**
 * @param {api.Posting} game
 * @returns {Promise<string | undefined>} Why it must go on waiting, if it must.
 */
async function send(game) {
  if (game.player && game.player !== player) return NOT_LOGGED_IN;
  try {
    await api.saveGame(game);
  } catch (error) {
    const status = error instanceof api.ApiError && error.status;
    if (status === 401) return checkPlayer().then(() => NOT_LOGGED_IN);
    if (status !== 422) return reason(error);
    toast(`A game was refused, and is not saved. ${reason(error)}`);
  }
  update((games) => games.filter(({ id }) => id !== game.id));
  return undefined;
}

async function deliver() {
  for (const game of recall("outbox", waiting)) delays.set(game.id, await send(game));
}

let latest = Promise.resolve();

/** Tries every game, and never fails. One delivery at a time, or a first game sent twice would make two guests. */
export function deliverGames() {
  return (latest = latest.then(deliver));
}

/**
 * Waits for a delivery, but not for one that stalls.
 * @param {Promise<void>} delivery
 */
export function unlessStalled(delivery) {
  return Promise.race([delivery, new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS))]);
}

/**
 * Why a game is still waiting, if it is.
 * @param {string} id
 */
export function delayOf(id) {
  return recall("outbox", waiting).some((game) => game.id === id) ? (delays.get(id) ?? UNCONFIRMED) : undefined;
}

/** The ids of this player's waiting games. One that has no owner goes to whoever is there. */
export function waitingGames() {
  const isOwn = (/** @type {api.Posting} */ game) => game.player === undefined || game.player === player;
  return recall("outbox", waiting)
    .filter(isOwn)
    .map((game) => game.id);
}

onPlayerChange((inherits) => {
  if (inherits) update((games) => games.map((game) => ({ ...game, player: game.player ?? player })));
});
