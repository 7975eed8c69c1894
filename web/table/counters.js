// The numbers on the table: counters, and dice as they fell.
/** @import { Counter, Roll, Scene } from "./types.js" */
import { make } from "../dom.js";
import { say } from "../words.js";

/** Which of the nine places of a die's side have a pip, from 1 to 6. */
const pips = ["4", "08", "048", "0268", "02468", "023568"];

/** @param {number} number */
export const numberText = (number) => String(Number(number.toFixed(2))).replace("-", "−");

/** @param {Counter["value"]} value */
export function counterText(value) {
  if (typeof value === "boolean") return value ? say("yes") : say("no");
  return value === null ? say("hidden") : numberText(value);
}

/**
 * @param {Scene} scene
 * @param {Counter} counter
 */
export function changeOf(scene, { id, value }) {
  const change = typeof value === "number" && scene.position.changes.get(id);
  return change ? make("ins", {}, `${change > 0 ? "+" : ""}${numberText(change)}`) : null;
}

/**
 * @param {Scene} scene
 * @param {Counter[]} counters
 */
export function counterRow(scene, counters) {
  return counters.length > 0 && make("div", { className: "counters" }, counters.map((counter) => {
    const { id, name, value, max, off_the_track } = counter;
    const chip = make("span", { className: off_the_track ? "counter off-the-track" : "counter" },
      `${name} `, make(value === null ? "i" : "b", {}, counterText(value)),
      value !== null && max !== null && make("small", {}, `/${max}`), changeOf(scene, counter));
    chip.dataset.counter = `${id}`;
    return chip;
  }));
}

/**
 * @param {Scene} scene
 * @param {Roll} roll
 * @param {Roll["faces"][0]} face
 */
function dieFace(scene, roll, face) {
  if (!face) return make("span", { className: "die unseen", title: say("hidden") }, "?");
  const { label, picture } = face;
  if (!picture) {
    const spots = roll.sides === 6 && pips[Number(label) - 1];
    return !spots ? make("span", { className: "die" }, label)
      : make("span", { className: "die pips", role: "img", ariaLabel: label },
        Array.from({ length: 9 }, (_, at) => make(spots.includes(`${at}`) ? "b" : "i")));
  }
  const look = { title: label, picture };
  const die = make("button", { type: "button", className: "die", title: label,
    onclick: () => scene.zoom.open(label, [look]) }, scene.image(picture, label));
  scene.zoom.watch(die, look);
  const options = scene.offers?.decision.options.flatMap((option, index) =>
    (option.cards.length === 0 && option.pictures.some(({ key }) => key === picture.key)
      ? [index] : []));
  scene.offers?.attach(die, options ?? [], look);
  return die;
}

/**
 * @param {Scene} scene
 * @param {Roll} roll
 */
export function rollBox(scene, roll) {
  return make("section", { className: "zone dice" }, make("h4", {}, roll.name || say("last roll")),
    make("div", { className: "row" }, roll.faces.map((face) => dieFace(scene, roll, face))));
}
