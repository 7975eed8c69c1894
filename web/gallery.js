/** @import { Card, Deck, Finding, Print, State } from "./types.js" */
import { ask } from "./api.js";
import { byId, counted, make, refill } from "./dom.js";
import { badgeFor, findingBox } from "./findings.js";
import { inspect, isInspecting, refreshInspector } from "./inspector.js";
import { keepInView, language, pictureImage, pictureUrl, scaleToFit } from "./pictures.js";

/** @type {{asked: string, decks: Deck[]}} */
let catalogue = { asked: "", decks: [] };
/** @type {{asked: string, print: Print} | null} */
let printed = null;

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{Diacritic}/gu, "").toLowerCase();

/**
 * @param {Finding[]} findings
 * @param {Deck} deck
 * @param {Card} card
 */
function findingsOn(findings, deck, card) {
  return findings.filter((finding) => finding.deck === deck.id && finding.cards.includes(card.id));
}

/**
 * @param {Deck} deck
 * @param {Card} card
 * @param {"front" | "back"} side
 * @param {Finding[]} findings
 */
function cardTile(deck, card, side, findings) {
  const picture = card[side];
  if (!picture) return null;
  const label = side === "back" ? `Back of ${card.title}` : card.title;
  const image = keepInView(pictureImage(picture, label, scaleToFit(picture, 420, 3.15), true),
    `${deck.id}/${card.id}/${side}`);
  const open = make("button", {
    id: `tile/${deck.id}/${card.id}/${side}`,
    type: "button",
    onclick: () => inspect({ deck, card, side, findings }),
  }, image, make("span", badgeFor(findings)));
  const caption = make("figcaption", {}, make("span", { lang: language() }, label),
    make("b", {}, `×${card.count}`));
  return make("figure", { className: "tile" }, open, caption);
}

/**
 * @param {Deck} deck
 * @param {Finding[]} findings
 */
function deckSection(deck, findings) {
  const words = plain(byId("search", HTMLInputElement).value).split(/\s+/);
  const shown = byId("sides", HTMLSelectElement).value;
  const sides = /** @type {const} */ (["front", "back"]).filter((side) =>
    shown === side || shown === "both");
  const tiles = deck.cards
    .filter((card) => {
      const text = plain(`${deck.name} ${card.id} ${card.title} ${card.text}`);
      return words.every((word) => text.includes(word));
    })
    .flatMap((card) =>
      sides.map((side) => cardTile(deck, card, side, findingsOn(findings, deck, card))));
  if (!tiles.some(Boolean)) return null;
  return make("section", {},
    make("h2", {}, deck.name, make("small", {}, `${deck.total} in all, ${deck.size}`)),
    make("div", { className: "tiles" }, tiles));
}

/** @param {State} state */
export async function showCards(state) {
  const asked = `${state.edition} ${language()}`;
  const earlier = catalogue.decks;
  if (catalogue.asked !== asked) {
    catalogue = { asked, decks: (await ask("cards", { lang: language() })).decks };
  }
  const view = byId("cards-view", HTMLElement);
  // Behind an open card the others wait, so that the one being edited is painted first.
  if (!isInspecting()) {
    const sections = catalogue.decks.map((deck) => deckSection(deck, state.findings));
    refill(view,
      sections.some(Boolean) ? sections : make("p", { className: "aside" }, "No card matches."));
  }
  await refreshInspector(asked, (deckId, cardId) => {
    const deck = catalogue.decks.find(({ id }) => id === deckId);
    const card = deck && successorOf(cardId, earlier.find(({ id }) => id === deckId), deck);
    return deck && card && { deck, card, findings: findingsOn(state.findings, deck, card) };
  });
}

/**
 * The card of that id, or else the new one in its place: renaming a card may change its id.
 * @param {string} cardId
 * @param {Deck | undefined} before
 * @param {Deck} now
 */
function successorOf(cardId, before, now) {
  const same = now.cards.find(({ id }) => id === cardId);
  if (same || !before) return same;
  const inItsPlace = now.cards[before.cards.findIndex(({ id }) => id === cardId)];
  return before.cards.some(({ id }) => id === inItsPlace?.id) ? undefined : inItsPlace;
}

/** @param {State} state */
export async function showSheets(state) {
  const asked = `${state.edition} ${language()}`;
  if (printed?.asked !== asked)
    printed = { asked, print: await ask("sheets", { lang: language() }) };
  const { sheets, findings, would_print: wouldPrint } = printed.print;
  const pages = sheets.map(({ title, picture }) => {
    const small = keepInView(pictureImage(picture, title, 2, true), title);
    return make("figure", { className: "tile sheet" },
      make("a", { href: pictureUrl(picture, 5, true), target: "_blank" }, small),
      make("figcaption", {}, title));
  });
  refill(byId("sheets-view", HTMLElement),
    make("h2", {}, "Sheets", make("small", {}, counted(pages.length, "page"))),
    findings.length > 0 && make("div", { className: "findings" },
      !wouldPrint && make("p", { className: "verdict" }, "Printing would stop at this:"),
      findings.map(findingBox)),
    make("div", { className: "tiles" }, pages));
}
