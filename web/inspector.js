// One card, large, with the layout line behind each thing on it.
/** @import { Card, Deck, Element, FaceElements, Finding } from "./types.js" */
/** @import { Shifts } from "./handles.js" */
import { ask, Refusal } from "./api.js";
import { button, byId, fill, make, refill } from "./dom.js";
import { findingBox } from "./findings.js";
import { handleFrame } from "./handles.js";
import { recall, remember } from "./memory.js";
import { keepInView, language, pictureImage, scaleToFit } from "./pictures.js";

/** @typedef {{deck: Deck, card: Card, findings: Finding[]}} Subject */
/** @typedef {Subject & {side: "front" | "back"}} SideOf */

/** @type {SideOf | null} */
let current = null;
const nothingChosen = { name: "", nth: 0, index: -1, pans: false, news: "", refused: false };
/** What stays chosen while a card is drawn again: the element, and what the last edit came to. */
let chosen = { ...nothingChosen };
/** The reading of the game that was last looked at, and what it gave for this card. */
const shown = { reading: "", look: "", names: /** @type {string[]} */ ([]), showTools: () => {} };

export const isInspecting = () => byId("inspector", HTMLDialogElement).open;

function rememberPlace() {
  const { name, nth } = chosen;
  remember("inspected", current && isInspecting()
    ? { deck: current.deck.id, card: current.card.id, side: current.side, name, nth } : null);
}

/**
 * The element that was chosen, or if a save has renamed it, the one in its place.
 * @param {Element[]} elements
 * @param {string[]} earlierNames
 */
function chosenAmong(elements, earlierNames) {
  const same = elements.filter(({ name }) => name === chosen.name)[chosen.nth];
  const inItsPlace = elements[chosen.index];
  return same ?? (inItsPlace && !earlierNames.includes(inItsPlace.name) ? inItsPlace : undefined);
}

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

/**
 * One mark round all that the element drew.
 * @param {Element} element
 */
function outline({ boxes }) {
  if (boxes.length === 0) return null;
  const [x, y] = [Math.min(...boxes.map((box) => box[0])), Math.min(...boxes.map((box) => box[1]))];
  const right = Math.max(...boxes.map((box) => box[0] + box[2]));
  const bottom = Math.max(...boxes.map((box) => box[1] + box[3]));
  const mark = make("span", { className: "outline" });
  const [left, top, width, height] = [x, y, right - x, bottom - y].map((part) => `${part * 100}%`);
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
  const lookBefore = shown.look;
  try {
    const { file } = await ask(`edits/${route}`, {}, body);
    chosen = { ...chosen, news: `${done} ${file}.`, refused: false };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    chosen = { ...chosen, news: `Not changed: ${error.message}.`, refused: true };
  }
  // The save may have been drawn before this answer came, and the next drag begun.
  if (shown.look === lookBefore) shown.look = "";
  else shown.showTools();
  if (current && isInspecting()) await update(current);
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

/**
 * @param {SideOf} subject
 * @param {FaceElements} face
 */
function draw(subject, face) {
  const { deck, card, side } = subject;
  const { elements, picture } = face;
  const marks = make("div", { className: "marks" });
  const tools = make("div", { id: "tools" });
  const origin = make("div", { id: "origin", ariaLive: "polite" },
    make("p", { className: "aside" },
      "Click the card, or an element, to see what drew it and to move it."));
  const choices = elements.map(({ name, field }, i) =>
    button(`element-${i}`, field && field !== name ? `${name}: ${field}` : name, () => choose(i)));
  /** @param {Element | undefined} element */
  const show = (element) => {
    chosen.pans &&= Boolean(element?.handle?.pans);
    shown.showTools = () => fill(tools, editingTools(subject, face, element, () => show(element)));
    shown.showTools();
    if (!element) return;
    const { name, handle } = element;
    const nth = elements.filter((each) => each.name === name).indexOf(element);
    chosen = { ...chosen, name, nth, index: elements.indexOf(element) };
    rememberPlace();
    const frame = handle && (!face.built_in || chosen.pans) && handleFrame({
      handle, card: picture, pans: chosen.pans, click: chooseAt,
      save: (shifts) => saveDrag(subject, face, handle.number, shifts) });
    choices.forEach((choice, i) => (choice.ariaPressed = String(i === chosen.index)));
    fill(marks, frame || outline(element));
    fill(origin, explanation(element));
    if (frame) frame.focus({ preventScroll: true });
  };
  /** @param {number} index */
  function choose(index) {
    if (!elements[index]) return;
    chosen = { ...chosen, pans: chosen.pans && index === chosen.index, news: "" };
    show(elements[index]);
  }
  /** @param {MouseEvent} event */
  function chooseAt({ clientX, clientY }) {
    const { left, top, width, height } = image.getBoundingClientRect();
    choose(elementAt(elements, (clientX - left) / width, (clientY - top) / height));
  }
  const image = keepInView(pictureImage(picture, card.title, scaleToFit(picture, 600, 9), true),
    `${deck.id}/${card.id}/${side}`);
  image.onclick = chooseAt;

  const dialog = byId("inspector", HTMLDialogElement);
  const other = side === "front" ? "back" : "front";
  refill(byId("inspected", HTMLElement),
    make("div", { className: "subject" }, image, marks),
    make("div", { className: "details" },
      make("div", { className: "bar" },
        make("h2", { id: "inspector-title" }, card.title,
          make("small", {}, `${deck.id}/${card.id}`)),
        card[other] && button("turn-over", "Turn over",
          () => inspect({ ...(current ?? subject), side: other })),
        button("close-inspector", "Close", () => dialog.close())),
      make("div", { className: "elements" }, choices),
      origin,
      tools,
      make("div", { id: "card-findings", className: "findings" })));
  if (!dialog.open) openDialog(dialog);
  rememberPlace();
  show(chosenAmong(elements, shown.names));
  shown.names = elements.map(({ name }) => name);
}

/**
 * A modal dialog covers the page, so it holds the banners while it is open.
 * @param {HTMLDialogElement} dialog
 */
function openDialog(dialog) {
  const banners = byId("banners", HTMLElement);
  dialog.prepend(banners);
  dialog.showModal();
  dialog.onclose = () => {
    if (dialog.open) return;
    document.querySelector("main")?.before(banners);
    rememberPlace();
  };
}

function showCardFindings() {
  if (current && isInspecting())
    fill(byId("card-findings", HTMLElement), current.findings.map(findingBox));
}

/**
 * Draws the card again only if something has changed, so that a drag is not cut short.
 * @param {SideOf} subject
 */
async function update(subject) {
  const wasOpen = isInspecting();
  current = subject;
  /** @type {FaceElements} */
  const face = await ask("elements", faceOf(subject));
  const isWanted = JSON.stringify(faceOf(current)) === JSON.stringify(faceOf(subject));
  if (!isWanted || (wasOpen && !isInspecting())) return;
  const { id, title, back } = current.card;
  const look = JSON.stringify([face, id, title, back !== null]);
  if (look !== shown.look) draw(current, face);
  shown.look = look;
  showCardFindings();
}

/**
 * @param {SideOf} subject
 * @param {{name: string, nth: number}} [element] to choose at once
 */
export function inspect(subject, element) {
  chosen = { ...nothingChosen, ...element };
  shown.look = "";
  return update(subject);
}

/**
 * Keeps an open card up to date after a save, and opens again the one that a reload closed.
 * @param {string} reading changes with the game's files and the language
 * @param {(deck: string, card: string) => Subject | undefined} find
 */
export async function refreshInspector(reading, find) {
  const isNew = reading !== shown.reading;
  shown.reading = reading;
  if (!current) {
    const { deck, card, side, name, nth } = recall("inspected") ?? {};
    const subject = find(deck, card);
    if (subject?.card[side === "back" ? "back" : "front"])
      await inspect({ ...subject, side }, { name, nth });
    return;
  }
  if (!isInspecting()) return;
  const subject = find(current.deck.id, current.card.id);
  if (!subject?.card[current.side]) return byId("inspector", HTMLDialogElement).close();
  current = { ...subject, side: current.side };
  if (isNew) await update(current);
  else showCardFindings();
}
