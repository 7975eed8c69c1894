// Guests who ask for what a phone's page does, pictures included, and play their games to the end.
import fs from "node:fs";
import http from "node:http";
import { eventually, homeOf, playtestsIn } from "../tests/page/guests.js";

const [game, tableCount, think] = [process.argv[2], ...process.argv.slice(3).map(Number)];
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** From a move being sent until each other guest has a table with that move in it. */
const delays = [];
let moves = 0;
let refusals = 0;
let largest = 0;

/** `fetch` would take more of the processor than the server does, and that would count as delay. */
const request = (url, body) => new Promise((resolve, reject) => {
  http.request(url, { method: body ? "POST" : "GET", agent: false }, (response) => {
    const pieces = [];
    response.on("data", (piece) => pieces.push(piece)).on("end", () =>
      resolve({ ok: response.statusCode === 200, bytes: Buffer.concat(pieces) }));
  }).on("error", reject).end(body && JSON.stringify(body));
});

async function ask(link, route, body) {
  const { ok, bytes } = await request(`${link}api/${route}`, body);
  if (!ok) throw new Error(`${route}: ${bytes}`);
  return bytes.toString();
}

async function fetchPictures(link, sitting, known) {
  for (const [, key] of sitting.matchAll(/"key":"(\w+)"/g)) {
    if (known.has(key)) continue;
    known.add(key);
    if (!(await request(`${link}pictures/${key}.png?dpi=150`)).ok) refusals++;
  }
}

/** `sent` has each move of the table: who made it, on which version, and when. */
async function guest(link, sent) {
  const pictures = new Set();
  const pending = [];
  let [after, heard, answered] = [-1, 0, -1];
  for (;;) {
    const sitting = await ask(link, `seat?after=${after}`);
    const { version, decision, revision, result } = JSON.parse(sitting);
    largest = Math.max(largest, sitting.length);
    for (; sent[heard]?.version < version; heard++) {
      if (sent[heard].link !== link) delays.push(performance.now() - sent[heard].at);
    }
    pending.push(fetchPictures(link, sitting, pictures));
    if (result) return Promise.all(pending);
    if (decision && version > answered) {
      answered = version;
      pending.push(pause(think * (0.5 + Math.random())).then(async () => {
        sent.push({ link, version, at: performance.now() });
        const option = Math.floor(Math.random() * decision.options.length);
        await ask(link, "move", { version, option });
        moves++;
      }));
    }
    after = revision;
  }
}

const cleanUps = [];
try {
  const home = homeOf({ after: (step) => cleanUps.push(step) }, game);
  const server = await home.share();
  await eventually(async () => !(await server.ask("state")).checking);
  // In hundredths of a second, as user and as system.
  const ticks = () => fs.readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ").slice(13, 15)
    .reduce((sum, each) => sum + Number(each), 0);
  const [start, ticksAtStart] = [performance.now(), ticks()];
  let [playing, mostAtOnce] = [0, 0];
  // Tables open one after another, so their guests' pages load while the earlier ones play.
  await Promise.all(Array.from({ length: tableCount }, async (_, table) => {
    await pause(table * think / 2);
    const { links } = await server.table(Array(4).fill("guest"));
    mostAtOnce = Math.max(mostAtOnce, ++playing);
    const sent = [];
    await Promise.all(links.map((link) => guest(link, sent)));
    playing--;
  }));
  const seconds = (performance.now() - start) / 1000;

  const kept = playtestsIn(home.output).filter(({ playtest }) => playtest.result);
  const timed = kept.reduce((sum, { playtest }) => sum + playtest.decisions.length, 0);
  const status = fs.readFileSync(`/proc/${server.pid}/status`, "utf8");
  const peak = Number(status.match(/VmHWM:\s*(\d+)/)[1]) / 1024;
  delays.sort((a, b) => a - b);
  const [median, slow, slowest] = [0.5, 0.99, 1]
    .map((share) => delays[Math.round((delays.length - 1) * share)].toFixed(0));
  console.log(`${mostAtOnce} tables of 4 at once: ${kept.length} finished and kept, with ` +
    `${timed} of ${moves} moves, in ${seconds.toFixed(0)} s; ${refusals} pictures refused`);
  console.log(`a move to the others: median ${median} ms, 99th percentile ${slow} ms, slowest ` +
    `${slowest} ms (${(slowest / 200).toFixed(2)} of 200 ms)`);
  console.log(`${((ticks() - ticksAtStart) * 10 / moves).toFixed(1)} ms of the server's ` +
    `processor time for each move; the largest table sent is ${(largest / 1024).toFixed(0)} KiB`);
  console.log(`peak ${peak.toFixed(0)} MiB (${(peak / 300).toFixed(2)} of 300)`);
  if (kept.length < tableCount || timed < moves || refusals > 0) process.exitCode = 1;
} finally {
  for (const step of cleanUps) await step();
}
