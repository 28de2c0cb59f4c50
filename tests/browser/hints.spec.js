import { CHAINED, HARD, NEARLY, POINTED, PUZZLE, SKYSCRAPER } from "./boards.js";
import { button, cell, cells, doubleTap, expect, expectBoard, heading, open, press, test } from "./support.js";

test("a hint selects the cell that it names, so its digit can be typed", async ({ page }) => {
  await open(page, "play", PUZZLE);
  await cell(page, "r1c3").click();
  await button(page, "Hint").click();
  await expect(button(page, "Place 8 in r1c6")).toBeVisible();
  await press(page, "8");
  await expect(cell(page, "r1c6")).toHaveAccessibleName("Row 1, column 6: 8");
  await expect(page.locator("#mistakes")).toHaveText("0");
});

test("hints without pencilmarks neither repeat themselves nor climb to chains, through a reload", async ({ page }) => {
  const card = page.locator(".notice.hint");
  const removals = [];
  await open(page, "play", HARD);
  for (let left = HARD.match(/\./g).length; left > 1;) {
    await press(page, "h");
    await expect(card).toBeVisible();
    const text = await card.innerText();
    expect(text).not.toMatch(/chain|cycle/i);
    const digit = /Place (\d) in/.exec(text)?.[1];
    if (digit) {
      await press(page, digit);
      left -= 1;
      if (left % 10 === 0) await page.reload().then(() => expect(heading(page, "Hard")).toBeVisible());
    } else {
      const struck = (all) => all.map((mark) => mark.closest("[role]").ariaLabel.split(":")[0] + mark.textContent);
      removals.push(...(await page.locator(".struck").evaluateAll(struck)));
    }
  }
  expect(removals.length).toBeGreaterThan(0);
  expect(removals).toEqual([...new Set(removals)]);
  await expect(page.locator("#mistakes")).toHaveText("0");
});

test("a full board with a wrong digit says so, and Hint goes to that digit", async ({ page }) => {
  await open(page, "play", NEARLY);
  await press(page, "1", "ArrowRight", "3", "ArrowRight", "4");
  await expect(page.getByText("The board is full, but not solved.")).toBeVisible();
  await expect(cell(page, "r1c1")).toHaveAccessibleName(/wrong/);
  await press(page, "h", "5");
  await expect(heading(page, /^Solved in/)).toBeVisible();
});

/** The candidates that the open step strikes out, each as the index of its cell and its digit. */
const struck = (page) =>
  cells(page).evaluateAll((all) =>
    all.flatMap((one, index) => [...one.querySelectorAll(".struck")].map((mark) => [index, mark.textContent])),
  );

async function rubOut(page, [index, digit]) {
  await cells(page).nth(index).click();
  await press(page, `Shift+Digit${digit}`);
}

for (const withMarks of [true, false]) {
  test(`a step stays until its removals are made, ${withMarks ? "with" : "without"} pencilmarks`, async ({ page }) => {
    const first = heading(page, /^Pointing \(step 1 of/);
    await open(page, "play", POINTED);
    if (withMarks) await button(page, "Mark all").click();
    await press(page, "h");
    await expect(first).toBeVisible();
    const [one, ...rest] = await struck(page);
    await rubOut(page, one);
    await expect(first).toBeVisible();

    const waysOut = [
      () => button(page, "Close").click(),
      () => press(page, "p", "p"),
      () => page.reload().then(() => expectBoard(page, POINTED)),
    ];
    for (const leave of waysOut) {
      await leave();
      await expect(first).toBeHidden();
      await press(page, "h");
      await expect(first).toBeVisible();
      expect(await struck(page)).toEqual(rest);
    }
    for (const removal of rest) await rubOut(page, removal);
    await expect(heading(page, /step 2 of/)).toBeVisible();
    await expect(page.locator("#hints")).toHaveText("1");
  });
}

test("a step that was only read comes back while its pencilmarks are there", async ({ page }) => {
  await open(page, "play", CHAINED);
  await button(page, "Mark all").click();
  await button(page, "Hint").click();
  await button(page, "Next step").click();
  await button(page, "Close").click();
  await press(page, "h");
  await expect(heading(page, /step 1 of/)).toBeVisible();
});

test("a pattern that apps teach is named, drawn, and can be practised", async ({ page }) => {
  await open(page, "play", SKYSCRAPER);
  for (const title of [/step 1 of/, /step 2 of/, /step 3 of/, /^Skyscraper/]) {
    await press(page, "h");
    await expect(heading(page, title)).toBeVisible();
  }
  await expect(page.locator(".ringed")).toHaveCount(4);
  await expect(page.locator("#play-board .overlay g")).toHaveCount(3);
  await button(page, "Solve").click();
  await page.getByRole("dialog").getByRole("button", { name: "Solve" }).click();
  await button(page, "See the result").click();
  await button(page, "Practise Skyscraper").click();
  await expect(button(page, "Hint")).toBeEnabled();
});

test("techniques are spelled as players spell them", async ({ page }) => {
  const names = ["w-wing", "finned-x-wing", "xy-chain", "als-xz", "two-string-kite", "bug-type-1"];
  const titles = ["W-wing", "Finned X-wing", "XY-chain", "ALS-XZ", "Two-string kite", "BUG type 1"];
  await page.goto("/#solve");
  const spell = async (all) => all.map((await import("/common/words.js")).techniqueTitle);
  expect(await page.evaluate(spell, names)).toEqual(titles);
});

test("only the steps that were shown are advised", async ({ page }) => {
  await open(page, "play", CHAINED);
  await button(page, "Hint").click();
  await button(page, "Close").click();
  await button(page, "Solve").click();
  await page.getByRole("dialog").getByRole("button", { name: "Solve" }).click();
  await button(page, "See the result").click();
  await expect(page.locator(".advice b")).toHaveText(["Naked pair"]);
});

test("neither a double tap nor a held key places the digit", async ({ page }) => {
  await open(page, "play", PUZZLE);
  await doubleTap(page, button(page, "Hint"), button(page, "Place 8 in r1c6"));
  await press(page, "Escape");
  for (let repeats = 0; repeats < 3; repeats += 1) {
    await page.keyboard.down("h");
    await expect(button(page, "Place 8 in r1c6")).toBeVisible();
  }
  await expectBoard(page, PUZZLE);
});

test("a double tap turns one step", async ({ page }) => {
  await open(page, "play", CHAINED);
  await press(page, "h");
  await doubleTap(page, button(page, "Next step"), heading(page, /step 2 of/));
});
