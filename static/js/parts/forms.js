// Fields, and forms that say why they failed and keep what was typed.

import { button, fill, h } from "../dom.js";
import { explain } from "../words.js";

/** @import { Attributes, Child } from "../dom.js" */

let fields = 0;

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} hint
 */
export function field(label, control, hint = "") {
  control.id = `field-${++fields}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    control,
    hint && h("p", { class: "hint", id: `${control.id}-hint` }, hint),
  );
}

/**
 * Runs `action` once at a time, and shows its failure in `alert`.
 * @param {() => Promise<unknown>} action
 * @param {HTMLElement} alert
 * @param {(error: unknown) => Child} describe
 */
function guarded(action, alert, describe = explain) {
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    const source = /** @type {HTMLElement} */ (event.currentTarget);
    if (source.ariaBusy) return;
    source.ariaBusy = "true";
    fill(alert);
    await action().catch((error) => fill(alert, describe(error)));
    source.ariaBusy = null;
  };
}

const alertLine = () => h("p", { class: "note bad", role: "alert" });

/**
 * @param {object} options
 * @param {Child[]} options.fields
 * @param {Child} options.submit the label of the main button
 * @param {() => Promise<unknown>} options.action
 * @param {Child} [options.beside] other buttons
 * @param {(error: unknown) => Child} [options.describe]
 */
export function form({ fields, submit, action, beside, describe }) {
  const alert = alertLine();
  const buttons = h(
    "div",
    { class: "row" },
    h("button", { class: "button primary" }, submit),
    beside,
  );
  const onsubmit = guarded(action, alert, describe);
  return h("form", { class: "stack", onsubmit }, ...fields, alert, buttons);
}

/**
 * A button for something that can fail.
 * @param {Child} label
 * @param {() => Promise<unknown>} action
 * @param {Attributes} attributes
 */
export function actionButton(label, action, attributes = {}) {
  const alert = alertLine();
  return h("div", { class: "action" }, button(label, guarded(action, alert), attributes), alert);
}
