// Questions that must be answered before the page goes on.

import { button, fill, h } from "../dom.js";
import { form } from "./forms.js";

/**
 * A form in a modal dialog, which closes when its action succeeds.
 * @param {string} title
 * @param {Parameters<typeof form>[0]} options
 */
export function ask(title, options) {
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const action = () => options.action().then(() => dialog.close());
  // In a dialog with no fields, Cancel has the focus, so that a stray Enter does nothing.
  const autofocus = !options.fields.some((child) => child instanceof HTMLDivElement);
  const beside = button("Cancel", () => dialog.close(), { autofocus });
  fill(dialog, h("h2", {}, title), form({ ...options, action, beside }));
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {object} options
 * @param {string} options.effect what else goes, or stays
 * @param {string} options.submit
 * @param {() => Promise<unknown>} options.action
 */
export function askToDelete(question, { effect, submit, action }) {
  ask(question, { fields: [h("p", {}, `${effect} This cannot be undone.`)], submit, action });
}
