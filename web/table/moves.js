// The options of a decision as a list of buttons, and which of them use each thing on the table.
/** @import { Decision, Option, Scene } from "./types.js" */
import { make } from "../dom.js";

/** The options to list: one for all the copies of a card. @param {Decision} decision */
export const listed = ({ options }) =>
  options.flatMap(({ same_as }, index) => (same_as === null ? [index] : []));

/**
 * Finds options, among those given, by the card, zone, seat or square that they name.
 * @param {Decision} decision
 * @param {number[]} among
 */
export function optionsByThing(decision, among) {
  const allowed = new Set(among);
  /** @type {Map<string, number[]>} */
  const using = new Map();
  decision.options.forEach(({ cards, zones, seats, square, same_as }, index) => {
    if (!allowed.has(same_as ?? index)) return;
    for (const thing of [...cards.map((card) => card.join("/")), ...zones.map((id) => `zone ${id}`),
      ...seats.map((seat) => `seat ${seat}`), `square ${square?.slice(0, 2)}`]) {
      using.set(thing, using.get(thing) ?? []).get(thing)?.push(same_as ?? index);
    }
  });
  /** @param {string[]} things */
  return (things) => [...new Set(things.flatMap((thing) => using.get(thing) ?? []))];
}

/**
 * Lights up what an option uses on the table, or nothing.
 * @param {Element} root
 * @param {number | null} index
 */
export function pointAt(root, index) {
  for (const element of root.querySelectorAll(".pointed")) element.classList.remove("pointed");
  const using = root.querySelectorAll(`[data-options~="${index}"], [data-previews="${index}"]`);
  for (const element of using) element.classList.add("pointed");
}

/**
 * @param {Scene} scene
 * @param {Option} option
 * @param {number} index
 * @param {number} number its place in the list, from 1
 */
export function optionButton(scene, option, index, number) {
  const { label, detail, numbers, copies, pictures, stops } = option;
  const button = make("button", { id: `option-${index}`, type: "button" },
    number <= 9 && make("kbd", {}, `${number}`),
    pictures.slice(0, 3).map((picture) => scene.image(picture, "")),
    make("span", {}, label, copies > 1 && ` ×${copies}`,
      (numbers || detail) && make("small", {}, [numbers, detail].filter(Boolean).join("; "))));
  const picture = pictures.at(-1);
  if (picture) scene.zoom.watch(button, { title: label, picture, numbers });
  button.classList.toggle("stop", stops);
  return button;
}

/**
 * "Pass" and "done" stay in sight, however long the list is.
 * @param {HTMLElement[]} buttons
 */
export function moveList(buttons) {
  /** @param {HTMLElement} button */
  const stops = (button) => button.classList.contains("stop");
  return make("div", { className: "moves" },
    make("div", { className: "choices" }, buttons.filter((each) => !stops(each))),
    buttons.filter(stops));
}
