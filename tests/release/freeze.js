// PLAYPROOF=RELEASED_PROGRAM node tests/release/freeze.js tests/release/VERSION
// Runs commands.json on the games in given/, and keeps in written/ what that release wrote.
// It is run once for a release. Its files are never written again.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { folderWith } from "../page/harness.js";
import { flagsByCommand, readJson, runCommand, visitRoutes } from "./release.js";

const release = process.argv[2];
const written = path.join(release, "written");
const cleanUps = [];
const t = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
const folder = folderWith(t);
const temporary = new RegExp(`${os.tmpdir()}/[^/]+/`, "g");
const keep = (name, value) => fs.writeFileSync(path.join(written, name),
  `${JSON.stringify(value).replace(temporary, "")}\n`);

fs.mkdirSync(written);
fs.cpSync(path.join(release, "given"), folder, { recursive: true });
const exits = {};
for (const [name, line] of Object.entries(readJson(release, "commands.json"))) {
  const { exit, result } = runCommand(folder, name, line);
  exits[name] = exit;
  if (line.includes("--shard")) {
    fs.copyFileSync(path.join(folder, `${name}.json`), path.join(written, `${name}.json`));
  } else {
    keep(`${name}.json`, result);
  }
}
for (const name of ["holes", "printed", "exported", "out/caravan/saved"]) {
  fs.cpSync(path.join(folder, name), path.join(written, path.basename(name)), { recursive: true });
}
keep("exit-codes.json", exits);
keep("flags.json", flagsByCommand());
keep("routes.json", await visitRoutes(t, folder));
for (const cleanUp of cleanUps) await cleanUp();
