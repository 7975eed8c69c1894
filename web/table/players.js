// Who plays, and how each of them stands.
/** @import { Scene, Seat } from "./types.js" */
import { make } from "../dom.js";
import { say } from "../words.js";
import { tokenRow } from "./cards.js";
import { changeOf, counterRow, counterText, numberText } from "./counters.js";

/**
 * Gives the element that seat's colour.
 * @template {HTMLElement} Kind
 * @param {Kind} element
 * @param {number | null} seat
 */
export function coloured(element, seat) {
  if (seat !== null) element.dataset.seat = `${((seat - 1) % 8) + 1}`;
  return element;
}

/**
 * The player's name, which takes a move that names them.
 * @param {Scene} scene
 * @param {number} seat
 */
export function nameTag(scene, seat) {
  const options = scene.offers?.forSeat(seat) ?? [];
  const tag = make(options.length > 0 ? "button" : "span", { className: "who" },
    scene.table.seats[seat - 1]?.name);
  scene.offers?.attach(tag, options);
  return coloured(tag, seat);
}

/**
 * @param {Scene} scene
 * @param {Seat} sitter
 * @param {number | null} score
 */
function scoreOf(scene, sitter, score) {
  const counter = sitter.counters.find(({ is_score }) => is_score);
  if (!counter && score === null) return null;
  const name = counter || scene.table.result ? say("score") : say("running score");
  return make("span", { className: "score", title: name },
    counter && changeOf(scene, counter), make("small", {}, name),
    make("b", {}, counter ? counterText(counter.value) : numberText(score ?? 0)));
}

/**
 * @param {Scene} scene
 * @param {(number | null)[]} scores
 * @param {number | null} turn
 */
export function playerPanels(scene, scores, turn) {
  return scene.position.seats.map((sitter, index) => {
    const seat = index + 1;
    const { player, team, counters, tokens } = sitter;
    const note = player === "human" ? seat === scene.near && say("you")
      : player.includes(".lua") ? say("bot") : player;
    const panel = make("li", { className: seat === turn ? "player to-play" : "player" },
      make("h3", {}, nameTag(scene, seat), note && make("small", {}, note),
        team !== null && make("span", { className: "team" }, team), tokenRow(scene, tokens),
        scoreOf(scene, sitter, scores[index] ?? null)),
      counterRow(scene, counters.filter(({ is_score }) => !is_score)));
    panel.classList.toggle("you", seat === scene.near);
    if (seat === turn) panel.ariaCurrent = "true";
    return coloured(panel, seat);
  });
}
