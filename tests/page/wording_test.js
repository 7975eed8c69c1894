import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { repository } from "./harness.js";

const filesBelow = (at) => (fs.statSync(at).isDirectory()
  ? fs.readdirSync(at).flatMap((name) => filesBelow(path.join(at, name))) : [at]);
const blanks = (phrase) => [...new Set(phrase.match(/\{\w+\}/g))].sort();

test("every phrase that players are told is in every shipped language, with its blanks", () => {
  const said = ["web", "src/play", "src/serve", "src/game"]
    .flatMap((folder) => filesBelow(path.join(repository, folder)))
    .flatMap((file) => [...fs.readFileSync(file, "utf8").matchAll(/\bsay\(\s*(".*?")\s*[,)]/g)])
    .map((match) => JSON.parse(match[1]));
  assert.ok(said.length > 100);
  let first;
  for (const language of ["fr", "de", "es", "ja", "zh-Hans", "zh-Hant"]) {
    const text = fs.readFileSync(path.join(repository, "wording", `${language}.toml`), "utf8");
    const words = new Map([...text.matchAll(/^(".*?") = (".*")$/gm)]
      .map((match) => [JSON.parse(match[1]), JSON.parse(match[2])]));
    assert.match(text, /model-made/);
    assert.deepEqual(said.filter((phrase) => !words.has(phrase)), [], language);
    assert.deepEqual([...words.keys()].sort(), first ??= [...words.keys()].sort(), language);
    for (const [phrase, worded] of words) assert.deepEqual(blanks(worded), blanks(phrase), worded);
  }
});
