// Holds every later version to what each release did: see "Compatibility" in docs/development.md.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { folderWith, repository } from "../page/harness.js";
import { flagsByCommand, readJson, run, runCommand, visitRoutes } from "./release.js";

const here = path.join(repository, "tests/release");
const releases = fs.readdirSync(here).filter((name) => /^\d/.test(name));
assert.ok(releases.length > 0);

const kindOf = (value) => (Array.isArray(value) ? "list" : typeof value);

/** Every path of keys in a JSON value with its kind, such as "runs[].games: number". */
function keyPaths(value, at = "", paths = new Set()) {
  if (value === null) return paths.add(at);
  paths.add(at).add(`${at}: ${kindOf(value)}`);
  if (Array.isArray(value)) {
    for (const item of value) keyPaths(item, `${at}[]`, paths);
  } else if (typeof value === "object") {
    for (const [key, item] of Object.entries(value)) keyPaths(item, `${at}.${key}`, paths);
  }
  return paths;
}

function assertKeepsKeys(now, then, what) {
  const kept = keyPaths(now);
  assert.deepEqual([...keyPaths(then)].filter((each) => !kept.has(each)), [], `${what} lost keys`);
}

/** Later versions may add keys, but what was there has the same value. */
function assertKeepsValues(now, then, at) {
  if (then === null || typeof then !== "object") return assert.equal(now, then, at);
  if (Array.isArray(then)) assert.equal(now?.length, then.length, at);
  for (const key of Object.keys(then)) assertKeepsValues(now?.[key], then[key], `${at}.${key}`);
}

/** Later versions may add notes. */
const graveCodes = ({ findings }) =>
  [...new Set(findings.filter((each) => each.severity !== "note").map((each) => each.code))].sort();

for (const version of releases) {
  const release = path.join(here, version);
  const written = (name) => readJson(release, "written", `${name}.json`);
  const commands = readJson(release, "commands.json");
  const copyOf = (t, ...parts) => {
    const folder = folderWith(t);
    for (const part of parts) fs.cpSync(path.join(release, part), folder, { recursive: true });
    return folder;
  };

  test(`the commands of ${version} keep their exit codes, findings and JSON keys`, (t) => {
    const folder = copyOf(t, "given");
    for (const [name, line] of Object.entries(commands)) {
      const { exit, result } = runCommand(folder, name, line);
      assert.equal(exit, written("exit-codes")[name], line + JSON.stringify(result.findings));
      // What is inside a shard is for `merge` alone.
      if (line.includes("--shard")) continue;
      assert.deepEqual(graveCodes(result), graveCodes(written(name)), line);
      assertKeepsKeys(result, written(name), line);
      if (line.startsWith("cards")) assertKeepsValues(result.decks, written(name).decks, line);
    }
  });

  test(`the flags of ${version} are all still taken`, () => {
    const now = flagsByCommand();
    for (const [command, flags] of Object.entries(written("flags"))) {
      assert.deepEqual(flags.filter((flag) => !now[command]?.includes(flag)), [], command);
    }
  });

  test(`the finding codes of ${version} are all still known`, () => {
    const known = JSON.parse(run(".", ["explain", "--json"]).stdout).codes.map(({ code }) => code);
    const then = fs.readFileSync(path.join(release, "codes.txt"), "utf8").trim().split("\n");
    assert.deepEqual(then.filter((code) => !known.includes(code)), []);
  });

  test(`the routes of ${version} keep their statuses and JSON keys`, async (t) => {
    const now = await visitRoutes(t, copyOf(t, "given"));
    for (const [route, then] of Object.entries(written("routes"))) {
      assert.equal(now[route].status, then.status, route);
      assertKeepsKeys(now[route], then, route);
    }
  });

  test(`the replays of ${version} tell the same games`, (t) => {
    const folder = copyOf(t, "given", "written");
    const tell = (file) => runCommand(folder, "told", `replay caravan ${file}`).result;
    const replays = fs.readdirSync(path.join(folder, "holes/replays"));
    assert.equal(replays.length, 4);
    for (const file of replays.map((name) => `holes/replays/${name}`)) {
      const told = tell(file);
      assert.ok(told.reproduced && !told.changed, file);
      assert.equal(told.decisions, readJson(folder, file).choices.length, file);
    }
    const saved = tell("saved/game-1.json");
    assert.deepEqual([saved.end, saved.changed, saved.findings], ["finished", false, []]);
  });

  test(`the shards of ${version} merge into the same figures`, (t) => {
    const folder = copyOf(t, "given", "written");
    const figures = { "merge-check": "runs", "merge-balance": "figures", "merge-tune": "sweep" };
    for (const [name, key] of Object.entries(figures)) {
      const { exit, result } = runCommand(folder, name, commands[name]);
      assert.equal(exit, written("exit-codes")[name], JSON.stringify(result.findings));
      assert.deepEqual(graveCodes(result), graveCodes(written(name)), name);
      assertKeepsValues(result[key], written(name)[key], name);
    }
  });

  test(`a manifest of ${version} still tells which cards have changed`, (t) => {
    const folder = copyOf(t, "given", "written");
    const { result } = runCommand(folder, "since", commands["print-since"]);
    assert.deepEqual(result.put_in.map(({ id }) => id), ["guide-red"]);
  });

  test(`the output of ${version} is still ours to replace, and to clear when stale`, (t) => {
    const folder = copyOf(t, "given", "written");
    const printed = runCommand(folder, "again", "print caravan --only tokens -o printed");
    assert.deepEqual([printed.exit, printed.result.removed], [0, ["cards.pdf"]]);

    const exported = () => fs.readdirSync(path.join(folder, "exported"), { recursive: true });
    assert.ok(exported().some((name) => /coin.*png$/.test(name)));
    assert.equal(runCommand(folder, "again", commands.export.replace("coin", "aid")).exit, 0);
    assert.ok(!exported().some((name) => /coin.*png$/.test(name)));
  });
}
