// One seat's table in a game: draws it, and turns clicks and keys into moves.
/** @import { Child } from "./dom.js" */
/** @import { Option, Picture, Sitting } from "./types.js" */
import { button, make } from "./dom.js";
import { drawTable, ending, optionButton, optionMarks } from "./table.js";
import { say, useWords } from "./words.js";

/**
 * What the table needs of the page that it is on. Those that ask the server are awaited. They may
 * resolve to the next sitting, or call `show` with it themselves.
 * @typedef {object} Link
 * @property {(option: number, sitting: Sitting) => unknown} move
 * @property {(picture: Picture, dpi: number) => string} [picture] its address
 * @property {(sitting: Sitting) => {controls?: Child[], panel?: Child[]}} [extras]
 * @property {(sitting: Sitting) => unknown} [undo]
 * @property {(sitting: Sitting) => Promise<number | null | undefined>} [hint] gives an option
 * @property {(seat: number, sitting: Sitting) => unknown} [handOver]
 */

/**
 * @param {HTMLElement} root
 * @param {Link} link
 */
export function sit(root, link) {
  /** @type {Sitting | null} */
  let sitting = null;
  /** @type {number | null} */
  let hinted = null;
  /** @type {[number, number | null] | null} */
  let narrowedTo = null;
  /** @type {Set<number>} */
  const spread = new Set();

  /** @param {(now: Sitting) => unknown} request */
  async function whileBusy(request) {
    if (root.ariaBusy === "true" || !sitting) return;
    root.ariaBusy = "true";
    try {
      const answer = await request(sitting);
      if (answer instanceof Object && "zones" in answer) show(/** @type {Sitting} */ (answer));
    } finally {
      root.ariaBusy = "false";
    }
    const next = root.querySelector(".hinted") ??
      root.querySelector(".moves button, #hand-over, #result");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  /** @param {number} option */
  const move = (option) => whileBusy((now) => link.move(option, now));
  const hint = () => whileBusy(async (now) => {
    hinted = (await link.hint?.(now)) ?? null;
    narrowedTo = null;
    draw();
  });

  /**
   * @param {Option} option
   * @param {[number, number | null]} target
   */
  const uses = (option, [zone, position]) => position === null ? option.zones.includes(zone)
    : option.cards.some((card) => card[0] === zone && card[1] === position);

  /**
   * @param {number} zone
   * @param {number | null} position
   */
  function actionFor(zone, position) {
    const options = sitting?.decision?.options ?? [];
    const using = options.filter((option) => uses(option, [zone, position]));
    const [only] = using;
    if (!only) return null;
    if (using.length === 1) return () => move(options.indexOf(only));
    return () => {
      narrowedTo = [zone, position];
      draw();
    };
  }

  /** @param {Sitting} now */
  function movePanel(now) {
    const { decision, turn } = now;
    if (turn === null) return [];
    if (!decision) {
      return [make("h2", {}, `Seat ${turn} is next`), link.handOver &&
        button("hand-over", `I am seat ${turn}`, () => whileBusy(() => link.handOver?.(turn, now)))];
    }
    const marks = optionMarks(now);
    const moves = decision.options.map((option, index) =>
      (!narrowedTo || uses(option, narrowedTo)) && optionButton(option, index, marks(option), {
        onclick: () => move(index),
        className: index === hinted ? "hinted" : "",
      }));
    return [make("h2", {}, decision.prompt), make("div", { className: "moves" }, moves),
      narrowedTo && button("all-moves", "Show all moves", () => {
        narrowedTo = null;
        draw();
      })];
  }

  function draw() {
    if (!sitting) return;
    const { controls = [], panel = [] } = link.extras?.(sitting) ?? {};
    drawTable(root, { table: sitting, actionFor, spread, redraw: draw }, [
      link.undo && button("undo", say("Undo"), () => whileBusy((now) => link.undo?.(now)),
        sitting.can_undo),
      link.hint && button("hint", say("Hint"), hint, sitting.decision !== null),
      ...controls,
    ], [...movePanel(sitting), ...ending(sitting), ...panel]);
  }

  /** @param {Sitting & {words?: Record<string, string>}} next */
  function show(next) {
    if (next.version !== sitting?.version || next.seat !== sitting.seat) narrowedTo = hinted = null;
    sitting = next;
    root.ariaBusy ??= "false";
    useWords(next.words);
    draw();
  }

  /** @param {string} key */
  function onKey(key) {
    const id = { u: "undo", h: "hint" }[key] ??
      (/^[1-9]$/.test(key) && `option-${Number(key) - 1}`);
    const target = id && root.querySelector(`#${id}`);
    if (target instanceof HTMLElement) target.click();
  }

  return { show, onKey };
}
