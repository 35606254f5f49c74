// Questions that must be answered before the page goes on.

import { button, fill, h, setAvailable } from "../dom.js";
import { form } from "./forms.js";

/**
 * A form in a modal dialog, which closes when its action succeeds. It cannot be cancelled while the
 * action runs, since a request that has been sent cannot be called back.
 * @param {string} title
 * @param {Parameters<typeof form>[0]} options
 */
export function ask(title, options) {
  const open = new AbortController();
  let isBusy = false;
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", {
    "aria-label": title,
    oncancel: (event) => isBusy && event.preventDefault(),
    onclose: () => {
      dialog.remove();
      open.abort();
    },
  });
  // In a dialog with no fields, Cancel has the focus, so that a stray Enter does nothing.
  const hasFields = options.fields.flat().some((child) => child instanceof HTMLDivElement);
  const beside = button("Cancel", () => isBusy || dialog.close(), { autofocus: !hasFields });
  /** @param {boolean} busy */
  const setBusy = (busy) => setAvailable(beside, !(isBusy = busy));
  const action = async () => {
    setBusy(true);
    await options.action().finally(() => setBusy(false));
    dialog.close();
  };
  fill(dialog, h("h2", {}, title), form({ ...options, action, beside }));

  const { signal } = open;
  // Browsers let a second Escape through even when `cancel` is prevented.
  const holdEscape = (/** @type {KeyboardEvent} */ event) =>
    isBusy && event.key === "Escape" && event.preventDefault();
  addEventListener("keydown", holdEscape, { signal });
  // What was typed outlasts a change of login, which draws the page behind it again.
  for (const type of ["navigated", "popstate", ...(hasFields ? [] : ["login"])]) {
    addEventListener(type, () => dialog.close(), { signal });
  }
  document.body.append(dialog);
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
