// The form that says who takes each seat of the next game.
/** @import { GameInfo } from "./types.js" */
import { make, menu, refill } from "./dom.js";

const LONGEST_NAME = 24;

/** Kept from one game to the next. @type {{player: string, name: string}[]} */
let lineup = [];

/**
 * @param {{player: string, name: string}} seat
 * @param {number} index
 * @param {[string, string][]} players
 */
function seatRow(seat, index, players) {
  const name = make("input", { id: `name-${index + 1}`, type: "text", value: seat.name,
    maxLength: LONGEST_NAME, autocomplete: "off", ariaLabel: `The name in seat ${index + 1}` });
  name.oninput = () => (seat.name = name.value);
  function suggestName() {
    const unnamed = `${seat.player === "human" ? "Player" : "Bot"} ${index + 1}`;
    name.placeholder = seat.player === "guest" ? "Name, or let them type it" : unnamed;
  }
  suggestName();
  return make("div", { className: "seat-row" },
    make("label", { htmlFor: `seat-${index + 1}` }, `Seat ${index + 1}`),
    menu(`seat-${index + 1}`, players, seat.player, (chosen) => {
      seat.player = chosen;
      suggestName();
    }),
    name);
}

/**
 * @param {GameInfo} game
 * @param {boolean} takesGuests
 * @param {(plan: {seats: string[], names: string[]}) => Promise<unknown>} start
 */
export function setupForm(game, takesGuests, start) {
  const { min, max } = game.players;
  /** @type {[string, string][]} */
  const counts = Array.from({ length: max - min + 1 }, (_, i) => [`${min + i}`, `${min + i}`]);
  /** @type {[string, string][]} */
  const players = game.bots.map(({ name, label }) => [name, label]);
  players.reverse();
  if (takesGuests) players.unshift(["guest", "a guest, by link"]);
  players.unshift(["human", takesGuests ? "a person at this screen" : "a person"]);

  const rows = make("div", { className: "seat-rows" });
  /** @param {number} count */
  function resize(count) {
    lineup = Array.from({ length: count }, (_, i) => {
      const { player = "", name = "" } = lineup[i] ?? {};
      const usual = i === 0 ? "human" : takesGuests ? "guest" : "search";
      return { player: players.some(([known]) => known === player) ? player : usual, name };
    });
    refill(rows, lineup.map((seat, i) => seatRow(seat, i, players)));
  }
  resize(Math.min(max, Math.max(min, lineup.length)));

  const go = make("button", { id: "start", className: "primary" }, "Start the game");
  const form = make("form", { className: "new-game" },
    make("h2", {}, `Play ${game.name}`),
    make("div", { className: "seat-row" }, make("label", { htmlFor: "players" }, "Players"),
      menu("players", counts, `${lineup.length}`, (count) => resize(Number(count)))),
    rows, go,
    !takesGuests && make("p", { className: "aside" },
      "To seat people on their own phones, serve with ", make("code", {}, "--share"), "."));
  form.onsubmit = async (event) => {
    event.preventDefault();
    go.disabled = true;
    const seats = lineup.map(({ player }) => player);
    const names = lineup.map(({ name }) => name);
    await start({ seats, names }).finally(() => (go.disabled = false));
  };
  return form;
}
