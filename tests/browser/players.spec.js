import { NEARLY, PUZZLE } from "./boards.js";
import {
  button,
  cells,
  digitsOf,
  downloadBy,
  expect,
  expectBoard,
  fillNearly,
  follow,
  heading,
  logOut,
  measure,
  open,
  press,
  sendCredentials,
  test,
  winShortGame,
} from "./support.js";

async function logIn(page, intent, name) {
  await sendCredentials(page, intent, name);
  await expect(page.getByText(`Welcome, ${name}.`)).toBeVisible();
}

test("a guest registers, the server restarts, and logging in finds the history", async ({ page, server }) => {
  await winShortGame(page);
  await sendCredentials(page, "Register", "Ada");
  await expect(page.getByText("The games of Ada")).toBeVisible();
  await logOut(page, "Ada");
  await expect(heading(page, "No games yet")).toBeVisible();

  await server.kill();
  await server.start();
  await page.reload();
  await sendCredentials(page, "Log in", "Ada", "not the password");
  await expect(page.getByRole("alert")).toHaveText("Wrong name or password.");
  await page.getByLabel("Password").fill("correct horse");
  await page.getByRole("dialog").getByRole("button", { name: "Log in" }).click();
  await expect(page.getByText("The games of Ada")).toBeVisible();

  await follow(page, "Statistics");
  await expect(page.getByRole("row", { name: /^Easy 1 / })).toBeVisible();
  await follow(page, "Charts");
  await expect(page.getByRole("listitem").filter({ hasText: "Easy" })).toHaveText("Easy 1");
  await follow(page, "Table");
  await page.getByRole("rowheader").getByRole("link").click();
  await expect(page.getByText("saved for Ada")).toBeVisible();
});

for (const [name, cell] of [
  ["<script>alert(1)</script>", "<script>alert(1)</script>"],
  ["=1+1", "'=1+1"],
]) {
  test(`a player named ${name} is plain text on the page and in the export`, async ({ page }) => {
    await winShortGame(page);
    await sendCredentials(page, "Register", name);
    await expect(page.getByText(`The games of ${name}`)).toBeVisible();
    await expect(page.getByRole("banner").getByRole("button", { name })).toBeVisible();
    await expect(page.locator("body script")).toHaveCount(0);
    const { buffer } = await downloadBy(page, button(page, "Export CSV"));
    expect(String(buffer).split("\n")[1].split(",")[0]).toBe(cell);
  });
}

test("a game in progress stays with its player, in every tab", async ({ page, context }) => {
  const begun = `534${PUZZLE.slice(3)}`;
  await winShortGame(page);
  await open(page, "play", PUZZLE);
  await press(page, "4");
  await logIn(page, "Register", "Ada");
  await expectBoard(page, begun);
  const other = await context.newPage();
  await other.goto("/#history");
  await expect(measure(other, "Games solved")).toHaveText("1");

  await logOut(page, "Ada");
  await expect(heading(other, "No games yet")).toBeVisible();
  await expect(other.getByRole("banner")).not.toContainText("Ada");
  await expect(button(page, "Hint")).toBeEnabled();
  expect(await digitsOf(cells(page))).not.toBe(begun);

  await logIn(page, "Log in", "Ada");
  await page.locator("#curtain button").click();
  await expectBoard(page, begun);
});

test("a game finished after a login has expired waits for its player", async ({ page, context }) => {
  await open(page, "play", NEARLY);
  await logIn(page, "Register", "Ada");
  await context.clearCookies();
  await fillNearly(page);
  await expect(page.getByText("Log in again to save it.")).toBeVisible();
  await expect(page.getByRole("banner")).not.toContainText("Ada");

  await logIn(page, "Register", "Bob");
  await follow(page, "History");
  await expect(heading(page, "No games yet")).toBeVisible();
  await expect(heading(page, /waiting in this browser/)).toBeHidden();
  await logOut(page, "Bob");
  await logIn(page, "Log in", "Ada");
  await expect(measure(page, "Games solved")).toHaveText("1");
});

test("a login that expired between visits is told, and its board is put away", async ({ page, context }) => {
  await open(page, "play", PUZZLE);
  await logIn(page, "Register", "Ada");
  await context.clearCookies();
  await page.reload();
  await expect(page.getByText("Your login has expired.")).toBeVisible();
  await expect(button(page, "Hint")).toBeEnabled();
  expect(await digitsOf(cells(page))).not.toBe(PUZZLE);
});

test("a game that cannot be saved holds up neither later games, History nor Log out", async ({ page }) => {
  await open(page, "play", NEARLY);
  await logIn(page, "Register", "Ada");
  let stuck;
  await page.route("/api/games", (route) => {
    const id = route.request().postDataJSON()?.id;
    stuck ??= id;
    return id && id === stuck ? route.fulfill({ status: 500, json: { error: "the disk is full" } }) : route.fallback();
  });
  await fillNearly(page);
  await expect(page.getByText("Your game is kept in this browser")).toBeVisible();
  await winShortGame(page);
  await follow(page, "History");
  await expect(measure(page, "Games solved")).toHaveText("1");
  await expect(page.locator("#history-content").getByText("The disk is full.")).toBeVisible();
  await logOut(page, "Ada");
});

test("a save that stalls holds up neither History nor Log out, and is given up in time", async ({ page }) => {
  await open(page, "play", NEARLY);
  await logIn(page, "Register", "Ada");
  await page.route("/api/games", (route) => route.request().method() === "POST" || route.fallback());
  await fillNearly(page);
  await follow(page, "History");
  await expect(heading(page, "1 game waiting in this browser")).toBeVisible();
  await logOut(page, "Ada");
  await expect(page.getByText("The server did not answer within 10 seconds.")).toBeVisible();

  await page.unrouteAll();
  await logIn(page, "Log in", "Ada");
  await expect(measure(page, "Games solved")).toHaveText("1");
});

test("Export after a login has expired says so, and gives no file", async ({ page, context }) => {
  const files = [];
  page.on("download", (file) => files.push(file));
  await page.goto("/#history");
  await logIn(page, "Register", "Ada");
  await expect(page.getByText("The games of Ada")).toBeVisible();
  await context.clearCookies();
  await button(page, "Export CSV").click();
  await expect(page.getByText("Your login has expired.")).toBeVisible();
  await expect(page.getByText("Playing as a guest.")).toBeVisible();
  expect(files).toEqual([]);
});

test("a name logs in however its accent is typed, and a password can be seen", async ({ page }) => {
  await page.goto("/#history");
  await button(page, "Log in").click();
  await page.getByLabel("Show what I type").check();
  await expect(page.getByLabel("Password")).toHaveAttribute("type", "text");
  await press(page, "Escape");
  await expect(page.getByLabel("Password")).toHaveAttribute("type", "password");

  await logIn(page, "Register", "Zoe\u0308");
  await logOut(page, "Zoe\u0308");
  await sendCredentials(page, "Log in", "Zo\u00eb");
  await expect(page.getByText("The games of Zoe\u0308")).toBeVisible();
});
