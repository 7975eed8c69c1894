// The numbers on the table: counters, and dice as they fell.
/** @import { Counter, Roll } from "./types.js" */
import { make } from "./dom.js";
import { pictureImage, scaleToFit } from "./pictures.js";

/** @param {Counter["value"]} value */
function counterText(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value === null ? "hidden" : value.toLocaleString("en");
}

/** @param {Counter[]} counters */
export function counterRow(counters) {
  return counters.length > 0 && make("div", { className: "counters" },
    counters.map(({ name, value, max, off_the_track }) => make("span",
      { className: off_the_track ? "counter off-the-track" : "counter" },
      `${name.replaceAll("_", " ")} `, make(value === null ? "i" : "b", {}, counterText(value)),
      value !== null && max !== null && make("small", {}, ` of ${max}`))));
}

/** @param {Roll} roll */
export function rollBox({ name, faces }) {
  return make("section", { className: "zone" }, make("h4", {}, `${name}, last rolled`),
    make("div", { className: "row" }, faces.map((face) => make("span",
      { className: face ? "die" : "die unseen", title: face?.label ?? "a hidden roll" },
      face?.picture ? pictureImage(face.picture, face.label, scaleToFit(face.picture, 46, 4))
        : face?.label ?? "?"))));
}
