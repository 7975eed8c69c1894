// A zone, as a row, a stack, a set of piles or a grid.
/** @import { Piece, Place, Scene } from "./types.js" */
import { make } from "../dom.js";
import { say } from "../words.js";
import { cardSlot, copiesAmong, isBare, tokenRow } from "./cards.js";
import { gridOf } from "./grid.js";

/** A row with more different cards than this is gathered into a stack, unless a move needs it. */
const longestRow = { shared: 12, own: 8, rival: 6 };
/** In a longer row the order is unlikely to matter, and copies are gathered wherever they lie. */
const longestInOrder = 5;

/**
 * The cards at the end of a row that came from different players, such as a trick or the last bids.
 * @param {Piece[]} pieces
 */
function latestFromEach(pieces) {
  const seats = new Set();
  let first = pieces.length;
  for (let seat; (seat = pieces[first - 1]?.put_by) && !seats.has(seat); first--) seats.add(seat);
  return pieces.slice(first);
}

/**
 * @param {Scene} scene
 * @param {Place} zone
 */
function opener(scene, zone) {
  const seen = zone.cards.filter(({ title }) => title !== null);
  return seen.length > 0 ? () => scene.zoom.open(zone.name, seen) : undefined;
}

/**
 * @param {Scene} scene
 * @param {Place} zone
 * @param {Piece[]} pieces the last is on top
 */
function stackOf(scene, zone, pieces) {
  const slot = cardSlot(scene, pieces, { count: `${pieces.length}`, open: opener(scene, zone) });
  slot.classList.add("stack");
  return slot;
}

/**
 * @param {Scene} scene
 * @param {Place} pile
 */
function pileBox(scene, pile) {
  const offered = pile.cards.filter((piece) => scene.offers?.forCards([piece]).length).at(-1);
  const pieces = offered ? [...pile.cards.filter((each) => each !== offered), offered] : pile.cards;
  const top = pieces.at(-1);
  const options = scene.offers?.forZone(pile.id) ?? [];
  const name = make(options.length > 0 ? "button" : "span", { className: "name" }, pile.name);
  name.classList.toggle("printed-on", top?.title === pile.name);
  scene.offers?.attach(name, options);
  const slot = top ? cardSlot(scene, pieces, { count: `${pieces.length}` })
    : make("span", { className: "slot gone" }, make("b", { className: "count" }, "0"));
  const box = make("div", { className: "pile" }, slot, name, tokenRow(scene, pile.tokens));
  scene.drawn.set(pile.id, slot);
  return box;
}

/**
 * @param {Scene} scene
 * @param {Place} zone
 * @param {keyof longestRow} whose
 */
function rowOf(scene, zone, whose) {
  const isHand = zone.private && zone.cards.some(({ title }) => title !== null);
  const pieces = isHand ? [...zone.cards].sort((a, b) => (a.design ?? 0) - (b.design ?? 0))
    : zone.cards;
  const isInUse = Boolean(scene.offers?.forCards(pieces).length);
  const unseen = pieces.filter((piece) => piece.title === null && isBare(piece));
  // Of a rival's hand, only the cards that were shown lie apart.
  const gathered = zone.private && !isInUse && unseen.length > 0 ? [unseen] : [];
  const tagged = latestFromEach(pieces);
  const apart = new Set([...gathered.flat(), ...tagged]);
  const rest = pieces.filter((piece) => !apart.has(piece));
  const isLoose = isHand || (!isInUse && pieces.length > longestInOrder);
  const groups = [...gathered, ...copiesAmong(scene, rest, isLoose), ...tagged.map((one) => [one])];
  const isStack = zone.is_stack || zone.lies === "aside" || unseen.length === pieces.length ||
    (!isHand && pieces.every(isBare) && groups.length > longestRow[whose]);
  if (isStack && !isInUse && pieces.length > 0) {
    return make("div", { className: "row" }, stackOf(scene, zone, pieces));
  }
  return make("div", { className: "row" }, groups.map((group) => {
    const slot = cardSlot(scene, group);
    const putBy = tagged.some((piece) => piece === group[0]) &&
      scene.table.seats[(group[0]?.put_by ?? 0) - 1];
    if (putBy) slot.append(make("span", { className: "put-by" }, putBy.name));
    return slot;
  }));
}

/**
 * @param {Scene} scene
 * @param {Place} zone
 * @param {keyof longestRow} whose
 * @param {string} [title]
 */
export function zoneBox(scene, zone, whose, title = zone.name) {
  const piles = [...scene.position.places.values()].filter(({ pile_of }) => pile_of === zone.id);
  const body = zone.kind === "piles"
    ? make("div", { className: "row piles" }, piles.map((pile) => pileBox(scene, pile)))
    : zone.grid ? gridOf(scene, zone, zone.grid) : rowOf(scene, zone, whose);
  const options = scene.offers?.forZone(zone.id) ?? [];
  const open = opener(scene, zone);
  const said = open && zone.shuffled ? say("{zone}, in no order", { zone: title }) : title;
  const name = open || options.length > 0
    ? make("button", { type: "button", onclick: open ?? null }, said) : make("span", {}, said);
  scene.offers?.attach(name, options);
  const box = make("section", { className: `zone ${whose}` },
    make("h4", {}, name, tokenRow(scene, zone.tokens)), body);
  const isPutAway = zone.is_stack || zone.lies === "aside";
  box.classList.toggle("hand", zone.private);
  box.classList.toggle("put-away",
    isPutAway && zone.kind !== "piles" && !body.querySelector(".legal"));
  box.classList.toggle("empty", body.childElementCount === 0 && !zone.grid);
  box.style.setProperty("--held", `${body.childElementCount}`);
  box.dataset.zone = `${zone.id}`;
  scene.drawn.set(zone.id, body);
  return box;
}
