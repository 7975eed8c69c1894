// What freeze.js and the tests share: how a release's commands and routes are tried.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { program, serve } from "../page/harness.js";

export const readJson = (...parts) => JSON.parse(fs.readFileSync(path.join(...parts), "utf8"));

export function run(folder, words) {
  return spawnSync(program, words, { cwd: folder, encoding: "utf8", input: "1\n".repeat(50) });
}

/** Runs a command line with --json, and keeps its result in the folder as NAME.json. */
export function runCommand(folder, name, line) {
  const { status, stdout } = run(folder, [...line.split(" "), "--json"]);
  fs.writeFileSync(path.join(folder, `${name}.json`), stdout);
  return { exit: status, result: JSON.parse(stdout) };
}

/** Each command's flags, with the placeholder of any value, as its help lists them. */
export function flagsByCommand() {
  const commands = [...run(".", ["--help"]).stdout.matchAll(/^ {2}([a-z-]+) {2,}[A-Z]/gm)];
  return Object.fromEntries(commands.map(([, name]) => {
    const rows = run(".", [name, "--help"]).stdout.match(/^ {2}(-\w, )?--\S+( \S+)?/gm);
    return [name, rows.map((row) => row.trim().replace(/ [^-]\S*$/, " VALUE"))];
  }));
}

/** The answer of every route, in the course of one visit to the page. */
export async function visitRoutes(t, folder) {
  const { ask, until, address } = await serve(t, path.join(folder, "caravan"), "--games", "20");
  const answers = { "POST variants": await ask("variants", { variants: ["holes"] }) };
  const state = await until((now) => !now.checking && now.replays.length > 0);
  answers["GET state"] = state;
  answers["GET replay"] = await ask(`replay?name=${state.replays[0]}&step=1&seat=1`);
  const cards = answers["GET cards"] = await ask("cards?lang=fr");
  answers["GET sheets"] = await ask("sheets");
  answers["GET elements"] = await ask("elements?deck=goods&card=salt&side=front");
  const key = JSON.stringify(cards).match(/"key":"(\w+)"/)[1];
  const picture = await fetch(`${address}pictures/${key}.png?dpi=20&guides=1&low-ink=1`);
  answers["GET picture"] = { status: picture.status, type: picture.headers.get("content-type") };

  const began = answers["POST games"] = await ask("games", { seats: ["human", "random"], seed: 1 });
  const game = `games/${began.id}`;
  const first = { seat: 1, version: began.version };
  answers["GET game"] = await ask(`${game}?seat=1`);
  answers["POST hint"] = await ask(`${game}/hint`, first);
  const moved = answers["POST move"] = await ask(`${game}/move`, { ...first, option: 0 });
  answers["POST stale move"] = await ask(`${game}/move`, { ...first, option: 0 });
  answers["POST save"] = await ask(`${game}/save`, { seat: 1 });
  answers["POST undo"] = await ask(`${game}/undo`, { seat: 1, version: moved.version });
  answers["POST leave"] = await ask(`${game}/leave`, { seat: 1 });
  answers["GET nothing"] = await ask("nothing");
  return answers;
}
