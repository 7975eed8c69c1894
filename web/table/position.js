// The server sends the table as it is now, and what changed at each step on the way. Undoing those
// steps gives the table as it was, from nothing that the seat may not know.
/** @import { Look, News, Piece, Place, Position, Table, Tokens } from "./types.js" */
/** @import { ToldCard, ToldTokens } from "./types.js" */

/**
 * @typedef {object} Undone one step, taken back
 * @property {News} news
 * @property {Piece[]} pieces those that it moves or shows
 * @property {() => void} redo
 */

/**
 * @param {Table} table
 * @returns {Position}
 */
function positionOf({ zones, seats, counters, dice }) {
  const copy = structuredClone({ zones, seats, counters, dice });
  /** @type {Map<number, Place>} */
  const places = new Map(copy.zones.map((zone) => [zone.id, { ...zone,
    cards: zone.cards.map((card, at) => ({ ...card, home: `${zone.id}/${at}` })) }]));
  for (const place of places.values()) {
    const host = place.lies_on && places.get(place.lies_on[0])?.cards[place.lies_on[1]];
    if (host) host.riders = place;
  }
  return { ...copy, places, changes: new Map() };
}

/**
 * An empty space and a box are not sent. Like a space, the box is drawn only if a map has it.
 * @param {Position} position
 * @param {number} id
 */
function placeIn({ places }, id) {
  const place = places.get(id) ?? { id, name: "", kind: "space", pile_of: null, owner: null,
    private: false, is_stack: false, lies: null, grid: null, lies_on: null, cards: [], tokens: [] };
  places.set(id, place);
  return place;
}

/**
 * @template Item
 * @param {Item[]} list
 * @param {(item: Item) => boolean} test
 */
const lastOf = (list, test) => list.filter(test).at(-1);

/** @param {Look} look */
const lookOf = ({ title, picture, design, numbers }) => ({ title, picture, design, numbers });

/**
 * @param {ToldCard} told
 * @param {Piece[]} others from which to borrow a back
 */
const faceDown = (told, others) => ({ title: null, design: undefined,
  picture: told.back ?? others.find(({ title }) => title === null)?.picture ?? null });

/**
 * @param {Position} position
 * @param {ToldCard} told
 */
function undoMove(position, told) {
  const [from, to] = [placeIn(position, told.from), placeIn(position, told.to)];
  const there = to.cards.filter(({ spot }) => `${spot}` === `${told.is_at}`);
  /** @type {Piece} */
  const piece = lastOf(there, ({ design }) => design === told.face?.design) ??
    lastOf(there, ({ title }) => title === null) ?? there.at(-1) ??
    { title: null, picture: null, spot: null, tokens: [], home: "" };
  const at = to.cards.indexOf(piece);
  const after = { ...lookOf(piece), spot: piece.spot, put_by: piece.put_by };
  const before = told.face && told.was_up ? told.face : faceDown(told, [piece, ...from.cards]);
  if (at >= 0) to.cards.splice(at, 1);
  from.cards.push(Object.assign(piece, before, { spot: told.was_at, put_by: null }));
  return { piece, redo() {
    from.cards.splice(from.cards.indexOf(piece), 1);
    to.cards.splice(at < 0 ? to.cards.length : at, 0, Object.assign(piece, after));
    piece.isNew = true;
  } };
}

/**
 * @param {Tokens[]} piles
 * @param {Tokens} tokens
 * @param {number} count
 */
function addTokens(piles, tokens, count) {
  const pile = piles.find(({ name }) => name === tokens.name);
  if (pile) pile.count += count;
  else piles.push({ name: tokens.name, picture: tokens.picture, count });
}

/**
 * @param {Position} position
 * @param {ToldTokens} told
 */
function undoTokens(position, told) {
  const place = told.zone === null ? null : placeIn(position, told.zone);
  const fits = place?.cards.filter(({ design }) => design === (told.design ?? undefined)) ?? [];
  const card = fits.find((piece) => piece === place?.cards[told.position ?? -1]) ?? fits.at(-1);
  const holder = told.seat !== null ? position.seats[told.seat - 1]
    : told.position === null ? place : card;
  const piles = holder?.tokens ?? [];
  addTokens(piles, told, -told.count);
  return () => addTokens(piles, told, told.count);
}

/**
 * @param {Position} position
 * @param {{id: number, before: number, after: number}} change
 */
function undoCounter(position, { id, before, after }) {
  const counter = [position, ...position.seats].flatMap(({ counters }) => counters)
    .find((each) => each.id === id);
  /** @param {number} value */
  const set = (value) => {
    if (counter) counter.value = typeof counter.value === "boolean" ? value !== 0 : value;
  };
  set(before);
  return () => {
    set(after);
    position.changes.set(id, (position.changes.get(id) ?? 0) + after - before);
  };
}

/**
 * @param {Position} position
 * @param {News} news
 * @returns {Undone}
 */
function undoStep(position, news) {
  const moves = [...news.moved ?? []].reverse().map((told) => undoMove(position, told)).reverse();
  const redos = [...moves.map(({ redo }) => redo),
    ...(news.counters ?? []).map((change) => undoCounter(position, change))];
  if (news.tokens) redos.push(undoTokens(position, news.tokens));
  const { rolled } = news;
  if (rolled) {
    const others = () => position.dice.filter(({ name }) => name !== rolled.name);
    position.dice = [...others(), { ...rolled, faces: rolled.faces.map(() => null) }];
    redos.push(() => (position.dice = [...others(), rolled]));
  }
  return { news, pieces: moves.map(({ piece }) => piece),
    redo: () => redos.forEach((redo) => redo()) };
}

/**
 * A card that is put back goes to the end of its zone. This puts it where it was last drawn.
 * @param {Position} position
 * @param {Position} earlier
 */
function orderAs(position, earlier) {
  for (const place of position.places.values()) {
    const were = [...earlier.places.get(place.id)?.cards ?? []];
    const left = [...place.cards];
    const ordered = were.flatMap((was) => {
      const at = left.findIndex(({ design }) => design === was.design);
      return at < 0 ? [] : left.splice(at, 1).map((piece) =>
        Object.assign(piece, { put_by: piece.put_by ?? was.put_by }));
    });
    place.cards.splice(0, place.cards.length, ...ordered, ...left);
  }
}

/**
 * The table just before a step, with what is new up to there marked, and the steps still to come.
 * @param {Table} table
 * @param {number} step
 * @param {Position} [earlier] the table on the screen
 */
export function positionAt(table, step, earlier) {
  const position = positionOf(table);
  const steps = [...table.news].reverse().map((news) => undoStep(position, news)).reverse();
  for (const { news, redo } of steps) if (news.step < step) redo();
  const toCome = steps.filter(({ news }) => news.step >= step);
  if (earlier && toCome.length > 0) orderAs(position, earlier);
  return { position, toCome };
}
