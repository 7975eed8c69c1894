// A guest's page. Its address holds the seat's secret, and all that it asks for is below that.
/** @import { Child } from "./dom.js" */
/** @import { Picture } from "./types.js" */
/** @import { GuestSitting, RulebookPage } from "./sharing.js" */
import { ask, LostConnection, Refusal } from "./api.js";
import { openDialog } from "./dialog.js";
import { button, byId, fill, isTyping, make, menu, toast } from "./dom.js";
import { feedbackPanel, flagButton } from "./feedback.js";
import { follow } from "./follow.js";
import { sit } from "./sitting.js";
import { say, useWords } from "./words.js";

const LONGEST_NAME = 24;
const door = byId("door", HTMLElement);
const view = byId("play-view", HTMLElement);

/** @type {GuestSitting | null} */
let sitting = null;
let language = sessionStorage.getItem("language") ?? "";
/** @type {HTMLElement | null} */
let questions = null;
/** The language that the form for joining was drawn in, which news must not clear. */
let doorLanguage = "";

/**
 * @param {string} route
 * @param {object} [body]
 */
const askForSeat = (route, body) =>
  ask(route, { lang: language }, body, AbortSignal.timeout(30_000));
/** @type {import("./feedback.js").AskForSeat} */
const askAboutFeedback = (route, _, body) => askForSeat(route, body);

/**
 * @param {Picture} picture
 * @param {number} dpi
 */
const pictureUrl = (picture, dpi) => `pictures/${picture.key}.png?dpi=${dpi}`;

/** @param {unknown} error */
function tellOf(error) {
  if (!(error instanceof Refusal || error instanceof LostConnection)) throw error;
  toast(error instanceof Refusal && error.code === "stale-move"
    ? say("The game had moved on. Here is the table as it is now.")
    : say("That did not reach the host. Please try again."));
  news.refresh();
}

async function openRulebook() {
  /** @type {{pages: RulebookPage[]}} */
  const { pages } = await askForSeat("rulebook");
  const dialog = openDialog("rulebook", say("Rules"),
    make("div", { className: "bar" }, make("h2", {}, say("Rules")),
      button("close-rulebook", say("Close"), () => dialog.close())),
    pages.map(({ picture, text }) => make("img", {
      alt: text, loading: "lazy", width: picture.width * 4, height: picture.height * 4,
      src: pictureUrl(picture, devicePixelRatio > 2 ? 300 : 200),
    })));
}

/**
 * @param {GuestSitting} now
 * @returns {Child[]}
 */
function gameControls({ game, language: chosen }) {
  /** @type {[string, string][]} */
  const languages = game.languages.map((code) => [code, languageName(code)]);
  return [
    game.has_rulebook && button("rules", say("Rules"), () => openRulebook().catch(tellOf)),
    languages.length > 1 && Object.assign(menu("language", languages, chosen, (code) => {
      sessionStorage.setItem("language", (language = code));
      questions = null;
      news.refresh();
    }), { ariaLabel: say("Language") }),
  ];
}

/**
 * The first of the phone's languages that the game has, in the same script.
 * @param {string[]} codes
 */
function preferredOf(codes) {
  /** @param {string} code */
  function written(code) {
    try {
      const locale = new Intl.Locale(code).maximize();
      return `${locale.language}-${locale.script}`;
    } catch {
      return code;
    }
  }
  return navigator.languages
    .map((wanted) => codes.find((code) => written(code) === written(wanted))).find(Boolean);
}

/** @param {string} code */
function languageName(code) {
  try {
    return new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
  } catch {
    return code;
  }
}

const table = sit(view, {
  move: (option, { version }) => askForSeat("move", { option, version }).then(news.accept, tellOf),
  picture: pictureUrl,
  extras(now) {
    if (now.result) questions ??= feedbackPanel(askAboutFeedback, [[now.seat ?? 1, ""]]);
    else questions = null;
    return {
      controls: [flagButton(askAboutFeedback, now),
        ...gameControls(/** @type {GuestSitting} */ (now))],
      panel: [questions],
    };
  },
});

/** @param {...(Child | Child[])} children */
function showDoor(...children) {
  view.hidden = true;
  door.hidden = false;
  fill(door, make("img", { src: "icon.svg", alt: "", width: 56, height: 56 }), ...children);
}

/** @param {GuestSitting} now */
function welcome(now) {
  const name = make("input",
    { id: "name", type: "text", maxLength: LONGEST_NAME, autocomplete: "given-name" });
  const failure = make("p", { className: "not-sent", role: "alert" });
  const form = make("form", {},
    now.has_name ? make("h2", {}, now.seats[(now.seat ?? 1) - 1]?.name)
      : make("label", {}, say("What shall the others call you?"), name),
    failure,
    make("button", { id: "join", className: "primary" }, say("Take my seat")));
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      const named = await askForSeat("name", { name: name.value });
      sessionStorage.setItem(location.pathname, "joined");
      news.accept(named);
      if (sitting) show(sitting);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "same-name")) return tellOf(error);
      failure.textContent = say("Another player has that name.");
    }
  };
  showDoor(make("h1", {}, now.game.name),
    make("p", { className: "aside" },
      say("You have seat {n} of {most}.", { n: now.seat ?? 1, most: now.seats.length })),
    form, make("div", { className: "bar" }, gameControls(now)),
    make("p", { className: "aside small-print" },
      say("This is a playtest. The designer keeps your name, moves, times and remarks.")));
}

/** @param {GuestSitting} next */
function show(next) {
  if (!language) {
    language = preferredOf(next.game.languages) ?? next.language;
    if (language !== next.language) return news.refresh();
  }
  const wasUndone = sitting !== null && next.undos > sitting.undos;
  sitting = next;
  useWords(next.words);
  document.documentElement.lang = next.language;
  document.title = next.decision ? `${say("Your move")} · ${next.game.name}` : next.game.name;
  showTrouble(null);
  if (wasUndone) toast(say("The host took back the last move."));
  if (!next.result && !sessionStorage.getItem(location.pathname)) {
    if (doorLanguage !== next.language) welcome(next);
    doorLanguage = next.language;
    return;
  }
  door.hidden = true;
  door.replaceChildren();
  doorLanguage = "";
  view.hidden = false;
  table.show(next);
}

/** @param {Error | null} error */
function showTrouble(error) {
  const code = error instanceof Refusal ? error.code : "";
  const isClosed = code === "not-found";
  const isHeld = code === "not-ready" || (!error && sitting?.trouble);
  const lost = byId("lost", HTMLElement);
  lost.hidden = isClosed || !(error || isHeld);
  lost.textContent = isHeld ? say("The game has a problem that the host must see to.")
    : say("The connection is lost. Your seat is kept, and this page will rejoin by itself.");
  if (!isClosed) return;
  news.stop();
  showDoor(make("h1", {}, say("This link opens no seat")),
    make("p", { className: "aside" },
      say("The table may have been closed. Ask the host for a new link.")));
}

const news =
  follow("seat", { query: () => ({ lang: language }), onNews: show, onTrouble: showTrouble });

addEventListener("keydown", (event) => {
  if (!isTyping(event) && !view.hidden) table.onKey(event.key);
});
