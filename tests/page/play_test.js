import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { duel, folderWith, openPage, repository, serve } from "./harness.js";

const settled = (page) => page.locator('#play-view[aria-busy="false"]').waitFor();

async function startGame(page, bot) {
  await page.locator("#start").waitFor();
  for (const seat of (await page.locator("select[id^=seat-]").all()).slice(1)) {
    await seat.selectOption(bot);
  }
  await page.locator("#start").click();
  await settled(page);
}

/** Clicks a card on the table where there is one to click, and else a listed move. */
function playToEnd(page) {
  return page.evaluate(async () => {
    const view = document.querySelector("#play-view");
    let moves = 0;
    for (; !view.querySelector("#result") && moves < 5000; moves++) {
      view.querySelector(".card.legal")?.click();
      const listed = view.querySelectorAll(".moves button");
      if (view.ariaBusy !== "true") listed[moves % listed.length].click();
      while (view.ariaBusy === "true") await new Promise((resolve) => setTimeout(resolve, 2));
    }
    return moves;
  });
}

for (const name of ["cards/carry-me-plz", "cards/laventure", "cards/adventure-caddie",
  "examples/deck-builder", "examples/area-majority", "examples/duel"]) {
  test(`${name} can be played to its end`, async (t) => {
    const server = await serve(t, path.join(repository, name), "--games", "1");
    const page = await openPage(t, `${server.address}#play`);
    await startGame(page, "random");
    assert.ok((await playToEnd(page)) > 0);
    assert.match(await page.locator("#result").innerText(), /\bwins?\b/);
    assert.equal(await page.locator("#play-view .finding").count(), 0);
    const widths = await page.locator(".table-top img").evaluateAll((images) =>
      Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth))));
    assert.ok(widths.length > 0 && Math.min(...widths) > 0);
  });
}

test("at phone width and by keyboard: hint, move, undo, reload and save", async (t) => {
  const server = await serve(t, folderWith(t, duel));
  const page = await openPage(t, `${server.address}#play`, { width: 360, height: 740 });
  const press = async (key) => {
    await page.keyboard.press(key);
    await settled(page);
  };
  const moves = page.locator(".moves button");
  await startGame(page, "search");
  await press("h");
  assert.equal(await page.locator(".hinted:focus").count(), 1);
  await press("Enter");
  assert.equal(await moves.count(), 2);
  await press("u");
  assert.equal(await moves.count(), 3);
  await press("3");
  await page.reload();
  await moves.first().waitFor();
  assert.equal(await moves.count(), 2);
  await press("1");
  await page.locator("#result").waitFor();
  await page.locator("#save").click();
  await page.getByText("Saved as").waitFor();
  assert.deepEqual(fs.readdirSync(path.join(server.output, "saved")), ["game-1.json"]);

  for (const view of ["Play", "Cards", "Sheets", "Findings"]) {
    await page.getByRole("link", { name: view }).click();
    await page.locator(`#${view.toLowerCase()}-view h2`).first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
  }
});
