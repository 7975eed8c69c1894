// The cards and tokens on the table, for a game in play and for a replay alike.
/** @import { Picture, Seat, Table, TableCard, Tokens, Zone } from "./types.js" */
import { counterRow, rollBox } from "./counters.js";
import { byId, make } from "./dom.js";
import { mapBox } from "./map.js";
import { pictureImage, pictureUrl, scaleToFit } from "./pictures.js";

/**
 * @typedef {object} Scene
 * @property {Table} table
 * @property {(zone: number, position: number | null) => (() => void) | null} actionFor for a card,
 *   or without a position for the zone itself; null if no move uses it
 * @property {Set<number>} spread the zones whose long piles are laid out
 * @property {() => void} redraw
 */

const smallCard = 84;
const gridSquare = 46;
const pileCard = 104;
const piece = 44;
/** The least that a small token measures, so that its colour and icon can be made out. */
const smallestPiece = 24;

/**
 * @param {HTMLElement} element
 * @param {Picture} picture
 */
function enlargeOnHover(element, picture) {
  const loupe = byId("loupe", HTMLImageElement);
  element.onmouseenter = () => {
    const scale = scaleToFit(picture, 400, 7);
    const onLeft = element.getBoundingClientRect().left < picture.width * scale + 40;
    Object.assign(loupe, { src: pictureUrl(picture, scale, false), hidden: false });
    loupe.width = picture.width * scale;
    loupe.classList.toggle("aside-right", onLeft);
  };
  element.onmouseleave = () => (loupe.hidden = true);
}

/** @param {Tokens[]} piles */
export function tokenRow(piles) {
  return piles.length > 0 && make("span", { className: "tokens" },
    piles.map(({ name, count, picture }) => make("span", { className: "token", title: name },
      picture ? pictureImage(picture, name, scaleToFit(picture, 22, 3)) : name, String(count))));
}

/**
 * @param {TableCard} card
 * @param {number} side the most that it may measure, in CSS pixels
 */
function cardFace(card, side) {
  if (!card.picture) return make("span", { className: "blank", ariaLabel: "a face-down card" });
  const least = scaleToFit(card.picture, smallestPiece, Infinity);
  const scale = Math.max(least, scaleToFit(card.picture, side, side / 70));
  return pictureImage(card.picture, card.title ?? "a face-down card", scale);
}

/**
 * @param {Scene} scene
 * @param {Zone} zone
 * @param {number} position
 */
function ridersOn(scene, zone, position) {
  return scene.table.zones
    .filter(({ lies_on }) => lies_on?.[0] === zone.id && lies_on[1] === position);
}

/**
 * @param {Scene} scene
 * @param {Zone} zone
 * @param {number} position
 * @param {number} side
 * @returns {HTMLElement}
 */
function cardOnTable(scene, zone, position, side) {
  const card = /** @type {TableCard} */ (zone.cards[position]);
  const action = scene.actionFor(zone.id, position);
  const face = cardFace(card, side);
  const holder = action
    ? make("button", { type: "button", className: "card legal", onclick: action }, face)
    : make("span", { className: "card" }, face);
  if (card.title !== null && card.picture) enlargeOnHover(holder, card.picture);
  const riders = ridersOn(scene, zone, position)
    .flatMap((rider) => rider.cards.map((_, i) => cardOnTable(scene, rider, i, side * 0.62)));
  return make("span", { className: "slot" }, holder, tokenRow(card.tokens),
    riders.length > 0 && make("span", { className: "riders" }, riders));
}

/**
 * @param {Scene} scene
 * @param {Zone} zone
 * @param {[number, number]} size
 */
function gridOf(scene, zone, [columns, rows]) {
  const grid = make("div", { className: "grid" }, zone.cards.map(({ spot, picture }, position) => {
    const slot = cardOnTable(scene, zone, position, gridSquare * 3);
    const [x, y, width, height] = spot ?? [1, 1, 1, 1];
    slot.style.gridArea = `${y} / ${x} / span ${height} / span ${width}`;
    const turned = picture && (picture.width - picture.height) * (width - height) < 0;
    slot.classList.toggle("turned", Boolean(turned));
    return slot;
  }));
  grid.style.setProperty("--square", `${gridSquare}px`);
  grid.style.gridTemplate = `repeat(${rows}, var(--square)) / repeat(${columns}, var(--square))`;
  return grid;
}

/**
 * @param {Scene} scene
 * @param {Zone} zone
 */
function isInUse(scene, zone) {
  return zone.cards.some((card, i) => scene.actionFor(zone.id, i) || card.tokens.length > 0);
}

/**
 * @param {Scene} scene
 * @param {Zone} pile
 */
function pileBox(scene, pile) {
  const count = pile.cards.length;
  const offered = pile.cards.map((_, at) => scene.actionFor(pile.id, at) !== null)
    .lastIndexOf(true);
  const action = scene.actionFor(pile.id, null);
  return make("div", { className: count > 1 ? "pile stack" : "pile" },
    count > 0 ? cardOnTable(scene, pile, offered < 0 ? count - 1 : offered, pileCard)
      : make("span", { className: "gone" }, "empty"),
    make(action ? "button" : "span", { className: action ? "name legal" : "name", onclick: action },
      `${pile.name} `, make("b", {}, String(count))),
    tokenRow(pile.tokens));
}

/**
 * @param {Scene} scene
 * @param {Zone} zone
 */
function pilesBox(scene, zone) {
  const piles = scene.table.zones.filter(({ pile_of }) => pile_of === zone.id);
  return make("section", { className: "zone" },
    make("h4", {}, zone.name.replaceAll("_", " "), tokenRow(zone.tokens)),
    make("div", { className: "row piles" }, piles.map((pile) => pileBox(scene, pile))));
}

/**
 * Copies on a space are shown once, with their number, unless something lies on one.
 * @param {Scene} scene
 * @param {Zone} space
 */
function piecesOf(scene, space) {
  /** @type {Map<string | number, number[]>} */
  const kinds = new Map();
  space.cards.forEach(({ title, tokens }, position) => {
    const isBare = tokens.length === 0 &&
      ridersOn(scene, space, position).every((on) => on.cards.length + on.tokens.length === 0);
    const kind = title !== null && isBare ? title : position;
    const copies = kinds.get(kind) ?? [];
    copies.push(position);
    kinds.set(kind, copies);
  });
  return [...kinds.values()].map((copies) => {
    const shown = copies.find((at) => scene.actionFor(space.id, at)) ?? copies[0] ?? 0;
    return make("span", { className: "copies" }, cardOnTable(scene, space, shown, piece),
      copies.length > 1 && make("b", {}, String(copies.length)));
  });
}

/** @param {Scene} scene */
function mapBoxes(scene) {
  const zones = new Map(scene.table.zones.map((zone) => [zone.id, zone]));
  /** @param {number} id */
  const piecesOn = (id) => {
    const space = zones.get(id);
    return space
      ? [make("span", { className: "pieces" }, piecesOf(scene, space), tokenRow(space.tokens))]
      : [];
  };
  return scene.table.maps.map((map) => mapBox(map, piecesOn, (id) => scene.actionFor(id, null)));
}

/**
 * @param {Scene} scene
 * @param {Zone} zone
 * @param {number} side
 */
function zoneBox(scene, zone, side) {
  if (zone.kind === "piles") return pilesBox(scene, zone);
  const count = zone.cards.length;
  const inPlay = isInUse(scene, zone);
  const faceUp = zone.cards.filter((card) => card.title !== null).length;
  const mostSpread = side <= smallCard ? 5 : zone.owner === null ? 7 : 13;
  const foldable = !inPlay && !zone.grid && faceUp > 1 && count > mostSpread;
  const onlyTopShows = faceUp === 0 || (faceUp === 1 && zone.cards.at(-1)?.title !== null);
  const stacked = foldable ? !scene.spread.has(zone.id) : !inPlay && onlyTopShows && count > 1;
  const toggle = () => {
    if (!scene.spread.delete(zone.id)) scene.spread.add(zone.id);
    scene.redraw();
  };
  const shown = stacked ? [count - 1] : zone.cards.map((_, position) => position);
  const row = zone.grid ? gridOf(scene, zone, zone.grid)
    : make("div", { className: stacked ? "row stack" : "row" },
      shown.map((position) => cardOnTable(scene, zone, position, side)));
  return make("section", { className: "zone" },
    make("h4", {}, zone.name.replaceAll("_", " "), make("b", {}, String(count)),
      tokenRow(zone.tokens),
      foldable && make("button", { id: `spread-${zone.id}`, type: "button", onclick: toggle },
        stacked ? "spread" : "gather")),
    row);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function seatArea(scene, seat) {
  const { table } = scene;
  const own = seat === table.seat;
  const sitter = /** @type {Seat} */ (table.seats[seat - 1]);
  const { player, tokens, team } = sitter;
  const score = table.result?.scores[seat - 1] ?? sitter.score;
  const isCounted = sitter.counters.some(({ name, value }) => name === "score" && value === score);
  const won = table.result?.winners.includes(seat);
  return make("section", { className: table.turn === seat ? "area seat to-play" : "area seat" },
    make("h3", {}, `Seat ${seat}`, make("small", {}, own && player === "human" ? "you" : player),
      team !== null && make("span", { className: "team" }, team), tokenRow(tokens),
      score !== null && !isCounted && make("b", { className: "score" },
        `${table.result ? "score" : "running score"} ${Number(score.toFixed(2))}`),
      won && make("b", { className: "won" }, "wins")),
    counterRow(sitter.counters),
    table.zones.filter((zone) => zone.owner === seat && !zone.lies_on)
      .map((zone) => zoneBox(scene, zone, !own ? smallCard : zone.private ? 168 : 112)));
}

/** @param {Scene} scene */
export function tableTop(scene) {
  const { table } = scene;
  byId("loupe", HTMLImageElement).hidden = true;
  const zones = table.zones.filter(({ owner, lies_on, kind }) =>
    owner === null && !lies_on && kind !== "pile" && kind !== "space");
  const shared = [counterRow(table.counters), ...mapBoxes(scene), ...table.dice.map(rollBox),
    ...zones.map((zone) => zoneBox(scene, zone, 140))].filter(Boolean);
  const others = table.seats.map((_, i) => i + 1).filter((seat) => seat !== table.seat);
  return make("div", { className: "table-top" },
    shared.length > 0 && make("section", { className: "area" }, shared),
    table.seat !== null && seatArea(scene, table.seat),
    make("div", { className: "others" }, others.map((seat) => seatArea(scene, seat))));
}
