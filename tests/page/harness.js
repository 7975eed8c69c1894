import { spawn, execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const repository = path.resolve(path.dirname(fileURLToPath(import.meta.url)), "../..");
export const program = process.env.PLAYPROOF ?? path.join(repository, "build/playproof");

/** A temporary folder holding these files, deleted when the test ends. */
export function folderWith(t, files = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "playproof-page-"));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

/** Serves a game on a free port until the test ends. */
export async function serve(t, game, ...flags) {
  const output = fs.mkdtempSync(path.join(os.tmpdir(), "playproof-page-"));
  const child = spawn(program, ["serve", game, "--no-open", "--port", "0", "-o", output, ...flags],
    { stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(child, "close");
  const stop = async () => {
    child.kill("SIGINT");
    return (await ended)[0];
  };
  t.after(async () => {
    await stop();
    fs.rmSync(output, { recursive: true, force: true });
  });
  const [firstLine] = await Promise.race([once(child.stdout, "data"), ended]);
  const address = String(firstLine).match(/http:\S+/)[0];

  async function ask(route, body) {
    const response = await fetch(`${address}api/${route}`,
      body && { method: "POST", body: JSON.stringify(body) });
    return { status: response.status, ...(await response.json()) };
  }
  /** The first state, from now on, for which `wanted` holds. */
  async function until(wanted) {
    const deadline = Date.now() + 60_000;
    for (let state = await ask("state"); Date.now() < deadline;
      state = await ask(`state?after=${state.revision}`)) {
      if (wanted(state)) return state;
    }
    throw new Error(`the server never reached ${wanted}`);
  }
  return { address, port: Number(new URL(address).port), pid: child.pid, output, ask, until, stop };
}

/** A page in Chromium. The test fails if it throws, or asks anyone but the server for anything. */
export async function openPage(t, address, viewport = { width: 1360, height: 900 }, more = {}) {
  const { chromium } = await import("playwright-core");
  const executablePath = process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  const page = await browser.newPage({ viewport, ...more });
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(address).origin) faults.push(request.url());
  });
  t.after(async () => {
    await browser.close();
    if (faults.length > 0) throw new Error(faults.join("\n"));
  });
  await page.goto(address);
  return page;
}

export const names = ["Amber", "Basil", "Coral", "Dunes", "Ember", "Fjord", "Gorse", "Heath"];

/** Each seat gets three of eight distinct cards and plays two; two are never dealt. */
export const duel = {
  "game.toml": `[game]
name = "Duel"
players = 2
rules = "rules.lua"
[options]
rounds = 2
[variants.long]
options = { rounds = 4 }
[[deck]]
id = "gems"
back = "plain"
layout = "gem.toml"
source = "gems.csv"
`,
  "gems.csv": `name,value\n${names.map((name, i) => `${name},${i + 1}\n`).join("")}`,
  "gem.toml": `[[element]]
id = "band"
type = "shape"
box = { left = "6mm", right = "6mm", top = "40mm", height = "30mm" }
fill = "#cc2222"

[[element]]
id = "title"
type = "text"
box = { left = "5mm", right = "5mm", top = "5mm", height = "12mm" }
text = "{name}"
size = "16pt"
`,
  "rules.lua": `local pile = game:zone("pile", { seen_by = "nobody" })
game:zone_each("hand", { seen_by = "owner" })
game:zone_each("played")

function setup()
  pile:add(game.box.gems)
  pile:shuffle()
  for _, p in ipairs(game.players) do pile:deal(p.hand, 3) end
end

function play()
  for _ = 1, game.options.rounds do
    game:round()
    local bids = game:choose_all("Bid", function(p) return p.hand end)
    for _, p in ipairs(game.players) do p.played:add(bids[p.seat]) end
  end
  game:finish { score = function(p) return p.played:sum("value") end, ties = "share" }
end
`,
};

/** Runs in a page: its pauses, such as those of a play-out, pass at once. */
export function withoutPauses() {
  const { setTimeout } = window;
  window.setTimeout = (action, delay) => setTimeout(action, delay < 2000 ? 0 : delay);
}

/** For a test of something other than the table's pace. It lasts through a reload. */
export async function hurry(page) {
  await page.addInitScript(withoutPauses);
  await page.evaluate(withoutPauses);
}

/** Waits until the table takes a move. */
export const settled = (page) => page.locator('[aria-busy="false"] > .table').waitFor();

/** Presses Start on the Play view, for a game with these `seats`, `names` and `seed`. */
export async function startGame(page, game = {}) {
  await page.route(/api\/games(\?|$)/, (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), ...game } }), { times: 1 });
  await page.locator("#start").click();
  await settled(page);
}

/** The text of each element, on one line. */
export async function textsOf(page, selector) {
  const texts = await page.locator(selector).allTextContents();
  return texts.map((text) => text.replace(/\s+/g, " ").trim());
}
