// The frame by which an element is dragged, resized and nudged.
/** @import { Handle } from "./types.js" */
import { make } from "./dom.js";

/**
 * How far each edge has moved, to the right or down, in millimetres.
 * @typedef {{left: number, top: number, right: number, bottom: number}} Shifts
 */
/** @typedef {(keyof Shifts)[]} Edges */

/** @type {Edges} */
const allEdges = ["left", "top", "right", "bottom"];
/** @type {Edges[]} */
const grips = [["left"], ["top"], ["right"], ["bottom"],
  ["left", "top"], ["right", "top"], ["left", "bottom"], ["right", "bottom"]];
/** @type {Record<string, [number, number] | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const leastDragPixels = 3;
/** A run of key presses is one edit. */
const pauseMilliseconds = 350;

/**
 * @param {Shifts} shifts
 * @param {Edges} edges
 * @param {number} across
 * @param {number} down
 * @returns {Shifts}
 */
function shifted(shifts, edges, across, down) {
  const result = { ...shifts };
  for (const edge of edges) {
    const by = edge === "left" || edge === "right" ? across : down;
    result[edge] = Math.round((shifts[edge] + by) * 10) / 10;
  }
  return result;
}

/**
 * Such as "→ 1.5 ↑ 0.2 mm".
 * @param {Shifts} shifts
 */
function movement({ left, top }) {
  const across = left === 0 ? "" : `${left < 0 ? "←" : "→"} ${Math.abs(left).toFixed(1)} `;
  const down = top === 0 ? "" : `${top < 0 ? "↑" : "↓"} ${Math.abs(top).toFixed(1)} `;
  return `${across}${down}mm`;
}

/**
 * @param {object} options
 * @param {Handle} options.handle
 * @param {{width: number, height: number}} options.card in millimetres
 * @param {boolean} options.pans a drag moves the picture, and not its box
 * @param {(shifts: Shifts) => void} options.save called once; the frame is then spent
 * @param {(event: MouseEvent) => void} options.click for a press that was no drag
 */
export function handleFrame({ handle, card, pans, save, click }) {
  const frame = make("div", { id: "handle", className: pans ? "pans" : "", tabIndex: 0,
    role: "application",
    ariaLabel: "The element's box. Arrow keys move it, and with Alt they resize it." });
  const still = { left: 0, top: 0, right: 0, bottom: 0 };
  let shifts = still;
  let spent = false;
  let pause = 0;
  const figures = make("output", { className: "figures" });
  const show = () => {
    const [x, y, width, height] = handle.box;
    const wide = width * card.width + shifts.right - shifts.left;
    const high = height * card.height + shifts.bottom - shifts.top;
    const isResized = shifts.right !== shifts.left || shifts.bottom !== shifts.top;
    figures.hidden = allEdges.every((edge) => shifts[edge] === 0);
    figures.value = isResized ? `${wide.toFixed(1)} × ${high.toFixed(1)} mm` : movement(shifts);
    frame.classList.toggle("narrow", wide < card.width / 14);
    frame.classList.toggle("low", high < card.width / 14);
    Object.assign(frame.style, {
      left: `${(x + shifts.left / card.width) * 100}%`,
      top: `${(y + shifts.top / card.height) * 100}%`,
      width: `${(width + (shifts.right - shifts.left) / card.width) * 100}%`,
      height: `${(height + (shifts.bottom - shifts.top) / card.height) * 100}%`,
    });
  };
  const finish = () => {
    clearTimeout(pause);
    if (spent || allEdges.every((edge) => shifts[edge] === 0)) return;
    spent = true;
    frame.ariaBusy = "true";
    save(shifts);
  };
  /**
   * @param {PointerEvent} press
   * @param {Edges} edges
   */
  const drag = (press, edges) => {
    press.stopPropagation();
    if (spent || press.button !== 0) return;
    const perPixel = card.width / (frame.parentElement?.clientWidth ?? 1);
    const start = shifts;
    let dragged = false;
    frame.setPointerCapture(press.pointerId);
    frame.onpointermove = (move) => {
      const [across, down] = [move.clientX - press.clientX, move.clientY - press.clientY];
      dragged ||= Math.hypot(across, down) >= leastDragPixels;
      if (dragged) shifts = shifted(start, edges, across * perPixel, down * perPixel);
      show();
    };
    frame.onpointerup = frame.onpointercancel = (release) => {
      frame.onpointermove = frame.onpointerup = frame.onpointercancel = null;
      if (release.type === "pointercancel") shifts = start;
      show();
      if (dragged) finish();
      else click(release);
    };
  };
  frame.onpointerdown = (press) => drag(press, allEdges);
  frame.onkeydown = (event) => {
    const arrow = arrows[event.key];
    if (!arrow) return;
    event.preventDefault();
    if (spent) return;
    const step = event.shiftKey ? 1 : 0.1;
    const edges = event.altKey && !pans ? grips[7] ?? [] : allEdges;
    shifts = shifted(shifts, edges, arrow[0] * step, arrow[1] * step);
    show();
    clearTimeout(pause);
    pause = window.setTimeout(finish, pauseMilliseconds);
  };
  for (const edges of pans ? [] : grips) {
    frame.append(make("span", { className: `grip ${edges.join(" ")}`,
      onpointerdown: (/** @type {PointerEvent} */ press) => drag(press, edges) }));
  }
  frame.append(figures);
  show();
  return frame;
}
