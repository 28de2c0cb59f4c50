import { CONFLICT, PUZZLE, SOLUTION } from "./boards.js";
import { button, cell, expect, expectBoard, heading, open, test } from "./support.js";

/** No digit fits r9c9, and the naive engine will not find that out in a lifetime. */
const ENDLESS = `........9${".".repeat(63)}12345678.`;

const count = async (page, id) => Number((await page.locator(id).textContent()).replaceAll(",", ""));

test("a search is stepped, run to its end, and reset", async ({ page }) => {
  await open(page, "watch", PUZZLE);
  await button(page, "Step").click();
  await expect(cell(page, "r1c3")).toHaveAccessibleName("Row 1, column 3: 1, just placed");
  await expect(page.locator("#recursions")).toHaveText("2");
  // Row 1 goes on 2, 4, 8, 9, and then nothing fits r1c9.
  for (let moves = 0; moves < 5; moves += 1) await button(page, "Step").click();
  await expect(cell(page, "r1c8")).toHaveAccessibleName("Row 1, column 8: 9, just taken back");

  await page.getByLabel("Speed").fill("7");
  await button(page, "Start").click();
  await expect(page.getByText("It took 4,209 recursions and 4,157 backtracks.")).toBeVisible();
  await expectBoard(page, SOLUTION);
  await button(page, "Reset").click();
  await expectBoard(page, PUZZLE);

  await page.getByRole("radio", { name: "Forward" }).check();
  await button(page, "Start").click();
  await expect(page.getByText("It took 52 recursions and 0 backtracks.")).toBeVisible();
});

test("millions of moves neither freeze the page nor fill its memory", async ({ page, context }) => {
  const inspector = await context.newCDPSession(page);
  async function heapAfter(recursions) {
    await button(page, "Start").click();
    await expect.poll(() => count(page, "#recursions"), { timeout: 120_000 }).toBeGreaterThan(recursions);
    await button(page, "Pause").click();
    await inspector.send("HeapProfiler.collectGarbage");
    return (await inspector.send("Runtime.getHeapUsage")).usedSize;
  }

  await open(page, "watch", ENDLESS);
  await page.getByLabel("Speed").fill("9");
  const early = await heapAfter(50_000);
  // Keeping two million moves would take more than 50 MB.
  expect((await heapAfter((await count(page, "#recursions")) + 1_000_000)) - early).toBeLessThan(10e6);
});

test("a bad board is explained before the search starts", async ({ page }) => {
  await open(page, "watch", CONFLICT);
  await expect(page.getByText("5 repeats in row 1")).toBeVisible();
  await expect(button(page, "Start")).toBeDisabled();

  await open(page, "watch", ENDLESS);
  await expect(heading(page, "No solution")).toBeVisible();
  await page.getByRole("radio", { name: "Forward" }).check();
  await button(page, "Start").click();
  await expect(heading(page, "Every branch failed")).toBeVisible();
});
