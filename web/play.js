// The Play tab: the form for a new game and the shared tables, or else one game on this screen.
/** @import { GameInfo, State } from "./types.js" */
/** @import { OwnSitting, Sharing } from "./sharing.js" */
import { ask, LostConnection, Refusal } from "./api.js";
import { button, byId, fill, make, refill, toast } from "./dom.js";
import { feedbackPanel, flagButton } from "./feedback.js";
import { follow } from "./follow.js";
import { tableCard } from "./invitations.js";
import { language } from "./pictures.js";
import { setupForm } from "./setup.js";
import { sit } from "./sitting.js";

/** @type {GameInfo} */
let game;
/** @type {OwnSitting | null} */
let sitting = null;
/** Of a table with guests, while it is shown. @type {ReturnType<typeof follow> | null} */
let news = null;
/** @type {HTMLElement | null} */
let questions = null;
const tables = make("div", { id: "shared-tables" });
let tablesShown = "";
let tablesTimer = 0;

const view = () => byId("play-view", HTMLElement);
const query = () => ({ lang: language(), screen: "shared" });

/** @param {OwnSitting} next */
function show(next) {
  sitting = next;
  sessionStorage.setItem("game", JSON.stringify({ id: next.id, seat: next.seat ?? 0 }));
  table.show(next);
}

/**
 * Shows that seat, and follows it if guests may move.
 * @param {OwnSitting} next
 */
function takeSeat(next) {
  news?.stop();
  news = null;
  if (next.id !== sitting?.id) questions = null;
  show(next);
  if (!next.has_guests) return;
  news = follow(`games/${next.id}`, {
    query: () => ({ seat: next.seat ?? 0, ...query() }),
    onNews: show,
    onTrouble: (error) => error instanceof Refusal && resume(),
  });
}

/** @param {OwnSitting} next */
const accept = (next) => (news ? news.accept(next) : show(next));

function standUp() {
  news?.stop();
  news = sitting = null;
  sessionStorage.removeItem("game");
  return drawLobby();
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
    if (!(error instanceof Refusal || error instanceof LostConnection)) throw error;
    toast(error.message);
    if (sitting && error instanceof Refusal) await resume();
    return undefined;
  }
}

/**
 * @param {string} action
 * @param {object} more
 */
function post(action, more = {}) {
  const { id, seat, version } = /** @type {OwnSitting} */ (sitting);
  return ask(`games/${id}/${action}`, query(), { seat: seat ?? 0, version, ...more });
}

/**
 * @param {string} id
 * @param {number} seat
 */
const open = async (id, seat) => takeSeat(await ask(`games/${id}`, { seat, ...query() }));

async function resume() {
  const kept = sessionStorage.getItem("game");
  if (!kept) return drawLobby();
  const { id, seat } = JSON.parse(kept);
  try {
    await open(id, seat);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
    await standUp();
  }
}

/** @param {{seats: string[], names: string[]}} plan */
const start = (plan) => attempt(async () => {
  const first = await ask("games", query(), plan);
  if (!first.has_guests) return takeSeat(first);
  await drawTables();
  document.getElementById(`open-${first.id}`)?.focus();
});
const save = () => attempt(async () => toast(`Saved as ${(await post("save")).file}`));
const leave = () => attempt(async () => {
  await post("leave");
  await standUp();
});

/** @param {OwnSitting} now */
function extras(now) {
  /** @type {import("./feedback.js").AskForSeat} */
  const askForSeat = (route, seat, body) =>
    ask(`games/${now.id}/${route}`, { seat, ...query() }, body);
  /** @type {[number, string][]} */
  const people = now.seats_here.map((seat) => [seat, now.seats[seat - 1]?.name ?? ""]);
  if (!now.result) questions = null;
  else if (people.length > 0) questions ??= feedbackPanel(askForSeat, people);
  return {
    controls: [
      flagButton(askForSeat, now),
      // The replay of a shared game would give its hands away, and is kept when it ends.
      !now.has_guests && button("save", "Save replay", save),
      now.has_guests ? button("links", "Links and tables", () => attempt(standUp))
        : button("leave", "New game", () =>
          (now.turn === null || confirm("Leave this game unfinished?")) && leave()),
    ],
    panel: [
      now.trouble && make("p", { className: "finding error" }, now.trouble),
      now.outdated && make("p", { className: "aside" },
        "The game's files have changed. This game goes on as it began; a new one uses them."),
      questions,
    ],
  };
}

const table = sit(view(), {
  move: (option) => attempt(async () => accept(await post("move", { option }))),
  undo: () => attempt(async () => accept(await post("undo"))),
  hint: () => attempt(async () => (await post("hint")).option),
  handOver: (seat, { id }) => attempt(() => open(id, seat)),
  extras: (now) => extras(/** @type {OwnSitting} */ (now)),
});

/** Draws them again every second, for as long as they are in view. */
async function drawTables() {
  /** @type {Sharing} */
  const sharing = await ask("tables");
  clearTimeout(tablesTimer);
  if (sharing.address) {
    // The page's banner tells of a lost connection, and has this tab drawn again afterwards.
    tablesTimer = setTimeout(() => tables.checkVisibility() && drawTables().catch(() => {}), 1000);
  }
  if (JSON.stringify(sharing) === tablesShown) return sharing;
  tablesShown = JSON.stringify(sharing);
  refill(tables, sharing.tables.map((each, index) => tableCard(each, index, {
    open: ({ id }, seat) => attempt(() => open(id, seat)),
    redraw() {
      tablesShown = "";
      return drawTables();
    },
  })).reverse(), sharing.address && make("p", { className: "aside" }, sharing.tables.length > 0
    ? "Each guest scans their own code. Whoever has a link can see that seat's cards and play them."
    : "Each guest gets a link and a QR code here when the game starts."));
  return sharing;
}

async function drawLobby() {
  if (!game.has_rules) {
    fill(view(), make("p", { className: "aside" },
      'This game has no rules to play yet. Add rules = "rules.lua" under [game].'));
    return;
  }
  const { address } = await drawTables();
  if (sitting) return;
  refill(view(),
    make("div", { className: "lobby" }, tables, setupForm(game, address !== null, start)));
}

/** @param {State} state */
export async function showPlay(state) {
  game = /** @type {GameInfo} */ (state.game);
  await resume();
}

/** @param {string} key */
export const onPlayKey = (key) => sitting && table.onKey(key);
