// The end of a game: who won, why, and how everyone stood.
/** @import { Result, Table } from "./types.js" */
import { make } from "../dom.js";
import { say } from "../words.js";
import { counterText, numberText } from "./counters.js";
import { coloured } from "./players.js";

/**
 * @param {Table} table
 * @param {Result} result
 */
export function resultsTable({ seats }, { text, why, standings, scores, winners }) {
  const hasScores = scores.length > 0;
  const hasTeams = seats.some(({ team }) => team !== null);
  // A counter that everyone ends alike on explains nothing.
  const columns = (seats[0]?.counters ?? []).flatMap(({ name, is_score }, at) => {
    const values = seats.map(({ counters }) => counters[at]?.value ?? null);
    const isTheScore = hasScores && (is_score || values.every((value, i) => value === scores[i]));
    return !isTheScore && new Set(values).size > 1 ? [{ name, values }] : [];
  });
  const headings = [hasScores && say("score"), hasTeams && say("team"),
    ...columns.map(({ name }) => name)];
  const rows = standings.map(({ seat, rank }) => {
    const wins = winners.includes(seat);
    const cells = [hasTeams && (seats[seat - 1]?.team ?? "–"),
      ...columns.map(({ values }) => counterText(values[seat - 1] ?? null))];
    return make("tr", { className: wins ? "winner" : "" }, make("td", {}, `${rank}`),
      make("th", { scope: "row" },
        coloured(make("span", { className: "who" }, seats[seat - 1]?.name), seat),
        wins && make("b", { className: "won" }, say("winner"))),
      hasScores && make("td", { className: "total" }, numberText(scores[seat - 1] ?? 0)),
      cells.map((cell) => cell && make("td", {}, cell)));
  });
  return [make("h2", { id: "result", tabIndex: -1 }, text),
    make("div", { className: "why" }, why.map((sentence) => make("p", {}, sentence))),
    make("div", { className: "standings" }, make("table", {},
      make("thead", {}, make("tr", {}, make("td"), make("td"),
        headings.map((heading) => heading && make("th", { scope: "col" }, heading)))),
      make("tbody", {}, rows)))];
}
