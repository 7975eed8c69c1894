// The Playtests tab: what the games that people played add up to.
/** @import { Child } from "./dom.js" */
/** @import { AnsweredQuestion, GameResults, KeptGame, PlaytestGroup } from "./sharing.js" */
/** @import { Playtests, Share, Source, Spread } from "./sharing.js" */
import { ask } from "./api.js";
import { button, byId, counted, fill, make } from "./dom.js";

/** A longer list has a button for the rest. */
const SHOWN_AT_FIRST = 8;

/** @param {number} value */
const figure = (value) =>
  value.toLocaleString("en", { maximumFractionDigits: 1 }).replace("-", "−");
/** @param {number} share */
const percent = (share) => `${Math.round(share * 100)}%`;
/** @param {number} seconds */
const duration = (seconds) => (seconds < 10 ? `${figure(seconds)} s`
  : seconds < 120 ? `${Math.round(seconds)} s` : `${figure(Math.round(seconds / 60))} min`);
/** @param {number} seconds since 1970 */
const when = (seconds) => new Date(seconds * 1000).toLocaleString(undefined,
  { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
/** @param {...Child} children */
const aside = (...children) => make("p", { className: "aside" }, ...children);
/** @param {string} title @param {...(Child | Child[])} children */
const panel = (title, ...children) =>
  make("section", { className: "playtest-panel" }, make("h2", {}, title), ...children);

/**
 * @param {string} label
 * @param {string} file
 * @param {number} move
 */
const replayLink = (label, file, move = 0) =>
  make("a", { href: `#replay/${encodeURIComponent(file)}/${move}` }, label);

/**
 * @param {HTMLElement} list
 * @param {HTMLElement[]} items
 * @returns {Child} a button for those that did not fit
 */
function showSome(list, items) {
  fill(list, items.slice(0, SHOWN_AT_FIRST));
  const more = button("", `Show all ${items.length}`, () => {
    fill(list, items);
    more.remove();
  });
  return items.length > SHOWN_AT_FIRST && more;
}

/**
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows each starting with its own heading
 * @param {boolean} whole whether to show every row at once
 */
function tableOf(headings, rows, whole = false) {
  const body = make("tbody");
  const items = rows.map(([first, ...cells]) => make("tr", {},
    make("th", { scope: "row" }, first), cells.map((cell) => make("td", {}, cell))));
  const more = whole ? fill(body, items) : showSome(body, items);
  return [make("div", { className: "scrolls" }, make("table", {},
    make("thead", {}, make("tr", {}, headings.map((text) => make("th", { scope: "col" }, text)))),
    body)), more ?? null];
}

/**
 * A share as a dot on the range that its true value could have.
 * @param {Share | null | undefined} share
 * @param {boolean} asCount
 */
function shareCell(share, asCount) {
  if (!share) return "";
  const { count, of, low, high } = share;
  const range = make("i");
  Object.assign(range.style, { left: `${low * 100}%`, width: `${(high - low) * 100}%` });
  const dot = make("b");
  dot.style.left = `${(count / of) * 100}%`;
  return make("div", { className: "share" },
    make("span", {}, asCount ? `${count} of ${of}` : percent(count / of)),
    make("span", { className: "range", ariaHidden: "true" }, range, dot),
    make("small", {}, `${Math.round(low * 100)}–${percent(high)}`));
}

/**
 * @param {Spread | undefined} spread
 * @param {(value: number) => string} written
 */
function spreadCell(spread, written = figure) {
  if (!spread || spread.mean === null) return "";
  const [min, max] = [written(spread.min ?? 0), written(spread.max ?? 0)];
  return [written(spread.mean), min !== max && make("small", {}, `${min} to ${max}`)];
}

/**
 * @param {PlaytestGroup} group
 * @param {GameResults | null} bots
 * @param {string} botsHeading
 */
function resultsTable({ people, won_by_people, won_by_bots }, bots, botsHeading) {
  /** @type {(Child | Child[])[][]} */
  const rows = [
    ...people.wins.map((share, seat) =>
      [`Seat ${seat + 1} won`, shareCell(share, true), shareCell(bots?.wins[seat], false)]),
    ["A person won, against bots", shareCell(won_by_people, true), ""],
    ["A bot won, against people", shareCell(won_by_bots, true), ""],
    ["Winning score", spreadCell(people.winning_score), spreadCell(bots?.winning_score)],
    ["Rounds", people.rounds.max ? spreadCell(people.rounds) : "",
      bots?.rounds.max ? spreadCell(bots.rounds) : ""],
    ["Moves", spreadCell(people.moves), spreadCell(bots?.moves)],
    ["Time", spreadCell(people.seconds, duration), ""],
  ];
  return tableOf(["", `With people: ${counted(people.games, "game")}`, botsHeading],
    rows.filter(([, ours, theirs]) => ours || theirs), true);
}

/**
 * @param {PlaytestGroup} group
 * @param {number} enough
 */
function groupPanel(group, enough) {
  const { games } = group.people;
  const title = [counted(group.players, "player"), ...group.variants,
    ...Object.entries(group.set).map(([name, value]) => `${name} = ${value}`)].join(", ");
  const results = make("div", { className: "results" },
    resultsTable(group, null,
      group.current ? "Bots alone: playing…" : "Bots play only today's rules"));
  if (group.current) {
    ask("playtests/bots", { name: group.file }).then(
      (bots) => fill(results,
        resultsTable(group, bots, `Bots alone (${bots.bot}): ${counted(bots.games, "game")}`),
        bots.bot === "random" && aside("Random play is a poor yardstick. After ",
          make("code", {}, "playproof train"), ", the bot that has learnt the game plays here.")),
      (error) => fill(results, resultsTable(group, null, `No bots' games: ${error.message}`)));
  }
  return panel(group.current ? title : `${title}, under earlier rules (${when(group.last_played)})`,
    make("p", { className: "how-few" },
      games < enough ? `Only ${counted(games, "game")}: too few to judge balance by. `
        : `${counted(games, "game")} can show only large differences. `,
      "Each bar is the range that the true rate could lie in, with 95% confidence."),
    results);
}

/**
 * @param {Source} source
 * @param {string} text
 * @param {...Child} more
 */
const quote = ({ name, started }, text, ...more) => make("li", {},
  text ? make("blockquote", { dir: "auto" }, text)
    : make("blockquote", { className: "aside" }, "No remark"),
  aside(make("bdi", {}, name), `, ${when(started)}`, ...more));

/** @param {HTMLElement[]} quotes */
function quoteList(quotes) {
  const list = make("ul", { className: "quotes" });
  return [list, showSome(list, quotes)];
}

/** @param {AnsweredQuestion} question */
function ratingRow({ text, low, high, answers }) {
  const counts =
    [1, 2, 3, 4, 5].map((mark) => answers.filter(({ rating }) => rating === mark).length);
  const mean = answers.reduce((sum, { rating }) => sum + rating, 0) / answers.length;
  const columns = counts.map((count, i) => {
    const column = make("i");
    column.style.height = `${(count / Math.max(...counts)) * 28}px`;
    return make("span", { title: `${counted(count, "answer")} of ${i + 1}` },
      count > 0 && `${count}`, column);
  });
  return make("div", { className: "rating-row" }, make("h3", {}, text),
    make("span", { className: "low" }, low), make("div", { className: "columns" }, columns),
    make("span", {}, high),
    make("p", {}, make("b", {}, mean.toFixed(1)),
      make("small", {}, counted(answers.length, "answer"))));
}

/** @param {AnsweredQuestion[]} questions */
function answersPanel(questions) {
  const answered = questions.filter(({ answers }) => answers.length > 0);
  /** @param {AnsweredQuestion} question */
  const isRating = ({ answers }) => answers.every(({ rating }) => rating > 0);
  return panel("What players said",
    answered.length === 0 && aside("Nobody has answered the questions at the end of a game yet."),
    answered.filter(isRating).map(ratingRow),
    answered.filter((question) => !isRating(question)).flatMap(({ text, answers }) =>
      [make("h3", {}, text), ...quoteList(answers.map((answer) => quote(answer, answer.text)))]));
}

/** @param {Playtests["flags"]} flags */
const flagsPanel = (flags) => panel("Flagged moments",
  flags.length === 0 ? aside("None yet. A player can flag any moment of a game.")
    : quoteList(flags.map((flag) => quote(flag, flag.text,
      flag.round > 0 && `, round ${flag.round}`, " · ",
      replayLink("See the table", flag.file, flag.move)))));

/** @param {Playtests["decisions"]} decisions */
const decisionsPanel = (decisions) => decisions.length > 0 && panel("Where people took longest",
  tableOf(["Decision", "Made", "Median", "Longest"],
    decisions.map(({ prompt, count, median, longest }) => [
      prompt, counted(count, "time"), duration(median),
      [replayLink(duration(longest.seconds), longest.file, longest.move),
        make("small", {}, make("bdi", {}, longest.name))],
    ])));

/** @param {KeptGame} game */
function gameRow({ file, started, seconds, players, end, flags, undos, hints, rules_changed }) {
  const remarks = [end === "unfinished" && "unfinished", end === "fault" && "stopped by a fault",
    rules_changed && "the rules changed on the way", flags > 0 && counted(flags, "flag"),
    undos > 0 && counted(undos, "undo"), hints > 0 && counted(hints, "hint")];
  return [replayLink(when(started), file),
    players.map(({ name, player, wins, score }) => make("span",
      { className: wins ? "played victor" : "played",
        title: player === "human" ? "" : `The ${player} bot` },
      wins && make("span", { role: "img", ariaLabel: "won" }, "★ "), make("bdi", {}, name),
      score !== null && `: ${figure(score)}`)),
    duration(seconds), remarks.filter(Boolean).join(", ")];
}

export async function showPlaytests() {
  /** @type {Playtests} */
  const all = await ask("playtests");
  const finished = all.games.filter(({ end }) => end === "finished").length;
  fill(byId("playtests-view", HTMLElement),
    make("div", { className: "bar" },
      make("h2", {},
        all.games.length > 0 ? counted(all.games.length, "playtest") : "No playtests yet",
        all.games.length > 0 && make("small", {}, `${finished} played to the end`)),
      button("reload-playtests", "Refresh", showPlaytests)),
    all.unreadable.map(({ file, why }) =>
      make("p", { className: "finding warning" }, `${file} is left out: ${why}`)),
    all.left_out > 0 &&
      make("p", { className: "finding" }, `The oldest ${all.left_out} are left out.`),
    all.games.length === 0
      ? aside("Every game on the ", make("a", { href: "#play" }, "Play tab"),
        " is kept here when it ends, with each decision's time, ",
        "the moments that players flag, and their answers.")
      : [...all.groups.map((group) => groupPanel(group, all.enough_games)),
        answersPanel(all.questions), flagsPanel(all.flags), decisionsPanel(all.decisions),
        panel("Games", tableOf(["Replay", "Players", "Time", "Notes"], all.games.map(gameRow))),
        aside("Each game is a file in ", make("code", {}, all.folder), ".")]);
}
