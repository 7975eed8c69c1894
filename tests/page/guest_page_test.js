import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { test } from "node:test";
import { asking, homeOf, playOut, sharedDuel, sittingWhen } from "./guests.js";
import { folderWith, openPage, program, serve } from "./harness.js";

const phone = { width: 390, height: 844 };
const firstMove = (page) => page.click('#play-view[aria-busy="false"] #option-0');

test("a guest scans a code, plays, flags and answers, and their words stay text", async (t) => {
  const server = await homeOf(t, folderWith(t, sharedDuel)).share();
  const designer = await openPage(t, `${server.address}#play`);
  await designer.fill("#name-1", "Host");
  await designer.click("#start");
  const picture = path.join(folderWith(t), "code.png");
  await designer.waitForSelector(".qr-code[viewBox]");
  await designer.locator(".qr-code").screenshot({ path: picture });
  const link =
    execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", picture], { encoding: "utf8" }).trim();
  assert.equal(link, await designer.inputValue(".invitation input"));

  const guest = await openPage(t, link, phone);
  const missing = [];
  guest.on("response", (response) => response.status() === 404 && missing.push(response.url()));
  await guest.reload();
  await guest.click("#rules");
  await guest.locator("#rulebook img").evaluate((page) => page.decode());
  await guest.click("#close-rulebook");
  await guest.fill("#name", "host");
  await guest.click("#join");
  await guest.getByText("Another player has that name.").waitFor();
  const name = "<img src=x>{who}", remark = '<script>alert(1)</script>\n"1" & <b>2</b>';
  await guest.fill("#name", name);
  await guest.click("#join");
  await designer.locator(".invitation", { hasText: name }).getByText("At the table").waitFor();
  assert.equal(await designer.locator(".qr-code").count(), 0, "a taken seat's code is put away");

  await designer.getByText("Take your seat").click();
  await firstMove(designer);
  await sittingWhen(link, ({ version }) => version === 1);
  await guest.reload();
  await guest.waitForSelector('#play-view[aria-busy="false"] #option-0');
  await guest.click("#flag");
  await guest.locator("#flag-text").pressSequentially("1");
  await guest.fill("#flag-text", remark);
  await guest.click("#send-flag");
  await guest.getByText("Flagged.").waitFor();
  assert.equal((await asking(link)("seat")).version, 1, "a key typed in a remark is no move");
  await firstMove(guest);
  await firstMove(designer);
  await firstMove(guest);
  await guest.check("#rating-0-4");
  await guest.fill("#answer-5", remark.slice(0, -1));
  // A keyboard comes up, and there is news, in the middle of an answer.
  await guest.setViewportSize({ ...phone, height: 500 });
  await guest.evaluate(() => dispatchEvent(new Event("online")));
  await guest.waitForTimeout(300);
  await guest.keyboard.type(remark.at(-1));
  await guest.click("#send-feedback");
  await guest.getByText("The designer has your answers.").waitFor();
  await guest.reload();
  assert.equal(await guest.inputValue("#answer-5"), remark);
  assert.equal(await guest.locator("#undo, #hint, #save").count(), 0);
  assert.ok(await guest.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  assert.deepEqual(missing, []);
  await designer.check("#rating-0-1");
  await designer.click("#send-feedback");
  await designer.getByText("The designer has your answers.").waitFor();

  await designer.click('nav a[href="#playtests"]');
  await designer.getByText(/Bots alone \(\w+\): [\d,]+ games/).waitFor();
  assert.match(await designer.textContent(".how-few"), /Only 1 game: too few/);
  assert.deepEqual(await designer.locator("blockquote").allTextContents(), [remark, remark]);
  assert.match(await designer.textContent(".rating-row"), /Learning the rules was.*2\.52 answers/);
  assert.ok((await designer.locator(".played").allTextContents())[1].includes(name));
  await designer.getByRole("link", { name: "See the table" }).click();
  assert.equal(await designer.inputValue("#step"), "1");
  assert.equal(await designer.textContent("#replay-view .finding"),
    `${name} flagged this moment: ${remark}`);
  for (const page of [guest, designer]) {
    assert.equal(await page.locator('body script, img[src="x"], blockquote *').count(), 0);
  }
});

test("a guest's page says that the connection is lost, and rejoins by itself", async (t) => {
  const home = homeOf(t, folderWith(t, sharedDuel));
  let server = await home.share();
  const { id, links } = await server.table(["guest", "guest"], { names: ["Ana", "Ben"] });
  const guest = await openPage(t, links[0], phone, { locale: "fr-CA" });
  assert.match(await guest.locator("#door:visible").textContent(), /Ana.*L’auteur conserve/);
  await guest.click("#join");
  await guest.selectOption("#play-view #language", "en");
  await guest.waitForSelector('html[lang="en"]');
  await guest.selectOption("#play-view #language", "fr");
  await firstMove(guest);
  await sittingWhen(links[0], ({ version }) => version === 1);
  await server.ask(`games/${id}/undo`, { seat: 0, version: 1 });
  await guest.getByText("L’hôte a annulé le dernier coup.").waitFor();
  await server.stop("SIGKILL");
  assert.match(await guest.locator("#lost:visible").textContent(), /connexion/);
  await firstMove(guest);
  const toast = await guest.getByText("L’hôte ne l’a pas reçu.").boundingBox();
  assert.ok(toast.y >= (await guest.locator("#lost").boundingBox()).height, "both can be read");

  server = await home.share([]);
  await guest.waitForSelector("#lost", { state: "hidden" });
  await firstMove(guest);
  await playOut(links);
  await guest.getByText("Deux manches, est-ce assez ?").waitFor();
  await server.ask(`games/${id}/leave`, {});
  await guest.waitForSelector("#door h1");
});

test("the designer's page says what a lost connection means, and recovers", async (t) => {
  const game = folderWith(t, sharedDuel);
  const server = await serve(t, game);
  const page = await openPage(t, `${server.address}#play`);
  await page.click("#start");
  await page.waitForSelector("#option-0");
  await server.stop();
  assert.match(await page.locator("#lost:visible").textContent(), /playproof serve/);
  await firstMove(page);
  assert.match(await page.locator("#toast:visible").textContent(),
    /connection to Playproof is lost/);
  await page.click('nav a[href="#sheets"]');
  assert.doesNotMatch(await page.textContent("body"), /Failed to fetch/);

  const again = spawn(program,
    ["serve", game, "--no-open", "--port", `${server.port}`, "-o", server.output],
    { stdio: "ignore" });
  try {
    await page.waitForSelector("#lost", { state: "hidden" });
    await page.waitForSelector("#sheets-view img");
  } finally {
    again.kill();
    await once(again, "close");
  }
});
