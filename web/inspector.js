// One card, large, with the layout line behind each thing on it.
/** @import { Card, Deck, Element, FaceElements, Finding } from "./types.js" */
/** @import { Shifts } from "./handles.js" */
import { ask, Refusal } from "./api.js";
import { button, byId, fill, make, refill } from "./dom.js";
import { findingBox } from "./findings.js";
import { handleFrame } from "./handles.js";
import { language, pictureImage, scaleToFit } from "./pictures.js";

/** @typedef {{deck: Deck, card: Card, findings: Finding[]}} Subject */
/** @typedef {Subject & {side: "front" | "back"}} SideOf */

/** @type {SideOf | null} */
let current = null;
/** What stays chosen while a card is drawn again: the element, and what the last edit came to. */
let chosen = { face: "", name: "", nth: 0, pans: false, news: "", refused: false };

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
function faceOf({ deck, card, side }) {
  return { deck: deck.id, card: card.id, side, lang: language() };
}

/**
 * Changes the game's files, and says what came of it.
 * @param {string} route
 * @param {object} body
 * @param {string} done goes before the file's name
 */
async function edit(route, body, done) {
  try {
    const { file } = await ask(`edits/${route}`, {}, body);
    chosen = { ...chosen, news: `${done} ${file}.`, refused: false };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    chosen = { ...chosen, news: `Not changed: ${error.message}.`, refused: true };
  }
  if (current && byId("inspector", HTMLDialogElement).open) await inspect(current);
}

/**
 * What can be done to the chosen element, and the last edit's result.
 * @param {SideOf} subject
 * @param {FaceElements} face
 * @param {Element | undefined} element
 * @param {() => void} redraw
 */
function editingTools(subject, { built_in: builtIn, edits }, element, redraw) {
  const handle = element?.handle;
  const pan = handle?.pans && button("pan-picture", "Move the picture in its box", () => {
    chosen.pans = !chosen.pans;
    redraw();
  });
  if (pan) pan.ariaPressed = String(chosen.pans);
  const advice = chosen.pans ? "Drag the picture, or use the arrow keys."
    : builtIn ? `The layout "${builtIn}" is built in. To move things, make a copy that extends it.`
      : handle?.moves ? "Drag it or its edges. Arrow keys move it 0.1 mm, or 1 mm with Shift; " +
        "with Alt they resize it."
        : "Its row or column places it. Drag an edge to change its size.";
  return [
    handle && make("p", { className: "aside" }, advice),
    make("div", { className: "elements" }, pan,
      handle && builtIn && button("copy-layout", "Make a copy to edit",
        () => edit("copy", faceOf(subject), "The layout is now")),
      edits > 0 && button("undo-edit", "Undo", () => edit("undo", {}, "Restored"))),
    chosen.news &&
      make("p", { id: "edit-news", role: chosen.refused ? "alert" : "status" }, chosen.news),
  ];
}

/**
 * @param {SideOf} subject
 * @param {FaceElements} face
 * @param {number} element the number of its handle
 * @param {Shifts} shifts
 */
function saveDrag(subject, { stamp }, element, shifts) {
  const hundredths = Object.entries(shifts).map(([edge, mm]) => [edge, Math.round(mm * 100)]);
  const drag = { ...faceOf(subject), stamp, element, picture: chosen.pans };
  return edit("drag", { ...drag, ...Object.fromEntries(hundredths) }, "Saved");
}

/** @param {SideOf} subject */
export async function inspect(subject) {
  const { deck, card, side, findings } = subject;
  const picture = card[side];
  const dialog = byId("inspector", HTMLDialogElement);
  if (!picture) return dialog.close();
  current = subject;
  const key = JSON.stringify(faceOf(subject));
  if (!dialog.open || key !== chosen.face)
    chosen = { face: key, name: "", nth: 0, pans: false, news: "", refused: false };
  /** @type {FaceElements} */
  const face = await ask("elements", faceOf(subject));
  if (current !== subject) return;
  const { elements } = face;

  const marks = make("div", { className: "marks" });
  const tools = make("div", { id: "tools" });
  const origin = make("div", { id: "origin", ariaLive: "polite" },
    make("p", { className: "aside" },
      "Click the card, or an element, to see what drew it and to move it."));
  const choices = elements.map(({ name, field }, i) =>
    button(`element-${i}`, field && field !== name ? `${name}: ${field}` : name, () => choose(i)));
  const namesakes = () => elements.filter(({ name }) => name === chosen.name);
  const showChosen = () => {
    const element = namesakes()[chosen.nth];
    chosen.pans &&= Boolean(element?.handle?.pans);
    fill(tools, editingTools(subject, face, element, showChosen));
    if (!element) return;
    const { handle } = element;
    const frame = handle && (!face.built_in || chosen.pans) && handleFrame({
      handle, card: picture, pans: chosen.pans, click: chooseAt,
      save: (shifts) => saveDrag(subject, face, handle.number, shifts) });
    choices.forEach((choice, i) => (choice.ariaPressed = String(elements[i] === element)));
    fill(marks, element.boxes.map(outline), frame);
    fill(origin, explanation(element));
    if (frame) frame.focus({ preventScroll: true });
  };
  /** @param {number} index */
  function choose(index) {
    const element = elements[index];
    if (!element) return;
    const pans = chosen.pans && element === namesakes()[chosen.nth];
    chosen = { ...chosen, name: element.name, pans, news: "" };
    chosen.nth = namesakes().indexOf(element);
    showChosen();
  }
  /** @param {MouseEvent} event */
  function chooseAt({ clientX, clientY }) {
    const { left, top, width, height } = image.getBoundingClientRect();
    choose(elementAt(elements, (clientX - left) / width, (clientY - top) / height));
  }
  const image = pictureImage(picture, card.title, scaleToFit(picture, 600, 9), true);
  image.onclick = chooseAt;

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
      tools,
      findings.map(findingBox)));
  if (!dialog.open) dialog.showModal();
  showChosen();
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
