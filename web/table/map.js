// A board's spaces and links, with what lies on each space.
/** @import { BoardMap, Scene, Space } from "./types.js" */
import { make } from "../dom.js";
import { cardSlot, copiesAmong, tokenRow } from "./cards.js";

/** Longer fields than this are left to a space's tooltip. */
const longestFields = 40;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Element[]} children
 */
function drawing(tag, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  for (const child of children) element.append(child);
  return element;
}

/**
 * The distance between the two nearest spaces. One close pair must not blow up the whole map, so
 * it is at least a fraction of what evenly spread spaces would have.
 * @param {Space[]} spaces
 * @param {number} extent
 */
function nearestGap(spaces, extent) {
  const byX = [...spaces].sort((a, b) => a.x - b.x);
  let gap = Infinity;
  byX.forEach((one, i) => {
    for (let j = i + 1; j < byX.length; j++) {
      const other = /** @type {Space} */ (byX[j]);
      if (other.x - one.x >= gap) break;
      gap = Math.min(gap, Math.hypot(other.x - one.x, other.y - one.y) || gap);
    }
  });
  return Number.isFinite(gap) ? Math.max(gap, extent / spaces.length / 2) : 1;
}

/**
 * The spaces, moved and scaled so that the nearest two are 1 apart and all have room round them.
 * @param {BoardMap} map
 */
function laidOut({ spaces, tiling }) {
  const [xs, ys] = [spaces.map(({ x }) => x), spaces.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [across, down] = [Math.max(...xs) - left, Math.max(...ys) - top];
  const unit = tiling === "free" ? nearestGap(spaces, Math.max(across, down)) : 1;
  const margin = tiling === "free" ? 0.5 : 0.6;
  return {
    width: across / unit + 2 * margin,
    height: down / unit + 2 * margin,
    spaces: spaces.map((space) =>
      ({ ...space, x: (space.x - left) / unit + margin, y: (space.y - top) / unit + margin })),
  };
}

/**
 * @param {Space} from
 * @param {Space} to
 * @param {boolean} oneWay
 */
function linkLine(from, to, oneWay) {
  const line = drawing("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y });
  if (!oneWay) return [line];
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `translate(${(from.x + to.x) / 2} ${(from.y + to.y) / 2}) rotate(${angle})`;
  return [line, drawing("polygon", { points: "-.07,-.07 .08,0 -.07,.07", transform })];
}

/**
 * @param {Scene} scene
 * @param {Space} space
 * @param {boolean} hasRoom for its fields
 */
function spaceBox(scene, { zone, label, fields }, hasRoom) {
  const options = scene.offers?.forZone(zone) ?? [];
  const name = make(options.length > 0 ? "button" : "span", { className: "name" }, label);
  scene.offers?.attach(name, options);
  const held = scene.position.places.get(zone);
  const cell = make("div", { className: "space", title: fields ? `${label}: ${fields}` : label },
    name, hasRoom && fields !== "" && make("small", {}, fields),
    held && make("span", { className: "pieces" },
      copiesAmong(scene, held.cards, true).map((copies) => cardSlot(scene, copies)),
      tokenRow(scene, held.tokens)));
  scene.drawn.set(zone, cell);
  return cell;
}

/**
 * @param {Scene} scene
 * @param {BoardMap} map
 */
export function mapBox(scene, map) {
  const { width, height, spaces } = laidOut(map);
  const lines = map.links.flatMap(({ from, to, one_way }) =>
    linkLine(/** @type {Space} */ (spaces[from]), /** @type {Space} */ (spaces[to]), one_way));
  const cells = spaces.map((space) => {
    const cell =
      spaceBox(scene, space, map.tiling === "free" && space.fields.length <= longestFields);
    cell.style.left = `${(space.x / width) * 100}%`;
    cell.style.top = `${(space.y / height) * 100}%`;
    return cell;
  });
  const board = make("div", { className: `map ${map.tiling}` }, drawing("svg",
    { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none", "aria-hidden": "true" },
    lines), cells);
  board.style.setProperty("--across", `${width}`);
  board.style.setProperty("--down", `${height}`);
  return make("section", { className: "zone board" },
    make("h4", {}, map.name), make("div", { className: "map-frame" }, board));
}
