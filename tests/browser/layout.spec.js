import { CHAINED, CONFLICT, MULTIPLE, PUZZLE } from "./boards.js";
import { button, cell, expect, expectBoard, heading, open, openFile, pad, press, tapAt, test } from "./support.js";

const PHONE = { width: 360, height: 640 };
const ON_ITS_SIDE = { width: 640, height: 360 };

/** Where the view's board, pad and tools are on the screen. */
const places = (page) =>
  page
    .locator(".workspace:visible :is(.stage .board, .pad button, .tools button)")
    .evaluateAll((all) => all.map((one) => [one.getBoundingClientRect().x, one.getBoundingClientRect().y]));

async function expectOnScreen(page, ...parts) {
  for (const part of [page.locator(".stage:visible .board"), ...parts]) await expect(part).toBeInViewport({ ratio: 1 });
}

for (const viewport of [PHONE, ON_ITS_SIDE, { width: 1280, height: 800 }]) {
  test.describe(`at ${viewport.width} by ${viewport.height}`, () => {
    test.use({ viewport });

    test("no step of a hint moves anything, or takes the board off the screen", async ({ page }) => {
      await open(page, "play", CHAINED);
      const before = await places(page);
      const closes = new Set();
      for (const title of ["Naked pair", "W-wing", "Hidden single"]) {
        await press(page, "h");
        await expectOnScreen(page, heading(page, title), page.locator(".hint .primary"));
        await expect(page.locator(".hint p")).toBeInViewport();
        expect(await places(page)).toEqual(before);
        closes.add(JSON.stringify(await button(page, "Close").boundingBox()));
      }
      expect(closes.size).toBe(1);
      await press(page, "h", "c");
      await expectOnScreen(page, heading(page, "All right so far"));
      expect(await places(page)).toEqual(before);
    });

    test("Solve's picker and verdict, and Watch's messages, are on the screen with the board", async ({ page }) => {
      await open(page, "solve", PUZZLE);
      await openFile(page, "two.txt", Buffer.from(`${MULTIPLE}\n${CONFLICT}\n`));
      await expectOnScreen(page, page.getByLabel("2 puzzles"));
      const before = await places(page);
      await press(page, "Home");
      await button(page, "Solve").press("Enter");
      await expectOnScreen(page, heading(page, "More than one solution"));
      await expectOnScreen(page, page.getByText("Two of them differ"));
      expect(await places(page)).toEqual(before);

      await button(page, "Watch it").click();
      await expectOnScreen(page, page.getByText("The search will stop at the first one"));
      await button(page, "Start").click();
      await expectOnScreen(page, page.getByText("It took 5 recursions"));
    });
  });
}

for (const viewport of [PHONE, ON_ITS_SIDE]) {
  test.describe(`on a phone of ${viewport.width} by ${viewport.height}`, () => {
    test.use({ viewport });

    test("the two solutions show whole, and a chain's last line with the board", async ({ page }) => {
      await open(page, "solve", MULTIPLE);
      await button(page, "Solve").click();
      await page.locator(".pair").scrollIntoViewIfNeeded();
      await expect(page.locator(".pair")).toBeInViewport({ ratio: 0.99 });

      await open(page, "play", CHAINED);
      await button(page, "Hint").click();
      await page.locator(".hint p").evaluate((sentence) => sentence.scrollIntoView({ block: "start" }));
      await expectOnScreen(page);
      await press(page, "h");
      await expect(heading(page, "W-wing")).toBeVisible();
      const last = page.locator(".hint li").last();
      await last.evaluate((line) => line.scrollIntoView({ block: "end" }));
      await expectOnScreen(page, page.locator(".hint li").nth(-2));
      expect(await page.locator("#play-notice").evaluate((area) => area.scrollHeight - area.clientHeight)).toBe(0);
    });

    test("a new game starts with its whole board in sight, large enough for pencilmarks", async ({ page }) => {
      await open(page, "play", PUZZLE);
      await button(page, "New game").click();
      await page.getByRole("button", { name: "Medium" }).click();
      await expectOnScreen(page, heading(page, "Medium"));
      expect((await page.locator("#play-board").boundingBox()).width).toBeGreaterThan(300);
      await button(page, "Mark all").click();
      const spare = (mark) => mark.clientHeight + 1 - parseFloat(getComputedStyle(mark).fontSize);
      expect(await page.locator(".marks span").first().evaluate(spare)).toBeGreaterThan(0);
    });
  });
}

test.describe("under a finger", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("a later tap where Hint was follows the hint", async ({ page }) => {
    await open(page, "play", PUZZLE);
    await cell(page, "r1c3").tap();
    const { x, y } = await button(page, "Hint").boundingBox();
    await page.touchscreen.tap(x + 20, y + 20);
    await expect(button(page, "Place 8 in r1c6")).toBeVisible();
    await page.waitForTimeout(500);
    await page.touchscreen.tap(x + 20, y + 20);
    await expectBoard(page, `53..78${PUZZLE.slice(6)}`);
    await expect(page.locator("#mistakes")).toHaveText("0");
  });

  test("a double tap on a dialog's button does not press what was behind it", async ({ page, context }) => {
    await open(page, "play", PUZZLE);
    await page.getByRole("radio", { name: "Digit first" }).check();
    await pad(page, 2).click();
    await page.getByRole("link", { name: "Play" }).scrollIntoViewIfNeeded();
    await cell(page, "r1c3").click();
    await page.goto(`/#play/${CHAINED}`);
    const box = await button(page, "Cancel").boundingBox();
    const behind = await cell(page, "r9c3").boundingBox();
    const spot = { x: behind.x + 15, y: Math.max(box.y, behind.y) + 3 };
    expect(spot.y).toBeLessThan(Math.min(box.y + box.height, behind.y + behind.height));

    // The taps carry their own times, so a slow machine makes no difference.
    const input = await context.newCDPSession(page);
    const start = Date.now() / 1000;
    await tapAt(input, spot, start);
    await tapAt(input, spot, start + 0.2);
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(cell(page, "r9c3")).toHaveText("");
    await tapAt(input, spot, start + 1);
    await expect(cell(page, "r9c3")).toHaveText("2");
  });
});
