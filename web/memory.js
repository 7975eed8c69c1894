// What a tab remembers across a reload: the toolbar, how far each view is scrolled, and the open
// card.

/**
 * @param {string} name
 * @returns {any} null if nothing is remembered
 */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // A browser that keeps nothing still shows the page.
  }
}

/** @param {HTMLFormElement} form */
export function rememberControls(form) {
  for (const control of form.querySelectorAll("input, select")) {
    // The server keeps the variants.
    if (control.closest("#variants")) continue;
    if (control instanceof HTMLSelectElement && control.value) remember(control.id, control.value);
    if (control instanceof HTMLInputElement)
      remember(control.id, control.type === "checkbox" ? control.checked : control.value);
  }
}

/** @param {HTMLFormElement} form */
export function recallControls(form) {
  for (const control of form.querySelectorAll("input, select")) {
    const value = recall(control.id);
    if (value === null) continue;
    Object.assign(control, typeof value === "boolean" ? { checked: value } : { value });
  }
}

/** The view whose scrolling is being recorded, as its part of the address. */
let scrolledView = /** @type {string | null} */ (null);

export function rememberScroll() {
  if (scrolledView !== null) remember(`scroll ${scrolledView}`, scrollY);
  scrolledView = null;
}

/** Call it once the view is drawn. A view that grows later, as the audit does, is followed. */
export function recallScroll() {
  if (scrolledView === location.hash) return;
  const view = (scrolledView = location.hash);
  const top = recall(`scroll ${view}`) ?? 0;
  let reached = scrollY;
  const growth = new ResizeObserver(() => {
    if (scrolledView === view && scrollY === reached) scrollTo({ top });
    if (scrolledView !== view || scrollY >= top) growth.disconnect();
    reached = scrollY;
  });
  scrollTo({ top });
  reached = scrollY;
  if (reached < top) growth.observe(document.body);
}
