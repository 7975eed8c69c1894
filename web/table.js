// The frame round a table: its heading, the panel of moves and the log.
/** @import { Child } from "./dom.js" */
/** @import { Option, Table } from "./types.js" */
/** @import { Scene } from "./zones.js" */
import { make, refill } from "./dom.js";
import { findingBox } from "./findings.js";
import { pictureImage, scaleToFit } from "./pictures.js";
import { tableTop, tokenRow } from "./zones.js";

/**
 * Gives what tells a move from others of its name: its cards' tokens, and where they lie.
 * @param {Table} table
 * @returns {(option: Option) => Child[]}
 */
export function optionMarks(table) {
  const zones = new Map(table.zones.map((zone) => [zone.id, zone]));
  /** @param {Option} option */
  const cardsOf = (option) => (option.copies > 1 ? option.cards.slice(0, 1) : option.cards);
  /** @param {Option} option */
  const placeOf = (option) => [...new Set(cardsOf(option).flatMap(([id]) => {
    const zone = zones.get(id);
    const owner = zone?.owner ? `seat ${zone.owner}'s ` : "";
    return zone ? [owner + zone.name.replaceAll("_", " ")] : [];
  }))].join(", ");
  /** @type {Map<string, Set<string>>} */
  const places = new Map();
  for (const option of table.decision?.options ?? []) {
    places.set(option.label, (places.get(option.label) ?? new Set()).add(placeOf(option)));
  }
  return (option) => [
    (places.get(option.label)?.size ?? 0) > 1 && make("small", {}, placeOf(option)),
    ...cardsOf(option).map(([id, at]) => tokenRow(zones.get(id)?.cards[at]?.tokens ?? [])),
  ];
}

/**
 * @param {Option} option
 * @param {number} index
 * @param {Child[]} marks
 * @param {Partial<HTMLButtonElement>} properties
 */
export function optionButton(option, index, marks, properties) {
  const button = make("button", { id: `option-${index}`, type: "button", ...properties },
    make("kbd", {}, String(index + 1)),
    option.pictures.map((picture) => pictureImage(picture, "", scaleToFit(picture, 40, 2.5))),
    make("span", {}, option.label,
      option.copies > 1 && make("small", {}, ` ${option.copies} copies`)),
    ...marks);
  button.classList.toggle("stop", ["pass", "done"].includes(option.label));
  return button;
}

/** @param {Table} table */
export function ending(table) {
  return [
    table.result && make("h2", { id: "result", tabIndex: -1 }, table.result.text),
    ...table.faults.map(findingBox),
  ];
}

/** @param {Table} table */
function logList(table) {
  return make("ol", { className: "log", tabIndex: 0, ariaLabel: "What has happened" },
    table.log_start > 0 && make("li", { className: "rule" }, `${table.log_start} earlier lines`),
    table.log.map(({ kind, text }) => make("li", { className: kind }, text)));
}

/**
 * @param {HTMLElement} view
 * @param {Scene} scene
 * @param {Child[]} controls
 * @param {Child[]} panel
 */
export function drawTable(view, scene, controls, panel) {
  const { table } = scene;
  const round = table.round > 0 && `Round ${table.round}`;
  const moment = [round, table.rule].filter(Boolean).join(" · ");
  const log = logList(table);
  const frames = () => [...view.querySelectorAll(".map-frame")];
  const scrolled = frames().map((frame) => ({ left: frame.scrollLeft, top: frame.scrollTop }));
  refill(view, make("div", { className: "table" },
    make("div", { className: "bar" }, make("h2", {}, moment), controls),
    tableTop(scene),
    make("aside", {}, make("div", { className: "panel", ariaLive: "polite" }, panel), log)));
  frames().forEach((frame, i) => frame.scrollTo(scrolled[i]));
  log.scrollTop = log.scrollHeight;
}
