import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { repository } from "./harness.js";

const filesBelow = (at) => (fs.statSync(at).isDirectory()
  ? fs.readdirSync(at).flatMap((name) => filesBelow(path.join(at, name))) : [at]);
const blanks = (phrase) => [...new Set(phrase.match(/\{\w+\}/g))].sort();

const textsBelow = (folder) => filesBelow(path.join(repository, folder))
  .map((file) => fs.readFileSync(file, "utf8"));

/** What the kit's layouts hold in words: texts, tables' headings and the form's blanks. */
function phrasesOfPages() {
  const typed = textsBelow("layouts/kit")
    .flatMap((text) => [...text.matchAll(/^(?:text|header|blanks) = (.*)$/gm)])
    .flatMap((match) => [JSON.parse(match[1])].flat(2))
    .filter((value) => typeof value === "string");
  const quoted = typed
    .flatMap((text) => [...text.matchAll(/\{'(.*?)'\}/g)].map((match) => match[1]));
  return [...typed, ...quoted]
    .filter((text) => /[a-z]{2}/i.test(text.replace(/\{.*?\}|:\w+:|<\w+>/g, "")));
}

test("every phrase that players are told is in every shipped language, with its blanks", () => {
  const said = ["web", "src/play", "src/serve", "src/game", "src/kit"]
    .flatMap(textsBelow)
    .flatMap((text) => [...text.matchAll(/\bsay\(((?:\s*"(?:[^"\\]|\\.)*")+)\s*[,)]/g)])
    .map((match) => JSON.parse(match[1].replace(/"\s*\n\s*"/g, "")))
    .concat(phrasesOfPages());
  assert.ok(["Parts list", "Plain paper.", "MY PLACE"].every((phrase) => said.includes(phrase)));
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
