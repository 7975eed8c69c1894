// Making a move on the table itself, by mouse, touch and key.
import assert from "node:assert/strict";
import { test } from "node:test";
import { folderWith, hurry, openPage, serve, settled, startGame, textsOf } from "./harness.js";

const camp = {
  "game.toml": `[game]
players = 2
rules = "rules.lua"
[[deck]]
id = "gear"
cards = [{ name = "Rope", count = 3 }, { name = "Lamp" }, { name = "Tent", width = 2 }]
`,
  "rules.lua": `game:zone_each("hand", { seen_by = "owner" })
game:zone_each("pack", { grid = { 3, 2 }, turning = true })
local fire = game:zone("fire", { lies = "right" })
local heap = game:zone("heap", { lies = "aside" })
game:zone("sky", { lies = "top" })
game:zone("path")
function play()
  local me = game.players[1]
  me.hand:add(game.box.gear)
  local tent = me:choose("Pitch", me.hand:except("name", "Lamp"))
  me.pack:place(tent, me:choose("Where?", me.pack:spots(tent)))
  heap:add(me:choose_many("Leave", me.hand, { min = 2, max = 3 }))
  me:choose("Wake", game.players)
  game:finish { winners = {} }
end
` };

async function sitDown(t, size, options) {
  const server = await serve(t, folderWith(t, camp), "--games", "1");
  const page = await openPage(t, `${server.address}#play`, size, options);
  await hurry(page);
  await startGame(page, { seats: ["human", "random"] });
  return page;
}

const card = (page, name) => page.locator(`.felt .card:has(img[alt="${name}"])`);
const asked = async (page) => (await textsOf(page, ".status h2, .how-many")).join(" ");

test("a card, a square and a player are clicked themselves, after a preview", async (t) => {
  const page = await sitDown(t);
  const click = async (locator) => {
    await locator.click();
    await settled(page);
  };
  assert.deepEqual(await textsOf(page, ".moves span"), ["Rope ×3", "Tentwidth 2"]);
  await page.locator(".moves button").last().hover();
  assert.equal(await page.locator(".pointed img").getAttribute("alt"), "Tent");
  await card(page, "Lamp").hover();
  assert.ok((await page.locator(".loupe img").boundingBox()).height > 300);
  await click(card(page, "Tent"));

  const squares = page.locator(".own .square");
  const previewed = () => page.locator(".preview:visible").evaluateAll((all) =>
    all.map(({ style }) => style.gridArea));
  assert.deepEqual([await squares.count(), await page.locator(".rival .square").count()], [5, 0]);
  await squares.nth(1).hover();
  assert.deepEqual(await previewed(), ["1 / 2 / span 1 / span 2"]);
  await page.keyboard.press("r");
  await squares.first().hover();
  assert.deepEqual(await previewed(), ["1 / 1 / span 2 / span 1"]);
  await click(squares.first());
  assert.equal(await page.locator(".grid .slot").evaluate(({ style }) => style.gridArea),
    "1 / 1 / span 2 / span 1");

  assert.equal(await asked(page), "Leave Choose 2 to 3: 0 so far.");
  await click(page.locator(".hand .legal").first());
  assert.deepEqual(await textsOf(page, ".moves span"), ["Rope ×2", "Lamp"]);
  await click(card(page, "Lamp"));
  assert.equal(await asked(page), "Leave Choose 2 to 3: 2 so far.");
  assert.equal(await page.locator(".hand .picked").count(), 2);
  await click(page.locator(".moves .stop"));
  await click(page.locator(".players .legal").last());
  assert.deepEqual((await textsOf(page, ".log .choice")).slice(-2),
    ["Player 1 chose Rope and Lamp for “Leave”.", "Player 1 chose Bot 2 for “Wake”."]);
});

test("zones lie where the rules hint", async (t) => {
  const page = await sitDown(t);
  const [heap, path, fire, sky] = await Promise.all(["heap", "path", "fire", "sky"].map((name) =>
    page.locator(".zone", { hasText: name }).boundingBox()));
  assert.ok(heap.x < path.x && path.x < fire.x && sky.y + sky.height <= path.y);
  assert.ok(heap.height < path.height);
});

test("any card enlarges by key, and a key does not move behind it", async (t) => {
  const page = await sitDown(t);
  for (const [name, key] of [["Tent", "z"], ["Lamp", "Enter"]]) {
    await card(page, name).focus();
    await page.keyboard.press(key);
    assert.equal(await page.locator(".zoom[open] img").getAttribute("alt"), name);
    await page.keyboard.press("1");
    await page.keyboard.press("Escape");
    await settled(page);
    assert.deepEqual([await page.locator(".zoom[open]").count(), await asked(page)], [0, "Pitch"]);
  }
});

test("a touch enlarges a card or previews a square, and a second makes the move", async (t) => {
  const page = await sitDown(t, { width: 390, height: 844 }, { hasTouch: true });
  await card(page, "Lamp").tap();
  await page.locator(".zoom img").evaluate((image) => image.decode());
  assert.ok((await page.locator(".zoom img").boundingBox()).width > 280);
  assert.equal(await page.locator("#confirm").count(), 0);
  await page.locator("#close-zoom").tap();
  await card(page, "Tent").tap();
  assert.equal(await page.locator("#confirm").innerText(), "Pitch: Tent");
  await page.locator("#confirm").tap();
  await settled(page);
  const square = page.locator(".square").nth(1);
  await square.tap();
  assert.deepEqual([await page.locator(".preview:visible").count(), await asked(page)],
    [1, "Where?"]);
  await square.tap();
  await settled(page);
  assert.match(await asked(page), /^Leave/);
});

const auction = { "game.toml": `[game]
players = 2
rules = "rules.lua"
[[deck]]
id = "bids"
cards = [{ name = "Call", points = 2, cost = 1, count = 8 }]
`, "rules.lua": `game:zone_each("hand", { seen_by = "owner" })
game:counter_each("coins")
local spent = game:zone("spent")
function play()
  local me, rival = table.unpack(game.players)
  game.box.bids:deal(me.hand, 4)
  rival.hand:add(game.box.bids)
  for _ = 1, 4 do
    spent:add(game:choose_all("Bid", function(p) return p.hand end))
    me:may("Buy", {})
    for _ = 1, 9 do rival.coins = rival.coins + 1 end
  end
  game:finish { winners = {} }
end
` };

test("a phone shows a card's numbers, who bid what, and that the player had to pass", async (t) => {
  const server = await serve(t, folderWith(t, auction), "--games", "1");
  const page = await openPage(t, `${server.address}#play`, { width: 390, height: 844 });
  await hurry(page);
  await startGame(page, { seats: ["human", "random"] });
  assert.deepEqual(await textsOf(page, ".moves small"), ["cost 1, points 2"]);
  await card(page, "Call").click({ button: "right" });
  assert.deepEqual(await textsOf(page, ".zoom figcaption"), ["cost 1, points 2"]);
  await page.locator("#close-zoom").click();
  for (let round = 0; round < 3; round++) {
    await page.locator("#option-0").click();
    await settled(page);
  }
  assert.deepEqual(await textsOf(page, ".middle .slot"), ["×4", "Player 1", "Bot 2"]);
  const [log, pass] = await Promise.all([".log", ".log .forced.new"]
    .map((selector) => page.locator(selector).boundingBox()));
  assert.ok(pass.y >= log.y - 1 && pass.y + pass.height <= log.y + log.height);

  const { id } = await server.ask("games", { seats: ["human", "human"] });
  const sealed = await server.ask(`games/${id}/move`, { version: 0, option: 2 });
  const hand = sealed.zones.find(({ name, owner }) => name === "hand" && owner === 1);
  assert.deepEqual(sealed.picked, [[hand.id, 2]], "a sealed bid is marked");
  assert.deepEqual((await server.ask(`games/${id}?seat=2`)).picked, []);
});
