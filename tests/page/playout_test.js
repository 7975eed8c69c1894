// What happened since a player's last move: played out, told, and marked as new.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { positionAt } from "../../web/table/position.js";
import { duel, folderWith, hurry, openPage, repository, serve, settled, startGame,
  textsOf } from "./harness.js";

const raid = { ...duel, "rules.lua": `local pile = game:zone("pile", { seen_by = "nobody" })
local field = game:zone("field")
game:zone_each("hand", { seen_by = "owner" })
game:counter_each("hit_points", { start = 9 })
function play()
  local me, rival = table.unpack(game.players)
  rival.hand:add(game.box.gems:find("name", "Coral"))
  pile:add(game.box.gems)
  for _ = 1, 2 do
    me:choose("Ready?", { "yes", "no" })
    field:add(rival:may("Play", {}) or rival:choose("Play", rival.hand))
    me.hit_points = me.hit_points - 3
    pile:deal(rival.hand)
    me:may("Dodge", {})
  end
  game:finish { score = function(p) return p.hit_points end, reason = "night fell" }
end
` };

test("the steps since a move are played out in order, can be skipped, and stay new", async (t) => {
  const server = await serve(t, folderWith(t, raid), "--games", "1");
  const page = await openPage(t, `${server.address}#play`);
  await startGame(page, { seats: ["human", "random"] });
  await page.evaluate(() => {
    const view = document.querySelector("#play-view");
    const text = (selector) => view.querySelector(selector)?.textContent;
    window.steps = [];
    new MutationObserver(() => {
      const caption = text(".caption");
      if (!caption || window.steps.at(-1)?.caption === caption) return;
      window.steps.push({ caption, at: performance.now(), moves: text(".moves"),
        flying: view.querySelectorAll(".flying > *").length,
        table: [view.querySelectorAll(".middle img[alt=Coral]").length, text(".counter b")] });
    }).observe(view, { childList: true, subtree: true });
  });
  await page.locator("#option-0").click();
  await settled(page);
  const news = ["Player 1 answered “Ready?” with yes.", "Bot 2 passed on “Play”.",
    "Bot 2 played Coral.", "Player 1’s hit points fell from 9 to 6.", "Bot 2 drew a card.",
    "Player 1 had no move for “Dodge”, and had to pass."];
  const steps =
    (await page.evaluate(() => window.steps)).filter(({ caption }) => caption !== news[0]);
  assert.deepEqual(steps.map(({ caption }) => caption), news.slice(1));
  assert.deepEqual(steps.map(({ table }) => `${table}`), ["0,9", "1,9", "1,6", "1,6", "1,6"]);
  assert.deepEqual(steps.map(({ flying }) => flying), [0, 2, 0, 1, 0],
    "the played card turns over");
  assert.ok(steps[2].at - steps[1].at > 1000, "it pauses on the reveal");
  assert.ok(steps.every(({ moves }) => !moves));

  await page.reload();
  await page.locator("#skip").click();
  await settled(page);
  assert.deepEqual(await textsOf(page, ".log .new"), news);
  assert.deepEqual([await textsOf(page, ".player ins"), await page.locator(".slot.new").count()],
    [["−3"], 1]);

  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.locator("#option-1").click();
  await page.locator("#skip").waitFor();
  await page.clock.runFor(550);
  assert.equal(await page.locator("#result").count(), 0);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator("#result").innerText(), "Bot 2 wins");
  assert.deepEqual(await textsOf(page, ".why p"),
    ["The game ended: night fell.", "Bot 2 had the highest score, 9."]);
  assert.deepEqual(await textsOf(page, ".standings tbody tr"), ["1Bot 2winner9", "2Player 13"]);
});

test("a card chosen in secret is named only if it is shown alone", async (t) => {
  const server = await serve(t, folderWith(t, { ...duel, "rules.lua": `
game:zone_each("hand", { seen_by = "owner" })
local field = game:zone("field")
function play()
  local me, rival = table.unpack(game.players)
  game.box.gems:deal(rival.hand, 3)
  rival:choose("Favour", { rival.hand[1] })
  field:add(rival.hand)
  game.box.gems:deal(rival.hand, 3)
  game:show(rival:choose("Boast of", { rival.hand[1] }))
  me:choose("Ready?", { "yes", "no" })
end` }), "--games", "1");
  await server.until((state) => state.game);
  const { log } = await server.ask("games", { seats: ["human", "random"] });
  assert.deepEqual(log.filter(({ kind }) => kind === "choice").map(({ text }) => text),
    ["Bot 2 chose a card for “Favour”.", "Bot 2 chose Ember for “Boast of”."]);
});

test("undoing the news gives the table as it was at the last move", async (t) => {
  const summary = ({ places, seats, counters }) => ({
    counters: [counters, ...seats.map((seat) => seat.counters)].flat().map(({ value }) => value),
    zones: [...places.values()].filter(({ name, cards }) => name && cards.length > 0)
      .sort((a, b) => a.id - b.id).map(({ id, cards }) => [id, cards.length]) });
  for (const name of ["examples/deck-builder", "examples/duel", "examples/hearts",
    "cards/laventure", "cards/carry-me-plz"]) {
    const server = await serve(t, path.join(repository, name), "--games", "1");
    const { game } = await server.until((state) => state.game);
    let table = await server.ask("games",
      { seats: ["human", ...Array(game.players.min - 1).fill("random")], seed: 2 });
    let compared = 0;
    while (table.decision && compared < 25) {
      const was = positionAt(table, Infinity).position;
      const option = (table.version * 7) % table.decision.options.length;
      table = await server.ask(`games/${table.id}/move`,
        { seat: 1, version: table.version, option });
      if (table.news[0].step !== table.new_from) continue;
      const { position } = positionAt(table, 0);
      assert.deepEqual(summary(position), summary(was), name);
      const hand = ({ places }) => [...places.values()].filter((zone) => zone.private &&
        zone.owner === 1).flatMap(({ cards }) => cards.map(({ title }) => title)).sort();
      assert.deepEqual(hand(position), hand(was), name);
      compared++;
    }
    assert.ok(compared > 5, name);
  }
});

test("the table speaks the chosen language, with the game's own words first", async (t) => {
  const server = await serve(t, folderWith(t, { ...raid,
    "game.toml": raid["game.toml"].replace("players = 2", 'players = 2\nlanguages = ["en", "fr"]'),
    "lang/fr.toml": `[values.name]
Coral = "Corail"
[words]
"Ready?" = "<b>Prêt</b> ?"
hit_points = "santé"
Undo = "Oups"
"{who} drew {cards}." = "{who} tire {cards}."
` }), "--games", "1");
  const page = await openPage(t, `${server.address}#play`);
  await hurry(page);
  await page.locator("#language").selectOption("fr");
  await startGame(page, { seats: ["human", "random"] });
  await page.locator("#option-0").click();
  await settled(page);
  assert.deepEqual(await textsOf(page, ".status > *, .moves span, #undo, #hint"),
    ["À vous de jouer", "<b>Prêt</b> ?", "oui", "non", "Oups", "Conseil"]);
  assert.deepEqual((await textsOf(page, ".log .new")).slice(2, 5), ["Robot 2 joue Corail.",
    "Joueur 1 : santé de 9 à 6.", "Robot 2 tire une carte."]);
});
