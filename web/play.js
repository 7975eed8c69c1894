/** @import { GameInfo, Option, Sitting, State } from "./types.js" */
import { ask, Refusal } from "./api.js";
import { button, byId, make, menu, refill, toast } from "./dom.js";
import { language } from "./pictures.js";
import { drawTable, ending, optionButton, optionMarks } from "./table.js";

/** @type {GameInfo} */
let game;
/** @type {Sitting | null} */
let sitting = null;
/** Who takes each seat of the next game. @type {string[]} */
let lineup = [];
/** @typedef {[number, number | null]} Target a zone's id, and a card's position in it if any */
/** Set by clicking a card or space that several moves use. @type {Target | null} */
let narrowedTo = null;
/** @type {number | null} */
let hinted = null;
/** @type {Set<number>} */
const spread = new Set();
let busy = false;

const view = () => byId("play-view", HTMLElement);

/** @param {Sitting | null} next */
function remember(next) {
  sitting = next;
  narrowedTo = hinted = null;
  if (next) sessionStorage.setItem("game", JSON.stringify({ id: next.id, seat: next.seat }));
  else sessionStorage.removeItem("game");
}

/**
 * Runs one request at a time, so that a double click is one move.
 * @param {() => Promise<void>} request
 */
async function whileBusy(request) {
  if (busy) return;
  busy = true;
  view().ariaBusy = "true";
  try {
    await request();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
    await resume();
  } finally {
    busy = false;
    view().ariaBusy = "false";
  }
  draw();
  const next = view().querySelector(".hinted") ??
    view().querySelector(".moves button, #hand-over, #result");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * @param {string} action
 * @param {object} more
 */
function post(action, more = {}) {
  const { id, seat, version } = /** @type {Sitting} */ (sitting);
  return ask(`games/${id}/${action}`, { lang: language() }, { seat, version, ...more });
}

async function resume() {
  const kept = sessionStorage.getItem("game");
  if (!kept) return;
  const { id, seat } = JSON.parse(kept);
  try {
    const found = await ask(`games/${id}`, { seat, lang: language() });
    if (found.version === sitting?.version && seat === sitting?.seat) sitting = found;
    else remember(found);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
    remember(null);
  }
}

/** @param {number} option */
const move = (option) => whileBusy(async () => remember(await post("move", { option })));
const undo = () => whileBusy(async () => remember(await post("undo")));
const hint = () => whileBusy(async () => {
  hinted = (await post("hint")).option;
  narrowedTo = null;
});
const save = () => whileBusy(async () => toast(`Saved as ${(await post("save")).file}`));
const start = () => whileBusy(async () => {
  spread.clear();
  remember(await ask("games", { lang: language() }, { seats: lineup }));
});
const leave = () => whileBusy(async () => {
  await post("leave");
  remember(null);
});
/** @param {string} id @param {number} seat */
const handOver = (id, seat) => whileBusy(async () =>
  remember(await ask(`games/${id}`, { seat, lang: language() })));

function drawSetup() {
  if (!game.has_rules) {
    refill(view(), make("p", { className: "aside" },
      'This game has no rules to play yet. Add rules = "rules.lua" under [game].'));
    return;
  }
  const { min, max } = game.players;
  /** @param {number} count */
  const resize = (count) =>
    (lineup = Array.from({ length: count }, (_, i) => lineup[i] ?? (i ? "search" : "human")));
  resize(Math.min(max, Math.max(min, lineup.length)));
  /** @type {[string, string][]} */
  const counts = Array.from({ length: max - min + 1 }, (_, i) => [`${min + i}`, `${min + i}`]);
  /** @type {[string, string][]} */
  const players = game.bots.map(({ name, label }) => [name, label]);
  players.reverse().unshift(["human", "a person"]);
  refill(view(), make("div", { className: "setup" },
    make("h2", {}, `Play ${game.name}`),
    make("label", {}, "Players", menu("players", counts, `${lineup.length}`, (count) => {
      resize(Number(count));
      drawSetup();
    })),
    lineup.map((player, i) => make("label", {}, `Seat ${i + 1}`,
      menu(`seat-${i + 1}`, players, player, (chosen) => (lineup[i] = chosen)))),
    Object.assign(button("start", "Start the game", start), { className: "primary" })));
}

/**
 * @param {Option} option
 * @param {Target} target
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
  const { id, decision, turn } = now;
  if (turn === null) return [];
  if (!decision) {
    return [make("h2", {}, `Seat ${turn} is next`),
      make("p", {}, "Hand over the screen. Their cards stay hidden until they press this."),
      button("hand-over", `I am seat ${turn}`, () => handOver(id, turn))];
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
  if (!sitting) return drawSetup();
  const controls = [
    button("undo", "Undo (U)", undo, sitting.can_undo),
    button("hint", "Hint (H)", hint, sitting.decision !== null),
    button("save", "Save replay", save),
    button("leave", "New game", () =>
      (sitting?.turn === null || confirm("Leave this game unfinished?")) && leave()),
  ];
  const notice = sitting.outdated && make("p", { className: "aside" },
    "The game's files have changed. This game goes on as it began; a new one uses them.");
  drawTable(view(), { table: sitting, actionFor, spread, redraw: draw }, controls,
    [notice, ...movePanel(sitting), ...ending(sitting)]);
}

/** @param {State} state */
export async function showPlay(state) {
  game = /** @type {GameInfo} */ (state.game);
  if (busy) return;
  await resume();
  draw();
}

/** @param {string} key */
export function onPlayKey(key) {
  const id = { u: "undo", h: "hint" }[key] ?? (/^[1-9]$/.test(key) && `option-${Number(key) - 1}`);
  const target = id && view().querySelector(`#${id}`);
  if (target instanceof HTMLElement) target.click();
}
