// Choosing a move: by the card, space, square or player itself, or from the list.
/** @import { Decision, Look, Offers, Option, Scene } from "./types.js" */
import { button, make } from "../dom.js";
import { say } from "../words.js";
import { listed, moveList, optionButton, optionsByThing, pointAt } from "./moves.js";

/**
 * @typedef {object} Chooser
 * @property {HTMLElement} root
 * @property {Scene["zoom"]} zoom
 * @property {() => boolean} isReady whether a click may count
 * @property {(option: number) => void} move
 * @property {() => void} redraw
 */

/**
 * Holds what has been narrowed down or hinted at, for as long as one decision is open.
 * @param {Chooser} chooser
 */
export function makeChoosing({ root, zoom, isReady, move, redraw }) {
  /** Set by clicking something that several moves use. @type {number[] | null} */
  let narrowed = null;
  /** @type {number | null} */
  let hinted = null;
  let turned = false;
  let byTouch = false;
  root.addEventListener("pointerdown", ({ pointerType }) => (byTouch = pointerType === "touch"));
  root.addEventListener("keydown", () => (byTouch = false));

  /** @param {number[] | null} options */
  function narrowTo(options) {
    narrowed = options;
    redraw();
  }

  /**
   * A finger cannot hover, so its first touch only shows what the move would be.
   * @param {Decision} decision
   * @param {number[]} options
   * @param {Look} [look]
   */
  function pick(decision, options, look) {
    const [only = 0] = options;
    if (options.length > 1) return narrowTo(options);
    if (!byTouch || `${narrowed}` === `${only}`) return move(only);
    if (!look) return narrowTo(options);
    const label = say("{name}: {value}",
      { name: decision.prompt, value: decision.options[only]?.label ?? "" });
    zoom.open(look.title ?? "", [look], [make("button", { id: "confirm", type: "button",
      className: "primary", onclick: () => isReady() && move(only) }, label)]);
  }

  /**
   * @param {HTMLElement} element
   * @param {number | undefined} option
   */
  function previewOn(element, option) {
    const rest = () => pointAt(root, pointed());
    for (const start of ["pointerenter", "focus"]) {
      element.addEventListener(start, () => pointAt(root, option ?? pointed()));
    }
    for (const end of ["pointerleave", "blur"]) element.addEventListener(end, rest);
  }

  const pointed = () => (narrowed?.length === 1 ? narrowed[0] ?? null : hinted);

  /**
   * @param {Decision} decision
   * @returns {Offers}
   */
  function offersFor(decision) {
    const among = narrowed && narrowed.length > 1 ? narrowed : listed(decision);
    const using = optionsByThing(decision, among);
    const moves = among.filter((index) => !decision.options[index]?.stops).length;
    return {
      decision,
      forCards: (pieces) => using(pieces.map(({ home }) => home)),
      forZone: (id) => using([`zone ${id}`]),
      forSeat: (seat) => using([`seat ${seat}`]),
      forSquare(x, y) {
        const here = using([`square ${x},${y}`]);
        const asTurned = here.filter((index) => decision.options[index]?.square?.[2] === turned);
        return asTurned.length > 0 ? asTurned : here;
      },
      attach(element, options, look) {
        if (options.length === 0) return;
        // Such as the attacker, where only its target is in question.
        const isInEvery = options.length > 1 && options.length === moves;
        element.classList.add(isInEvery ? "concerned" : "legal");
        if (isInEvery) return;
        element.dataset.options = options.join(" ");
        element.onclick = () => isReady() && pick(decision, options, look);
        previewOn(element, options.length === 1 ? options[0] : undefined);
      },
    };
  }

  /**
   * @param {Scene} scene
   * @param {Decision} decision
   */
  function list(scene, decision) {
    const buttons = (narrowed ?? listed(decision)).map((index, at) => {
      const each =
        optionButton(scene, /** @type {Option} */ (decision.options[index]), index, at + 1);
      each.onclick = () => isReady() && move(index);
      each.classList.toggle("primary", narrowed?.length === 1);
      if (index === hinted) {
        each.classList.add("hinted");
        each.append(make("b", {}, say("Hint")));
      }
      previewOn(each, index);
      return each;
    });
    const canTurn = decision.options.some(({ square }) => square?.[2]);
    return [moveList(buttons), canTurn && Object.assign(button("turn", say("Turn the card"), () => {
      turned = !turned;
      narrowTo(null);
    }), { ariaPressed: `${turned}`, title: "R" }),
    narrowed && button("all-moves", say("All moves"), () => narrowTo(null))];
  }

  return {
    offersFor,
    list,
    pointed,
    forget() {
      narrowed = hinted = null;
      turned = false;
    },
    /** @param {number} option */
    hint(option) {
      hinted = option;
      narrowTo(null);
    },
  };
}
