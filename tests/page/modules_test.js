import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { duel, folderWith, serve } from "./harness.js";

test("a module is watched, even one that is missing or that another requires", async (t) => {
  const game = folderWith(t, { ...duel, "rules.lua": `require "outer" ${duel["rules.lua"]}` });
  const save = (name, text) => fs.writeFileSync(path.join(game, name), text);
  const server = await serve(t, game);
  const tells = (text) => (state) => JSON.stringify(state.problems).includes(text);
  await server.until(tells("outer.lua"));
  save("outer.lua", 'require "inner"');
  await server.until(tells("inner.lua"));
  save("inner.lua", "");
  const mended = await server.until((state) => state.game && state.problems.length === 0);

  save("inner.lua", 'game:counter("tide")');
  await server.until((state) => state.edition !== mended.edition);
  const table = await server.ask("games", { seats: ["human", "random"] });
  assert.match(JSON.stringify(table), /tide/);
});
