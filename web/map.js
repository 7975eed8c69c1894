// A board's spaces and links, with what lies on each space.
/** @import { Child } from "./dom.js" */
/** @import { BoardMap, Space } from "./types.js" */
import { make } from "./dom.js";

/** In CSS pixels, the least and the most between the two nearest spaces. */
const spacing = { free: [120, 190], square: [52, 76], hex: [56, 84] };
/** A map grows past its least spacing only until it is this tall. */
const tallest = 520;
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
 * @param {BoardMap} map
 * @param {(zone: number) => Child[]} piecesOn
 * @param {(zone: number) => (() => void) | null} actionOn null if no move uses that space
 */
export function mapBox(map, piecesOn, actionOn) {
  const { width, height, spaces } = laidOut(map);
  const lines = map.links.flatMap(({ from, to, one_way }) =>
    linkLine(/** @type {Space} */ (spaces[from]), /** @type {Space} */ (spaces[to]), one_way));
  const cells = spaces.map(({ zone, label, fields, x, y }) => {
    const action = actionOn(zone);
    const name = action
      ? make("button", { type: "button", className: "name", onclick: action }, label)
      : make("span", { className: "name" }, label);
    const hasRoom = map.tiling === "free" && fields.length <= longestFields;
    const cell = make("div", { className: action ? "space legal" : "space" }, name,
      hasRoom && fields !== "" && make("small", {}, fields), piecesOn(zone));
    cell.title = fields ? `${label}: ${fields}` : label;
    Object.assign(cell.style, { left: `${(x / width) * 100}%`, top: `${(y / height) * 100}%` });
    return cell;
  });
  const board = make("div", { className: `map ${map.tiling}` },
    drawing("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, lines), cells);
  const [least = 0, most = 0] = spacing[map.tiling];
  const widest = Math.max(least, Math.min(most, tallest / height)) * width;
  board.style.width = `clamp(${least * width}px, 100%, ${widest}px)`;
  board.style.aspectRatio = `${width} / ${height}`;
  board.style.setProperty("--step", `${100 / width}%`);
  return make("section", { className: "zone board" },
    make("h4", {}, map.name), make("div", { className: "map-frame" }, board));
}
