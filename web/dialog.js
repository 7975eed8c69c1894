/** @import { Child } from "./dom.js" */
import { make } from "./dom.js";

/**
 * Opens a dialog, which leaves the page when it is closed. Keys typed in it make no moves.
 * @param {string} id
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function openDialog(id, title, ...children) {
  const dialog = make("dialog", { id, className: "sheet-dialog", ariaLabel: title }, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
