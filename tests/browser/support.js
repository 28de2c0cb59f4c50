// What the tests share: a server of their own each, and ways to reach the page's parts.

import { test as base, expect } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { NEARLY } from "./boards.js";

export { expect };

const BINARY = fileURLToPath(new URL("../../target/debug/ninefold", import.meta.url));

class Server {
  port = 0;

  constructor(database) {
    this.database = database;
  }

  /** After a kill, it comes back on the same port. */
  async start() {
    const args = ["serve", "--quiet", "--port", this.port, "--db", this.database];
    this.process = spawn(BINARY, args, { stdio: ["ignore", "pipe", "inherit"] });
    this.ended = once(this.process, "exit");
    const [said] = await Promise.race([once(this.process.stdout, "data"), this.ended]);
    this.url = new URL(String(said));
    this.port = this.url.port;
  }

  async kill() {
    this.process.kill("SIGKILL");
    await this.ended;
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, use, info) => {
    const server = new Server(info.outputPath("games.sqlite"));
    await server.start();
    await use(server);
    await server.kill();
  },
  baseURL: ({ server }, use) => use(server.url.href),
  /** Any test fails on a script error, an alert, a breach of the security policy, or a request to another host. */
  page: async ({ page, server }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`${dialog.type()}: ${dialog.message()}`));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => new URL(request.url()).origin !== server.url.origin && faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** @param {string} name Such as `r3c7`, on the view's main board. */
export const cell = (page, name) => cells(page).nth((name[1] - 1) * 9 + (name[3] - 1));
export const cells = (page) => page.locator(".stage:visible [role=gridcell]");
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const pad = (page, digit) => page.getByRole("button", { name: new RegExp(`^${digit},`) });
export const measure = (page, title) => page.locator(`.tiles:visible > :has(dt:text-is("${title}")) b`);
export const heading = (page, name) => page.getByRole("heading", { name });
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** A board's digits, with dots for the other cells. */
export const digitsOf = (board) =>
  board.evaluateAll((all) => all.map((one) => one.querySelector(".digit")?.textContent ?? ".").join(""));

export const expectBoard = (page, digits) => expect.poll(() => digitsOf(cells(page))).toBe(digits);

export async function open(page, view, puzzle) {
  await page.goto(`/#${view}/${puzzle}`);
  await expectBoard(page, puzzle);
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Fills the first three cells of `NEARLY`. */
export async function fillNearly(page) {
  await cell(page, "r1c1").click();
  await press(page, "5", "ArrowRight", "3", "ArrowRight", "4");
}

export async function winShortGame(page) {
  await open(page, "play", NEARLY);
  await fillNearly(page);
  await expect(heading(page, /^Solved in/)).toBeVisible();
}

/** @param {"Register" | "Log in"} intent */
export async function sendCredentials(page, intent, name, password = "correct horse") {
  await page.getByRole("banner").getByRole("button", { name: "Log in" }).click();
  await page.getByRole("radio", { name: intent }).check();
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill(password);
  await press(page, "Enter");
}

export async function logOut(page, name) {
  await page.getByRole("banner").getByRole("button", { name }).click();
  await button(page, "Log out").click();
  await expect(page.getByText("You are playing as a guest.")).toBeVisible();
}

export async function openFile(page, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open a file").click()]);
  await chooser.setFiles({ name, buffer, mimeType: "application/octet-stream" });
}

/** Holds back the next request for a new puzzle. `release` lets it go on, and waits until it has ended either way. */
export async function holdDeal(page) {
  let arrive;
  const asked = new Promise((resolve) => (arrive = resolve));
  await page.route("/api/board?*", (route) => arrive(route), { times: 1 });
  async function release() {
    const route = await asked;
    await route.continue();
    await (await route.request().response())?.finished();
  }
  return { asked, release };
}

/** The file that a click downloads. */
export async function downloadBy(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
}

export async function copyBy(page, control) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await control.click();
  await expect(page.getByText(/copied\.$/)).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Two taps at one spot, which carry their own times, so that a slow machine makes no difference. */
export async function doubleTap(page, control, between) {
  const { x, y } = await control.boundingBox();
  const input = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const seconds of [0, 0.2]) {
    await tapAt(input, { x: x + 20, y: y + 20 }, start + seconds);
    await expect(between).toBeVisible();
  }
}

export async function tapAt(input, spot, timestamp) {
  for (const type of ["mousePressed", "mouseReleased"]) {
    await input.send("Input.dispatchMouseEvent", { type, ...spot, button: "left", clickCount: 1, timestamp });
  }
}

/** What the command writes to its standard output. */
export const ninefold = (args, input) => execFileSync(BINARY, args, { input, maxBuffer: 1 << 24, stdio: "pipe" });
