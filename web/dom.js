// Everything from a game goes into the page through here, as text nodes and never as markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  if (children.length > 0) fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const all = document.createDocumentFragment();
  for (const child of children.flat()) if (child) all.append(child);
  element.replaceChildren(all);
}

/**
 * Like `fill`, but the keyboard stays on the element with the same id.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement?.id : "";
  fill(element, ...children);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {string} id
 * @param {string} label
 * @param {() => unknown} action
 * @param {boolean} enabled
 */
export function button(id, label, action, enabled = true) {
  return make("button", { id, type: "button", onclick: action, disabled: !enabled }, label);
}

/**
 * @param {string} id
 * @param {[string, string][]} options each a value and its label
 * @param {string} chosen
 * @param {(value: string) => unknown} onChoice
 */
export function menu(id, options, chosen, onChoice) {
  const items = options.map(([value, label]) =>
    make("option", { value, selected: value === chosen }, label));
  const select = make("select", { id }, items);
  select.onchange = () => onChoice(select.value);
  return select;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Whether a key press belongs to a form control or to the browser, and so is no shortcut.
 * @param {KeyboardEvent} event
 */
export function isTyping(event) {
  const inControl = event.target instanceof Element &&
    event.target.matches("input:not([type=checkbox]), select");
  return inControl || event.ctrlKey || event.metaKey || event.altKey;
}

let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  const box = byId("toast", HTMLElement);
  box.textContent = message;
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 7000);
}
