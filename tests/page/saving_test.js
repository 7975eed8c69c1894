import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { duel, folderWith, openPage, program, serve } from "./harness.js";

/** The duel with some files changed, open in Chromium, and a way to save its files. */
async function designing(t, files = {}, view = "") {
  const game = folderWith(t, { ...duel, ...files });
  const server = await serve(t, game, "--games", "5");
  const page = await openPage(t, server.address + view);
  const save = (name, text) => fs.writeFileSync(path.join(game, name), text);
  const status = (text) => page.locator("#status").getByText(text).waitFor();
  return { game, server, page, save, status };
}

const tile = (page, name) => page.locator("#cards-view .tile", { hasText: name });

/** Asks the page until it says yes. Its policy forbids the evaluation that Playwright waits by. */
async function untilPage(page, holds, argument) {
  const deadline = Date.now() + 60_000;
  while (!await page.evaluate(holds, argument)) {
    assert.ok(Date.now() < deadline, `never true: ${holds}`);
    await page.waitForTimeout(50);
  }
}

/** The share of a picture's pixels whose red and green are in those ranges. */
function shareOf(image, colour) {
  return image.evaluate(async (element, wanted) => {
    await element.decode();
    const { naturalWidth: width, naturalHeight: height } = element;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(element, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const holds = ([least, most], value) => value >= least && value <= most;
    let count = 0;
    for (let at = 0; at < data.length; at += 4)
      count += holds(wanted.red, data[at]) && holds(wanted.green, data[at + 1]) ? 1 : 0;
    return count / (width * height);
  }, colour);
}

test("a slip in the rules, a module or the scenarios is a banner, over the inspector too",
  async (t) => {
    const files = {
      "rules.lua": `require("extra")\n${duel["rules.lua"]}`,
      "extra.lua": "return {}\n",
      "scenarios.lua": "-- None yet.\n",
    };
    const { page, save, status } = await designing(t, files);
    await status("Up to date");
    await tile(page, "Amber").getByRole("button").click();
    const banner = page.locator("#problems");
    for (const name of ["rules.lua", "extra.lua", "scenarios.lua"]) {
      save(name, `\nif if\n${files[name]}`);
      await banner.getByText(`${name}:2`).waitFor();
      await status("Cannot be read");
      // A click fails on what is covered or inert.
      await banner.getByRole("heading", { name: "A script cannot be read" }).click();
      save(name, files[name]);
      await banner.waitFor({ state: "hidden" });
    }
    await page.keyboard.press("Escape");
    save("gem.toml", "[[element");
    await banner.getByRole("heading", { name: "That save cannot be read" }).click();
  });

test("the inspector follows a save, and keeps what was chosen", async (t) => {
  const { page, save } = await designing(t);
  await tile(page, "Basil").getByRole("button").click();
  await page.getByRole("button", { name: "title: name" }).click();
  const origin = page.locator("#origin");
  await origin.getByText(/gem\.toml:7$/).waitFor();
  save("gem.toml", `# Two more\n# lines.\n${duel["gem.toml"]}`);
  await origin.getByText(/gem\.toml:9$/).waitFor();
  save("gem.toml", duel["gem.toml"].replace('"title"', '"heading"'));
  await page.getByRole("button", { name: "heading: name", pressed: true }).waitFor();
  save("gems.csv", duel["gems.csv"].replace("Basil", "Beryl"));
  await page.locator("#inspector-title").getByText("gems/beryl").waitFor();
  await page.getByRole("button", { name: "heading: name", pressed: true }).waitFor();
  await page.keyboard.press("Escape");
  await tile(page, "Beryl").waitFor();
});

test("Sheets has the pages, the inks and the findings of print", async (t) => {
  const { game, page, save } = await designing(t, {}, "#sheets");
  const first = page.locator(".sheet img").first();
  const saveAndWait = async (more) => {
    const before = await first.getAttribute("src");
    save("game.toml", duel["game.toml"] + more);
    await page.locator(`img[src="${before}"]`).waitFor({ state: "detached" });
  };
  const red = { red: [150, 255], green: [0, 80] };
  const green = { red: [0, 120], green: [140, 215] };
  assert.ok(await shareOf(first, red) > 0.1);
  await saveAndWait("[print]\nlow_ink = true\n");
  assert.equal(await shareOf(first, red), 0);
  assert.equal(await shareOf(first, green), 0);
  await saveAndWait("[print]\nlow_ink = true\nguides = true\n");
  assert.ok(await shareOf(first, green) > 0);

  save("game.toml", `${duel["game.toml"]}count_column = "none"
[[deck]]
id = "huge"
size = "300x400mm"
cards = [{ name = "Whale" }]
[print]
sides = "duplex"
`);
  await page.getByText("Printing would stop").waitFor();
  const printed = JSON.parse(spawnSync(program,
    ["print", game, "--only", "cards", "--force", "--json", "-o", folderWith(t)]).stdout);
  assert.deepEqual(printed.findings.map(({ code }) => code), ["missing-back", "card-too-large"]);
  assert.deepEqual(await page.locator("#sheets-view .finding h3").allTextContents(),
    printed.findings.map(({ severity, code, message }) => `${severity} ${code}${message}`));
  assert.equal(await page.locator(".sheet").count(), printed.files[0].pages);

  await page.getByRole("link", { name: "Findings" }).click();
  await page.locator("#findings-view").getByText("note card-too-large").waitFor();
  await page.locator("#findings-view").getByText("note missing-back").waitFor();
  assert.equal(await page.locator(".finding.clean").count(), 0);
});

test("pictures that were asked for before a save still come, and a lost one is asked for again",
  async (t) => {
    const { server, page, save } = await designing(t);
    const image = tile(page, "Amber").locator("img");
    const before = new URL(await image.getAttribute("src"), server.address);
    const { edition } = await server.ask("state");
    const asked = new Set();
    await page.route("**/pictures/*", (route) => {
      const isFirst = asked.size < asked.add(route.request().url()).size;
      return isFirst ? route.fulfill({ status: 404 }) : route.continue();
    });
    save("gem.toml", duel["gem.toml"].replace("#cc2222", "#2244cc"));
    await server.until((state) => state.edition !== edition);
    assert.equal((await fetch(before)).status, 200);
    await untilPage(page, (old) => {
      const all = [...document.querySelectorAll("#cards-view img")];
      return all.every((each) => each.src !== old && each.complete && each.naturalWidth > 0 &&
        !each.classList.contains("failed"));
    }, before.href);
    assert.ok(await shareOf(image, { red: [0, 60], green: [40, 90] }) > 0.1);
  });

test("renaming a ticked variant unticks it, and keeps the others", async (t) => {
  const text = `${duel["game.toml"]}[variants.short]\noptions = { rounds = 1 }\n`;
  const { server, page, save, status } = await designing(t, { "game.toml": text });
  for (const [count, name] of ["long", "short"].entries()) {
    await page.getByLabel(name).check();
    await server.until(({ game }) => game.variants.filter(({ chosen }) => chosen).length > count);
  }
  save("game.toml", text.replace("variants.long", "variants.epic"));
  await page.getByText('no longer has the variant "long"').waitFor();
  await status("Up to date");
  assert.ok(await page.locator("#problems").isHidden());
  assert.ok(!await page.getByLabel("epic").isChecked());
  assert.ok(await page.getByLabel("short").isChecked());
});

test("captions and search follow the language, and a reload keeps your place", async (t) => {
  const rows = Array.from({ length: 40 }, (_, i) => `Stone ${i},1,heavy\n`).join("");
  const { page } = await designing(t, {
    "game.toml": duel["game.toml"].replace("[options]", 'languages = ["en", "fr"]\n[options]'),
    "gems.csv": `name,value,note\nAmber,1,sticky\n${rows}`,
    "lang/fr.toml": '[game]\nname = "Le Duel"\n[decks]\ngems = "Joyaux"\n' +
      '[cards."gems/amber"]\nname = "Ambre"\nnote = "résineux"\n',
  });
  await tile(page, "Amber").waitFor();
  await page.locator("#language").selectOption("fr");
  await tile(page, "Ambre").waitFor();
  await page.getByRole("heading", { name: "Joyaux" }).waitFor();
  await page.getByRole("heading", { name: "Le Duel" }).waitFor();
  await page.locator("#search").fill("resineux");
  await tile(page, "Stone 1").first().waitFor({ state: "detached" });
  assert.equal(await page.locator("#cards-view .tile").count(), 1);

  await page.locator("#search").fill("stone");
  await page.getByLabel("Guides").check();
  await tile(page, "Stone 39").getByRole("button").click();
  await page.getByRole("button", { name: "band" }).click();
  const top = await page.evaluate(() => scrollY);
  assert.ok(top > 500);
  await page.reload();
  await page.getByRole("button", { name: "band", pressed: true }).waitFor();
  await page.locator("#inspector-title").getByText("Stone 39").waitFor();
  await page.keyboard.press("Escape");
  await untilPage(page, (wanted) => scrollY === wanted, top);
  assert.equal(await page.locator("#language").inputValue(), "fr");
  assert.equal(await page.locator("#search").inputValue(), "stone");
  assert.ok(await page.getByLabel("Guides").isChecked());
  assert.equal(await page.locator("#cards-view .tile").count(), 40);
});
