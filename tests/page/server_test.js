import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { test } from "node:test";
import { duel, folderWith, names, program, serve } from "./harness.js";

/** The statuses of all the answers to these bytes. */
async function statuses(port, request) {
  const socket = net.connect(port, "127.0.0.1");
  socket.write(request);
  let answer = "";
  socket.on("data", (bytes) => (answer += bytes)).on("error", () => {});
  await new Promise((resolve) => socket.on("close", resolve));
  return [...answer.matchAll(/^HTTP\/1.1 (\d+)/gm)].map((match) => Number(match[1]));
}

const titles = (table, name, owner) => table.zones
  .find((zone) => zone.name === name && zone.owner === owner).cards.map((card) => card.title);

test("it listens on loopback only, and answers only its own page", async (t) => {
  const { port } = await serve(t, folderWith(t, duel));
  const hexPort = port.toString(16).toUpperCase().padStart(4, "0");
  const listening = fs.readFileSync("/proc/net/tcp", "utf8")
    .matchAll(new RegExp(`(\\w+):${hexPort} \\w+:0000 0A`, "g"));
  assert.deepEqual([...listening].map((match) => match[1]), ["0100007F"]);

  const host = `Host: 127.0.0.1:${port}\r\n`;
  const get = (target, headers = host) => `GET ${target} HTTP/1.1\r\n${headers}\r\n`;
  const post = (headers, body = "") => `POST /api/games HTTP/1.1\r\n${host}${headers}\r\n${body}`;
  const inner = get("/api/state");
  for (const [request, status] of [
    [get("/"), 200],
    [get("/", `Host: localhost:${port}\r\nOrigin: http://localhost:${port}\r\n`), 200],
    [get("/", `Host: games.example:${port}\r\n`), 403],
    [get("/", ""), 403],
    [get("/api/state", `${host}Origin: null\r\n`), 403],
    [post(`Origin: http://games.example\r\nContent-Length: ${inner.length}\r\n`, inner), 403],
    [get("/game.toml"), 404],
    [get("/../game.toml"), 404],
    [get("/api/replay?name=saved/../../game.toml"), 404],
    [get("/api/games"), 405],
    [get("/api/cards?lang=xx"), 400],
    [get("/pictures/0.png?dpi=90000"), 400],
    [get(`/${"a".repeat(9000)}`), 414],
    [post("Content-Length: 99999999\r\n"), 413],
    [post("Transfer-Encoding: chunked\r\n"), 411],
    [post("Content-Length: 3\r\n", "{\"a"), 400],
    [post("Content-Length: 2\r\n", "[]"), 400],
    ["nonsense\r\n\r\n", 400],
  ]) {
    assert.deepEqual(await statuses(port, request), [status], request.slice(0, 120));
  }
});

test("a port in use or a missing game is a clear error", async (t) => {
  const game = folderWith(t, duel);
  const { port } = await serve(t, game);
  const run = (...words) =>
    spawnSync(program, ["serve", ...words, "--no-open"], { encoding: "utf8", timeout: 60_000 });
  const second = run(game, "--port", `${port}`);
  assert.equal(second.status, 2);
  assert.match(second.stderr, new RegExp(`port ${port} is in use[^]*--port`));
  assert.equal(run(path.join(game, "absent"), "--port", "0").status, 2);
});

test("every way of saving is noticed, and changes only that card's picture", async (t) => {
  const game = folderWith(t, duel);
  const server = await serve(t, game);
  const file = path.join(game, "gems.csv");
  const cards = async () => (await server.ask("cards")).decks[0].cards;
  const ways = [
    (text) => fs.writeFileSync(file, text),
    (text) => {
      fs.writeFileSync(`${file}~`, text);
      fs.renameSync(`${file}~`, file);
    },
    async (text) => {
      fs.rmSync(file);
      await server.until((state) => state.problems[0]?.code === "missing-file");
      fs.writeFileSync(file, text);
    },
    (text) => {
      const { atime, mtime } = fs.statSync(file);
      fs.writeFileSync(file, text);
      fs.utimesSync(file, atime, mtime);
    },
  ];
  for (const [index, save] of ways.entries()) {
    const before = await cards();
    const { edition } = await server.ask("state");
    await save(duel["gems.csv"].replace("Amber", `Ruby${index}`));
    let state = { edition };
    while ((await cards())[0].title !== `Ruby${index}`) {
      const last = state.edition;
      state = await server.until((next) => next.edition !== last);
    }
    const changed = (await cards()).filter((card, i) => card.front.key !== before[i].front.key);
    assert.deepEqual(changed.map((card) => card.title), [`Ruby${index}`]);
  }
});

test("a game that is broken at the start is served once it is mended", async (t) => {
  const game = folderWith(t, { ...duel, "game.toml": "[game" });
  const server = await serve(t, game);
  assert.equal((await server.ask("state")).problems[0].code, "syntax");
  assert.equal((await server.ask("cards")).error.code, "not-ready");
  fs.writeFileSync(path.join(game, "game.toml"), duel["game.toml"]);
  assert.deepEqual((await server.until((state) => state.game)).problems, []);
});

test("no answer in a game names or shows a card that the seat has not seen", async (t) => {
  const server = await serve(t, folderWith(t, duel));
  const [{ cards }] = (await server.ask("cards")).decks;
  for (const [seed, seats] of [[1, ["human", "search"]], [2, ["random", "human"]]]) {
    let table = await server.ask("games", { seats, seed });
    const { id, seat } = table;
    assert.equal((await server.ask(`games/${id}?seat=${3 - seat}`)).status, 403);
    const seen = new Set(titles(table, "hand", seat));
    assert.equal(seen.size, 3);
    for (;;) {
      for (const title of titles(table, "played", 3 - seat)) seen.add(title);
      // The end shows the rival's hand, but never the cards that were not dealt.
      if (table.result) for (const title of titles(table, "hand", 3 - seat)) seen.add(title);
      const at = { seat, version: table.version };
      const said = JSON.stringify([table, await server.ask(`games/${id}/hint`, at)]);
      for (const card of cards) {
        assert.equal(said.includes(card.front.key), seen.has(card.title), card.title);
        assert.equal(said.toLowerCase().includes(card.id), seen.has(card.title), card.title);
      }
      if (table.result) break;
      table = await server.ask(`games/${id}/move`, { ...at, option: 0 });
    }
    assert.equal(seen.size, names.length - 2);
  }
});

test("two people at one screen each see only their own hand and bid", async (t) => {
  const server = await serve(t, folderWith(t, duel));
  const first = await server.ask("games", { seats: ["human", "human"] });
  const waiting = await server.ask(`games/${first.id}/move`, { seat: 1, version: 0, option: 0 });
  assert.deepEqual([waiting.turn, waiting.decision], [2, null]);
  assert.deepEqual(titles(waiting, "hand", 2), [null, null, null]);
  const second = JSON.stringify(await server.ask(`games/${first.id}?seat=2`));
  for (const title of titles(first, "hand", 1)) assert.ok(!second.includes(title));
});

test("a stale or malformed move, a broken save and Ctrl-C lose no game", async (t) => {
  const game = folderWith(t, duel);
  const server = await serve(t, game);
  assert.equal((await server.ask("games", { seats: ["human", "rules.lua"] })).status, 400);
  assert.equal((await server.ask("games", { seats: ["human"] })).status, 400);
  const start = await server.ask("games", { seats: ["human", "random"] });
  const move = (body) => server.ask(`games/${start.id}/move`, body);
  const moved = await move({ version: 0, option: 1 });
  assert.equal((await move({ version: 0, option: 1 })).error.code, "stale-move");
  for (const option of [2, -1, "x", null]) {
    assert.equal((await move({ version: 1, option })).status, 400);
  }
  fs.writeFileSync(path.join(game, "game.toml"), "[game");
  await server.until((state) => state.problems.length > 0);
  assert.deepEqual((await server.ask(`games/${start.id}`)).zones, moved.zones);

  const undone = await server.ask(`games/${start.id}/undo`, { version: 1 });
  assert.deepEqual([undone.zones, undone.log], [start.zones, start.log]);
  await move({ version: undone.version, option: 0 });
  assert.equal(await server.stop(), 0);
  fs.writeFileSync(path.join(game, "game.toml"), duel["game.toml"]);
  const told = spawnSync(program, ["replay", game, path.join(server.output, "saved/game-1.json")],
    { encoding: "utf8" });
  assert.equal(told.status, 0, told.stderr);
  assert.ok(told.stdout.includes(`Bid: ${start.decision.options[0].label}`), told.stdout);
});
