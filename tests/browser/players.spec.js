import { button, downloadBy, expect, follow, heading, sendCredentials, test, winShortGame } from "./support.js";

async function logOut(page, name) {
  await page.getByRole("banner").getByRole("button", { name }).click();
  await button(page, "Log out").click();
  await expect(page.getByText("You are playing as a guest.")).toBeVisible();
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
    const { buffer } = await downloadBy(page, page.getByRole("link", { name: "Export CSV" }));
    expect(String(buffer).split("\n")[1].split(",")[0]).toBe(cell);
  });
}
