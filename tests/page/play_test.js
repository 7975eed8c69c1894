import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { openInFirefox } from "./firefox.js";
import { duel, folderWith, hurry, openPage, repository, serve, settled, startGame, textsOf,
  withoutPauses } from "./harness.js";

const laptop = { width: 1366, height: 768 };
const phone = { width: 390, height: 844 };

/**
 * Runs in the page. Skips each play-out, and clicks something on the table where it can, and else
 * a listed move. Gives the selectors of whatever had to be in view at a move, and was not.
 */
async function playToEnd(inView) {
  const view = document.querySelector("#play-view");
  const outOfView = new Set();
  const isInView = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    const frame = element.closest(".felt, .table").getBoundingClientRect();
    return top >= Math.max(0, frame.top) - 1 && bottom <= Math.min(innerHeight, frame.bottom) + 1;
  };
  let moves = 0;
  for (; !view.querySelector("#result") && moves < 5000; moves++) {
    for (const selector of inView) {
      if (![...view.querySelectorAll(selector)].every(isInView)) outOfView.add(selector);
    }
    if (moves % 5 > 0) view.querySelector(".felt .legal")?.click();
    const listed = view.querySelectorAll(".moves button");
    if (view.ariaBusy !== "true") listed[moves % listed.length].click();
    while (view.ariaBusy === "true") {
      await new Promise((resolve) => setTimeout(resolve, 2));
      view.querySelector("#skip")?.click();
    }
  }
  return { moves, outOfView: [...outOfView] };
}

const games = { "cards/carry-me-plz": 3, "cards/laventure": 2, "cards/adventure-caddie": 2,
  "examples/deck-builder": 2, "examples/area-majority": 3, "examples/duel": 2,
  "examples/hearts": 4, "examples/tic-tac-toe": 2 };

for (const [name, players] of Object.entries(games)) {
  test(`${name} can be played to its end, on one laptop screen and on a phone`, async (t) => {
    const server = await serve(t, path.join(repository, name), "--games", "1");
    const page = await openPage(t, `${server.address}#play`, laptop);
    page.on("dialog", (dialog) => dialog.accept());
    await hurry(page);
    for (const [size, inView] of [[laptop, [".zone", ".player", ".prompt", ".log"]],
      [phone, [".own.hand .card", ".player", ".prompt", ".controls"]]]) {
      await page.setViewportSize(size);
      await startGame(page, { seats: ["human", ...Array(players - 1).fill("random")], seed: 1 });
      const { moves, outOfView } = await page.evaluate(playToEnd, inView);
      assert.ok(moves > 0);
      assert.deepEqual(outOfView, [], `at ${size.width} pixels`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), size.width);
      assert.match(await page.locator("#result").innerText(), /\bwins?\b/);
      assert.equal(await page.locator(".standings tbody tr").count(), players);
      assert.equal(await page.locator("#play-view .finding").count(), 0);
      assert.doesNotMatch(await page.locator(".log").innerText(),
        /->|hidden card|seat \d|\w_\w|\{/);
      const widths = await page.locator(".felt img").evaluateAll((images) =>
        Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth))));
      assert.ok(widths.length > 0 && Math.min(...widths) > 0);
      await page.locator("#leave").click();
    }
  });
}

test("a whole game of Hearts can be played in Firefox", async (t) => {
  const server = await serve(t, path.join(repository, "examples/hearts"), "--games", "1");
  const firefox = await openInFirefox(t, `${server.address}#play`);
  await firefox.find("#start");
  await firefox.evaluate(() => {
    window.faults = [];
    addEventListener("error", ({ message }) => window.faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => window.faults.push(`${reason}`));
  });
  await firefox.evaluate(withoutPauses);
  await firefox.click("#start");
  for (let held = 13; held > 0; held--) {
    await firefox.find('[aria-busy="false"] .hand .legal');
    const sizes = await firefox.evaluate(() => [document.querySelectorAll(".own.hand .card").length,
      ...["scrollHeight", "clientHeight"].map((key) => document.querySelector(".felt")[key])]);
    assert.deepEqual(sizes, [held, sizes[2], sizes[2]]);
    // By the list, since a fanned card's middle may be under its neighbour.
    await firefox.click(held > 5 ? ".moves button" : ".hand .legal");
  }
  await firefox.find("#result");
  const { scores, faults, drawn } = await firefox.evaluate(async () => ({
    scores: [...document.querySelectorAll(".standings .total")].map((cell) => +cell.textContent),
    faults: window.faults,
    drawn: await Promise.all([...document.querySelectorAll(".felt img")]
      .map((image) => image.decode().then(() => image.naturalWidth > 0))),
  }));
  // All 26 penalty points are taken from 4 times 26, unless someone shot the moon.
  assert.ok([78, 26].includes(scores.reduce((sum, score) => sum + score)), `${scores}`);
  assert.deepEqual([faults, [...new Set(drawn)]], [[], [true]]);
});

test("at phone width and by keyboard: hint, move, undo, reload and save", async (t) => {
  const server = await serve(t, folderWith(t, duel));
  const page = await openPage(t, `${server.address}#play`, { width: 360, height: 740 });
  await hurry(page);
  const press = async (key) => {
    await page.keyboard.press(key);
    await settled(page);
  };
  const moves = page.locator(".moves button");
  await startGame(page);
  await press("h");
  assert.equal(await page.locator(".hinted:focus").count(), 1);
  await press("Enter");
  assert.equal(await moves.count(), 2);
  await press("u");
  assert.equal(await moves.count(), 3);
  await press("3");
  await page.reload();
  await settled(page);
  assert.equal(await moves.count(), 2);
  await press("1");
  await page.locator("#result").waitFor();
  assert.equal((await textsOf(page, ".standings .total")).length, 2);
  await page.locator("#save").click();
  await page.getByText("Saved as").waitFor();
  assert.deepEqual(fs.readdirSync(path.join(server.output, "saved")), ["game-1.json"]);

  for (const view of ["Play", "Cards", "Sheets", "Findings"]) {
    await page.getByRole("link", { name: view, exact: view !== "Findings" }).click();
    await page.locator(`#${view.toLowerCase()}-view h2`).first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
  }
});
