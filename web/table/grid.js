// A zone of squares, and the preview of a card that is about to be put on them.
/** @import { Picture, Place, Scene, Spot } from "./types.js" */
import { make } from "../dom.js";
import { cardSlot } from "./cards.js";

/**
 * @param {HTMLElement} element
 * @param {Spot} spot
 * @param {Picture | null} picture
 */
function cover(element, [x, y, width, height], picture) {
  element.style.gridArea = `${y} / ${x} / span ${height} / span ${width}`;
  const isTurned = picture !== null && (picture.width - picture.height) * (width - height) < 0;
  element.classList.toggle("turned", isTurned);
  return element;
}

/**
 * The squares that are on offer, and for each option the card as it would lie.
 * @param {Scene} scene
 * @param {Place} zone
 */
function squaresOnOffer({ offers, image }, zone) {
  const placing = offers?.decision.placing;
  if (!offers || placing?.zone !== zone.id) return [];
  const { picture, width, height } = placing;
  const corners = new Set();
  return offers.decision.options.flatMap(({ square, label }, index) => {
    if (!square) return [];
    const [x, y, turned] = square;
    const preview = make("span", { className: "slot preview" },
      make("span", { className: "card" }, picture && image(picture, "")));
    preview.dataset.previews = `${index}`;
    cover(preview, turned ? [x, y, height, width] : [x, y, width, height], picture);
    const options = offers.forSquare(x, y);
    if (corners.has(`${x} ${y}`) || options.length === 0) return [preview];
    corners.add(`${x} ${y}`);
    const button = make("button", { type: "button", className: "square", ariaLabel: label });
    offers.attach(button, options);
    return [preview, cover(button, [x, y, 1, 1], null)];
  });
}

/**
 * @param {Scene} scene
 * @param {Place} zone
 * @param {[number, number]} size
 */
export function gridOf(scene, zone, [columns, rows]) {
  const grid = make("div", { className: "grid" },
    zone.cards.map((piece) =>
      cover(cardSlot(scene, [piece]), piece.spot ?? [1, 1, 1, 1], piece.picture)),
    squaresOnOffer(scene, zone));
  grid.style.gridTemplate = `repeat(${rows}, var(--square)) / repeat(${columns}, var(--square))`;
  return grid;
}
