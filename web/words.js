// What the page says to players. A phrase is its English self, with blanks such as {who}; the
// server sends the chosen language's words for it, from wording/ and the game's [words].

/** @type {Map<string, string>} */
let words = new Map();

/** @param {Record<string, string>} [given] */
export function useWords(given = {}) {
  words = new Map(Object.entries(given));
}

/**
 * @param {string} phrase written out at the call, so that a test can find it
 * @param {Record<string, string | number>} blanks
 */
export function say(phrase, blanks = {}) {
  return (words.get(phrase) ?? phrase).replace(/\{(\w+)\}/g, (blank, name) =>
    (Object.hasOwn(blanks, name) ? String(blanks[name]) : blank));
}
