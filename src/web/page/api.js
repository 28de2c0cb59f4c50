// The server's JSON API, as docs/api.md describes it.

/**
 * @typedef {[cell: number, digit: number]} Candidate
 *
 * @typedef {object} Deal A puzzle that has one solution.
 * @property {string} puzzle
 * @property {string} solution
 * @property {string} difficulty
 *
 * @typedef {object} Verdict
 * @property {"unique" | "multiple" | "unsolvable" | "conflict"} status
 * @property {string[]} solutions
 * @property {string | null} conflict
 * @property {number[]} suspects
 * @property {Candidate[]} changes
 * @property {Candidate[]} additions
 * @property {string | null} repaired
 * @property {{ difficulty: string, er: number, capped: boolean } | null} rating
 *
 * @typedef {{ text: string, candidate: Candidate, holds: boolean, premises: number[] }} Link
 *
 * @typedef {object} Step
 * @property {string} technique
 * @property {string} text
 * @property {string} candidates
 * @property {number[]} area
 * @property {Candidate[]} pattern
 * @property {Link[][]} chains
 * @property {Candidate[]} removals
 * @property {Candidate | null} placement
 *
 * @typedef {{ moves: Candidate[], status: "searching" | "solved" | "unsolvable", cursor: unknown }} Slice
 * @typedef {{ line: number, puzzle?: string, error?: string }} Found
 *
 * @typedef {object} Tally
 * @property {string} id
 * @property {string} puzzle
 * @property {number} seconds
 * @property {number} moves
 * @property {number} correct
 * @property {number} mistakes
 * @property {number} hints
 * @property {string[]} techniques
 * @property {boolean} auto_solved
 * @property {boolean} [replay]
 *
 * @typedef {Tally & { finished?: string, player?: string | null }} Posting
 *
 * @typedef {object} Score
 * @property {string} finished
 * @property {string} difficulty
 * @property {number | null} accuracy
 * @property {number | null} efficiency
 * @property {string[]} badges
 *
 * @typedef {Tally & Score} Result
 * @typedef {{ name: string, title: string, rule: string }} Badge
 * @typedef {{ player: string | null }} Session
 * @typedef {Session & { games: Result[], badges: Badge[], techniques: Record<string, string> }} History
 * @typedef {{ name: string, password: string }} Credentials
 */

export const MAX_FILE_BYTES = 1 << 20;
export const MAX_MOVES = 50_000;
export const MAX_TECHNIQUES = 200;

/** How long an answer is waited for: about players and their games, and about puzzles, where the server stops at 60. */
const STORE_SECONDS = 10;
const PUZZLE_SECONDS = 65;
const STORE_ROUTES = ["games", "games.csv", "players", "session"];

/** A request that failed. Its message is fit to show. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if there was no answer.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Gives the body of the answer.
 * @param {string} method
 * @param {string} route
 * @param {object} [content] A blob is sent as it is, anything else as JSON.
 * @param {AbortSignal} [signal]
 */
async function send(method, route, content, signal) {
  const isJson = content && !(content instanceof Blob);
  const request = isJson
    ? { body: JSON.stringify(content), headers: { "Content-Type": "application/json" } }
    : { body: content };
  const seconds = STORE_ROUTES.includes(route) ? STORE_SECONDS : PUZZLE_SECONDS;
  const timeout = AbortSignal.timeout(seconds * 1000);
  const ending = signal ? AbortSignal.any([signal, timeout]) : timeout;
  try {
    const response = await fetch(`/api/${route}`, { method, signal: ending, ...request });
    if (response.ok) return await response.blob();
    const { error } = await response.json().catch(() => ({ error: `the server answered ${response.status}` }));
    throw new ApiError(error, response.status);
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof ApiError) throw error;
    if (timeout.aborted) throw new ApiError(`the server did not answer within ${seconds} seconds`, 0);
    throw new ApiError("the server does not answer. Is ninefold serve still running?", 0);
  }
}

/** @type {(...request: Parameters<typeof send>) => Promise<any>} */
async function call(method, route, content, signal) {
  const text = await (await send(method, route, content, signal)).text();
  signal?.throwIfAborted();
  return JSON.parse(text);
}

/**
 * @param {{ difficulty: string } | { technique: string }} wanted
 * @param {AbortSignal} signal
 * @returns {Promise<Deal>}
 */
export async function deal(wanted, signal) {
  const { newboard } = await call("GET", `board?${new URLSearchParams(wanted)}`, undefined, signal);
  const [{ value, solution, difficulty }] = newboard.grids;
  const puzzle = value.flat().join("").replaceAll("0", ".");
  return { puzzle, solution: solution.flat().join(""), difficulty: difficulty.toLowerCase() };
}

/** @type {(puzzle: string, signal?: AbortSignal) => Promise<Verdict>} */
export const solve = (puzzle, signal) => call("POST", "solve", { puzzle }, signal);

/** @type {(puzzle: string, candidates?: string) => Promise<{ steps: Step[] }>} */
export const hint = (puzzle, candidates) => call("POST", "hint", { puzzle, candidates });

/** @type {(question: { puzzle: string, engine: string, cursor: unknown, limit: number }) => Promise<Slice>} */
export const search = (question) => call("POST", "search", question);

/** @type {(content: Blob, signal: AbortSignal) => Promise<{ records: Found[], more: boolean }>} */
export const read = (content, signal) => call("POST", "read", content, signal);

/** @type {(puzzle: string, format: string) => Promise<Blob>} */
export const write = (puzzle, format) => send("POST", "write", { puzzle, format });

/** @type {(signal: AbortSignal) => Promise<History>} */
export const history = (signal) => call("GET", "games", undefined, signal);

/** @type {() => Promise<Blob>} */
export const historyFile = () => send("GET", "games.csv");

/** @type {(game: Posting) => Promise<unknown>} */
export const saveGame = (game) => send("POST", "games", game);

/** @type {() => Promise<Session>} */
export const session = () => call("GET", "session");

/** @type {(credentials: Credentials) => Promise<Session>} */
export const register = (credentials) => call("POST", "players", credentials);

/** @type {(credentials: Credentials) => Promise<Session>} */
export const logIn = (credentials) => call("POST", "session", credentials);

/** @type {() => Promise<Session>} */
export const logOut = () => call("DELETE", "session");
