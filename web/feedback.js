// What players tell the designer: moments that they flag, and their answers at the end.
/** @import { Sitting } from "./types.js" */
/** @import { Question } from "./sharing.js" */
import { Refusal } from "./api.js";
import { openDialog } from "./dialog.js";
import { button, fill, make, menu, toast } from "./dom.js";
import { say } from "./words.js";

const LONGEST_TEXT = 2000;

/**
 * Asks one of a seat's routes.
 * @typedef {(route: string, seat: number, body?: object) => Promise<any>} AskForSeat
 */

/** @param {unknown} error */
const whyNotSent = (error) => (error instanceof Refusal && error.code === "too-large"
  ? say("That is more than the host's computer takes at once.")
  : say("That did not reach the host. Please try again."));

/**
 * @param {AskForSeat} ask
 * @param {Sitting} sitting the moment, which the game may leave behind while the player types
 */
function openFlag(ask, { seat, version }) {
  const text = make("textarea", { id: "flag-text", rows: 4, maxLength: LONGEST_TEXT });
  const failure = make("p", { className: "not-sent", role: "alert" });
  const send = make("button", { id: "send-flag", className: "primary" }, say("Flag it"));
  const form = make("form", {},
    make("h2", {}, say("Flag this moment")),
    make("label", {},
      say("Confusing, unfair, or great? The designer will see the table as it is now."),
      text),
    failure,
    make("div", { className: "bar" },
      button("cancel-flag", say("Cancel"), () => dialog.close()), send));
  const dialog = openDialog("flag-dialog", say("Flag this moment"), form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    try {
      await ask("flag", seat ?? 0, { version, text: text.value });
      dialog.close();
      toast(say("Flagged. Thank you!"));
    } catch (error) {
      failure.textContent = whyNotSent(error);
      send.disabled = false;
    }
  };
}

/**
 * @param {AskForSeat} ask
 * @param {Sitting} sitting
 */
export const flagButton = (ask, sitting) =>
  Object.assign(button("flag", say("Flag"), () => openFlag(ask, sitting)),
    { title: say("Flag this moment") });

/**
 * @param {Question} question
 * @param {number} index
 * @param {(answer: object) => void} note
 */
function ratingField({ text, low, high, answer }, index, note) {
  return make("fieldset", { className: "rating" },
    make("legend", {}, text),
    make("div", { className: "scale" }, [1, 2, 3, 4, 5].map((rating) => make("label", {},
      make("input", { id: `rating-${index}-${rating}`, type: "radio", name: `rating-${index}`,
        checked: rating === answer, oninput: () => note({ rating }) }), `${rating}`))),
    make("div", { className: "ends" }, make("span", {}, low), make("span", {}, high)));
}

/**
 * @param {Question} question
 * @param {number} index
 * @param {(answer: object) => void} note
 */
function textField({ text, answer = "" }, index, note) {
  const box = make("textarea",
    { id: `answer-${index}`, rows: 2, maxLength: LONGEST_TEXT, value: `${answer}` });
  box.oninput = () => note({ text: box.value });
  return make("label", { className: "question" }, text, box);
}

/**
 * Each answer is sent as it is given, since a player may put the phone away at any point.
 * @param {AskForSeat} ask
 * @param {number} seat
 * @param {Question[]} questions
 */
function answersForm(ask, seat, questions) {
  /** @type {Map<number, object>} */
  const unsent = new Map();
  const status = make("p", { id: "feedback-status", role: "status" });
  let sending = Promise.resolve();

  /** @param {string} thanks */
  async function sendUnsent(thanks) {
    try {
      for (const [question, answer] of [...unsent]) {
        await ask("answer", seat, { question, ...answer });
        if (unsent.get(question) === answer) unsent.delete(question);
      }
      Object.assign(status, { className: "sent", textContent: thanks });
    } catch (error) {
      Object.assign(status, { className: "not-sent", textContent: whyNotSent(error) });
    }
  }
  const send = (thanks = "") => (sending = sending.then(() => sendUnsent(thanks)));

  let typing = 0;
  const form = make("form", {},
    questions.map((question, index) =>
      (question.low ? ratingField : textField)(question, index, (answer) => {
        unsent.set(index, answer);
        clearTimeout(typing);
        typing = setTimeout(send, 1500);
      })),
    make("button", { id: "send-feedback", className: "primary" }, say("Send my answers")),
    status);
  form.onchange = () => send();
  form.onsubmit = (event) => {
    event.preventDefault();
    clearTimeout(typing);
    send(say("Thank you! The designer has your answers."))
      .then(() => status.scrollIntoView({ block: "nearest" }));
  };
  return form;
}

/**
 * The questions at the end of a game.
 * @param {AskForSeat} ask
 * @param {[number, string][]} people the seat and name of each who answers at this screen
 */
export function feedbackPanel(ask, people) {
  const place = make("div");
  /** @param {number} seat */
  async function load(seat) {
    try {
      fill(place, answersForm(ask, seat, (await ask("feedback", seat)).questions));
    } catch {
      fill(place, button("load-feedback", say("Show the questions"), () => load(seat)));
    }
  }
  const [first = 1] = people.map(([seat]) => seat);
  load(first);
  const panel = make("section", { id: "feedback" },
    make("h2", {}, say("How was it?")),
    people.length > 1 && make("label", { className: "answering" }, say("Who is answering?"),
      menu("answering", people.map(([seat, name]) => [`${seat}`, name]), `${first}`,
        (seat) => load(Number(seat)))),
    place);
  panel.addEventListener("keydown", (event) => event.stopPropagation());
  return panel;
}
