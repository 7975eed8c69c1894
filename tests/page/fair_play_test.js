// Nobody at the table sees what they may not, or makes a move that they did not mean.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { duel, folderWith, hurry, names, openPage, program, repository, serve, settled, startGame,
  textsOf } from "./harness.js";

/** Each player swears a secret oath, draws, and bids; all see a player's brow but that player. */
const oaths = { ...duel, "rules.lua": `local pile = game:zone("pile", { seen_by = "nobody" })
game:zone_each("hand", { seen_by = "owner" })
game:zone_each("brow", { seen_by = "others" })
game:counter_each("hoard", { seen_by = "owner" })
function play()
  pile:add(game.box.gems)
  pile:shuffle()
  for _, p in ipairs(game.players) do
    pile:deal(p.hand, 2)
    pile:deal(p.brow)
    p.hoard = 98760 + p.seat
  end
  for _, p in ipairs(game.players) do
    p:choose("Swear", { "loyal" .. p.seat, "traitor" .. p.seat }, { secret = true })
    pile:deal(p.hand)
  end
  game:choose_all("Bid", function(p) return p.hand end)
  game:finish { winners = {} }
end
` };

test("at a hand-over nothing private is in the page, also after a reload or Undo", async (t) => {
  const server = await serve(t, folderWith(t, oaths), "--games", "1");
  await server.until((state) => state.game);
  const [{ cards }] = (await server.ask("cards")).decks;
  const secrets = [...names, ...cards.map(({ front }) => front.key), "loyal", "traitor", "9876"];
  const page = await openPage(t, `${server.address}#play`);
  let answer;
  page.on("response", (response) => {
    if (response.url().includes("api/games")) answer = response.text();
  });
  const click = async (selector) => {
    await page.locator(selector).first().click();
    await settled(page);
  };
  const markup = () => page.locator("#play-view")
    .evaluate((view) => new XMLSerializer().serializeToString(view));
  const isHandingOverTo = async (who) => {
    assert.equal(await page.locator("#hand-over").innerText(), `I am ${who}`);
    const held = await markup() + await answer;
    assert.deepEqual(secrets.filter((secret) => held.includes(secret)), []);
    assert.ok(await page.locator("#undo").isDisabled());
  };
  const hand = () => page.locator(".own.hand img").evaluateAll((all) => all.map(({ alt }) => alt));

  await startGame(page, { seats: ["human", "human"], seed: 1 });
  await isHandingOverTo("Player 1");
  await click("#hand-over");
  const first = await hand();
  await page.locator(".own.hand .card").first().hover();
  await page.locator(".loupe img").waitFor();
  await page.keyboard.press("2");
  await settled(page);
  await isHandingOverTo("Player 2");
  await page.reload();
  await settled(page);
  await isHandingOverTo("Player 2");
  await click("#hand-over");
  assert.equal((await hand()).filter((name) => !first.includes(name)).length, 2);
  assert.doesNotMatch(await markup(), /traitor1|98761/);

  await click("#undo");
  await isHandingOverTo("Player 1");
  await page.reload();
  await settled(page);
  await isHandingOverTo("Player 1");
  await click("#hand-over");
  assert.deepEqual(await hand(), first);
  for (const who of ["Player 2", "Player 1", "Player 2"]) {
    await click(".moves button");
    await isHandingOverTo(who);
    await click("#hand-over");
  }

  await click(".moves button");
  assert.deepEqual(await textsOf(page, ".standings tbody td:last-child"),
    ["98761", "98762"], "the end shows what was hidden");
  assert.equal(await page.locator('.seat img:not([alt="a face-down card"])').count(), 8);
});

test("who makes a secret choice is not told to a seat that waits", async (t) => {
  const server = await serve(t, folderWith(t, oaths), "--games", "1");
  await server.until((state) => state.game);
  const { id } = await server.ask("games", { seats: ["human", "human"] });
  const turns = async () => Promise.all([1, 2].map(async (seat) =>
    (await server.ask(`games/${id}?seat=${seat}`)).turn));
  assert.deepEqual(await turns(), [1, 0]);
  await server.ask(`games/${id}/move`, { seat: 1, version: 0, option: 0 });
  await server.ask(`games/${id}/move`, { seat: 2, version: 1, option: 0 });
  assert.deepEqual(await turns(), [1, 1]);
});

const counting = { ...duel, "rules.lua": `function play()
  for turn = 1, 9 do game.players[1]:choose("Turn " .. turn, { "left", "right" }) end
  game:finish { winners = {} }
end
` };

test("a double click, or a key twice, makes one move however soon the answer comes", async (t) => {
  const server = await serve(t, folderWith(t, counting), "--games", "1");
  const page = await openPage(t, `${server.address}#play`);
  await page.clock.install();
  await startGame(page, { seats: ["human", "random"] });
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const { x, y } = await page.locator("#option-0").boundingBox();
  const click = () => page.mouse.click(x + 9, y + 9);
  const enter = async () => {
    await page.locator("#option-0").focus();
    await page.keyboard.press("Enter");
  };
  let moves = 0;
  page.on("request", (request) => (moves += request.url().includes("/move") ? 1 : 0));
  let turn = 1;
  for (const act of [click, enter, () => page.keyboard.press("1")]) {
    await act();
    await page.getByRole("heading", { name: `Turn ${++turn}` }).waitFor();
    await page.clock.runFor(250);
    await act();
    await page.clock.runFor(1000);
    await settled(page);
    assert.deepEqual([moves, await textsOf(page, ".status h2")], [turn - 1, [`Turn ${turn}`]]);
  }
  // The system may count a slower pair as a double click.
  await click();
  await page.getByRole("heading", { name: "Turn 5" }).waitFor();
  await page.clock.runFor(800);
  await settled(page);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await settled(page);
  assert.equal(moves, 4);
});

test("Undo and the same move give the same game, and a hint does not change", async (t) => {
  const server = await serve(t, path.join(repository, "examples/hearts"), "--games", "1");
  const page = await openPage(t, `${server.address}#play`);
  await hurry(page);
  const click = async (selector) => {
    await page.locator(selector).last().click();
    await settled(page);
  };
  const hint = async () => {
    await click("#hint");
    return page.locator(".hinted").getAttribute("id");
  };
  await startGame(page, { seats: ["human", "search", "random", "greedy"], seed: 5 });
  for (let trick = 0; trick < 5; trick++) {
    await click(".moves button");
    const log = await textsOf(page, ".log li");
    const hints = [await hint(), await hint(), await hint()];
    await click("#undo");
    await hint();
    await click(".moves button");
    assert.deepEqual(await textsOf(page, ".log li"), log);
    assert.equal(new Set([...hints, await hint()]).size, 1);
  }
});

test("the replay of a finding that does not stop the game ends at the fault", async (t) => {
  const game = path.join(repository, "cards/carry-me-plz");
  const server = await serve(t, game, "--variant", "as-written", "--games", "200");
  const { findings } = await server.until((state) => state.game && !state.checking);
  const [{ name }] = findings.find(({ code }) => code === "tie").replays;
  const told = JSON.parse(spawnSync(program,
    ["replay", game, path.join(server.output, name), "--json"], { encoding: "utf8" }).stdout);
  const page = await openPage(t, `${server.address}#replay/${encodeURIComponent(name)}`);
  await page.locator("#last").click();
  assert.equal(await page.locator("#result").innerText(),
    "This is the table as it was at the fault");
  assert.match(await page.locator("#replay-view .finding").last().innerText(), /tie/);
  assert.equal(await page.locator(".log li").last().getAttribute("class"), "fault");

  const { zones, steps, step } = await server.ask(`replay?name=${name}&step=9999`);
  assert.equal(step, steps);
  const counts = zones.filter(({ cards }) => cards.length > 0).map(({ owner, name, cards }) =>
    [owner ? `seat ${owner}'s ${name}` : name, cards.length]);
  const asTold = told.table.map((line) => line.replace(" (in no order)", "").split(": "))
    .map(([zone, cards]) => [zone, cards.split(", ").length]);
  assert.deepEqual(Object.fromEntries(counts), Object.fromEntries(asTold));
  const played = zones.filter((zone) => zone.name === "played");
  for (const { id, cards } of played) {
    assert.deepEqual(await page.locator(`#replay-view [data-zone="${id}"] img`)
      .evaluateAll((images) => images.map(({ alt }) => alt)), cards.map(({ title }) => title));
  }
  assert.ok(played.some(({ cards }) => cards.length > 0));
});
