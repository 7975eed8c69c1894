import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { folderWith, hurry, openPage, repository, serve, settled, startGame,
  textsOf } from "./harness.js";

/** Seat 1 sails, buys and spends, among counters, piles, dice, secret teams and two maps. */
const voyage = {
  "game.toml": `[game]
name = "Voyage"
players = 3
rules = "rules.lua"
[[deck]]
id = "goods"
cards = [{ name = "Salt", cost = 1, count = 9 }, { name = "Silk", cost = 4, count = 1 },
         { name = "Tea", cost = 2, count = 5 }]
[[token]]
id = "ship"
count = 6
[[die]]
id = "wind"
count = 2
faces = [1, 2, 3, "calm"]
[[board]]
id = "sea"
spaces = [
  { id = "bay", name = "<b>Bay</b>", x = 0, y = 0, links = ["cape", "reef"] },
  { id = "cape", name = "North Cape", x = 2, y = -1, one_way = ["isle"] },
  { id = "reef", name = "Reef", x = 2, y = 1, links = ["isle"] },
  { id = "isle", name = "Spice Isle", x = 4, y = 0, worth = 3 },
]
[[board]]
id = "wilds"
grid = { shape = "hex", columns = 9, rows = 2 }
`,
  "rules.lua": `game:counter_each("coins", { start = 5, max = 30 })
game:counter_each("hoard", { seen_by = "owner" })
game:counter("storm", { start = false })
game:zone_each("hand", { seen_by = "owner" })
local supply = game:piles("supply", { by = "name" })
local sea, ship = game.boards.sea, game.tokens.ship

function play()
  local me, spy, other = table.unpack(game.players)
  game:team("crew", { me, other }, { seen_by = "nobody" })
  game:team("pirates", { spy }, { seen_by = "members" })
  me.hoard, spy.hoard = 7, 4242
  supply:add(game.box.goods)
  supply:pile("Salt"):deal(me.hand, 3)
  supply:pile("Silk"):deal(me.hand)
  game.dice.wind:roll(2)
  ship:put(sea:space("bay"), 2)
  ship:put(game.boards.wilds:space("b1"))
  ship:put(me:choose("Sail to", sea:space("bay"):neighbours()))
  local bought = me:choose("Buy", supply:tops())
  me.coins = me.coins - bought.cost
  me.hand:add(bought)
  supply:add(me:choose("Spend", me.hand, { distinct = true }))
  game:finish { winners = "crew" }
end
`,
};

test("counters, piles, teams, dice and maps are shown as a seat knows them", async (t) => {
  const server = await serve(t, folderWith(t, voyage), "--games", "1");
  const page = await openPage(t, `${server.address}#play`, { width: 360, height: 740 });
  await hurry(page);
  const texts = (selector) => textsOf(page, `#play-view ${selector}`);
  const click = async (locator) => {
    await locator.click();
    await settled(page);
  };
  const started = page.waitForResponse(/api\/games/);
  await click(page.locator("#start"));
  assert.doesNotMatch(await (await started).text(), /\b4242\b|pirates/);
  assert.deepEqual(await texts(".felt .counter"), ["storm no"]);
  assert.deepEqual((await texts(".player .counter")).slice(0, 4),
    ["coins 5/30", "hoard 7", "coins 5/30", "hoard hidden"]);
  assert.deepEqual(await texts(".team"), ["crew"]);
  assert.deepEqual(await texts(".pile"), ["6Salt", "0Silk", "5Tea"]);
  assert.equal(await page.locator(".die img").count(), 2);
  assert.equal(await page.locator(".map.hex .space").count(), 18);
  assert.equal(await page.locator(".map.free line").count(), 4);
  assert.equal(await page.locator(".map.free polygon").count(), 1);
  assert.equal((await texts(".map.free .name"))[0], "<b>Bay</b>");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  assert.deepEqual(await texts(".space .legal"), ["North Cape", "Reef"]);
  await click(page.locator(".space .legal").last());
  assert.equal(await page.locator('.space[title="Reef"] .token').count(), 1);
  await click(page.locator(".pile .card.legal").last());
  assert.equal((await texts(".player .counter"))[0], "coins 3/30−2");
  assert.deepEqual(await texts(".moves span"), ["Salt ×3cost 1", "Silkcost 4", "Teacost 2"]);
  assert.deepEqual(await texts(".own.hand .slot"), ["×3", "", ""]);
  await click(page.locator(".seat .card.legal").first());
  assert.deepEqual(await texts(".pile"), ["7Salt", "0Silk", "4Tea"]);
  assert.equal(await page.locator("#result").innerText(), "Team crew wins: Player 1 and Bot 3");
});

/** Seat 1 strikes one of several wolves, of which some are on a map and one is face down. */
const hunt = {
  "game.toml": `[game]
players = 2
rules = "rules.lua"
[[deck]]
id = "wolves"
size = "10mm"
layout = "token"
cards = [{ name = "Wolf", count = 30 }, { name = "Fox" }, { name = "Lynx" }]
[[token]]
id = "wound"
count = 3
[[board]]
id = "wood"
spaces = [{ id = "den", x = 0, y = 0, worth = 3, art = "den.png", links = ["ford"] },
          { id = "ford", x = 1, y = 0 }]
`,
  "rules.lua": `game:zone_each("field")
game:zone_each("hand", { seen_by = "owner" })
game:counter_each("score", { start = 5 })
game:running_score(function(p) return p.score end)
function play()
  local me, rival = table.unpack(game.players)
  local den, box = game.boards.wood:space("den"), game.box.wolves
  rival.hand:add(box:find("name", "Lynx"))
  local fox = box:find("name", "Fox")
  me.hand:add(fox)
  box:deal(den, 2)
  den:add(fox)
  box:deal(den, 3)
  box:deal(me.field)
  box:deal(rival.field)
  game.tokens.wound:put(den[1])
  game.tokens.wound:put(rival.field[1], 2)
  me:choose("Strike", { me.field[1], rival.field[1], den[5], rival.hand[1] })
  local numbers = {}
  for number = 1, 40 do numbers[number] = number end
  me:may("Howl", numbers)
  game:finish { winners = {} }
end
`,
};

test("pieces on a space are counted, and moves of one name are told apart", async (t) => {
  const server = await serve(t, folderWith(t, hunt), "--games", "1");
  const page = await openPage(t, `${server.address}#play`);
  const texts = (selector) => textsOf(page, `#play-view ${selector}`);
  const started = page.waitForResponse(/api\/games/);
  await startGame(page);
  assert.doesNotMatch(await (await started).text(), /Lynx/);
  assert.deepEqual(await texts(".space small"), ["worth 3"]);
  assert.deepEqual(await texts(".pieces .count"), ["×4"]);
  const pieces = await page.locator(".pieces .card img").evaluateAll((images) =>
    images.map((image) => image.width >= 24 && image.alt));
  assert.deepEqual(pieces, ["Wolf", "Wolf", "Fox"]);
  assert.deepEqual(await texts(".player .score, .player .counter"), ["score5", "score5"]);
  assert.deepEqual(await texts(".moves span"), ["WolfPlayer 1’s field",
    "WolfBot 2’s field [wound ×2]", "Wolfden", "card 1 of Bot 2’s hand"]);

  await page.locator(".pieces .card.legal").click();
  await page.getByRole("heading", { name: "Howl" }).waitFor();
  const [list, pass] = await Promise.all([".moves", ".moves .stop"]
    .map((selector) => page.locator(selector).boundingBox()));
  assert.ok(pass.y + pass.height <= list.y + list.height + 1, "pass is in sight");
});

test("in the examples a rival's hand and every deck stay face down to the end", async (t) => {
  for (const name of ["deck-builder", "duel"]) {
    const server = await serve(t, path.join(repository, "examples", name), "--games", "1");
    await server.until((state) => state.game);
    let table = await server.ask("games", { seats: ["human", "random"], seed: 3 });
    let hidden = 0;
    while (table.decision) {
      const secret = table.zones
        .filter((zone) => zone.name === "deck" || (zone.name === "hand" && zone.owner === 2))
        .flatMap((zone) => zone.cards);
      assert.ok(secret.every((card) => card.title === null), name);
      assert.ok(new Set(secret.map((card) => card.picture?.key)).size <= 1, name);
      hidden += secret.length;
      const option = table.version % table.decision.options.length;
      const move = { seat: 1, version: table.version, option };
      table = await server.ask(`games/${table.id}/move`, move);
    }
    assert.ok(hidden > 0 && table.result, name);
  }
});
