import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { duel, folderWith, openPage, serve } from "./harness.js";

const wide =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 1"><path d="M0 0h4v1H0z"/></svg>';
const deck = (keys) => `[[deck]]\nid = "d"\n${keys}\n`;

/** A served game, with a way to drag an element of its card "a" by hundredths of a millimetre. */
async function editing(t, files) {
  const game = folderWith(t, files);
  const { ask } = await serve(t, game);
  const face = { deck: "d", card: "a" };
  const look = () => ask("elements?deck=d&card=a");
  async function drag(name, shifts, seen) {
    const { elements, stamp } = seen ?? await look();
    const element = elements.find((each) => each.name === name).handle.number;
    return ask("edits/drag", { ...face, stamp, element, ...shifts });
  }
  const file = (name) => path.join(game, name);
  return { ask, face, look, drag, file, read: (name) => fs.readFileSync(file(name), "utf8") };
}

test("a drag rewrites the box however it is written, and no other byte", async (t) => {
  const layout = (a, b, c, d) => `\ufeff# é
[[element]]
id = "a"   # mine
type = "shape"
box = { ${a} }  # é

[[element]]
id = "b"
type = "shape"
  box.width = ${b}

[[element]]
id = "c"
type = "shape"
box = ${c}

[[element]]
id = "d"
like = "a"${d}
`.replaceAll("\n", "\r\n");
  const first =
    layout(`left='5mm',  width = "50%", top = "{1 + 2}mm", height = "9mm"`,
      `"10mm" # wide`, '"4mm"', "");
  const { ask, drag, read } = await editing(t,
    { "game.toml": deck('layout = "l.toml"\ncards = [{ id = "a" }]'), "l.toml": first });
  await drag("d", { left: 100, right: 100 });
  await drag("a", { left: 150, top: -50, bottom: -50 });
  await drag("a", { top: -50, bottom: -50 });
  await drag("b", { left: 200, right: 200 });
  await drag("c", { right: -100 });
  assert.equal(read("l.toml"), layout(
    `left="6.5mm",  width = "50% - 1.5mm", top = "{1 + 2}mm - 1mm", height = "9mm"`,
    `"10mm" # wide\n  box.x = "50% + 2mm"`,
    '{ left = "4mm", right = "5mm", top = "4mm", bottom = "4mm" }',
    '\nbox = { left = "6mm", width = "50%", top = "{1 + 2}mm", height = "9mm" }'));
  for (let undone = 0; undone < 5; undone++)
    assert.equal((await ask("edits/undo", {})).status, 200);
  assert.equal(read("l.toml"), first);
  assert.equal((await ask("edits/undo", {})).status, 400);
});

test("a file that changed meanwhile is left alone", async (t) => {
  const { ask, look, drag, file, read } = await editing(t,
    { "game.toml": deck('layout = "l.toml"\ncards = [{ id = "a" }]'), "l.toml": duel["gem.toml"] });
  await drag("band", { left: 100 });
  const seen = await look();
  const mine = read("l.toml").replace("40mm", "41mm");
  fs.writeFileSync(file("l.toml"), mine);
  assert.equal((await drag("band", { left: 100 }, seen)).error.code, "stale-edit");
  assert.equal((await ask("edits/undo", {})).error.code, "stale-edit");
  assert.equal(read("l.toml"), mine);
});

test("a built-in layout is copied before it is changed", async (t) => {
  const game =
    deck('cards = [{ id = "a", name = "A", attack = 1 }]\nlayout = "trading-card" # nice');
  const { ask, face, drag, file, read } = await editing(t, { "game.toml": game });
  assert.match((await drag("attack", { top: -100, bottom: -100 })).error.message, /built in/);
  await ask("edits/copy", face);
  assert.equal(read("game.toml"), game.replace("trading-card", "d-layout.toml"));
  await drag("attack", { top: -100, bottom: -100 });
  await drag("attack", { top: -100, bottom: -100 });
  assert.match(read("d-layout.toml"),
    /^format = 1\nextends = "trading-card"\n\n\[\[element]]\nid = "attack"\nbox = .*"5.2mm".*\n$/);
  assert.match((await drag("title", { left: 100, right: 100 })).error.message, /placed by its row/);
  for (let undone = 0; undone < 3; undone++) await ask("edits/undo", {});
  assert.equal(read("game.toml"), game);
  assert.ok(!fs.existsSync(file("d-layout.toml")));
});

test("dragging a picture sets the card's focus, in TOML or in a CSV", async (t) => {
  const files = { "w.svg": wide, "l.toml": '[[element]]\nid = "art"\ntype = "image"\n' +
    'file = "{art}"\nbox = { width = "10mm", height = "10mm" }' };
  const toml = await editing(t,
    { ...files, "game.toml": deck('layout = "l.toml"\ncards = [{ id = "a", art = "w.svg" }]') });
  await toml.drag("art", { picture: true, left: 1000 });
  assert.match(toml.read("game.toml"), /art = "w.svg", art_focus = "25% 50%" }/);

  const csv = await editing(t, { ...files, "game.toml": deck('layout = "l.toml"\nsource = "c.csv"'),
    "c.csv": 'id;text;art\r\nb;"x;\r\ny";w.svg\r\na;"q ""z""";w.svg\r\n' });
  await csv.drag("art", { picture: true, left: 1000 });
  await csv.drag("art", { picture: true, left: -400 });
  assert.equal(csv.read("c.csv"),
    'id;text;art;art_focus\r\nb;"x;\r\ny";w.svg\r\na;"q ""z""";w.svg;35% 50%\r\n');
});

test("an element is dragged, nudged and put back on the page", async (t) => {
  const game = folderWith(t, duel);
  const page = await openPage(t, (await serve(t, game)).address);
  const box = () => fs.readFileSync(path.join(game, "gem.toml"), "utf8").match(/box = .*/)[0];
  // A save spends the handle, and the card is drawn again with a new one.
  const saving = async (action) => {
    const handle = await page.$("#handle");
    await action();
    await handle.waitForElementState("hidden");
  };
  await page.locator("#cards-view .tile").first().getByRole("button").click();
  await page.getByRole("button", { name: "band" }).click();
  const { x, y, width, height } = await page.locator("#handle").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2 + height / 3, { steps: 3 });
  assert.match(await page.locator("#handle output").innerText(), /^↓ (9\.9|10\.[01]) mm$/);
  await saving(() => page.mouse.up());
  assert.match(box(), /left = "6mm", right = "6mm", top = "(50|49.9|50.1)mm", height = "30mm"/);
  await saving(() => page.keyboard.press("Shift+ArrowRight"));
  assert.match(box(), /left = "7mm", right = "5mm"/);
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByText("Restored").waitFor();
  assert.match(box(), /left = "6mm"/);
});

test("a drag goes on when the answer to the last save comes after its picture", async (t) => {
  const game = folderWith(t, duel);
  const page = await openPage(t, (await serve(t, game)).address);
  let letAnswerThrough;
  const held = new Promise((resolve) => (letAnswerThrough = resolve));
  await page.route("**/edits/drag*", async (route) => {
    const response = await route.fetch();
    await held;
    await route.fulfill({ response });
  });
  await page.locator("#cards-view .tile").first().getByRole("button").click();
  await page.getByRole("button", { name: "band" }).click();
  const first = await page.$("#handle");
  await page.keyboard.press("Shift+ArrowRight");
  await first.waitForElementState("hidden");

  const { x, y, width, height } = await page.locator("#handle").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2 + height / 3, { steps: 3 });
  const second = await page.$("#handle");
  letAnswerThrough();
  await page.getByText(/^Saved .*gem\.toml/).waitFor();
  assert.match(await page.locator("#handle output").innerText(), /^↓ (9\.9|10\.[01]) mm$/);
  await page.mouse.up();
  await second.waitForElementState("hidden");
  assert.match(fs.readFileSync(path.join(game, "gem.toml"), "utf8"),
    /left = "7mm", right = "5mm", top = "(50|49.9|50.1)mm"/);
});
