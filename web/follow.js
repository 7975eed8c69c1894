// Keeps a page up to date with a table at which other people move.
import { ask, LostConnection, Refusal } from "./api.js";

/** The server answers within 20 seconds, so a request that takes longer has been lost. */
const LONGEST_WAIT = 26_000;

/**
 * @typedef {object} Follower
 * @property {() => Record<string, string | number>} query
 * @property {(sitting: any) => void} onNews
 * @property {(error: Error | null) => void} onTrouble told of null when it has passed
 */

/**
 * @param {string} route
 * @param {Follower} follower
 */
export function follow(route, { query, onNews, onTrouble }) {
  let revision = -1;
  let stopped = false;
  let waiting = new AbortController();

  /**
   * Takes a sitting from any request. Answers can overtake each other.
   * @param {{revision?: number}} sitting
   */
  function accept(sitting) {
    if (stopped || (sitting.revision ?? 0) <= revision) return;
    revision = sitting.revision ?? 0;
    onNews(sitting);
  }

  /** Gives up the request that waits, and asks for the table as it is. */
  function refresh() {
    revision = -1;
    waiting.abort("refresh");
  }

  /** @param {number} milliseconds */
  const pause = (milliseconds) => new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    waiting.signal.addEventListener("abort", resolve);
  });

  async function run() {
    while (!stopped) {
      const own = (waiting = new AbortController());
      const timer = setTimeout(() => own.abort(), LONGEST_WAIT);
      try {
        // A browser has only six connections to a server, so a hidden tab does not hold one.
        const after = document.hidden ? -1 : revision;
        const sitting = await ask(route, { ...query(), after }, undefined, own.signal);
        onTrouble(null);
        accept(sitting);
        if (document.hidden) await pause(2000);
      } catch (error) {
        if (!(error instanceof Refusal || error instanceof LostConnection)) throw error;
        if (own.signal.reason === "refresh") continue;
        revision = -1;
        onTrouble(error);
        if (!stopped) await pause(1000);
      } finally {
        clearTimeout(timer);
      }
    }
  }

  // A phone that wakes may hold a connection that died while it slept.
  const wake = () => waiting.abort("refresh");
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  run();

  function stop() {
    stopped = true;
    document.removeEventListener("visibilitychange", wake);
    removeEventListener("online", wake);
    wake();
  }
  return { accept, refresh, stop };
}
