// Shared tables for the tests and the benchmark. Guests are only ever listened for on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { duel, folderWith, program } from "./harness.js";

/** The duel, with a rulebook, a question of its own and a translation. */
export const sharedDuel = {
  ...duel,
  "game.toml": duel["game.toml"].replace("[options]", `rulebook = "rules.md"
languages = ["en", "fr"]
[print]
questions = ["Was *two* rounds enough?"]
[options]`),
  "rules.md": "# Duel\n\nBid a gem in each of {rounds} rounds. The dearest gems win.\n",
  "lang/fr.toml": '[print]\nquestions = ["Deux manches, est-ce assez ?"]\n',
};

/** Asks the routes below an address. An answer's `status` is that of HTTP. */
export const asking = (address) => async (route, body) => {
  const response = await fetch(`${address}api/${route}`,
    body && { method: "POST", body: JSON.stringify(body) });
  return { status: response.status, ...(await response.json()) };
};

/** A game's output folder and the user's own folder for state, which outlast a server. */
export function homeOf(t, game) {
  const servers = [];
  t.after(() => Promise.all(servers.map((stop) => stop("SIGKILL"))));
  const [output, state] = [folderWith(t), folderWith(t)];
  const env = { ...process.env, XDG_STATE_HOME: state };
  const words = ["serve", game, "--no-open", "--port", "0", "-o", output];

  /** Without flags it takes any port. */
  async function share(flags = ["--share-port", "0"]) {
    const child =
      spawn(program, [...words, "--share-on", "127.0.0.1", "--share", ...flags], { env });
    const ended = once(child, "close");
    const said = { out: "", err: "" };
    child.stdout.on("data", (bytes) => (said.out += bytes));
    child.stderr.on("data", (bytes) => (said.err += bytes));
    const stop = async (signal = "SIGINT") => {
      child.kill(signal);
      return (await ended)[0];
    };
    servers.push(stop);
    await Promise.race([once(child.stdout, "data"), ended]);
    const [address, guests] = said.out.match(/http:\/\/127[\d.:]+/g) ?? [];
    if (!guests) throw new Error(said.err);
    const ask = asking(`${address}/`);

    /** Starts a game, and gives its id and each guest's link by seat. */
    async function table(seats, more = {}) {
      const { id, error } = await ask("games", { seats, ...more });
      if (error) throw new Error(error.message);
      const found = (await ask("tables")).tables.find((each) => each.id === id);
      return { id, links: found.seats.map((seat) => seat.link) };
    }
    return { address: `${address}/`, guests, pid: child.pid, said, ask, table, stop };
  }
  return { output, state, env, words, share };
}

/** The seat's first sitting, from now on, for which `wanted` holds. */
export async function sittingWhen(link, wanted) {
  for (let after = -1; ;) {
    const sitting = await asking(link)(`seat?after=${after}`);
    if (sitting.error) throw new Error(JSON.stringify(sitting));
    if (wanted(sitting)) return sitting;
    after = sitting.revision;
  }
}

/** Each guest takes the first option until the game ends. Gives their last sittings. */
export const playOut = (links) => Promise.all(links.filter(Boolean).map(async (link) => {
  for (;;) {
    const sitting = await sittingWhen(link, ({ decision, result }) => decision || result);
    if (sitting.result) return sitting;
    await asking(link)("move", { version: sitting.version, option: 0 });
  }
}));

/** The text of every file below a folder, by its path from there. */
export const filesIn = (folder) => new Map(fs.readdirSync(folder, { recursive: true })
  .filter((name) => fs.statSync(path.join(folder, name)).isFile())
  .map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]));

/** The playtests in an output folder, the oldest first. */
export const playtestsIn = (output) => [...filesIn(output)]
  .filter(([name]) => name.startsWith("playtests/")).sort()
  .map(([name, text]) => ({ name, ...JSON.parse(text) }));

export const secretOf = (link) => link.split("/").at(-2);

export async function eventually(wanted) {
  for (const deadline = Date.now() + 60_000; !(await wanted());) {
    if (Date.now() > deadline) throw new Error(`never true: ${wanted}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
