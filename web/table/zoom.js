// Cards, large enough to read: beside the pointer, or in a dialog.
/** @import { Look, Scene } from "./types.js" */
import { button, fill, make } from "../dom.js";
import { say } from "../words.js";

/** @param {Scene["image"]} image */
export function makeZoom(image) {
  const loupe = make("div", { className: "loupe", hidden: true });
  const dialog = make("dialog", { className: "zoom" });
  /** @type {WeakMap<Element, Look>} */
  const looks = new WeakMap();
  /** @type {Element | null} */
  let pointedAt = null;

  function hideLoupe() {
    pointedAt = null;
    loupe.hidden = true;
    fill(loupe);
  }

  /**
   * @param {HTMLElement} element
   * @param {Look} look
   */
  function showLoupe(element, { picture, numbers }) {
    pointedAt = element;
    if (!picture) return;
    const side = Math.max(picture.width, picture.height);
    const scale = Math.min(360 / side, 7, (innerHeight - 24) / picture.height);
    const [width, height] = [picture.width * scale, picture.height * scale + (numbers ? 30 : 0)];
    const near = element.getBoundingClientRect();
    const [right, above] = [near.right + 12, near.top - height - 12];
    // Above a card in the hand, and below a move in the list, it hides none of their neighbours.
    const [left, top] = element.closest(".moves") ? [near.left, near.bottom + 48]
      : above > 0 ? [near.left + (near.width - width) / 2, above]
        : [right + width < innerWidth ? right : near.left - width - 12, near.top];
    Object.assign(loupe.style, { width: `${width}px`,
      left: `${Math.max(8, Math.min(left, innerWidth - width - 8))}px`,
      top: `${Math.max(8, Math.min(top, innerHeight - height - 8))}px` });
    fill(loupe, image(picture, "", true), numbers && make("p", {}, numbers));
    loupe.hidden = false;
  }

  /**
   * @param {HTMLElement} element
   * @param {Look} look
   */
  function watch(element, look) {
    looks.set(element, look);
    // Not on entering: a card that is drawn under a resting pointer was not asked about.
    element.addEventListener("pointermove", ({ pointerType }) => {
      if (pointerType === "mouse" && pointedAt !== element) showLoupe(element, look);
    });
    element.addEventListener("pointerleave", hideLoupe);
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      open(look.title ?? "", [look]);
    });
  }

  /**
   * @param {string} title
   * @param {Look[]} shown
   * @param {HTMLElement[]} actions
   */
  function open(title, shown, actions = []) {
    hideLoupe();
    dialog.ariaLabel = title;
    fill(dialog, make("h2", {}, title),
      make("div", { className: shown.length > 1 ? "many" : "one" }, shown.map((look) =>
        make("figure", {}, look.picture && image(look.picture, look.title ?? "", true),
          look.numbers && make("figcaption", {}, look.numbers)))),
      make("div", { className: "bar" }, actions,
        Object.assign(button("close-zoom", say("Close"), close), { autofocus: true })));
    if (!dialog.open) dialog.showModal();
  }

  function close() {
    dialog.close();
    fill(dialog);
  }

  dialog.onclick = ({ target }) => {
    if (target === dialog || target instanceof HTMLImageElement) close();
  };
  dialog.onclose = () => dialog.open || fill(dialog);

  /** The Z key: enlarges the card under the pointer or the keyboard, or puts it back. */
  function toggle() {
    const look = looks.get(pointedAt ?? document.activeElement ?? dialog);
    if (dialog.open) close();
    else if (look) open(look.title ?? "", [look]);
  }

  return { elements: [loupe, dialog], isOpen: () => dialog.open, watch, open, close, hideLoupe,
    toggle };
}
