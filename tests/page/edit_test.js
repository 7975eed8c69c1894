import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { duel, folderWith, openPage, serve } from "./harness.js";

/** The red, green and blue at a share of a picture's width and height, once it has loaded. */
function colourAt(image, x, y) {
  return image.evaluate(async (element, at) => {
    await element.decode();
    const { naturalWidth: width, naturalHeight: height } = element;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(element, 0, 0);
    return [...context.getImageData(at.x * width, at.y * height, 1, 1).data].slice(0, 3);
  }, { x, y });
}

test("a save changes the card, and a broken one shows over the last good view", async (t) => {
  const game = folderWith(t, duel);
  const page = await openPage(t, (await serve(t, game)).address);
  const amber = page.getByAltText("Amber", { exact: true });
  assert.deepEqual(await colourAt(amber, 0.5, 0.6), [0xcc, 0x22, 0x22]);

  const before = await amber.getAttribute("src");
  const layout = path.join(game, "gem.toml");
  fs.writeFileSync(layout, duel["gem.toml"].replace("#cc2222", "#2244cc"));
  await page.locator(`img[src="${before}"]`).waitFor({ state: "detached" });
  assert.deepEqual(await colourAt(amber, 0.5, 0.6), [0x22, 0x44, 0xcc]);

  fs.writeFileSync(layout, duel["gem.toml"].replace("fill", "flil"));
  await page.getByRole("alert").getByText('did you mean "fill"?').waitFor();
  assert.match(await page.getByRole("alert").innerText(), /gem\.toml:5/);
  assert.deepEqual(await colourAt(amber, 0.5, 0.6), [0x22, 0x44, 0xcc]);
  fs.writeFileSync(layout, duel["gem.toml"]);
  await page.getByRole("alert").waitFor({ state: "hidden" });
});

test("cards can be searched, turned over, inspected and seen in other ways", async (t) => {
  const page = await openPage(t, (await serve(t, folderWith(t, duel))).address);
  const tiles = page.locator("#cards-view .tile");
  await tiles.nth(7).waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("fjo");
  await tiles.nth(1).waitFor({ state: "detached" });
  await page.locator("#sides").selectOption("both");
  await page.getByAltText("Back of Fjord").waitFor();

  await page.getByLabel("Low ink").check();
  const pale = await colourAt(page.locator("img[src*=low-ink]").first(), 0.5, 0.6);
  assert.ok(Math.min(...pale) > 200, `${pale}`);
  await page.getByLabel("Vision").selectOption("deuteranopia");
  await page.waitForFunction(() =>
    getComputedStyle(document.querySelector(".tile img")).filter.includes("deuteranopia"));

  await tiles.first().getByRole("button").press("Enter");
  await page.locator(".subject img").click({ position: { x: 200, y: 370 } });
  assert.match(await page.locator("#origin").innerText(), /band is drawn by .*gem\.toml:[12]\b/);
  await page.getByRole("button", { name: "title" }).press("Enter");
  assert.match(await page.locator("#origin").innerText(), /gem\.toml:[78]\b[^]*cell A7/);
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Sheets" }).click();
  await page.locator(".sheet").nth(1).waitFor();
  assert.equal(await page.locator(".sheet").count(), 2);
});

test("a finding sits on its card, and a card's text stays text", async (t) => {
  const name = `<img src=x onerror=alert(1)> ${"far too long ".repeat(20)}`.trim();
  const game = folderWith(t, { ...duel, "gems.csv": duel["gems.csv"].replace("Basil", name) });
  const page = await openPage(t, (await serve(t, game)).address);
  const marked = page.locator(".tile", { has: page.locator(".badge.error:visible") });
  assert.equal(await marked.locator("figcaption span").textContent(), name);
  await marked.getByRole("button").click();
  await page.locator("#inspector").getByText("text-overflow").waitFor();
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

test("a variant's finding can be stepped through, by keyboard", async (t) => {
  const page = await openPage(t, `${(await serve(t, folderWith(t, duel))).address}#findings`);
  await page.getByText("The quick check found nothing.").waitFor();
  await page.getByLabel("long").check();
  await page.getByRole("link", { name: "Step through with 2 players" }).click();
  for (let step = 0; step < 6; step++) {
    await page.getByText(`${step} of 6 moves made`).waitFor();
    await page.keyboard.press("ArrowRight");
  }
  await page.locator("#replay-view .finding").getByText("no-move").waitFor();
  assert.equal(await page.locator("#replay-view .seat img").count(), 6);
});
