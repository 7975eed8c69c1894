// The parts of the screen round a table, for a game in play and for a replay alike.
/** @import { Child } from "../dom.js" */
/** @import { Offers, Picture, Position, Scene, Table } from "./types.js" */
import { fill, make, refill } from "../dom.js";
import { say } from "../words.js";
import { imagesFrom } from "./cards.js";
import { feltOf, fit } from "./felt.js";
import { coloured, playerPanels } from "./players.js";
import { makeZoom } from "./zoom.js";

/** With more of the page above it than this, in CSS pixels, the table scrolls that out of view. */
const mostAbove = 110;

/**
 * Leaves alone the nodes that are there already, so that a form keeps its focus.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
function keep(element, children) {
  const wanted = children.filter(Boolean);
  const isSame = wanted.length === element.childNodes.length &&
    wanted.every((child, at) => child === element.childNodes[at]);
  if (!isSame) refill(element, wanted);
}

/**
 * @param {Table} table
 * @param {number} until the first step not to tell
 * @param {boolean} marksNew
 */
function logLines({ log, log_start, new_from }, until, marksNew) {
  let heading = "";
  // A rule's heading is left out where it repeats the last, or nothing has happened under it yet.
  const told = log.filter(({ step }) => step < until).filter(({ kind, text }, at, all) => {
    const isIdle = kind === "rule" && (text === heading || at === all.length - 1);
    if (kind === "rule" || kind === "round") heading = text;
    return !isIdle;
  });
  /** @param {{step: number}} line */
  const isNew = ({ step }) => marksNew && step >= new_from;
  return [log_start > 0 && make("li", { className: "rule" }, "…"), ...told.flatMap((line, at) => [
    isNew(line) && !isNew(told[at - 1] ?? { step: -1 }) &&
      make("li", { className: "since" }, say("New")),
    coloured(make("li", { className: [line.kind, isNew(line) && "new", line.forced && "forced"]
      .filter(Boolean).join(" ") }, line.text), line.seat)])];
}

/**
 * Where the table is too large to fit, scrolls to what can be clicked, or else to its middle.
 * @param {HTMLElement} felt
 */
function revealOffers(felt) {
  const targets = [...felt.querySelectorAll(".middle .legal, .rivals .legal")];
  const target = targets[0] ?? felt.querySelector(".lies-centre");
  if (!target) return;
  const map = target.closest(".map-frame");
  const { bottom } = (targets.at(-1) ?? target).getBoundingClientRect();
  const { top, left, width } = target.getBoundingClientRect();
  map?.scrollBy(left - map.getBoundingClientRect().left - (map.clientWidth - width) / 2, 0);
  const from = felt.getBoundingClientRect();
  const to = felt.querySelector(".seat.own")?.getBoundingClientRect().top ?? from.bottom;
  if (top >= from.top && bottom <= to) return;
  felt.scrollTop += Math.min(top - from.top - 8, bottom - to + 12);
}

/**
 * @param {HTMLElement} root
 * @param {(picture: Picture, dpi: number) => string} [address] of a picture
 */
export function makeFrame(root, address) {
  const image = imagesFrom(address);
  const zoom = makeZoom(image);
  const prompt = make("div", { className: "prompt" });
  const status = make("div", { className: "status", role: "status", tabIndex: -1 });
  const actions = make("div", { className: "actions" });
  const felt = make("div", { className: "felt table-top" });
  const sheet = make("div", { className: "sheet" });
  const curtain = make("div", { className: "curtain", hidden: true }, sheet);
  const players = make("ol", { className: "players" });
  const moment = make("button", { type: "button", className: "moment", ariaExpanded: "false" });
  const log = make("ol", { className: "log", tabIndex: 0 });
  const panel = make("div", { className: "panel" });
  const controls = make("div", { className: "controls" });
  const story = make("div", { className: "story" }, moment, log);
  const stage = make("div", { className: "stage" }, felt, curtain);
  fill(prompt, status, actions);
  const element = make("div", { className: "table" },
    make("div", { className: "main" }, prompt, stage),
    make("aside", {}, players, panel, story, controls), zoom.elements);

  moment.onclick = () => {
    moment.ariaExpanded = `${story.classList.toggle("open")}`;
    log.scrollTop = log.scrollHeight;
  };

  function fillWindow() {
    const above = element.getBoundingClientRect().top + scrollY;
    element.style.setProperty("--above", `${above > mostAbove ? 0 : above}px`);
  }
  new ResizeObserver(() => felt.clientHeight > 0 && settle(true)).observe(stage);
  addEventListener("resize", () => element.isConnected && fillWindow());

  /** Takes over the root, and brings the whole table into view. */
  function mount() {
    if (element.parentNode !== root) fill(root, element);
    fillWindow();
    element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Table} table
   * @param {Position} position
   * @param {object} how
   * @param {number | null} how.near
   * @param {Offers | null} [how.offers]
   * @param {Table} [how.standing] the table whose scores and round are shown
   * @param {number} [how.until] the step that a play-out has come to
   * @returns {Scene}
   */
  function draw(table, position, { near, offers = null, standing = table, until = Infinity }) {
    element.lang = table.language;
    zoom.hideLoupe();
    /** @type {Scene} */
    const scene = { table, position, near, offers, zoom, image, drawn: new Map() };
    const isPlayingOut = until !== Infinity;
    const turn = !isPlayingOut ? table.turn
      : table.log.filter(({ step, seat }) => step < until && seat !== null).at(-1)?.seat;
    const scores = standing.seats.map(({ score }, at) => standing.result?.scores[at] ?? score);
    const scrolled = [...felt.querySelectorAll(".map-frame")].map((map) => map.scrollLeft);
    fill(players, playerPanels(scene, scores, turn ?? null));
    fill(felt, feltOf(scene));
    fill(moment, make("b", {}, [standing.round > 0 && say("Round {n}", { n: standing.round }),
      !isPlayingOut && table.rule].filter(Boolean).join(" · ")), make("span", {}, say("Log")));
    fill(log, logLines(table, until, near !== null));
    log.ariaLabel = say("Log");
    fillWindow();
    felt.querySelectorAll(".map-frame").forEach((map, at) => (map.scrollLeft = scrolled[at] ?? 0));
    return scene;
  }

  /**
   * Once everything round the table is in place.
   * @param {boolean} isAtRest
   */
  function settle(isAtRest) {
    fit(felt, isAtRest);
    if (isAtRest) revealOffers(felt);
    log.scrollTop = log.scrollHeight;
  }

  /**
   * @param {Child[]} said
   * @param {Child[]} buttons
   * @param {boolean} isYours
   */
  function ask(said, buttons, isYours = false) {
    prompt.classList.toggle("yours", isYours);
    fill(status, said);
    refill(actions, buttons);
  }

  /** Lays a sheet over the table, or with nothing takes it away. @param {Child[]} children */
  function cover(children) {
    curtain.hidden = children.length === 0;
    felt.inert = !curtain.hidden;
    keep(sheet, children);
  }

  return { element, felt, stage, status, zoom, image, mount, draw, settle, ask, cover,
    /** @param {Child[]} children */
    setPanel: (children) => keep(panel, children),
    /** @param {Child[]} children */
    setControls: (children) => keep(controls, children) };
}
