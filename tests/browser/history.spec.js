import { readFileSync } from "node:fs";
import { HARD, MULTIPLE, NEARLY, POINTED, PUZZLE, SOLUTION } from "./boards.js";
import {
  button,
  cell,
  downloadBy,
  expect,
  expectBoard,
  fillNearly,
  follow,
  heading,
  holdDeal,
  measure,
  open,
  press,
  test,
} from "./support.js";

/** The browser's storage, as the page of a release left it. */
const storedBy = (release) => JSON.parse(readFileSync(new URL(`released/${release}.json`, import.meta.url)));

async function saveGame(page, id, techniques, changes = {}) {
  const counts = { seconds: 9, moves: 3, correct: 3, mistakes: 0, hints: techniques.length };
  const data = { id, puzzle: NEARLY, ...counts, techniques, auto_solved: false, ...changes };
  await expect(await page.request.post("/api/games", { data })).toBeOK();
}

async function store(page, values) {
  await page.goto("/icon.svg");
  await page.evaluate((stored) => {
    for (const [key, value] of Object.entries(stored)) localStorage.setItem(key, JSON.stringify(value));
  }, values);
}

test("a game finished offline is dated when it was finished", async ({ page, server }) => {
  await page.clock.setFixedTime("2024-03-01T12:00:00Z");
  await open(page, "play", NEARLY);
  await server.kill();
  await fillNearly(page);
  await expect(page.getByText("Your game is kept in this browser")).toBeVisible();
  await page.clock.setFixedTime("2024-05-01T12:00:00Z");
  await server.start();
  await page.goto("/#history/table");
  await expect(page.getByRole("rowheader")).toHaveText(/^[12] Mar 2024/);
});

test("a slow Practise replaces neither a game begun meanwhile nor one played on", async ({ page }) => {
  await saveGame(page, "a", ["naked-pair"]);
  for (const [key, digit] of [
    ["Delete", "."],
    ["4", "4"],
  ]) {
    const deal = await holdDeal(page);
    await page.goto("/#history");
    await button(page, "Practise Naked pair").click();
    await deal.asked;
    await open(page, "play", PUZZLE);
    await cell(page, "r1c3").click();
    await press(page, key);
    await deal.release();
    await expect(page.locator("#play-board")).not.toHaveAttribute("aria-busy");
    await expectBoard(page, `53${digit}${PUZZLE.slice(3)}`);
  }
  await expect(page.getByText("You played on, so the new puzzle was put aside.")).toBeVisible();
});

test("the text report gives History's advice", async ({ page }) => {
  await saveGame(page, "old", Array(30).fill("x-wing"));
  for (let game = 0; game < 20; game += 1) await saveGame(page, `g${game}`, ["naked-pair"]);
  await page.goto("/#history");
  await expect(page.locator(".advice b")).toHaveText(["Naked pair"]);
  await page.goto("/#result/g19");
  const { buffer } = await downloadBy(page, button(page, "Text report"));
  expect(String(buffer)).toMatch(/WHAT TO PRACTISE\nNaked pair, in 20 hints\..*\n$/);
});

test("singles are not advised after a game that is about harder things", async ({ page }) => {
  const techniques = ["hidden-single-box", "naked-single", "hidden-single-box", "x-wing"];
  await saveGame(page, "a", techniques, { puzzle: HARD, auto_solved: true });
  await page.goto("/#history");
  await expect(page.locator(".advice b")).toHaveText(["X-wing"]);
});

test("a share is rounded once", async ({ page }) => {
  await saveGame(page, "a", [], { puzzle: PUZZLE, correct: 42, mistakes: 2, moves: 44, hints: 9 });
  await page.goto("/#result/a");
  await expect(measure(page, "Accuracy")).toHaveText("95%");
});

test("a puzzle that was finished in another browser wins nothing here", async ({ page }) => {
  await saveGame(page, "elsewhere", [], { seconds: 599 });
  await open(page, "play", NEARLY);
  await fillNearly(page);
  await expect(page.getByText("You had been at this puzzle before")).toBeVisible();
  await page.goto("/#history/statistics");
  await expect(page.getByRole("row", { name: /^Easy 2 9:59 / })).toBeVisible();
});

test("what release 0.2.0 stored in the middle of a hint opens whole", async ({ page }) => {
  const stored = storedBy("0.2.0");
  const { player: name } = stored["ninefold.1.session"];
  await page.request.post("/api/players", { data: { name, password: "correct horse" } });
  await store(page, stored);
  await page.goto("/");
  await expect(page.getByRole("timer")).toHaveText("0:05");
  await page.locator("#curtain button").click();
  await expectBoard(page, POINTED);
  await expect(cell(page, "r1c1")).toHaveAccessibleName(/pencilmarks 5 8$/);
  await press(page, "h");
  await expect(heading(page, "Pointing (step 1 of 2)")).toBeVisible();
  await expect(page.locator("#hints")).toHaveText("1");
  await press(page, "Escape", "Control+y");
  await expectBoard(page, `5${POINTED.slice(1)}`);

  await follow(page, "Solve");
  await expectBoard(page, "12.3".padEnd(81, "."));
  await follow(page, "Watch");
  await expectBoard(page, PUZZLE);
  await follow(page, "History");
  await expect(measure(page, "Games solved")).toHaveText("1");
});

for (const name of [null, "Ada"]) {
  test(`what release 0.1.0 stored for ${name ?? "a guest"} opens whole`, async ({ page }) => {
    const stored = storedBy("0.1.0");
    if (name) await page.request.post("/api/players", { data: { name, password: "correct horse" } });
    await store(page, stored);

    await page.goto("/");
    await expect(page.getByRole("timer")).toHaveText("0:05");
    await page.locator("#curtain button").click();
    await expectBoard(page, `532.78${PUZZLE.slice(6)}`);
    await expect(page.locator("#mistakes, #hints")).toHaveText(["2", "1"]);
    await expect(cell(page, "r1c6")).toHaveAccessibleName(/from a hint/);
    await press(page, "Control+y");
    await expect(cell(page, "r2c3")).toHaveText("7");
    await press(page, "Delete", "Control+z", "Control+z", "Control+z");
    await expect(cell(page, "r1c4")).toHaveAccessibleName(/pencilmarks 2 6$/);
    await press(page, "h");
    await expect(page.locator(".notice.hint")).toBeVisible();
    await button(page, "Solve").click();
    await page.getByRole("dialog").getByRole("button", { name: "Solve" }).click();
    await expectBoard(page, SOLUTION);

    await follow(page, "Solve");
    await expectBoard(page, MULTIPLE);
    await follow(page, "Watch");
    await expectBoard(page, PUZZLE);
    await follow(page, "History");
    await expect(page.getByText(name ? `The games of ${name}` : "Playing as a guest.")).toBeVisible();
    await expect(measure(page, "Games solved")).toHaveText("2");
    await expect(button(page, "Practise Last value")).toBeVisible();
    await page.goto(`/#result/${stored["ninefold.1.game"].id}`);
    await expect(heading(page, "Auto-solved")).toBeVisible();
  });
}
