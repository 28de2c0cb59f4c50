import { gzipSync } from "node:zlib";
import { CONFLICT, MULTIPLE, PUZZLE, SOLUTION, UNSOLVABLE } from "./boards.js";
import {
  button,
  cell,
  copyBy,
  digitsOf,
  downloadBy,
  expect,
  expectBoard,
  heading,
  open,
  press,
  test,
} from "./support.js";

const EMPTY = ".".repeat(81);

async function openFile(page, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open a file").click()]);
  await chooser.setFiles({ name, buffer, mimeType: "application/octet-stream" });
}

test("a typed puzzle is solved, graded and played", async ({ page }) => {
  await open(page, "solve", EMPTY);
  await page.keyboard.type("59");
  await press(page, "Backspace");
  await page.keyboard.type(PUZZLE.slice(1));
  await button(page, "Solve").click();
  await expectBoard(page, SOLUTION);
  await expect(page.getByText("Its grade is easy: 1.2 on")).toBeVisible();
  await button(page, "Play it").click();
  await expect(heading(page, "Easy")).toBeVisible();
  await expectBoard(page, PUZZLE);
});

test("an unsolvable board and a conflicting one are told apart", async ({ page }) => {
  await open(page, "solve", PUZZLE);
  await cell(page, "r1c3").click();
  await press(page, "1");
  await expectBoard(page, UNSOLVABLE);
  await button(page, "Solve").click();
  await expect(heading(page, "No solution")).toBeVisible();

  await open(page, "solve", CONFLICT);
  await button(page, "Play it").click();
  await expect(page.getByText("5 repeats in row 1, at r1c1 and r1c3.")).toBeVisible();
  await expect(page.getByRole("gridcell", { name: "conflict" })).toHaveCount(2);
});

test("an ambiguous board shows two solutions with their differences marked", async ({ page }) => {
  await open(page, "solve", MULTIPLE);
  await button(page, "Solve").click();
  await expect(heading(page, "More than one solution")).toBeVisible();
  const marked = (name) => digitsOf(page.getByRole("grid", { name }).getByRole("gridcell", { name: "differs" }));
  expect([await marked("First solution"), await marked("Second solution")].sort()).toEqual(["1331", "3113"]);
});

test("a saved board opens again, in every format", async ({ page }) => {
  await open(page, "solve", PUZZLE);
  for (const label of ["Grid", "Line", "CSV", "JSON", "SadMan", "Simple Sudoku", "OpenSudoku"]) {
    await page.getByLabel("File format").selectOption({ label });
    const { name, buffer } = await downloadBy(page, button(page, "Save"));
    await button(page, "Clear").click();
    await expectBoard(page, EMPTY);
    await openFile(page, name, buffer);
    await expectBoard(page, PUZZLE);
  }
});

test("a file of several puzzles is picked from, and damage is named", async ({ page }) => {
  await open(page, "solve", EMPTY);
  await openFile(page, "bank.txt.gz", gzipSync([PUZZLE, MULTIPLE, PUZZLE.slice(1), ""].join("\n")));
  await expectBoard(page, PUZZLE);
  await page.getByLabel("3 puzzles").selectOption({ index: 1 });
  await expectBoard(page, MULTIPLE);
  await page.getByLabel("3 puzzles").selectOption({ index: 2 });
  await expect(page.getByText("Line 3: 80 cells, expected 81.")).toBeVisible();

  await openFile(page, "big.txt", Buffer.from(`${PUZZLE}\n`.repeat(20_000)));
  await expect(page.getByLabel("The first 500 puzzles")).toBeVisible();
});

test("a board travels as a link or by pasting, and a cut link says so", async ({ page }) => {
  await open(page, "solve", PUZZLE);
  const link = await copyBy(page, button(page, "Copy link"));
  await page.evaluate((text) => navigator.clipboard.writeText(text), MULTIPLE.replace(/.{9}/g, "$&\n"));
  await cell(page, "r1c1").click();
  await press(page, "Control+v");
  await expectBoard(page, MULTIPLE);
  await page.goto(link);
  await expectBoard(page, PUZZLE);
  await page.goto(link.slice(0, -5));
  await expect(heading(page, "That link holds no puzzle")).toBeVisible();
});

test("pencilmarks are solved from exactly those candidates", async ({ page }) => {
  const only = (digits) => "123456789".replace(/./g, (digit) => (digits.includes(digit) ? digit : "."));
  // Without the 3 in its first empty cell, the ambiguous board has one solution.
  const marks = [...MULTIPLE].map((digit, index) => only(digit !== "." ? digit : index === 32 ? "12" : "13"));
  await open(page, "solve", EMPTY);
  await page.getByLabel("Paste or open a puzzle").fill(marks.join(""));
  await button(page, "Read the text").click();
  await expect(cell(page, "r4c6")).toHaveAccessibleName(/pencilmarks 1 2$/);
  await button(page, "Solve").click();
  await expect(heading(page, /^One solution/)).toBeVisible();
  await expectBoard(page, SOLUTION);
});
