/** @import { ReplayStep } from "./types.js" */
import { ask } from "./api.js";
import { button, byId, make, menu } from "./dom.js";
import { language } from "./pictures.js";
import { drawTable, ending, optionButton, optionMarks } from "./table.js";

/** @typedef {{name: string, step: number, seat: number}} Moment a seat of 0 sees everything */

/** @type {Moment} */
let wanted = { name: "", step: 0, seat: 0 };
/** @type {ReplayStep | null} */
let shown = null;
/** @type {Set<number>} */
const spread = new Set();

/** @param {Partial<Moment>} change */
async function go(change) {
  const asked = (wanted = { ...wanted, ...change });
  const answer = await ask("replay", { ...asked, lang: language() });
  if (asked !== wanted) return;
  shown = answer;
  wanted.step = answer.step;
  draw();
}

/** @param {number} step */
const goTo = (step) => go({ step: Math.max(0, Math.min(step, shown?.steps ?? 0)) });

function draw() {
  if (!shown) return;
  const { step, steps, decision, chosen, turn, notices } = shown;
  const slider = make("input",
    { id: "step", type: "range", ariaLabel: "Move", max: `${steps}`, value: `${step}` });
  slider.onchange = () => goTo(slider.valueAsNumber);
  /** @type {[string, string][]} */
  const viewers = shown.seats.map((_, i) => [`${i + 1}`, `seat ${i + 1}`]);
  const controls = [
    button("first", "Start", () => goTo(0)),
    button("previous", "← Back", () => goTo(wanted.step - 1)),
    slider,
    button("next", "Next →", () => goTo(wanted.step + 1)),
    button("last", "End", () => goTo(steps)),
    make("label", {}, "Seen by ", menu("viewer", [["0", "all cards up"], ...viewers],
      `${wanted.seat}`, (seat) => go({ seat: Number(seat) }))),
  ];
  const marks = optionMarks(shown);
  const panel = [
    make("p", { id: "progress", className: "aside" },
      `${wanted.name}: ${step} of ${steps} moves made`),
    ...notices.map((notice) => make("p", { className: "finding warning" }, notice)),
    decision && make("h2", {}, `Seat ${turn}: ${decision.prompt}`),
    decision && make("div", { className: "moves" }, decision.options.map((option, index) =>
      optionButton(option, index, marks(option), index === chosen
        ? { className: "chosen", onclick: () => goTo(step + 1) }
        : { disabled: true }))),
    ...ending(shown),
  ];
  drawTable(byId("replay-view", HTMLElement),
    { table: shown, actionFor: () => null, spread, redraw: draw }, controls, panel);
}

/** @param {string} name */
export function showReplay(name) {
  return go(name === wanted.name ? {} : { name, step: 0, seat: 0 });
}

/** @param {string} key */
export function onReplayKey(key) {
  if (key === "ArrowLeft") goTo(wanted.step - 1);
  if (key === "ArrowRight") goTo(wanted.step + 1);
}
