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
  follow,
  heading,
  ninefold,
  open,
  openFile,
  pad,
  press,
  test,
} from "./support.js";

const EMPTY = ".".repeat(81);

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

  await page.goto(`/#solve/${CONFLICT}`);
  await button(page, "Replace it").click();
  await expectBoard(page, CONFLICT);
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
  await expect(page.locator("#solve-notice")).toContainText("Line 3: 80 cells, expected 81.");
  await expect(page.getByRole("option", { name: "Line 3" })).toBeDisabled();
  await page.getByLabel("2 puzzles").selectOption("2: line 2");
  await expectBoard(page, MULTIPLE);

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

test("a digit chosen first goes into every cell touched, and Play shares the switch", async ({ page }) => {
  const digitFirst = page.getByRole("radio", { name: "Digit first" });
  await open(page, "solve", EMPTY);
  await digitFirst.check();
  await pad(page, 5).click();
  for (const name of ["r1c1", "r1c4", "r1c7"]) await cell(page, name).click();
  await expectBoard(page, "5..5..5".padEnd(81, "."));
  await expect(cell(page, "r1c7")).toBeFocused();
  await cell(page, "r1c4").click();
  await press(page, "ArrowRight", "Space");
  await expectBoard(page, "5...5.5".padEnd(81, "."));
  await follow(page, "Play");
  await expect(digitFirst).toBeChecked();
});

test("Backspace, Erase and Undo take back what was just typed, and put the cursor there", async ({ page }) => {
  await open(page, "solve", PUZZLE);
  for (const erase of [() => press(page, "Backspace"), () => button(page, "Erase").click()]) {
    await press(page, "2");
    await erase();
    await expectBoard(page, `.${PUZZLE.slice(1)}`);
    await expect(cell(page, "r1c1")).toBeFocused();
  }
  await press(page, "1", "2", "Control+z");
  await expectBoard(page, `1${PUZZLE.slice(1)}`);
  await expect(cell(page, "r1c2")).toBeFocused();

  // A cell that was chosen since is the one that is meant.
  await press(page, "Home", "5");
  await cell(page, "r1c2").click();
  await press(page, "Backspace");
  await expectBoard(page, `5.${PUZZLE.slice(2)}`);
});

test("every way of writing a blank skips a cell", async ({ page }) => {
  await open(page, "solve", EMPTY);
  await page.keyboard.type("1-2x3_4.506 7");
  await button(page, "Blank").click();
  await pad(page, 8).click();
  await expectBoard(page, "1.2.3.4.5.6.7.8".padEnd(81, "."));
});

test("keys reach the board after a click on the margin or a button, but not from a field", async ({ page }) => {
  await open(page, "solve", EMPTY);
  await page.mouse.click(3, 300);
  await press(page, "1", "ArrowRight");
  await button(page, "Dark theme").click();
  await press(page, "2");
  await button(page, "Solve").click();
  await expect(heading(page, "More than one solution")).toBeVisible();
  await press(page, "Space", "3");
  await page.getByLabel("Paste or open a puzzle").pressSequentially("45");
  await expectBoard(page, "1.2.3".padEnd(81, "."));
});

test("a link opened in another tab leaves this tab's draft alone", async ({ page, context }) => {
  const typed = "123".padEnd(81, ".");
  await open(page, "solve", EMPTY);
  await page.keyboard.type("123");
  const [other, third] = [await context.newPage(), await context.newPage()];
  await open(other, "solve", PUZZLE);
  await third.goto("/#solve");
  await expectBoard(third, typed);

  await press(other, "9");
  await Promise.all([page.reload(), other.reload()]);
  await expectBoard(page, typed);
  await expectBoard(other, `9${PUZZLE.slice(1)}`);
});

/** Each has one given mistyped. */
const SLIPS = {
  "No solution": ["r2c1", PUZZLE.replace("6..195", "2..195")],
  "The givens conflict": ["r1c2", `55${PUZZLE.slice(2)}`],
  "More than one solution": ["r3c3", PUZZLE.replace(".98.", ".92.")],
};

for (const [title, [slip, board]] of Object.entries(SLIPS)) {
  test(`"${title}" marks the givens that may be mistyped, and offers the right mend, which can be undone`, async ({
    page,
  }) => {
    await open(page, "solve", board);
    await button(page, "Solve").click();
    await expect(heading(page, title)).toBeVisible();
    await expect(cell(page, slip)).toHaveAccessibleName(/may be mistyped/);
    await expect(page.locator("#solve-board :is(.suspect, .differs):not(.given)")).toHaveCount(0);
    await expectBoard(page, board);

    const digit = PUZZLE[(slip[1] - 1) * 9 + (slip[3] - 1)];
    for (const more of await page.locator("summary").all()) await more.click();
    await button(page, `Change ${slip} to ${digit}`).click();
    await expect(heading(page, "Mended")).toBeVisible();
    await expectBoard(page, PUZZLE);
    await button(page, "Solve").click();
    await expect(heading(page, /^One solution/)).toBeVisible();
    await button(page, "Undo").click();
    await expectBoard(page, board);
  });
}

test("a given that was left out is the first thing suspected, and putting one in is not called a mend", async ({
  page,
}) => {
  await open(page, "solve", PUZZLE.replace(".98.", ".9.."));
  await button(page, "Solve").click();
  await expect(page.locator("#solve-notice p").nth(1)).toHaveText(/^A given may be missing/);
  await expect(cell(page, "r3c3")).toHaveAccessibleName(/a given may be missing/);
  for (const more of await page.locator("summary").all()) await more.click();
  await button(page, "Add 8 in r3c3").click();
  await expect(heading(page, "Added: it has one solution")).toBeVisible();
  await expectBoard(page, PUZZLE);

  await button(page, "Clear").click();
  await button(page, "Solve").click();
  await expect(page.getByText("Several givens may be missing, or a rule")).toBeVisible();
});

test("Erase on a solver's digit takes no given", async ({ page }) => {
  await open(page, "solve", PUZZLE);
  await button(page, "Solve").click();
  await expectBoard(page, SOLUTION);
  await cell(page, "r1c3").click();
  await button(page, "Erase").click();
  await press(page, "Backspace", "Delete");
  await expectBoard(page, PUZZLE);
});

test("a Space among typed keys never presses the button that had the focus", async ({ page }) => {
  await open(page, "solve", PUZZLE);
  await button(page, "Clear").press("Enter");
  await page.keyboard.type(" 1 2");
  await button(page, "Clear").focus();
  await page.keyboard.type("3 4");
  await expectBoard(page, ".1.23.4".padEnd(81, "."));
});

test("a key too many leaves the last cell alone", async ({ page }) => {
  await open(page, "solve", PUZZLE);
  await press(page, "Control+End", "9", "1", ".");
  await expect(heading(page, "One key too many")).toBeVisible();
  await expectBoard(page, PUZZLE);
  await press(page, "Backspace", "1");
  await expectBoard(page, `${PUZZLE.slice(0, 80)}1`);
});

test("Watch's Edit asks before it replaces a half-typed board, even after a reload", async ({ page }) => {
  await open(page, "solve", EMPTY);
  await page.keyboard.type("123");
  await open(page, "watch", PUZZLE);
  await page.reload();
  for (const [answer, board] of Object.entries({ Cancel: "123".padEnd(81, "."), "Replace it": PUZZLE })) {
    await follow(page, "Watch");
    await follow(page, "Edit");
    await button(page, answer).click();
    await expectBoard(page, board);
  }
});

test("a second paste takes the place of the first", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, "solve", EMPTY);
  const field = page.getByLabel("Paste or open a puzzle");
  for (const puzzle of [PUZZLE, MULTIPLE]) {
    await page.evaluate((text) => navigator.clipboard.writeText(text), puzzle);
    await field.click();
    await press(page, "Control+v");
    await expectBoard(page, puzzle);
    await expect(field).toHaveValue(puzzle);
  }
});

test("the picker names only what is on the board, and leaves digits to it", async ({ page }) => {
  const named = page.locator("#records :checked");
  await open(page, "solve", EMPTY);
  await openFile(page, "two.txt", Buffer.from(`${PUZZLE}\n${MULTIPLE}\n`));
  await page.getByLabel("2 puzzles").press("2");
  await expectBoard(page, `2${PUZZLE.slice(1)}`);
  await expect(named).toHaveText("None is on the board");
  await button(page, "Undo").click();
  await expect(named).toHaveText("1: line 1");
});

test("Parquet opens, and a file that cannot says why in the page's own terms", async ({ page }) => {
  const message = page.locator("#solve-notice p");
  const parquet = ninefold(["convert", "-f", "parquet"], `${PUZZLE}\n${MULTIPLE}\n`);
  await open(page, "solve", EMPTY);
  await openFile(page, "bank.parquet", parquet);
  await page.getByLabel("2 puzzles").selectOption("2: line 2");
  await expectBoard(page, MULTIPLE);

  await openFile(page, "large.parquet", Buffer.concat([parquet, Buffer.alloc(1 << 20)]));
  await expect(message).toHaveText(/at most 1 MiB/);
  await openFile(page, "twice.csv", Buffer.from(`one,other\n${PUZZLE},${CONFLICT}\n`));
  await expect(message).toHaveText(/^[^-]*'one'[^-]*'other'[^-]*$/);
  await expectBoard(page, MULTIPLE);
});

test("a board of another size or with other rules is refused, and never judged as a classic one", async ({ page }) => {
  const rows = [..."ABCDEFGHI"].map((region) => region.repeat(9)).join("");
  const refusals = [
    ["1.3..4.22.4..3.1", "a 4×4 board"],
    [`${PUZZLE} ${rows}`, "a jigsaw"],
    [`${PUZZLE} .Cage~10~R1C3~R1C4`, "cages, lines or other constraints"],
    [`puzzle,variant\n${PUZZLE},diagonal`, "another size or other rules"],
    [ninefold(["convert", "-f", "link"], `${PUZZLE} .AntiKnight\n`), "cages, lines or other constraints"],
  ];
  await open(page, "solve", MULTIPLE);
  for (const [text, cause] of refusals) {
    await openFile(page, "other.txt", Buffer.from(text));
    await expect(page.locator("#solve-notice p")).toHaveText(new RegExp(`${cause}.* only classic 9×9 puzzles open`));
    await expectBoard(page, MULTIPLE);
  }
  await openFile(page, "mixed.txt", Buffer.from(`${SOLUTION} .AntiKing\n${PUZZLE}\n`));
  await expect(heading(page, "1 record left out")).toBeVisible();
  await expectBoard(page, PUZZLE);
});
