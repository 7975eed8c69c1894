// Where the zones lie, and how large the cards can be for all of them to be in view.
/** @import { Place, Scene } from "./types.js" */
import { make } from "../dom.js";
import { say } from "../words.js";
import { counterRow, rollBox } from "./counters.js";
import { mapBox } from "./map.js";
import { coloured, nameTag } from "./players.js";
import { zoneBox } from "./zones.js";

/** In CSS pixels, the long side of a card in the hand. */
const smallest = 76;
const largest = 230;
/** Cards overlap to be this large, but not to be larger. */
const worthFanning = 136;

/** @param {Element} slot */
const isMostlyClear = (slot) =>
  slot.clientWidth >= 0.9 * (slot.firstElementChild?.clientWidth ?? 0);

/** Stacks go to the sides of what is laid out, and a hand comes last. @param {Place} zone */
function rankOf({ lies, is_stack, private: isHand }) {
  const hinted = lies && { top: 0, left: 0, aside: 1, centre: 2, right: 4, bottom: 4 }[lies];
  return hinted ?? (isHand ? 3 : is_stack ? 1 : 2);
}

/** @param {Place} zone */
const isInTheMiddle = ({ owner, lies }) => owner === null || lies === "centre";

/**
 * @param {Scene} scene
 * @param {Place[]} zones
 * @param {number} seat
 */
function seatArea(scene, zones, seat) {
  const whose = seat === scene.near ? "own" : "rival";
  const own = zones.filter((zone) => zone.owner === seat && !isInTheMiddle(zone))
    .sort((a, b) => rankOf(a) - rankOf(b));
  // A game without cards has nothing else to put on the table.
  const counters = zones.length === 0 && scene.table.maps.length === 0 &&
    counterRow(scene, scene.position.seats[seat - 1]?.counters ?? []);
  if (own.length === 0 && !counters) return null;
  return coloured(make("section", { className: `seat ${whose}` },
    make("h3", {}, nameTag(scene, seat)), counters,
    own.length > 0 &&
      make("div", { className: "zones" }, own.map((zone) => zoneBox(scene, zone, whose)))), seat);
}

/**
 * @param {Scene} scene
 * @param {Place[]} zones
 * @param {number[]} seats the nearest last
 */
function middleOf(scene, zones, seats) {
  const { table, position } = scene;
  const shared = zones.filter(({ owner }) => owner === null);
  /** @param {(zone: Place) => boolean} test */
  const boxes = (test) => shared.filter(test).map((zone) => zoneBox(scene, zone, "shared"));
  /** @param {Place} zone */
  const sideOf = ({ lies, is_stack, kind }) =>
    (lies === "aside" ? "left" : lies) ?? (is_stack && kind !== "piles" ? "left" : "centre");
  /** @param {string} side @param {(HTMLElement | false)[]} more */
  const part = (side, more = []) => {
    const held = [...more, ...boxes((zone) => sideOf(zone) === side)].filter(Boolean);
    return held.length > 0 && make("div", { className: `lies-${side}` }, held);
  };
  const facing = seats.flatMap((seat) => zones
    .filter((zone) => zone.owner === seat && isInTheMiddle(zone))
    .map((zone) => coloured(zoneBox(scene, zone, "shared",
      say("{who}’s {zone}", { who: table.seats[seat - 1]?.name ?? "", zone: zone.name })), seat)));
  return make("div", { className: "middle" },
    part("top", [counterRow(scene, position.counters)]),
    make("div", { className: "across" }, part("left"),
      part("centre", [...table.maps.map((map) => mapBox(scene, map)), ...facing,
        ...position.dice.map((roll) => rollBox(scene, roll))]),
      part("right")),
    part("bottom"));
}

/** @param {Scene} scene */
export function feltOf(scene) {
  const zones = [...scene.position.places.values()]
    .filter(({ kind, lies_on }) => !lies_on && kind !== "pile" && kind !== "space");
  const count = scene.table.seats.length;
  const seats = scene.table.seats.map((_, at) => ((at + (scene.near ?? 0)) % count) + 1);
  const rivals = seats.filter((seat) => seat !== scene.near)
    .map((seat) => seatArea(scene, zones, seat)).filter(Boolean);
  return [rivals.length > 0 && make("div", { className: "rivals" }, rivals),
    middleOf(scene, zones, seats), scene.near !== null && seatArea(scene, zones, scene.near)];
}

/**
 * Evens out the rows of a set of piles, so that the last is no stump.
 * @param {HTMLElement} piles
 */
function evenOut(piles) {
  const all = [...piles.children].map((pile) => pile.getBoundingClientRect());
  const rows = new Set(all.map(({ top }) => top)).size;
  const last = all[Math.ceil(all.length / rows) - 1];
  if (rows < 2 || !last) return;
  const height = piles.offsetHeight;
  piles.style.maxWidth = `${last.right - (all[0]?.left ?? 0) + last.width / 2}px`;
  if (piles.offsetHeight > height) piles.style.maxWidth = "";
}

/**
 * Sizes the cards so that nothing scrolls, if it can. They grow only by a good step, so that the
 * table does not breathe with every move.
 * @param {HTMLElement} felt
 * @param {boolean} mayGrow
 */
function sizeCards(felt, mayGrow) {
  const was = parseFloat(felt.style.getPropertyValue("--card")) || 0;
  /** @param {number} size */
  const fitsAt = (size) => {
    felt.style.setProperty("--card", `${size}px`);
    return felt.scrollHeight <= felt.clientHeight && felt.scrollWidth <= felt.clientWidth &&
      [...felt.querySelectorAll(".map-frame")].every((map) => map.scrollWidth <= map.clientWidth) &&
      (size <= worthFanning || [...felt.querySelectorAll(".row > .slot")].every(isMostlyClear));
  };
  if (was > 0 && !(mayGrow && was < largest && fitsAt(was * 1.2)) && fitsAt(was)) return;
  let [low, high] = [smallest, largest + 2];
  while (high - low > 2) {
    const middle = Math.floor((low + high) / 2);
    if (fitsAt(middle)) low = middle;
    else high = middle;
  }
  fitsAt(low);
}

/**
 * @param {HTMLElement} felt
 * @param {boolean} mayGrow
 */
export function fit(felt, mayGrow) {
  const sets = /** @type {NodeListOf<HTMLElement>} */ (felt.querySelectorAll(".piles"));
  for (const piles of sets) piles.style.maxWidth = "";
  sizeCards(felt, mayGrow);
  sets.forEach(evenOut);
}
