// One seat's table in a game: plays out what has happened, and then asks for a move.
/** @import { Child } from "./dom.js" */
/** @import { Picture, Scene, Sitting } from "./table/types.js" */
import { button, make } from "./dom.js";
import { findingBox } from "./findings.js";
import { makeChoosing } from "./table/choosing.js";
import { makeFrame } from "./table/frame.js";
import { pointAt } from "./table/moves.js";
import { fetchAhead, isWorthAPause, playStep } from "./table/playout.js";
import { positionAt } from "./table/position.js";
import { resultsTable } from "./table/results.js";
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
 * In milliseconds. The second half of a double click, or of Enter twice, must not act on what the
 * first brought up. So nothing counts this soon after a move, or after new moves are shown.
 */
const afterAMove = 500;
const afterNewMoves = 300;

/** @param {number} milliseconds */
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Whether both are of one game, through the same eyes.
 * @param {Sitting} one
 * @param {Sitting} other
 */
const isOneView = (one, other) =>
  one.id === other.id && one.seat === other.seat && one.hand_over === other.hand_over;

/**
 * The step from which to play out a sitting that follows another.
 * @param {Sitting} next
 * @param {Sitting | null} last
 * @param {number} played of the last
 */
function firstUnseen(next, last, played) {
  if (next.hand_over) return next.told;
  return last && isOneView(last, next) ? Math.min(played, next.told) : next.new_from;
}

/**
 * @param {HTMLElement} root
 * @param {Link} link
 */
export function sit(root, link) {
  const frame = makeFrame(root, link.picture);
  /** @type {Sitting} */
  let sitting;
  /** @type {Scene | null} */
  let scene = null;
  /** @type {ReturnType<NonNullable<Link["extras"]>>} */
  let extras = {};
  /** The first step that this seat has not been shown. */
  let played = 0;
  /** Ends the step that is being played out. @type {(() => void) | null} */
  let cutShort = null;
  let [holds, freshMoves, showsResults] = [0, 0, true];

  /** No click counts until the work is done. @param {Promise<unknown>} work */
  async function hold(work) {
    root.ariaBusy = `${++holds > 0}`;
    try {
      await work;
    } finally {
      root.ariaBusy = `${--holds > 0}`;
    }
  }

  /** Whether the clicks that the system is counting together have already made a move. */
  let clicksHaveActed = false;
  root.addEventListener("click", ({ detail }) => (clicksHaveActed &&= detail > 1), true);
  const isReady = () => holds === 0 && !clicksHaveActed;

  /** @param {(now: Sitting) => unknown} request */
  function act(request) {
    frame.zoom.close();
    frame.status.focus({ preventScroll: true });
    freshMoves++;
    clicksHaveActed = true;
    hold(wait(afterAMove).then(() => freshMoves--));
    return hold(Promise.resolve(request(sitting)).then((answer) => {
      if (answer instanceof Object && "zones" in answer) show(/** @type {Sitting} */ (answer));
    }));
  }

  /**
   * @param {string} id
   * @param {string} label
   * @param {(now: Sitting) => unknown} request
   */
  const actButton = (id, label, request) => make("button",
    { id, type: "button", onclick: () => isReady() && act(request) }, label);

  const choosing = makeChoosing({ root, zoom: frame.zoom, isReady, redraw: drawAtRest,
    move: (option) => act((now) => link.move(option, now)) });

  async function hint() {
    const asked = sitting;
    const option = await link.hint?.(asked);
    if (typeof option !== "number" || sitting.version !== asked.version) return;
    choosing.hint(asked.decision?.options[option]?.same_as ?? option);
    /** @type {HTMLElement | null} */ (root.querySelector(".hinted"))?.focus();
  }

  function drawControls() {
    frame.setControls([
      link.undo && Object.assign(actButton("undo", say("Undo"), (now) => link.undo?.(now)),
        { disabled: !sitting.can_undo, title: "U" }),
      link.hint && Object.assign(
        button("hint", say("Hint"), () => isReady() && hold(hint()), sitting.decision !== null),
        { title: "H" }),
      ...extras.controls ?? []]);
  }

  /** @param {number} turn */
  function drawHandOver(turn) {
    const who = sitting.seats[turn - 1]?.name ?? "";
    frame.ask([make("h2", {}, say("{who} is next", { who }))], []);
    frame.cover([make("h2", {}, say("Hand over to {who}", { who })),
      make("p", {}, say("Nothing private is shown until they press this.")),
      Object.assign(actButton("hand-over", say("I am {who}", { who }),
        (now) => link.handOver?.(turn, now)), { className: "primary" })]);
  }

  /** @param {NonNullable<Sitting["result"]>} result */
  function drawEnding(result) {
    const toggle = button("results", showsResults ? say("See the table") : say("Results"), () => {
      showsResults = !showsResults;
      drawAtRest();
    });
    const said = result.standings.length > 0 ? resultsTable(sitting, result)
      : [make("h2", { id: "result" }, result.text)];
    frame.ask([make("small", {}, say("The game is over")), make("h2", {}, result.text)], [toggle]);
    frame.cover(showsResults
      ? [...said, ...sitting.faults.map(findingBox), ...extras.panel ?? []] : []);
  }

  function drawAtRest() {
    const { decision, turn, result, hand_over } = sitting;
    scene = frame.draw(sitting, positionAt(sitting, Infinity).position,
      { near: hand_over ? null : sitting.seat, offers: decision && choosing.offersFor(decision) });
    frame.setPanel(result ? [] : extras.panel ?? []);
    if (result) {
      drawEnding(result);
    } else if (hand_over && turn !== null) {
      drawHandOver(turn);
    } else if (decision) {
      frame.cover([]);
      frame.ask([make("small", {}, say("Your move")), make("h2", {}, decision.prompt),
        decision.how_many && make("p", { className: "how-many" }, decision.how_many)],
      choosing.list(scene, decision), true);
    } else {
      const who = sitting.seats[(turn ?? 0) - 1]?.name;
      frame.cover([]);
      frame.ask([make("h2", { className: "waiting" },
        who ? say("Waiting for {who}", { who }) : say("Waiting for another player"))], []);
    }
    frame.settle(true);
    pointAt(root, choosing.pointed());
  }

  function skip() {
    if (freshMoves > 0) return;
    played = Infinity;
    cutShort?.();
  }

  /** Plays the steps of one sitting, until they run out, are skipped, or a newer sitting comes. */
  async function playSteps(standing = sitting) {
    const table = sitting;
    const { position, toCome } = positionAt(table, played, scene?.position);
    const draw = () => {
      scene = frame.draw(table, position, { near: table.seat, standing, until: played });
      const line = table.log.filter(({ step, kind }) =>
        step < played && step >= table.new_from && kind !== "rule").at(-1);
      frame.ask([make("p", { className: "caption" }, line?.text)],
        [button("skip", say("Skip"), skip)]);
      frame.settle(false);
      return scene;
    };
    frame.cover([]);
    fetchAhead(draw());
    for (const step of toCome) {
      if (sitting !== table || played >= table.told) return;
      played = step.news.step + 1;
      const isOwnMove = step.news.step === table.new_from;
      if (isOwnMove || !isWorthAPause(table, step)) {
        step.redo();
        continue;
      }
      const { overlays, lasts } = playStep(root, step, /** @type {Scene} */ (scene), () => {
        step.redo();
        return draw();
      });
      frame.stage.append(...overlays);
      await Promise.race([wait(lasts), new Promise((resolve) => (cutShort = () => resolve(null)))]);
      for (const overlay of overlays) overlay.remove();
    }
    if (sitting === table) played = table.told;
  }

  /** @param {Sitting} standing whose scores stay up meanwhile */
  async function playOut(standing) {
    cutShort = () => {};
    try {
      while (played < sitting.told && sitting.news.length > 0) await playSteps(standing);
    } finally {
      cutShort = null;
    }
    played = sitting.told;
    drawAtRest();
    hold(wait(afterNewMoves));
  }

  /** @param {Sitting} next */
  function show(next) {
    /** @type {Sitting | null} */
    const last = root.contains(frame.element) ? sitting : null;
    const isSameSeat = last !== null && isOneView(last, next);
    sitting = next;
    if (!isSameSeat || last.version !== next.version) frame.mount();
    useWords(next.words);
    extras = link.extras?.(next) ?? {};
    drawControls();
    if (isSameSeat && last.version === next.version) return void (cutShort || drawAtRest());
    choosing.forget();
    showsResults = true;
    played = firstUnseen(next, last, played);
    if (!isSameSeat) {
      frame.zoom.close();
      cutShort?.();
      scene = null;
    }
    if (!cutShort) hold(playOut(isSameSeat ? last : next));
  }

  frame.felt.addEventListener("click", ({ target }) => {
    if (cutShort && target instanceof Element && !target.closest("button")) skip();
  });

  /** @param {string} key */
  function onKey(key) {
    if (!root.contains(frame.element)) return;
    if (key === "z") return frame.zoom.toggle();
    if (frame.zoom.isOpen()) return;
    if (cutShort) return void ([" ", "Escape", "s"].includes(key) && skip());
    const id = { u: "undo", h: "hint", r: "turn", Escape: "all-moves" }[key];
    const target = id ? root.querySelector(`#${id}`)
      : [...root.querySelectorAll(".moves kbd")].find((each) => each.textContent === key);
    if (target instanceof HTMLElement) target.click();
  }

  return { show, onKey };
}
