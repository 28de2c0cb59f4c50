import AxeBuilder from "@axe-core/playwright";
import { CHAINED, CONFLICT, MULTIPLE, NEARLY, PUZZLE } from "./boards.js";
import {
  button,
  expect,
  expectBoard,
  fillNearly,
  follow,
  heading,
  open,
  press,
  sendCredentials,
  test,
} from "./support.js";

const SCREENS = {
  "a light desktop": { viewport: { width: 1280, height: 800 }, colorScheme: "light" },
  "a dark phone": { viewport: { width: 320, height: 640 }, colorScheme: "dark" },
};

/** Once `landmark` shows, axe finds nothing of any severity, and nothing is wider than the screen. */
async function scan(page, landmark) {
  await expect(landmark).toBeVisible();
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}: ${node.failureSummary}`)),
  ).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

for (const [screen, options] of Object.entries(SCREENS)) {
  test.describe(`on ${screen}`, () => {
    test.use(options);

    test("Play and its dialogs are accessible", async ({ page }) => {
      await open(page, "play", PUZZLE);
      await press(page, "ArrowRight", "ArrowRight", "7", "ArrowRight", "r", "ArrowDown", "Home", "ArrowRight");
      await press(page, "Shift+Digit2", "Shift+Digit7", "c");
      await scan(page, heading(page, "1 wrong digit"));
      await page.goto(`/#play/${CHAINED}`);
      await scan(page, heading(page, "Leave the game in progress?"));
      await button(page, "Leave it").click();
      await expectBoard(page, CHAINED);
      await button(page, "Hint").click();
      await button(page, "Next step").click();
      await scan(page, heading(page, "W-wing"));
      await press(page, "p");
      await scan(page, page.getByText("Paused"));
      for (const opener of ["New game", "How to play"]) {
        await button(page, opener).click();
        await scan(page, page.getByRole("dialog"));
        await press(page, "Escape");
      }
      await sendCredentials(page, "Register", "Ada", "short");
      await scan(page, page.getByText("A password has 8"));
    });

    test("Solve and Watch are accessible", async ({ page }) => {
      await open(page, "solve", MULTIPLE);
      await button(page, "Solve").click();
      await scan(page, heading(page, "More than one solution"));
      await open(page, "solve", CONFLICT);
      await button(page, "Solve").click();
      await scan(page, heading(page, "The givens conflict"));
      await open(page, "solve", MULTIPLE);
      await button(page, "Watch it").click();
      await button(page, "Step").click();
      await scan(page, page.getByRole("gridcell", { name: "just placed" }));
    });

    test("the result and the history are accessible", async ({ page }) => {
      await open(page, "play", NEARLY);
      await press(page, "h");
      await button(page, "Close").click();
      await fillNearly(page);
      await scan(page, heading(page, /^Solved in/));
      await follow(page, "History");
      await scan(page, heading(page, "All your moves"));
      const landmarks = { Table: "Correct moves", Charts: "Games by grade", Statistics: "Mean time" };
      for (const [section, text] of Object.entries(landmarks)) {
        await follow(page, section);
        await scan(page, page.locator("#history-content").getByText(text, { exact: true }));
      }
    });
  });
}

test("the chosen theme outlives a reload", async ({ page }) => {
  await open(page, "play", PUZZLE);
  await button(page, "Dark theme").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
