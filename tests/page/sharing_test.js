import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { test } from "node:test";
import { asking, eventually, filesIn, homeOf, playOut, playtestsIn, secretOf, sharedDuel,
  sittingWhen } from "./guests.js";
import { duel, folderWith, program, repository, serve } from "./harness.js";

/** Every route in a file's table, so that a new one cannot go untested. */
function routesIn(...files) {
  const text =
    files.map((file) => fs.readFileSync(path.join(repository, "src/serve", file), "utf8"));
  return [...text.join("").matchAll(/\{"(GET|POST)", "\/(api\/[^"]+)"/g)]
    .map(([, method, route]) => [method, route]);
}
const guestRoutes = routesIn("sharing/guest_routes.cpp");
const designerRoutes = routesIn("design_routes.cpp", "play_routes.cpp");

const hand = (sitting) => sitting.zones
  .find((zone) => zone.private && zone.owner === sitting.seat).cards;

async function send(method, url, body = {}) {
  const response =
    await fetch(url, method === "POST" ? { method, body: JSON.stringify(body) } : {});
  return { status: response.status, text: await response.text() };
}

/** The status of the answer to these bytes, or null if the server only hangs up. */
async function statusOf(address, request) {
  const socket = net.connect(new URL(address).port, "127.0.0.1");
  let answer = "";
  socket.on("data", (bytes) => (answer += bytes)).on("error", () => {}).write(request);
  await new Promise((resolve) => socket.on("close", resolve));
  return Number(answer.match(/^HTTP\/1.1 (\d+)/)?.[1]) || null;
}

async function twoGuests(t, files = sharedDuel) {
  const game = folderWith(t, files);
  const home = homeOf(t, game);
  const server = await home.share();
  const seed = 4_503_599_627_370_001;
  return { game, home, server, seed, ...await server.table(["guest", "guest"], { seed }) };
}

test("no route opens with no secret or a wrong one", async (t) => {
  const { server, id, links } = await twoGuests(t);
  const before = await asking(links[0])("seat");
  assert.ok(guestRoutes.length >= 7 && designerRoutes.length >= 25);
  const secret = secretOf(links[0]);
  assert.match(secret, /^[0-9a-f]{32}$/);
  const nearly = secret.slice(0, -1) + (secret.endsWith("0") ? "1" : "0");
  const starts = ["", "seat/", "seat//", `seat/${nearly}/`, `seat/${secret.slice(0, -1)}/`,
    `seat/${secret}0/`, `seat/${id}/`];
  const everything = [...guestRoutes, ...designerRoutes, ...["", "seat.js", "index.html",
    "audit.html", `pictures/${hand(before)[0].picture.key}.png`].map((file) => ["GET", file])];
  const statuses = [];
  for (const start of starts) {
    for (const [method, route] of everything) {
      const url = `${server.guests}/${start}${route.replace("*", id)}`;
      const { status, text } = await send(method, url,
        { seat: 1, version: 0, option: 0, name: "Eve", text: "x", seats: ["human", "human"] });
      statuses.push(status);
      assert.doesNotMatch(text, /Duel|zones|PNG/, start + route);
    }
  }
  assert.deepEqual([...new Set(statuses)], [404, 429], "strangers are slowed down");
  assert.deepEqual(await asking(links[0])("seat"), before,
    "and guests at the same address are not");
});

test("a link opens none of the designer's routes and files", async (t) => {
  const { server, id, links: [link] } = await twoGuests(t);
  for (const [method, route] of [...designerRoutes, ...["index.html", "main.js", "playtests.js",
    "audit.html", "game.toml", "rules.lua", "api/undo", "api/hint"].map((file) => ["GET", file])]) {
    const { status } = await send(method, link + route.replace("*", id), { seat: 1, version: 0 });
    assert.equal(status, 404, route);
  }
  const designersHost = `Host: ${new URL(server.address).host}\r\n`;
  for (const target of ["/api/state", `${new URL(link).pathname}../../api/state`]) {
    assert.equal(await statusOf(link, `GET ${target} HTTP/1.1\r\n${designersHost}\r\n`), 404);
  }
  const throughTunnel = (target, host) =>
    `GET ${target} HTTP/1.1\r\n${host}X-Forwarded-For: 127.0.0.2\r\n\r\n`;
  assert.equal(await statusOf(server.address, throughTunnel("/api/tables", designersHost)), 403);
  assert.equal(await statusOf(link,
    throughTunnel(new URL(link).pathname, "Host: games.example\r\n")), 200);
  assert.equal((await fetch(link.slice(0, -1))).url, link);
});

test("another seat's secret opens only its own seat, on every route", async (t) => {
  const { server, home, id, links } = await twoGuests(t);
  const [first, second] = links.map(asking);
  const theirs = await first("seat");
  const asFirst = { seat: 1, version: 0, option: 0 };
  const tried = new Set();
  const intrude = (route, body) => {
    tried.add(`api/${route}`);
    return second(`${route}?seat=1&screen=shared`, body && { ...asFirst, ...body });
  };
  const seen = await intrude("seat");
  assert.equal(seen.seat, 2);
  for (const { title, picture } of hand(theirs)) {
    assert.ok(!JSON.stringify(seen).includes(title));
    assert.equal((await fetch(`${links[0]}pictures/${picture.key}.png`)).status, 200);
    assert.equal((await fetch(`${links[1]}pictures/${picture.key}.png`)).status, 404);
  }
  await intrude("move", {});
  assert.deepEqual({ ...await first("seat"), revision: 0 }, { ...theirs, revision: 0 });
  assert.equal((await intrude("move", {})).error.code, "stale-move");
  assert.deepEqual((await intrude("name", { name: "Eve" })).seats.map(({ name }) => name),
    ["Player 1", "Eve"]);
  await intrude("flag", { text: "mine" });
  assert.match((await intrude("rulebook")).pages[0].text, /each of 2 rounds/);
  assert.equal((await server.ask(`games/${id}?seat=1`)).status, 403, "nor may the designer look");

  await playOut(links);
  await first("answer", { question: 5, text: "for the designer only" });
  await intrude("answer", { question: 0, rating: 1 });
  assert.ok(!JSON.stringify(await intrude("feedback")).includes("designer only"));
  const [{ playtest }] = playtestsIn(home.output);
  assert.deepEqual([playtest.flags[0].seat, playtest.answers.map(({ seat }) => seat)], [2, [1, 2]]);
  assert.deepEqual([...tried].sort(), guestRoutes.map(([, route]) => route).sort());
});

test("a guest is sent no seed, secret choice, unseen picture or path", async (t) => {
  const { game, server, seed, id, links } = await twoGuests(t);
  const [{ cards }] = (await server.ask("cards")).decks;
  const [first, second] = links.map(asking);
  const bid = (await first("seat")).decision.options[0].label;
  await first("move", { version: 0, option: 0 });
  const seen = await second("seat");
  const own = hand(seen).map(({ title }) => title);
  for (const hidden of [bid, `${seed}`, id, game, secretOf(links[0])]) {
    assert.ok(!JSON.stringify(seen).includes(hidden), hidden);
  }
  for (const { title, front } of cards) {
    const { status } = await fetch(`${links[1]}pictures/${front.key}.png`);
    assert.equal(status, own.includes(title) ? 200 : 404, title);
  }
  const watched = JSON.stringify(await server.ask(`games/${id}?seat=0`));
  for (const { title } of cards) assert.ok(!watched.includes(title), title);
});

test("a fault in the rules or in a strategy names no file to a guest", async (t) => {
  const game = folderWith(t, { ...sharedDuel,
    "rules.lua": sharedDuel["rules.lua"].replace("game:finish", "local oops = nothing.at_all\n$&"),
    "careless.lua": "function choose(decision) return nothing.at_all end" });
  const server = await homeOf(t, game).share();
  const faulty = await server.table(["guest", "random"]);
  const [stopped] = await playOut(faulty.links);
  assert.match(JSON.stringify(await server.ask(`games/${faulty.id}?seat=0`)), /rules\.lua/);
  const stuck = await server.table(["careless.lua", "guest"]);
  const waiting = await sittingWhen(stuck.links[1], ({ trouble }) => trouble);
  assert.match((await server.ask(`games/${stuck.id}?seat=0`)).trouble, /A bot cannot move/);
  for (const sitting of [stopped, waiting]) {
    assert.doesNotMatch(JSON.stringify(sitting), /\.lua|careless|playproof-page|at_all|"nothing"/);
  }
});

test("a new link or a closed table ends the old link, even while it waits", async (t) => {
  const { server, id, links } = await twoGuests(t);
  const waitOn = async (link, seat) => {
    const { revision } = await asking(link)("seat");
    const waiting = asking(link)(`seat?after=${revision}`);
    assert.equal((await server.ask("tables")).tables[0].seats[seat].presence, "here");
    return { waiting };
  };
  const old = await waitOn(links[0], 0);
  await server.ask(`games/${id}/link`, { seat: 1 });
  assert.equal((await old.waiting).status, 404);
  const { link } = (await server.ask("tables")).tables[0].seats[0];
  assert.ok((await asking(link)("seat")).decision);
  const closing = await waitOn(links[1], 1);
  await server.ask(`games/${id}/leave`, {});
  assert.equal((await closing.waiting).status, 404);
  assert.match(await (await fetch(link)).text(), /This link opens no seat/);
});

test("a killed server resumes with the same links, and keeps its secrets to itself", async (t) => {
  const game = folderWith(t, sharedDuel);
  const home = homeOf(t, game);
  let server = await home.share(["--share-port", "0", "--variant", "long"]);
  const seed = 4_503_599_627_370_001;
  const { id, links } = await server.table(["search", "guest"], { seed });
  const ask = asking(links[1]);
  await ask("name", { name: "Ana" });
  const { version } = await sittingWhen(links[1], (sitting) => sitting.version === 1);
  await ask("move", { version, option: 1 });
  const before = await sittingWhen(links[1], (sitting) => sitting.version === 3);
  await server.stop("SIGKILL");

  for (const [name, text] of [...filesIn(home.output), ...filesIn(game)]) {
    assert.ok(!text.includes(secretOf(links[1])) && !text.includes(`${seed}`), name);
  }
  for (const name of filesIn(home.state).keys()) {
    const file = path.join(home.state, name);
    assert.deepEqual([file, path.dirname(file)].map((each) => fs.statSync(each).mode & 0o77),
      [0, 0]);
  }
  server = await home.share([]);
  assert.match(server.said.out, /Resumed 1 shared table/);
  assert.equal((await fetch(`${links[1]}pictures/${hand(before)[0].picture.key}.png`)).status, 200);
  const after = await sittingWhen(links[1], (sitting) => sitting.version === 3);
  assert.deepEqual({ ...after, revision: 0 }, { ...before, revision: 0 });
  assert.equal((await ask("move", { version, option: 0 })).error.code, "stale-move");

  const second = spawnSync(program, [...home.words, "--share", "--share-on", "127.0.0.1"],
    { env: home.env, encoding: "utf8", timeout: 60_000 });
  assert.match(second.stderr, /sharing this game already/);
  await playOut(links);
  const [kept] = playtestsIn(home.output);
  assert.deepEqual([kept.variants, kept.playtest.seats[1].name], [["long"], "Ana"]);
  assert.deepEqual(kept.playtest.decisions.map(({ move }) => move), [1, 3, 5]);
  await server.ask(`games/${id}/leave`, {});
  assert.deepEqual([...filesIn(home.state).keys()].map((name) => path.basename(name)),
    ["port.json"]);
});

test("a table whose moves the new rules refuse waits for the old rules", async (t) => {
  const { game, home, server: earlier, links } = await twoGuests(t);
  await asking(links[0])("move", { version: 0, option: 0 });
  assert.equal(await earlier.stop(), 0);
  assert.match(earlier.said.out, /1 shared table will go on/);
  const save = (name, text) => fs.writeFileSync(path.join(game, name), text);
  save("gems.csv", sharedDuel["gems.csv"].replace(/^[A-Z]/gm, "Old $&"));
  const [stored] = [...filesIn(home.state).keys()].filter((name) => name.includes("table-"));
  fs.writeFileSync(path.join(home.state, path.dirname(stored), "table-damaged.json"), "{");

  const server = await home.share([]);
  await eventually(() => /cannot be read[^]*move 1 is no longer on offer/.test(server.said.err));
  assert.equal((await asking(links[1])("seat")).error.code, "not-ready");
  save("rules.lua", `${sharedDuel["rules.lua"]}-- A remark changes no move.\n`);
  save("gems.csv", sharedDuel["gems.csv"]);
  await eventually(async () => (await asking(links[1])("seat")).decision);
  await playOut(links);
  assert.equal(playtestsIn(home.output)[0].playtest.rules_changed, true);
});

test("a slow bot and phones that hang hold up no other table", async (t) => {
  const toil = "for _ = 1, 300000 do end\n  game:finish";
  const game = folderWith(t, { ...sharedDuel,
    "game.toml": sharedDuel["game.toml"].replace("rounds = 2", "rounds = 3"),
    "rules.lua": sharedDuel["rules.lua"].replace("game:finish", toil) });
  const server = await homeOf(t, game).share();
  const slow = await server.table(["search:20000", "guest"]);
  const hanging =
    Array.from({ length: 60 }, () => net.connect(new URL(server.guests).port, "127.0.0.1"));
  for (const socket of hanging) socket.on("error", () => {}).write("GET /seat/");
  t.after(() => hanging.forEach((socket) => socket.destroy()));

  await playOut((await server.table(["guest", "guest"])).links);
  assert.ok((await server.ask("games", { seats: ["human", "random"] })).decision);
  const meanwhile = await asking(slow.links[1])("seat");
  assert.equal(meanwhile.version, 0, "the bot is still thinking");
});

test("requests are limited in size, time and rate, and each link by itself", async (t) => {
  const { server, links } = await twoGuests(t);
  const start = new URL(links[0]).pathname;
  const ask = asking(links[0]);
  const unfinished = statusOf(server.guests, `GET ${start} HTTP/1.1\r\n`);
  for (const [request, refusals] of [
    [`POST ${start}api/flag HTTP/1.1\r\nContent-Length: 16385\r\n\r\n`, [413]],
    [`POST ${start}api/flag HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n`, [411]],
    [`GET ${start} HTTP/1.1\r\n${"Padding: 0123456789\r\n".repeat(3000)}\r\n`, [400, null]],
    [`GET /${"a".repeat(100_000)}`, [null]],
  ]) assert.ok(refusals.includes(await statusOf(server.guests, request)), request.slice(0, 90));
  assert.equal((await ask("name", { name: "n".repeat(25) })).status, 400);
  assert.equal((await ask("flag", { text: "é".repeat(2001) })).status, 400);
  assert.equal((await ask("flag", { text: "é".repeat(2000) })).status, 200);

  for (let flags = 1; flags < 50; flags++) assert.equal((await ask("flag", {})).status, 200);
  assert.match(JSON.stringify(await ask("flag", {})), /"status":400.*too-large/);

  const { revision } = await ask("seat");
  const waits = Array.from({ length: 9 }, () => ask(`seat?after=${revision}`));
  assert.equal((await Promise.race(waits)).status, 429);
  await asking(links[1])("name", { name: "Ben" });
  await Promise.all(waits);
  await eventually(async () => (await Promise.all(Array.from({ length: 8 },
    () => ask("move", { version: 9, option: 0 })))).some(({ status }) => status === 429));
  assert.equal((await asking(links[1])("seat")).status, 200);
  await eventually(async () => (await ask("seat")).status === 200);
  assert.equal(await unfinished, 400);
});

test("a table too many is refused, until one is finished", async (t) => {
  const { server, home, links } = await twoGuests(t);
  for (let tables = 1; tables < 32; tables++) await server.table(["guest", "guest"]);
  await assert.rejects(server.table(["guest", "guest"]), /32 tables are in play/);
  await playOut(links);
  await server.table(["guest", "guest"]);
  assert.equal((await asking(links[0])("seat")).status, 404);
  assert.equal(playtestsIn(home.output).length, 1);
});

test("people at the designer's screen hand over to each other, never to a guest", async (t) => {
  const game = folderWith(t,
    { ...duel, "game.toml": duel["game.toml"].replace("players = 2", "players = 3"),
      "rules.lua": duel["rules.lua"].replace("p.hand, 3", "p.hand, 2") });
  const server = await homeOf(t, game).share();
  const { id, links } = await server.table(["human", "guest", "human"]);
  const moved = await server.ask(`games/${id}/move?screen=shared`, { version: 0, option: 0 });
  assert.deepEqual([moved.turn, moved.hand_over], [2, false]);
  const waiting = server.ask(`games/${id}?screen=shared&after=${moved.revision}`);
  await asking(links[1])("move", { version: 1, option: 0 });
  const next = await waiting;
  assert.deepEqual([next.turn, next.hand_over], [3, true]);
  for (const { title } of hand(moved)) assert.ok(!JSON.stringify(next).includes(title), title);
});

test("guests choose at once in any order, and see nothing of what follows", async (t) => {
  const game = folderWith(t, { ...duel,
    "game.toml": duel["game.toml"].replace("players = 2", "players = 4"),
    "rules.lua": `function play()
      local p = game.players
      local first = game:choose_all("First", function(own) return { own.seat, 10 * own.seat } end,
        { players = { p[1], p[2], p[3] } })
      game:choose_all("Later", { "yes", "no" }, { players = { p[4] }, secret = true })
      game:finish { score = function(own) return first[own.seat] or 0 end }
    end` });
  const home = homeOf(t, game);
  const server = await home.share();
  const { id, links } = await server.table(Array(4).fill("guest"));
  const asks = links.map(asking);
  const offered = () => Promise.all(asks.map(async (ask) =>
    (await ask("seat")).decision?.options.map(({ label }) => label).join() ?? null));
  assert.deepEqual(await offered(), ["1,10", "2,20", "3,30", null]);
  const move = async (seat, version, option) =>
    (await asks[seat - 1]("move", { version, option })).status;
  assert.deepEqual([await move(4, 0, 0), await move(3, 0, 2), await move(3, 0, 0)],
    [409, 400, 200]);
  assert.deepEqual([await move(3, 0, 1), await move(1, 0, 0)], [409, 200]);
  assert.deepEqual(await offered(), [null, "2,20", null, null]);

  await server.ask(`games/${id}/undo`, { seat: 0, version: 1 });
  assert.deepEqual(await offered(), ["1,10", "2,20", "3,30", null]);
  assert.deepEqual([await move(3, 0, 1), await move(3, 2, 1)], [409, 200]);
  assert.deepEqual([await move(1, 2, 0), await move(2, 2, 1)], [200, 200]);
  assert.deepEqual(await offered(), [null, null, null, "yes,no"]);
  assert.equal((await server.ask("tables")).tables[0].turn, 0,
    "who chooses in secret is not shown");
  await playOut(links);
  const [{ playtest }] = playtestsIn(home.output);
  assert.deepEqual(playtest.result.scores, [1, 20, 30, 0]);
  assert.deepEqual(playtest.decisions.map(({ move: made, seat }) => [made, seat]),
    [[0, 1], [1, 2], [2, 3], [3, 4]]);
});

test("a long poll gives up its thread when its page has gone", async (t) => {
  const { server, links } = await twoGuests(t);
  await eventually(async () => !(await server.ask("state")).checking);
  const threads = () => fs.readdirSync(`/proc/${server.pid}/task`).length;
  const idle = threads();
  const polls = [
    ...Array(40).fill(`${server.address}api/state?after=${(await server.ask("state")).revision}`),
    ...Array(5).fill(`${links[0]}api/seat?after=${(await asking(links[0])("seat")).revision}`),
  ].map((text) => new URL(text));
  const opened = Date.now();
  const sockets = polls.map(({ port, host, pathname, search }) => {
    const socket = net.connect(port, "127.0.0.1");
    socket.write(`GET ${pathname}${search} HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
    return socket;
  });
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  await eventually(() => threads() >= idle + 40);
  assert.equal((await server.ask("cards")).status, 200);
  for (const socket of sockets) socket.destroy();
  await eventually(() => threads() <= idle);
  assert.ok(Date.now() - opened < 19_000, "and not only because its 20 seconds were up");
});

test("sharing is asked for, and its flags are checked", async (t) => {
  const game = folderWith(t, sharedDuel);
  const alone = await serve(t, game);
  assert.match((await alone.ask("games", { seats: ["human", "guest"] })).error.hint, /--share/);
  const home = homeOf(t, game);
  for (const [flags, message] of [
    [["--share-on", "localhost"], /one address of this computer/],
    [["--share-on", "127.0.0.1", "--share-url", "games.example"], /links cannot start/],
    [["--share-on", "127.0.0.1", "--share-port", `${alone.port}`], /in use[^]*--share-port/],
  ]) {
    const run = spawnSync(program, [...home.words, "--share", ...flags],
      { env: home.env, encoding: "utf8", timeout: 60_000 });
    assert.equal(run.status, 2);
    assert.match(run.stderr, message);
  }
  const server = await home.share(["--share-port", "0", "--share-url", "https://games.example/"]);
  const { links } = await server.table(["human", "guest"]);
  assert.match(links[1], /^https:\/\/games\.example\/seat\/\w{32}\/$/);
});

test("in a network of the test's own, only guests are served on the local address", (t) => {
  const home = homeOf(t, folderWith(t, sharedDuel));
  const inNamespace = (script, ...flags) => spawnSync("unshare",
    ["--map-root-user", "--net", "sh", "-ec", script, "sh", program, ...home.words, ...flags],
    { env: home.env, encoding: "utf8", timeout: 60_000 });
  const networks = `ip link set lo up
    for each in docker0=192.168.5.1 eth0=203.0.113.5 eth1=10.1.1.1 wlan0=192.168.77.1; do
      device=\${each%=*}
      ip link add $device type veth peer name to-$device
      ip address add \${each#*=}/24 dev $device
      ip link set to-$device up
      ip link set $device up
      until ip link show $device | grep -q "state UP"; do sleep 0.1; done
    done`;
  if (inNamespace(networks).status !== 0) return t.skip("this system makes no network namespaces");

  assert.match(inNamespace('ip link set lo up; "$@"', "--share").stderr, /on no local network/);
  assert.match(inNamespace('ip link set lo up; "$@"', "--share", "--share-on", "0.0.0.0").stderr,
    /one address/);
  assert.match(inNamespace('ip link set lo up; "$@"', "--share", "--share-on", "10.9.9.9").stderr,
    /not an address/);
  const listening = (...flags) => inNamespace(`${networks}
    said=$XDG_STATE_HOME/said
    : > $said
    "$@" > $said &
    until grep -q Serving $said; do sleep 0.1; done
    ss --listening --tcp --numeric --no-header | awk '{ print "on " $4 }' | sort
    kill $!
    wait
    cat $said`, ...flags).stdout;
  assert.match(listening(), /^on 127\.0\.0\.1:\d+\nServing/);
  const shared = listening("--share");
  assert.match(shared, /^on 127\.0\.0\.1:\d+\non 192\.168\.77\.1:8742\nServing/);
  assert.match(shared, /join at http:\/\/192\.168\.77\.1:8742[^]*--share-on 10\.1\.1\.1\n/);
  assert.match(listening("--share", "--share-url", "https://games.example"),
    /^(on 127\.0\.0\.1:\d+\n){2}Serving/);
});
