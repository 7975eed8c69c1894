// One card, large, with the layout line behind each thing on it.
/** @import { Card, Deck, Element, Finding } from "./types.js" */
import { ask } from "./api.js";
import { button, byId, fill, make, refill } from "./dom.js";
import { findingBox } from "./findings.js";
import { language, pictureImage, scaleToFit } from "./pictures.js";

/** @typedef {{deck: Deck, card: Card, findings: Finding[]}} Subject */
/** @typedef {Subject & {side: "front" | "back"}} SideOf */

/** @type {SideOf | null} */
let current = null;

/**
 * The smallest box that holds the point, since frames and backgrounds hold every point.
 * @param {Element[]} elements
 * @param {number} x
 * @param {number} y
 */
function elementAt(elements, x, y) {
  let best = { index: -1, area: Infinity };
  elements.forEach(({ boxes }, index) => {
    for (const [left, top, width, height] of boxes) {
      const holds = x >= left && x <= left + width && y >= top && y <= top + height;
      if (holds && width * height <= best.area) best = { index, area: width * height };
    }
  });
  return best.index;
}

/** @param {[number, number, number, number]} box */
function outline(box) {
  const mark = make("span", { className: "outline" });
  const [left, top, width, height] = box.map((share) => `${share * 100}%`);
  Object.assign(mark.style, { left, top, width, height });
  return mark;
}

/** @param {Element} element */
function explanation(element) {
  return [
    make("p", {}, make("b", {}, element.name), " is drawn by ", make("code", {}, element.place)),
    element.quote && make("pre", {}, element.quote),
    element.field && make("p", {}, "It shows ", make("b", {}, element.field), " from ",
      make("code", {}, element.field_place)),
  ];
}

/** @param {SideOf} subject */
export async function inspect(subject) {
  const { deck, card, side, findings } = subject;
  const picture = card[side];
  const dialog = byId("inspector", HTMLDialogElement);
  if (!picture) return dialog.close();
  current = subject;
  /** @type {{elements: Element[]}} */
  const { elements } =
    await ask("elements", { deck: deck.id, card: card.id, side, lang: language() });

  const marks = make("div", { className: "marks" });
  const origin = make("div", { id: "origin", ariaLive: "polite" },
    make("p", { className: "aside" }, "Click the card, or an element, to see what drew it."));
  const choices = elements.map(({ name, field }, i) =>
    button(`element-${i}`, field && field !== name ? `${name}: ${field}` : name, () => choose(i)));
  /** @param {number} index */
  function choose(index) {
    const element = elements[index];
    if (!element) return;
    choices.forEach((choice, i) => (choice.ariaPressed = String(i === index)));
    fill(marks, element.boxes.map(outline));
    fill(origin, explanation(element));
  }
  const image = pictureImage(picture, card.title, scaleToFit(picture, 600, 9), true);
  image.onclick = (event) =>
    choose(elementAt(elements, event.offsetX / image.width, event.offsetY / image.height));

  const other = side === "front" ? "back" : "front";
  refill(dialog,
    make("div", { className: "subject" }, image, marks),
    make("div", { className: "details" },
      make("div", { className: "bar" },
        make("h2", { id: "inspector-title" }, card.title,
          make("small", {}, `${deck.id}/${card.id}`)),
        card[other] && button("turn-over", "Turn over", () => inspect({ ...subject, side: other })),
        button("close-inspector", "Close", () => dialog.close())),
      make("div", { className: "elements" }, choices),
      origin,
      findings.map(findingBox)));
  if (!dialog.open) dialog.showModal();
}

/**
 * Keeps an open card up to date after a save.
 * @param {(deck: string, card: string) => Subject | undefined} find
 */
export async function refreshInspector(find) {
  const dialog = byId("inspector", HTMLDialogElement);
  if (!dialog.open || !current) return;
  const subject = find(current.deck.id, current.card.id);
  if (!subject) return dialog.close();
  /** @param {Subject} each */
  const look = ({ card, findings }) => JSON.stringify([card, findings]);
  if (look(subject) !== look(current)) await inspect({ ...subject, side: current.side });
}
