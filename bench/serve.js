// Saves a card again and again, asking the server for what the page would ask for each time.
import fs from "node:fs";
import path from "node:path";
import { serve } from "../tests/page/harness.js";

const [deck, saves] = process.argv.slice(2);
const cleanUps = [];
const server = await serve({ after: (step) => cleanUps.push(step) }, `${deck}/game108.toml`);
const table = path.join(deck, "cards108.csv");
const original = fs.readFileSync(table, "utf8");

const times = [];
let { edition } = await server.ask("state");
for (let save = 0; save < Number(saves); save++) {
  const title = `Save ${save}`;
  const start = performance.now();
  fs.writeFileSync(table, original.replace(/\n[^,]*/, `\n${title}`));
  let card;
  while (card?.title !== title) {
    const last = edition;
    ({ edition } = await server.until((state) => state.edition !== last));
    [card] = (await server.ask("cards")).decks[0].cards;
  }
  const picture = await fetch(`${server.address}pictures/${card.front.key}.png?dpi=100`);
  if (!picture.ok) throw new Error(await picture.text());
  await picture.arrayBuffer();
  times.push(performance.now() - start);
}

const status = fs.readFileSync(`/proc/${server.pid}/status`, "utf8");
const peak = Number(status.match(/VmHWM:\s*(\d+)/)[1]) / 1024;
times.sort((a, b) => a - b);
const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(times.length * share)]);
console.log(`save to picture: median ${median.toFixed(0)} ms (${(median / 200).toFixed(2)} of ` +
  `200 ms), 95th percentile ${slow.toFixed(0)} ms`);
console.log(`${saves} saves: peak ${peak.toFixed(0)} MiB (${(peak / 300).toFixed(2)} of 300)`);
for (const step of cleanUps) await step();
