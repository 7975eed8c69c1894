/** @import { Finding, State } from "./types.js" */
import { ask, Refusal } from "./api.js";
import { byId, fill, make } from "./dom.js";
import { findingBox } from "./findings.js";

/** @type {number | null} */
let shownEdition = null;
let questions = 0;

/** @param {string} id */
const typed = (id) => byId(id, HTMLInputElement).value;

async function workOutOdds() {
  const question = ++questions;
  const deck = byId("odds-deck", HTMLSelectElement).value;
  /** @type {HTMLElement[]} */
  let parts;
  try {
    /** @type {{text: string, findings: Finding[]}} */
    const answer = await ask("odds", {
      of: typed("odds-of"),
      [byId("odds-bound", HTMLSelectElement).value]: typed("odds-count"),
      draw: typed("odds-draw"),
      turns: typed("odds-turns"),
      ...(deck && { deck }),
    });
    const text = make("pre", { className: "summary" }, answer.text);
    parts = [text, ...answer.findings.map(findingBox)];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    parts = [make("p", { className: "finding error" }, error.message)];
  }
  if (question === questions) fill(byId("odds-answer", HTMLElement), parts);
}

async function showDecks() {
  /** @type {{decks: {id: string, name: string}[]}} */
  const { decks } = await ask("decks");
  const menu = byId("odds-deck", HTMLSelectElement);
  const chosen = menu.value;
  fill(menu, decks.map(({ id, name }) =>
    make("option", { value: id, selected: id === chosen }, name)));
  byId("odds-deck-choice", HTMLElement).hidden = decks.length < 2;
  byId("odds", HTMLElement).hidden = decks.length === 0;
}

/**
 * The frame is as tall as the report in it, so that the page scrolls as one and keeps its place
 * when a save brings a new report.
 * @param {HTMLIFrameElement} frame
 */
function followHeight(frame) {
  const body = frame.contentDocument?.body;
  if (!body) return;
  new ResizeObserver(() => {
    if (body.offsetHeight > 0) frame.style.height = `${body.offsetHeight + 1}px`;
  }).observe(body);
}

/** @param {State} state */
export async function showAudit(state) {
  if (state.edition === shownEdition) return;
  await showDecks();
  shownEdition = state.edition;
  const frame = byId("audit-page", HTMLIFrameElement);
  frame.onload = () => followHeight(frame);
  // Unlike a new `src`, this adds nothing to the browser's history.
  frame.contentWindow?.location.replace(`audit.html?edition=${state.edition}`);
  byId("odds", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    return workOutOdds();
  };
  if (questions > 0) await workOutOdds();
}
