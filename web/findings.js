/** @import { Finding, State } from "./types.js" */
import { byId, counted, make, refill } from "./dom.js";

/** The check gives these as notes, and `print` as errors. */
const stopsPrint = ["card-too-large", "missing-back"];

/**
 * @param {string} name
 * @param {string} label
 */
function replayLink(name, label) {
  const href = `#replay/${encodeURIComponent(name)}`;
  return make("a", { className: "replay-link", href }, label);
}

/** @param {Finding} finding */
export function findingBox(finding) {
  return make("article", { className: `finding ${finding.severity}` },
    make("h3", {}, make("code", {}, `${finding.severity} ${finding.code}`), finding.message),
    finding.place && make("p", { className: "place" }, finding.place),
    finding.quote && make("pre", {}, finding.quote),
    finding.notes.map((note) => make("p", {}, note)),
    finding.hint && make("p", { className: "hint" }, finding.hint),
    finding.replays.map(({ name, players }) =>
      replayLink(name, `Step through with ${counted(players, "player")}`)));
}

/**
 * A count in the colour of the worst, or nothing when there are only notes.
 * @param {Finding[]} findings
 */
export function badgeFor(findings) {
  const count = findings.filter((finding) => finding.severity !== "note").length;
  const worst = findings.some((finding) => finding.severity === "error") ? "error" : "warning";
  return { className: `badge ${worst}`, textContent: String(count), hidden: count === 0 };
}

/** @param {State} state */
export function showProblems(state) {
  const box = byId("problems", HTMLElement);
  box.hidden = state.problems.length === 0;
  const heading = !state.game ? "The game cannot be read yet. Mend it and save."
    : state.is_stale ? "That save cannot be read. Below is the last version that could."
      : "A script cannot be read. Mend it and save; the cards are up to date.";
  refill(box, make("h2", {}, heading), state.problems.map(findingBox));
}

/** @param {State} state */
export function showFindings(state) {
  const isTrouble = state.problems.length > 0 ||
    state.findings.some(({ severity, code }) => severity !== "note" || stopsPrint.includes(code));
  const clean = !isTrouble && !state.checking;
  refill(byId("findings-view", HTMLElement),
    make("h2", {}, "Findings"),
    make("p", { className: "aside" },
      "A quick check runs after each save. For rare faults, run the full one: playproof check."),
    clean && make("p", { className: "finding clean" }, "The quick check found nothing."),
    state.findings.map(findingBox),
    state.summary &&
      [make("h2", {}, "Summary"), make("pre", { className: "summary" }, state.summary)],
    state.replays.length > 0 && [
      make("h2", {}, "Replays"),
      make("div", {}, state.replays.map((name) => replayLink(name, name))),
    ]);
}
