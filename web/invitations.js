// The designer's list of shared tables, with a link and a QR code for each guest.
/** @import { SharedSeat, SharedTable } from "./sharing.js" */
import { ask } from "./api.js";
import { button, make, toast } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const PRESENCE = { invited: "Not joined yet", here: "At the table", away: "Lost contact" };

/** By link. @type {Map<string, SVGElement>} */
const codes = new Map();
/** Links that the designer asked to see again after their guests had joined. @type {Set<string>} */
const reopened = new Set();

/**
 * @typedef {object} TableActions
 * @property {(table: SharedTable, seat: number) => unknown} open seat 0 only watches
 * @property {() => unknown} redraw
 */

/** @param {string} link */
function qrCode(link) {
  const known = codes.get(link);
  if (known) return known;
  const code = document.createElementNS(SVG, "svg");
  const squares = code.appendChild(document.createElementNS(SVG, "path"));
  code.classList.add("qr-code");
  Object.assign(code, { role: "img", ariaLabel: "A QR code of the link" });
  codes.set(link, code);
  ask("qr-code", { text: link }).then(({ width, path }) => {
    code.setAttribute("viewBox", `0 0 ${width} ${width}`);
    squares.setAttribute("d", path);
  }, () => codes.delete(link));
  return code;
}

/** @param {string} link */
async function copy(link) {
  await navigator.clipboard.writeText(link);
  toast("The link is copied. Send it to that player only.");
}

/**
 * @param {SharedTable} table
 * @param {SharedSeat} seat
 * @param {number} number
 * @param {TableActions} actions
 */
function seatCard(table, { player, name, link, presence = "invited" }, number, actions) {
  const id = `${table.id}-${number}`;
  const heading = make("h4", {}, make("span", { className: "seat-number" }, `${number}`),
    make("bdi", {},
      name || (link ? "A guest" : `${player === "human" ? "Player" : "Bot"} ${number}`)),
    table.turn === number && make("span", { className: "to-move" }, "to move"));
  if (!link) {
    return make("li", { className: "invitation" }, heading,
      make("div", { className: "no-code" },
        player === "human" ? "At this screen" : `The ${player} bot`));
  }
  async function renew() {
    if (!confirm("Make a new link for this seat? The old one will stop working.")) return;
    await ask(`games/${table.id}/link`, {}, { seat: number });
    actions.redraw();
  }
  // Once a seat is taken, its code would only let a neighbour see the hand.
  const isShown = presence === "invited" || reopened.has(link);
  const field = make("input", { id: `link-${id}`, type: "text", readOnly: true, value: link,
    ariaLabel: `The link to seat ${number}`, onfocus: () => field.select() });
  return make("li", { className: "invitation" }, heading,
    isShown ? qrCode(link) : make("div", { className: "no-code" },
      button(`show-${id}`, "Show the code", () => {
        reopened.add(link);
        actions.redraw();
      })),
    make("p", { className: `presence ${presence}` }, PRESENCE[presence]),
    isShown && field,
    make("div", { className: "bar" }, button(`copy-${id}`, "Copy link", () => copy(link)),
      button(`renew-${id}`, "New link", renew, !table.held)));
}

/**
 * @param {SharedTable} table
 * @param {number} index
 * @param {TableActions} actions
 */
export function tableCard(table, index, actions) {
  const ownSeat = table.seats.findIndex(({ player, link }) => player === "human" && !link) + 1;
  const began = new Date(table.started * 1000).toLocaleString(undefined,
    { weekday: "short", hour: "numeric", minute: "2-digit" });
  const progress = table.over ? "finished" : table.round ? `round ${table.round}` : "";
  async function close() {
    const warning = table.over ? "Its guests can then answer no more questions."
      : "Its links will stop working, and the game will be kept as unfinished.";
    if (!confirm(`Close this table? ${warning}`)) return;
    await ask(`games/${table.id}/leave`, {}, {});
    actions.redraw();
  }
  return make("article", { className: "shared-table" },
    make("div", { className: "bar" },
      make("h2", {}, `Table ${index + 1}`,
        make("small", {}, [`began ${began}`, progress].filter(Boolean).join(" · "))),
      !table.held && Object.assign(button(`open-${table.id}`, ownSeat ? "Take your seat" : "Watch",
        () => actions.open(table, ownSeat)), { className: "primary" }),
      button(`close-${table.id}`, "Close the table", close)),
    table.trouble && make("p", { className: "finding error" }, table.trouble,
      table.held && " Put the game's files back as they were, or close the table."),
    make("ol", { className: "invitations" },
      table.seats.map((seat, i) => seatCard(table, seat, i + 1, actions))));
}
