import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { asking, homeOf, playOut, playtestsIn, sharedDuel } from "./guests.js";
import { folderWith, program, serve } from "./harness.js";

async function playToTheEnd(server, seats, seed) {
  let sitting = await server.ask("games", { seats, seed });
  while (!sitting.result) {
    const { id, seat, version } = sitting;
    sitting = await server.ask(`games/${id}/move`, { seat, version, option: 0 });
  }
  return sitting;
}

test("a game on the designer's screen is kept, with times, flags and answers", async (t) => {
  const game = folderWith(t, sharedDuel);
  const server = await serve(t, game);
  const { id } = await server.ask("games", { seats: ["human", "random"], names: [" Ana\u202e\n"] });
  const post = (action, body) => server.ask(`games/${id}/${action}`, body);
  assert.equal((await post("answer", { question: 0, rating: 3 })).error.code, "not-ready");
  await post("move", { version: 0, option: 2 });
  await post("undo", { version: 1 });
  await new Promise((resolve) => setTimeout(resolve, 300));
  await server.ask(`games/${id}`);
  await post("hint", { version: 2 });
  await post("move", { version: 2, option: 0 });
  const end = await post("move", { version: 3, option: 0 });
  await post("flag", { version: 3, text: "Why this one?" });
  for (const [answer, status] of [
    [{ question: 0, rating: 2 }, 200], [{ question: 0, rating: 4 }, 200],
    [{ question: 5, text: "No" }, 200],
    [{ question: 6, text: "Oops" }, 200], [{ question: 6 }, 200],
    [{ question: 0, rating: 6 }, 400], [{ question: 0, text: "x" }, 400],
    [{ question: 5, rating: 1 }, 400], [{ question: 10, text: "x" }, 400],
  ]) {
    assert.equal((await post("answer", answer)).status, status, JSON.stringify(answer));
  }

  const [{ name, playtest }, ...others] = playtestsIn(server.output);
  assert.deepEqual([others, playtest.seats[0].name, playtest.undos, playtest.hints],
    [[], "Ana", 1, 1]);
  assert.deepEqual(playtest.decisions.map(({ move, seat, prompt }) => [move, seat, prompt]),
    [[0, 1, "Bid"], [2, 1, "Bid"]]);
  assert.ok(playtest.decisions[0].milliseconds >= 300, "a reload does not restart the clock");
  assert.deepEqual(playtest.flags, [{ move: 2, seat: 1, round: 2, text: "Why this one?" }]);
  assert.deepEqual(playtest.answers, [{ seat: 1, question: "Learning the rules was", rating: 4 },
    { seat: 1, question: "Was two rounds enough?", text: "No" }]);
  assert.deepEqual(playtest.result.scores, end.result.scores);
  const told =
    spawnSync(program, ["replay", game, path.join(server.output, name)], { encoding: "utf8" });
  assert.equal(told.status, 0, told.stderr);
  const moment = await server.ask(`replay?name=${name}&step=2`);
  assert.deepEqual([moment.step, moment.steps, moment.seats[0].name], [2, 4, "Ana"]);
  assert.equal((await server.ask("replay?name=playtests/../../game.toml")).status, 404);
});

test("a game that is left or stopped is kept as unfinished, unless nobody moved", async (t) => {
  const server = await serve(t, folderWith(t, sharedDuel));
  const ids = [];
  while (ids.length < 3) ids.push((await server.ask("games", { seats: ["human", "random"] })).id);
  for (const id of ids.slice(1)) await server.ask(`games/${id}/move`, { version: 0, option: 0 });
  for (const id of ids.slice(0, 2)) await server.ask(`games/${id}/leave`, {});
  assert.equal(playtestsIn(server.output).length, 1);
  await server.stop();
  assert.deepEqual(playtestsIn(server.output).map(({ playtest }) => playtest.result), [null, null]);
});

test("the questions are those that the kit prints, and join up across languages", async (t) => {
  const game = folderWith(t, sharedDuel);
  const home = homeOf(t, game);
  const server = await home.share();
  const { links } = await server.table(["guest", "guest"]);
  await playOut(links);
  const kit = folderWith(t);
  execFileSync(program, ["print", game, "--only", "feedback", "-o", kit], { stdio: "ignore" });
  const printed = execFileSync("pdftotext", ["-layout", path.join(kit, "feedback.pdf"), "-"],
    { encoding: "utf8" });
  const { questions } = await asking(links[0])("feedback");
  const asked =
    questions.map(({ text, low, high }) => (low ? `${text} ${low} 1 2 3 4 5 ${high}` : text));
  assert.ok(printed.replace(/\s+/g, " ").includes(`MY PLACE ${asked.join(" ")}`), printed);

  const french = await asking(links[1])("feedback?lang=fr");
  assert.equal(french.questions[5].text, "Deux manches, est-ce assez ?");
  assert.ok(french.questions.every(({ text }, at) => text !== questions[at].text));
  await asking(links[0])("answer", { question: 5, text: "Yes" });
  await asking(links[1])("answer?lang=fr", { question: 5, text: "Non" });
  const summed = (await server.ask("playtests")).questions;
  assert.deepEqual([summed.length, summed[5].answers.map(({ text }) => text)],
    [10, ["Yes", "Non"]]);
});

test("the sums keep rules apart, say what is left out, and have bots beside them", async (t) => {
  const game = folderWith(t, sharedDuel);
  const server = await serve(t, game);
  const ends = [];
  for (const seed of [1, 2, 3]) ends.push(await playToTheEnd(server, ["human", "random"], seed));
  const { edition } = await server.ask("state");
  fs.writeFileSync(path.join(game, "rules.lua"),
    sharedDuel["rules.lua"].replace('p.played:sum("value")', "p.seat * 10"));
  await server.until((state) => state.edition !== edition);
  await playToTheEnd(server, ["human", "random"], 1);
  const [{ name, ...kept }] = playtestsIn(server.output);
  const plant = (file, text) => fs.writeFileSync(path.join(server.output, "playtests", file), text);
  plant("cut.json", JSON.stringify(kept).slice(0, 99));
  plant("later.json", JSON.stringify({ ...kept, playtest: { format: 2 } }));
  plant("seat.json",
    JSON.stringify({ ...kept, playtest: { ...kept.playtest, flags: [{ move: 0, seat: 3 }] } }));

  const { games, groups, unreadable, decisions } = await server.ask("playtests");
  assert.deepEqual([games.length, games.some(({ file }) => file === name), decisions[0].count],
    [4, true, 8]);
  assert.deepEqual(unreadable.map(({ file }) => path.basename(file)).sort(),
    ["cut.json", "later.json", "seat.json"]);
  const [today, earlier] =
    [true, false].map((current) => groups.find((group) => group.current === current));
  const winsOf = (seat) => ends.filter(({ result }) => result.winners.includes(seat)).length;
  assert.deepEqual(earlier.people.wins.map(({ count, of }) => [count, of]),
    [[winsOf(1), 3], [winsOf(2), 3]]);
  assert.deepEqual([earlier.won_by_people.count, earlier.won_by_bots.count],
    [winsOf(1), winsOf(2)]);
  // Wilson's interval for one of one.
  assert.deepEqual([today.people.wins[1].low.toFixed(3), today.people.wins[1].high], ["0.207", 1]);
  const bots = await server.ask(`playtests/bots?name=${today.file}`);
  assert.ok(bots.games > 0);
  assert.deepEqual([bots.wins.map(({ count }) => count), bots.winning_score.mean],
    [[0, bots.games], 20]);
  execFileSync(program, ["train", game, "-o", server.output], { stdio: "ignore" });
  assert.equal((await server.ask(`playtests/bots?name=${today.file}`)).bot, "learned");
});

test("a playtest that cannot be written says so, and stops no game", async (t) => {
  const server = await serve(t, folderWith(t, sharedDuel));
  fs.writeFileSync(path.join(server.output, "playtests"), "in the way");
  const { id, trouble } = await playToTheEnd(server, ["human", "random"], 1);
  assert.match(trouble, /not being kept/);
  const answer = () => server.ask(`games/${id}/answer`, { question: 0, rating: 5 });
  assert.equal((await answer()).error.code, "cannot-write");
  fs.rmSync(path.join(server.output, "playtests"));
  assert.equal((await answer()).status, 200);
  assert.equal(playtestsIn(server.output)[0].playtest.answers.length, 1);
});
