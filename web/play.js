/** @import { GameInfo, Sitting, State } from "./types.js" */
import { ask, Refusal } from "./api.js";
import { button, byId, make, menu, refill, toast } from "./dom.js";
import { language } from "./pictures.js";
import { sit } from "./sitting.js";

/** @type {GameInfo} */
let game;
/** @type {Sitting | null} */
let sitting = null;
/** Who takes each seat of the next game. @type {string[]} */
let lineup = [];

const view = () => byId("play-view", HTMLElement);
const query = () => ({ lang: language(), screen: "shared" });

/** @param {Sitting | null} next */
function remember(next) {
  sitting = next;
  if (next) sessionStorage.setItem("game", JSON.stringify({ id: next.id, seat: next.seat }));
  else sessionStorage.removeItem("game");
  if (next) table.show(next);
  else drawSetup();
}

/**
 * After a refusal, shows the game as it is now.
 * @template Answer
 * @param {() => Promise<Answer>} request
 */
async function attempt(request) {
  try {
    return await request();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
    await resume();
    return undefined;
  }
}

/**
 * @param {string} action
 * @param {object} more
 */
function post(action, more = {}) {
  const { id, seat, version } = /** @type {Sitting} */ (sitting);
  return ask(`games/${id}/${action}`, query(), { seat, version, ...more });
}

async function resume() {
  const kept = sessionStorage.getItem("game");
  if (!kept) return drawSetup();
  const { id, seat } = JSON.parse(kept);
  try {
    remember(await ask(`games/${id}`, { seat, ...query() }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
    remember(null);
  }
}

const save = () => attempt(async () => toast(`Saved as ${(await post("save")).file}`));
const start = () => attempt(async () => remember(await ask("games", query(), { seats: lineup })));
const leave = () => attempt(async () => {
  await post("leave");
  remember(null);
});

const table = sit(view(), {
  move: (option) => attempt(async () => remember(await post("move", { option }))),
  undo: () => attempt(async () => remember(await post("undo"))),
  hint: () => attempt(async () => (await post("hint")).option),
  handOver: (seat, { id }) =>
    attempt(async () => remember(await ask(`games/${id}`, { seat, ...query() }))),
  extras: ({ turn, outdated }) => ({
    controls: [button("save", "Save replay", save), button("leave", "New game", () =>
      (turn === null || confirm("Leave this game unfinished?")) && leave())],
    panel: [outdated && make("p", { className: "aside" },
      "The game's files have changed. This game goes on as it began; a new one uses them.")],
  }),
});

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

/** @param {State} state */
export async function showPlay(state) {
  game = /** @type {GameInfo} */ (state.game);
  await resume();
}

export const onPlayKey = table.onKey;
