// One card on the table, with its copies and what lies on it.
/** @import { Look, Picture, Piece, Scene, Tokens } from "./types.js" */
import { make } from "../dom.js";
import { say } from "../words.js";

/** In millimetres: a poker card, which is drawn at the size that the table gives it. */
const usual = { width: 63, height: 88 };
/** In CSS pixels: the least at which a token's colour and icon can be made out. */
const smallestPiece = 24;

/**
 * Makes images. Each picture is fetched at just two sizes, so that it can move without a flicker.
 * @param {(picture: Picture, dpi: number) => string} [address]
 * @returns {Scene["image"]}
 */
export function imagesFrom(address = ({ key }, dpi) => `pictures/${key}.png?dpi=${dpi}`) {
  return (picture, alt, large = false) => {
    const side = Math.max(picture.width, picture.height);
    const sharpness = Math.min(2, Math.max(1.25, devicePixelRatio));
    const pixels = (large ? 520 : side < 40 ? 110 : 230) * sharpness;
    const dpi = Math.min(600, Math.ceil((pixels / side) * 25.4 / 25) * 25);
    const image = make("img",
      { className: "printed", alt, draggable: false, decoding: "sync",
        src: address(picture, dpi) });
    image.style.aspectRatio = `${picture.width} / ${picture.height}`;
    return image;
  };
}

/**
 * Tells the style sheet how large the thing is beside a poker card. Very small and very large
 * things are drawn nearer to that size than they are.
 * @param {HTMLElement} element
 * @param {Picture | null} picture
 */
export function setShape(element, picture) {
  const { width, height } = picture ?? usual;
  const side = Math.max(width, height);
  const share = Math.min(1.2, Math.max(0.4, (side / usual.height) ** 0.6));
  element.classList.toggle("tiny", share < 0.5);
  element.style.setProperty("--least", `${smallestPiece / share}px`);
  element.style.setProperty("--wide", `${(share * width) / side}`);
  element.style.setProperty("--tall", `${(share * height) / side}`);
}

/**
 * @param {Scene} scene
 * @param {Look} look
 */
export function faceOf(scene, { title, picture }) {
  const name = title ?? say("a face-down card");
  return picture ? scene.image(picture, name)
    : make("span", { className: "blank", role: "img", ariaLabel: name });
}

/**
 * @param {Scene} scene
 * @param {Tokens[]} piles
 */
export function tokenRow(scene, piles) {
  const held = piles.filter(({ count }) => count > 0);
  return held.length > 0 && make("span", { className: "tokens" },
    held.map(({ name, count, picture }) => make("span", { className: "token", title: name },
      picture ? scene.image(picture, name) : name, String(count))));
}

/** @param {Piece} piece */
export const isBare = ({ tokens, riders }) => !riders?.cards.length &&
  [...tokens, ...riders?.tokens ?? []].every(({ count }) => count <= 0);

/**
 * @param {Scene} scene
 * @param {Piece} piece
 */
const isPicked = (scene, { home }) => scene.table.picked.some((place) => place.join("/") === home);

/**
 * Gathers the copies of each card that nothing lies on.
 * @param {Scene} scene
 * @param {Piece[]} pieces
 * @param {boolean} anywhere or only those that lie together, since the order may matter
 */
export function copiesAmong(scene, pieces, anywhere) {
  /** @type {Piece[][]} */
  const groups = [];
  /** @type {Map<string, Piece[]>} */
  const byKind = new Map();
  for (const piece of pieces) {
    const kind = piece.title !== null && isBare(piece) &&
      `${piece.design} ${isPicked(scene, piece)}`;
    const group = kind ? byKind.get(kind) : undefined;
    if (group && (anywhere || group === groups.at(-1))) {
      group.push(piece);
    } else {
      groups.push([piece]);
      if (kind) byKind.set(kind, /** @type {Piece[]} */ (groups.at(-1)));
    }
  }
  return groups;
}

/**
 * Draws the last of the pieces for them all.
 * @param {Scene} scene
 * @param {Piece[]} pieces
 * @param {{count?: string, open?: () => void}} [stack] its badge, and what a click shows
 * @returns {HTMLElement}
 */
export function cardSlot(scene, pieces, { count, open } = {}) {
  const top = /** @type {Piece} */ (pieces.at(-1));
  const options = scene.offers?.forCards(pieces) ?? [];
  const isSeen = top.title !== null;
  const card = isSeen || open || options.length > 0
    ? make("button", { type: "button", className: "card" }, faceOf(scene, top))
    : make("span", { className: "card" }, faceOf(scene, top));
  if (isSeen) scene.zoom.watch(card, top);
  if (isSeen || open) card.onclick = open ?? (() => scene.zoom.open(top.title ?? "", [top]));
  scene.offers?.attach(card, options, isSeen ? top : undefined);
  for (const piece of pieces) scene.drawn.set(piece, card);

  const riders = copiesAmong(scene, top.riders?.cards ?? [], true);
  const badge = count ?? (pieces.length > 1 && `×${pieces.length}`);
  const slot = make("span", { className: "slot" }, card,
    badge && make("b", { className: "count" }, badge),
    tokenRow(scene, [...top.tokens, ...top.riders?.tokens ?? []]),
    riders.length > 0 &&
      make("span", { className: "riders" }, riders.map((group) => cardSlot(scene, group))));
  setShape(slot, top.picture);
  slot.classList.toggle("several", pieces.length > 1);
  slot.classList.toggle("picked", isPicked(scene, top));
  slot.classList.toggle("new", pieces.some(({ isNew, title }) => isNew && title !== null));
  return slot;
}
