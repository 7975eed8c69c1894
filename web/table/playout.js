// One step of a play-out: cards turn and move, and the table pauses on whatever is revealed.
/** @import { Undone } from "./position.js" */
/** @import { Look, Piece, Scene, Table, ToldCard } from "./types.js" */
import { make } from "../dom.js";
import { faceOf } from "./cards.js";

/** In milliseconds. */
const pace = { flight: 420, stagger: 55, reveal: 800, choice: 650, roll: 800, other: 330 };
const mostInFlight = 7;
/** A card that lands smaller than this, in CSS pixels, is shown large as it is revealed. */
const legible = 120;

const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Fetches the pictures that are about to be revealed. @param {Scene} scene */
export function fetchAhead({ table, image }) {
  for (const { face } of table.news.flatMap(({ moved, shown }) => moved ?? shown ?? [])) {
    if (face?.picture) image(face.picture, "");
  }
}

/**
 * @param {Scene} scene
 * @param {Look} look
 * @param {Look | null} becomes if it turns over on the way
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {number} delay
 */
function flying(scene, look, becomes, from, to, delay) {
  const faces = [faceOf(scene, look), ...(becomes ? [faceOf(scene, becomes)] : [])];
  const ghost = make("div", { className: "flying" }, faces);
  const ratio = look.picture ? look.picture.width / look.picture.height : 63 / 88;
  /** @param {DOMRect} box */
  const within = (box) => {
    const height = Math.max(24, Math.min(box.height, box.width / ratio));
    const width = height * ratio;
    return { left: `${box.left + (box.width - width) / 2}px`, width: `${width}px`,
      top: `${box.top + (box.height - height) / 2}px`, height: `${height}px` };
  };
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration: pace.flight, delay, easing: "ease-in-out", fill: "both" };
  ghost.animate([within(from), within(to)], timing).onfinish = () => ghost.remove();
  if (becomes) {
    faces[0]?.animate({ scale: ["1 1", "0 1", "0 1"] }, timing);
    faces[1]?.animate({ scale: ["0 1", "0 1", "1 1"] }, timing);
  }
  return ghost;
}

/**
 * @param {Scene} scene
 * @param {Look[]} looks
 * @param {number} delay
 */
function spotlight(scene, looks, delay) {
  const designs = new Map(looks.map((look) => [look.design, look]));
  const light = make("div", { className: "spotlight" },
    [...designs.values()].slice(0, 4).map((look) => faceOf(scene, look)));
  light.animate({ opacity: [0, 1] }, { duration: 140, delay, fill: "both" });
  return light;
}

/**
 * @param {Scene} scene
 * @param {Piece} piece
 * @param {number} zone which stands for a card that is not drawn itself
 */
const drawnAt = ({ drawn }, piece, zone = -1) => drawn.get(piece) ?? drawn.get(zone);

/**
 * @param {Undone} step
 * @param {Scene} before
 * @param {() => Scene} advance
 */
function moveCards({ news, pieces }, before, advance) {
  const told = /** @type {ToldCard[]} */ (news.moved);
  const starts = pieces.map((piece, at) => ({ look: { ...piece },
    box: drawnAt(before, piece, told[at]?.from)?.getBoundingClientRect() }));
  const scene = advance();
  const landed = pieces.map((piece, at) => drawnAt(scene, piece, told[at]?.to));
  const revealed = told.flatMap(({ face, was_up, to }) =>
    (face && !was_up && !scene.position.places.get(to)?.private ? [face] : []));
  const ghosts = isCalm() ? [] : pieces.slice(-mostInFlight).flatMap((piece, order) => {
    const at = pieces.indexOf(piece);
    const [start, target] = [starts[at], landed[at]];
    const [from, to] = [start?.box, target?.getBoundingClientRect()];
    if (!start || !from || !to) return [];
    const delay = order * pace.stagger;
    const standsAlone = [...scene.drawn].every(([other, element]) =>
      element !== target || (typeof other !== "number" && pieces.includes(other)));
    if (standsAlone) target?.parentElement?.animate({ opacity: [0, 0] }, pace.flight + delay);
    const turns = start.look.title !== piece.title;
    return [flying(scene, start.look, turns ? piece : null, from, to, delay)];
  });
  const flight = pace.flight + Math.max(0, ghosts.length - 1) * pace.stagger;
  const isSmall = landed.some((card) =>
    !card || Math.max(card.offsetWidth, card.offsetHeight) < legible);
  if (revealed.length > 0 && isSmall) ghosts.push(spotlight(scene, revealed, flight));
  return { scene, overlays: ghosts, lasts: flight + (revealed.length > 0 ? pace.reveal : 40) };
}

/**
 * @param {Element | null | undefined} element
 * @param {PropertyIndexedKeyframes} frames
 */
function stir(element, frames) {
  if (!isCalm()) element?.animate(frames, { duration: 380, easing: "ease-out" });
}

/**
 * Whether a step changes the table, or has a sentence to read. A choice that the next step carries
 * out without another word is read while the card moves.
 * @param {Table} table
 * @param {Undone} step
 */
export function isWorthAPause({ log, news: all }, { news }) {
  /** @param {number} number */
  const kindOf = (number) => log.find(({ step }) => step === number)?.kind;
  const next = all[all.indexOf(news) + 1];
  if (kindOf(news.step) === "choice") return !next?.moved || kindOf(next.step) !== undefined;
  return Object.keys(news).length > 1 || kindOf(news.step) === "event";
}

/**
 * Starts a step. Gives the table after it, what to lay over that, and for how long.
 * @param {HTMLElement} root
 * @param {Undone} step
 * @param {Scene} before
 * @param {() => Scene} advance takes the step, and draws the table
 * @returns {{scene: Scene, overlays: HTMLElement[], lasts: number}}
 */
export function playStep(root, step, before, advance) {
  const { moved, shown, shuffled, rolled, counters, tokens } = step.news;
  if (moved) return moveCards(step, before, advance);
  const scene = advance();
  if (shown) {
    const looks = shown.flatMap(({ face }) => face ?? []);
    return { scene, overlays: [spotlight(scene, looks, 0)], lasts: pace.flight + pace.reveal };
  }
  if (shuffled !== undefined) stir(scene.drawn.get(shuffled), { rotate: ["-9deg", "0deg"] });
  for (const die of rolled ? root.querySelectorAll(".die") : []) {
    stir(die, { rotate: ["-200deg", "0deg"], scale: [0.5, 1] });
  }
  for (const { id } of counters ?? []) {
    const chips = root.querySelectorAll(`[data-counter="${id}"]`);
    for (const chip of chips) stir(chip, { scale: [1.35, 1] });
  }
  const isBrief = counters || tokens || shuffled !== undefined;
  return { scene, overlays: [], lasts: rolled ? pace.roll : isBrief ? pace.other : pace.choice };
}
