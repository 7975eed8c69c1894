/** @import { GameInfo, State } from "./types.js" */
import { ask, LostConnection, Refusal } from "./api.js";
import { showAudit } from "./audit.js";
import { byId, fill, isTyping, make, refill, toast } from "./dom.js";
import { badgeFor, showFindings, showProblems } from "./findings.js";
import { showCards, showSheets } from "./gallery.js";
import { recall, recallControls, recallScroll, rememberControls, rememberScroll }
  from "./memory.js";
import { language } from "./pictures.js";
import { onPlayKey, showPlay } from "./play.js";
import { showPlaytests } from "./playtests.js";
import { onReplayKey, showReplay } from "./replay.js";

/** @type {State | null} */
let state = null;

/** @type {Record<string, (state: State, subject: string, step?: number) => unknown>} */
const views = {
  cards: showCards,
  sheets: showSheets,
  audit: showAudit,
  findings: showFindings,
  play: showPlay,
  playtests: showPlaytests,
  replay: (_, name, step) => showReplay(name, step),
};

function route() {
  const [name = "", subject = "", step = ""] = location.hash.slice(1).split("/");
  const known = Object.hasOwn(views, name);
  return { name: known ? name : "cards", subject: decodeURIComponent(subject),
    step: /^\d{1,9}$/.test(step) ? Number(step) : undefined };
}

async function drawView() {
  const { name, subject, step } = route();
  for (const each of Object.keys(views)) byId(`${each}-view`, HTMLElement).hidden = each !== name;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${name}` ? "page" : null;
  }
  for (const control of document.querySelectorAll("[data-views]")) {
    control.toggleAttribute("hidden", !control.getAttribute("data-views")?.includes(name));
  }
  document.body.dataset.vision = byId("vision", HTMLSelectElement).value;
  if (!state?.game) return;
  const gameName = state.game.names[language()] ?? state.game.name;
  document.title = `${gameName} · Playproof`;
  byId("game-name", HTMLElement).textContent = gameName;
  try {
    await views[name]?.(state, subject, step);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(byId(`${name}-view`, HTMLElement),
      make("p", { className: "finding error" }, error.message));
  }
  if (route().name === name) recallScroll();
}

// One drawing at a time, so that a slow answer cannot paint over a later one.
let drawing = Promise.resolve();
function redraw() {
  drawing = drawing.then(drawView).catch((error) => toast(error.message));
}

function chooseVariants() {
  const boxes = byId("variants", HTMLElement).querySelectorAll("input");
  const variants = [...boxes].filter((box) => box.checked).map((box) => box.value);
  return ask("variants", {}, { variants });
}

/** @param {GameInfo} game */
function showGameControls(game) {
  for (const { value, checked } of byId("variants", HTMLElement).querySelectorAll("input")) {
    if (checked && !game.variants.some(({ name }) => name === value))
      toast(`The game no longer has the variant "${value}", so it is shown without it.`);
  }
  const chosen = language() || recall("language");
  fill(byId("language", HTMLSelectElement),
    game.languages.map((code) => make("option", { selected: code === chosen }, code)));
  byId("language-choice", HTMLElement).hidden = game.languages.length < 2;
  refill(byId("variants", HTMLElement), game.variants.length > 0 && "Variants",
    game.variants.map(({ name, about, chosen: checked }) =>
      make("label", { className: "chip", title: about },
        make("input", { id: `variant/${name}`, type: "checkbox", value: name, checked,
          onchange: chooseVariants }), name)));
}

/** @param {State} next */
function accept(next) {
  const newEdition = next.edition !== state?.edition;
  state = next;
  if (next.game && newEdition) showGameControls(next.game);
  showProblems(next);
  Object.assign(byId("finding-count", HTMLElement), badgeFor(next.findings));
  byId("status", HTMLElement).textContent =
    next.problems.length > 0 ? "Cannot be read" : next.checking ? "Checking…" : "Up to date";
  if (newEdition || ["cards", "findings"].includes(route().name)) redraw();
}

/** The server holds each request until something changes. */
async function follow() {
  const lost = byId("lost", HTMLElement);
  let after = -1;
  for (;;) {
    try {
      /** @type {State} */
      const next = await ask("state", { after });
      const wasLost = !lost.hidden;
      lost.hidden = true;
      if (next.revision !== after) accept(next);
      if (wasLost) redraw();
      after = next.revision;
    } catch (error) {
      lost.hidden = !(error instanceof LostConnection);
      byId("status", HTMLElement).textContent = "Playproof has stopped; waiting for it";
      after = -1;
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

addEventListener("pagehide", rememberScroll);
addEventListener("hashchange", () => {
  rememberScroll();
  byId("inspector", HTMLDialogElement).close();
  redraw();
});
addEventListener("unhandledrejection", (event) => toast(event.reason.message));
addEventListener("keydown", (event) => {
  if (isTyping(event)) return;
  const { name } = route();
  if (name === "play") onPlayKey(event.key);
  if (name === "replay") onReplayKey(event.key);
  if (name === "cards" && event.key === "/") {
    event.preventDefault();
    byId("search", HTMLElement).focus();
  }
});
byId("inspector", HTMLDialogElement).addEventListener("close", redraw);
const toolbar = byId("toolbar", HTMLFormElement);
toolbar.onsubmit = () => false;
toolbar.oninput = () => {
  rememberControls(toolbar);
  redraw();
};
recallControls(toolbar);
history.scrollRestoration = "manual";
follow();
