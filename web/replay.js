/** @import { Option, ReplayStep, Scene } from "./table/types.js" */
import { ask } from "./api.js";
import { button, byId, make, menu } from "./dom.js";
import { findingBox } from "./findings.js";
import { language } from "./pictures.js";
import { makeFrame } from "./table/frame.js";
import { listed, moveList, optionButton } from "./table/moves.js";
import { positionAt } from "./table/position.js";
import { resultsTable } from "./table/results.js";
import { useWords } from "./words.js";

/** @typedef {{name: string, step: number, seat: number}} Moment a seat of 0 sees everything */

/** @type {Moment} */
let wanted = { name: "", step: 0, seat: 0 };
/** @type {ReplayStep | null} */
let shown = null;
/** @type {number | undefined} */
let openedAt;
const frame = makeFrame(byId("replay-view", HTMLElement));

/** @param {Partial<Moment>} change */
async function go(change) {
  const asked = (wanted = { ...wanted, ...change });
  const answer = await ask("replay", { ...asked, lang: language() });
  if (asked !== wanted) return;
  shown = answer;
  wanted.step = answer.step;
  draw(answer);
}

/** @param {number} step */
const goTo = (step) => go({ step: Math.max(0, Math.min(step, shown?.steps ?? 0)) });

/** @param {ReplayStep} moment */
function controlsOf({ step, steps, seats }) {
  const slider = make("input",
    { id: "step", type: "range", ariaLabel: "Move", max: `${steps}`, value: `${step}` });
  slider.onchange = () => goTo(slider.valueAsNumber);
  /** @type {[string, string][]} */
  const viewers = seats.map(({ name }, i) => [`${i + 1}`, name]);
  return [
    button("first", "Start", () => goTo(0)),
    button("previous", "← Back", () => goTo(wanted.step - 1)),
    button("next", "Next →", () => goTo(wanted.step + 1)),
    button("last", "End", () => goTo(steps)),
    slider,
    make("label", {}, "Seen by ", menu("viewer", [["0", "all cards up"], ...viewers],
      `${wanted.seat}`, (seat) => go({ seat: Number(seat) }))),
  ];
}

/**
 * @param {Scene} scene
 * @param {ReplayStep} moment
 */
function movesOf(scene, { decision, chosen, step }) {
  if (!decision) return null;
  const made = chosen === null ? null : decision.options[chosen]?.same_as ?? chosen;
  return moveList(listed(decision).map((index) => {
    const move =
      optionButton(scene, /** @type {Option} */ (decision.options[index]), index, Infinity);
    move.onclick = () => goTo(step + 1);
    move.disabled = index !== made;
    if (index === made) {
      move.classList.add("chosen");
      move.append(make("b", {}, "chosen"));
    }
    return move;
  }));
}

/** @param {ReplayStep} moment */
function draw(moment) {
  const { step, steps, seat, seats, decision, turn, result, notices, faults } = moment;
  useWords(moment.words);
  frame.mount();
  const scene = frame.draw(moment, positionAt(moment, Infinity).position, { near: seat });
  const who = seats[(turn ?? 0) - 1]?.name;
  const hasStandings = result !== null && result.standings.length > 0;
  frame.ask([make("small", { id: "progress" }, `${wanted.name}: ${step} of ${steps} moves made`),
    result ? make("h2", hasStandings ? {} : { id: "result" }, result.text)
      : make("h2", {}, decision ? `${who}: ${decision.prompt}` : who)], [movesOf(scene, moment)]);
  frame.setPanel([...notices.map((notice) => make("p", { className: "finding warning" }, notice)),
    ...faults.map(findingBox),
    hasStandings && make("div", { className: "sheet" }, resultsTable(moment, result))]);
  frame.setControls(controlsOf(moment));
  frame.settle(true);
  frame.element.querySelector(".chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * @param {string} name
 * @param {number} [step] to open it at
 */
export function showReplay(name, step) {
  const isOpen = name === wanted.name && step === openedAt;
  openedAt = step;
  return go(isOpen ? {} : { name, step: step ?? 0, seat: 0 });
}

/** @param {string} key */
export function onReplayKey(key) {
  if (key === "ArrowLeft") goTo(wanted.step - 1);
  if (key === "ArrowRight") goTo(wanted.step + 1);
  if (key === "z") frame.zoom.toggle();
}
