import { CHAINED, NEARLY, PUZZLE, SOLUTION } from "./boards.js";
import {
  button,
  cell,
  cells,
  copyBy,
  digitsOf,
  downloadBy,
  expect,
  expectBoard,
  fillNearly,
  follow,
  heading,
  measure,
  open,
  pad,
  press,
  test,
  winShortGame,
} from "./support.js";

test("a game played by keyboard alone leads to the dashboard", async ({ page }) => {
  await open(page, "play", PUZZLE);
  await press(page, "ArrowRight", "ArrowRight", "1", "Delete", "h");
  await expect(page.getByText("Box 2 has one place left for 8: r1c6.")).toBeVisible();
  await expect(cell(page, "r1c6")).toHaveAccessibleName(/the hint's target/);
  await press(page, "h", "Control+Home");
  await expect(cell(page, "r1c6")).toHaveAccessibleName("Row 1, column 6: 8, from a hint");
  for (const [index, digit] of [...SOLUTION].entries()) {
    if (PUZZLE[index] === ".") await press(page, digit);
    if (index < 80) await press(page, "ArrowRight", ...(index % 9 === 8 ? ["ArrowDown"] : []));
  }

  await expect(heading(page, /^Solved in/)).toBeVisible();
  // 50 right, 1 wrong, 1 erasure, 1 hint.
  const expected = { Accuracy: "98%", Efficiency: "94%", "Correct moves": "50", Hints: "1", Mistakes: "1" };
  for (const [title, value] of Object.entries(expected)) await expect(measure(page, title)).toHaveText(value);
  await expect(page.getByRole("img", { name: "Correct moves: 50, Hints: 1, Mistakes: 1" })).toBeVisible();

  await button(page, "Practise Hidden single in a box").click();
  await expect(page).toHaveURL(/#play$/);
  expect(await digitsOf(cells(page))).toContain(".");
});

test("a first visit deals a puzzle, and any grade can be had", async ({ page }) => {
  await page.goto("/");
  await expect(heading(page, "Easy")).toBeVisible();
  for (const grade of ["Medium", "Hard", "Expert", "Extreme"]) {
    await button(page, "New game").click();
    await page.getByRole("button", { name: grade }).click();
    await expect(heading(page, grade)).toBeVisible();
  }
});

test("givens are locked, and peers, equal digits and conflicts show", async ({ page }) => {
  await open(page, "play", PUZZLE);
  await press(page, "9", "Delete");
  await expectBoard(page, PUZZLE);
  await expect(page.locator(".peer:visible")).toHaveCount(20);
  await expect(page.locator(".same:visible")).toHaveText(["5", "5", "5"]);

  await press(page, "ArrowRight", "ArrowRight", "7");
  await expect(page.getByRole("gridcell", { name: "conflict" })).toHaveText(["7", "7"]);
  await expect(page.locator("#mistakes")).toHaveText("1");
  await press(page, "1");
  await button(page, "Check").click();
  await expect(page.getByRole("gridcell", { name: /wrong|conflict/ })).toHaveAccessibleName(/column 3: 1, wrong/);
  await button(page, "Reveal").click();
  await expect(cell(page, "r1c3")).toHaveAccessibleName(/4, from a hint/);
});

test("the pad works cell first and digit first, with pencilmarks, undo and redo", async ({ page }) => {
  await open(page, "play", PUZZLE);
  await cell(page, "r2c3").click();
  await button(page, "Pencil").click();
  await pad(page, 4).click();
  await pad(page, 2).click();
  await button(page, "Pencil").click();
  await expect(cell(page, "r2c3")).toHaveAccessibleName(/pencilmarks 2 4$/);

  await page.getByRole("radio", { name: "Digit first" }).check();
  await pad(page, 4).click();
  await cell(page, "r1c3").click();
  await expectBoard(page, `534${PUZZLE.slice(3)}`);
  await expect(cell(page, "r2c3")).toHaveAccessibleName(/pencilmarks 2$/);
  await button(page, "Undo").click();
  await expectBoard(page, PUZZLE);
  await expect(cell(page, "r2c3")).toHaveAccessibleName(/pencilmarks 2 4$/);
  await button(page, "Redo").click();
  await expect(cell(page, "r1c3")).toHaveText("4");
  await button(page, "Erase").click();
  await expectBoard(page, PUZZLE);
});

test("the clock stops for a pause, and a reload loses nothing", async ({ page }) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await open(page, "play", PUZZLE);
  await press(page, "ArrowRight", "ArrowRight", "1", "ArrowRight", "Shift+Digit2", "Shift+Digit6");
  await page.clock.runFor(65_100);
  await press(page, "p");
  await expectBoard(page, ".".repeat(81));
  await page.clock.runFor(30_000);

  await page.reload();
  await page.locator("#curtain").getByRole("button", { name: "Resume" }).click();
  await expect(page.getByRole("timer")).toHaveText("1:05");
  await expect(page.locator("#mistakes")).toHaveText("1");
  await expect(cell(page, "r1c4")).toHaveAccessibleName(/pencilmarks 2 6$/);
  await expect(cell(page, "r1c4")).toBeFocused();
  await press(page, "Control+z", "Control+z", "Control+z");
  await expectBoard(page, PUZZLE);
});

test("a game follows the player from tab to tab", async ({ page, context }) => {
  await open(page, "play", PUZZLE);
  await press(page, "p");
  const other = await context.newPage();
  await other.goto("/");
  await other.locator("#curtain button").click();
  await press(other, "ArrowRight", "ArrowRight", "1", "p");
  await expect(page.locator("#mistakes")).toHaveText("1");
  await other.close();
  await page.locator("#curtain button").click();
  await expectBoard(page, `531${PUZZLE.slice(3)}`);
});

test("Resume takes the game over from a window in which it is running", async ({ page, context }) => {
  await open(page, "play", PUZZLE);
  await press(page, "p");
  const other = await context.newPage();
  await other.goto("/");
  await expect(other.locator("#curtain")).toBeVisible();
  for (const [here, there] of [
    [page, other],
    [other, page],
    [page, other],
  ]) {
    await here.locator("#curtain button").click();
    await expect(there.locator("#curtain")).toBeVisible();
    await expect(here.getByRole("timer")).not.toHaveText(await here.getByRole("timer").innerText());
    await expect(here.locator("#curtain")).toBeHidden();
  }
});

test("late news of another window's tick does not pause the game", async ({ page }) => {
  await open(page, "play", PUZZLE);
  await expect(page.getByRole("timer")).not.toHaveText("0:00");
  await page.evaluate(() =>
    Object.keys(localStorage).forEach((key) => dispatchEvent(new StorageEvent("storage", { key }))),
  );
  await expect(page.locator("#curtain")).toBeHidden();
});

test("a long hint goes step by step, draws its chain, and tidies the pencilmarks", async ({ page }) => {
  await open(page, "play", CHAINED);
  await button(page, "Mark all").click();
  await button(page, "Hint").click();
  await expect(heading(page, "Naked pair (step 1 of 3)")).toBeVisible();
  const struck = page.locator(".struck").first();
  const digit = await struck.textContent();
  const [place] = (
    await cells(page)
      .filter({ has: page.locator(".struck") })
      .first()
      .getAttribute("aria-label")
  ).split(":");
  await button(page, "Next step").click();
  await expect(heading(page, "W-wing (step 2 of 3)")).toBeVisible();
  await expect(page.locator("#play-board .overlay g").first()).toBeVisible();
  await press(page, "h", "h");
  await expect(page.getByRole("gridcell", { name: `${place}:` })).not.toContainText(digit);
  await button(page, "Undo").click();
  await expect(page.getByRole("gridcell", { name: `${place}:` })).toContainText(digit);
});

test("a hint seen twice counts once, and restarting asks first", async ({ page }) => {
  await open(page, "play", PUZZLE);
  for (const close of [button(page, "Close"), button(page, "Place 8 in r1c6")]) {
    await button(page, "Hint").click();
    await close.click();
  }
  await expect(page.locator("#hints")).toHaveText("1");
  await button(page, "Restart").click();
  await button(page, "Cancel").click();
  await expect(cell(page, "r1c6")).toHaveText("8");
  await button(page, "Restart").click();
  await page.getByRole("dialog").getByRole("button", { name: "Restart" }).click();
  await expectBoard(page, PUZZLE);
  await expect(page.locator("#hints")).toHaveText("0");
});

test("a perfect game earns badges, a report and a summary", async ({ page }) => {
  await winShortGame(page);
  await expect(page.locator(".badges b")).toHaveText(["Perfect game", "No hints", "No mistakes", "Swift"]);
  const report = await downloadBy(page, button(page, "Text report"));
  expect(String(report.buffer)).toMatch(/^Accuracy +100% +Correct moves, out of/m);
  const summary = await copyBy(page, button(page, "Share"));
  expect(summary).toContain("100% accuracy · 0 mistakes · 0 hints");
  await page.goto(summary.split("\n").at(-1));
  await expectBoard(page, NEARLY);
});

test("an auto-solved game earns nothing", async ({ page }) => {
  await open(page, "play", PUZZLE);
  await button(page, "Solve").click();
  await page.getByRole("dialog").getByRole("button", { name: "Solve" }).click();
  await expectBoard(page, SOLUTION);
  await button(page, "See the result").click();
  await expect(page.getByText("An auto-solved game earns nothing.")).toBeVisible();
  await follow(page, "History");
  await expect(measure(page, "Games solved")).toHaveText("0");
});

test("a game finished while the server is down is saved once it is back", async ({ page, server }) => {
  await open(page, "play", NEARLY);
  await server.kill();
  await fillNearly(page);
  await expect(page.getByText("Your game is kept in this browser")).toBeVisible();
  await server.start();
  await page.reload();
  await follow(page, "History");
  await expect(measure(page, "Games solved")).toHaveText("1");
});

test("keys reach the board after a click on the margin or a button, but not from a dialog", async ({ page }) => {
  await open(page, "play", PUZZLE);
  await page.mouse.click(3, 300);
  await press(page, "ArrowRight", "ArrowRight", "4");
  await button(page, "Dark theme").click();
  await press(page, "ArrowRight", "6");
  await page.getByRole("radio", { name: "Cell first" }).click();
  await button(page, "How to play").click();
  await press(page, "1", "Escape", "ArrowRight", "ArrowRight", "8");
  await expectBoard(page, `534678${PUZZLE.slice(6)}`);
});

test("a digit that goes gives back the pencilmarks that it removed", async ({ page }) => {
  const expectMarks = (name, marks) => expect(cell(page, name)).toHaveAccessibleName(new RegExp(`marks ${marks}$`));
  const type = (name, ...keys) =>
    cell(page, name)
      .click()
      .then(() => press(page, ...keys));
  await open(page, "play", PUZZLE);
  await button(page, "Mark all").click();
  await type("r1c3", "2");
  await expectMarks("r2c2", "4 7");
  await press(page, "Delete");
  await expectMarks("r2c2", "2 4 7");
  await expectMarks("r1c3", "1 2 4");
  await press(page, "2", "4");
  await expectMarks("r2c2", "2 7");

  // While a second 2 rules the mark out, it stays away.
  await press(page, "2");
  await type("r9c2", "2");
  await type("r1c3", "Delete");
  await expectMarks("r2c2", "4 7");
  await type("r9c2", "Delete");
  await expectMarks("r2c2", "2 4 7");
});

const WAYS_BACK = {
  async Restart(page) {
    await button(page, "Restart").click();
    await page.getByRole("dialog").getByRole("button", { name: "Restart" }).click();
  },
  async "its link"(page) {
    await page.goto(`/#play/${PUZZLE}`);
    await button(page, "Leave it").click();
    await expectBoard(page, PUZZLE);
    await open(page, "play", NEARLY);
  },
};

for (const [way, goBack] of Object.entries(WAYS_BACK)) {
  test(`a puzzle begun again by ${way} wins no badge and sets no best time`, async ({ page }) => {
    await open(page, "play", NEARLY);
    await press(page, "r", "ArrowRight", "r");
    await goBack(page);
    await expectBoard(page, NEARLY);
    await fillNearly(page);
    await expect(page.getByText("You had been at this puzzle before")).toBeVisible();
    await page.goto("/#history/statistics");
    await expect(page.getByRole("row", { name: /^Easy 1 – / })).toBeVisible();
  });
}
