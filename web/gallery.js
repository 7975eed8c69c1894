/** @import { Card, Deck, Finding, Sheet, State } from "./types.js" */
import { ask } from "./api.js";
import { byId, make, refill } from "./dom.js";
import { badgeFor } from "./findings.js";
import { inspect, refreshInspector } from "./inspector.js";
import { language, pictureImage, scaleToFit } from "./pictures.js";

/** @type {{asked: string, decks: Deck[]}} */
let catalogue = { asked: "", decks: [] };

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
  const image = pictureImage(picture, label, scaleToFit(picture, 420, 3.15), true);
  const open = make("button", {
    id: `tile/${deck.id}/${card.id}/${side}`,
    type: "button",
    onclick: () => inspect({ deck, card, side, findings }),
  }, image, make("span", badgeFor(findings)));
  const caption = make("figcaption", {}, make("span", {}, label), make("b", {}, `×${card.count}`));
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
  if (catalogue.asked !== asked) {
    catalogue = { asked, decks: (await ask("cards", { lang: language() })).decks };
  }
  const sections = catalogue.decks.map((deck) => deckSection(deck, state.findings));
  refill(byId("cards-view", HTMLElement),
    sections.some(Boolean) ? sections : make("p", { className: "aside" }, "No card matches."));
  await refreshInspector((deckId, cardId) => {
    const deck = catalogue.decks.find(({ id }) => id === deckId);
    const card = deck?.cards.find(({ id }) => id === cardId);
    return deck && card && { deck, card, findings: findingsOn(state.findings, deck, card) };
  });
}

export async function showSheets() {
  const view = byId("sheets-view", HTMLElement);
  /** @type {{sheets: Sheet[]}} */
  const { sheets } = await ask("sheets", { lang: language() });
  const pages = sheets.map(({ title, picture }) => {
    const large = pictureImage(picture, title, 5, true);
    return make("figure", { className: "tile sheet" },
      make("a", { href: large.src, target: "_blank" }, pictureImage(picture, title, 2, true)),
      make("figcaption", {}, title));
  });
  refill(view, make("h2", {}, "Sheets", make("small", {}, `${pages.length} pages`)),
    make("div", { className: "tiles" }, pages));
}
