import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { folderWith, openPage, serve } from "./harness.js";

const files = {
  "game.toml": '[[deck]]\nid = "main"\nsource = "cards.csv"\nmust.fields.cost.max = 5\n',
  "cards.csv": `name,qty,type,cost
<img src=x onerror=alert(1)>,2,Untis,1
Boar,2,Units,2
Bear,2,Units,3
Wolf,2,Units,4
Forest,2,Land,
`,
};

test("the audit follows each save, and works out odds", async (t) => {
  const game = folderWith(t, files);
  const server = await serve(t, game);
  const page = await openPage(t, server.address, { width: 390, height: 800 });
  await page.getByRole("link", { name: "Audit" }).click();
  const audit = page.frameLocator("#audit-page");
  await audit.getByText('Did you mean "Units"?').waitFor();
  assert.equal(await audit.locator("img[src=x]").count(), 0);
  // Its own style and pictures pass the server's policy.
  const gallery = audit.locator(".gallery");
  assert.equal(await gallery.evaluate((e) => getComputedStyle(e).display), "grid");
  assert.ok(await gallery.locator("img").first().evaluate((image) => image.naturalWidth > 0));
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  await page.getByLabel("Cards drawn").fill("1");
  await page.getByLabel("Condition").fill("type == 'Lnad'");
  await page.keyboard.press("Enter");
  await page.locator("#odds-answer").getByText('did you mean "Land"?').waitFor();
  await page.getByLabel("Condition").fill("type == 'Land'");
  await page.keyboard.press("Enter");
  await page.locator("#odds-answer").getByText("20.00% for at least 1 card").waitFor();

  fs.writeFileSync(path.join(game, "cards.csv"), `${files["cards.csv"]}Dragon,10,Units,6\n`);
  await audit.getByText("the cost of Dragon is 6, but must be at most 5").waitFor();
  await page.locator("#odds-answer").getByText("10.00% for at least 1 card").waitFor();
  await server.until((state) => state.findings.some(({ code }) => code === "must-fails"));
});
