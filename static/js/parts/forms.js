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

/**
 * A form in a modal dialog, which closes when its action succeeds.
 * @param {string} title
 * @param {Parameters<typeof form>[0]} options
 */
export function ask(title, options) {
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const action = () => options.action().then(() => dialog.close());
  // With nothing to fill in, the safe choice has the focus.
  const autofocus = !options.fields.some((child) => child instanceof HTMLDivElement);
  const beside = button("Cancel", () => dialog.close(), { autofocus });
  fill(dialog, h("h2", {}, title), form({ ...options, action, beside }));
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
}

/**
 * Buttons of which one is pressed.
 * @template {string} Value
 * @param {string} label
 * @param {[Value, Child][]} choices
 * @param {Value} chosen
 * @param {(value: Value) => void} onChoose
 */
export function switcher(label, choices, chosen, onChoose) {
  const buttons = choices.map(([value, text], index) => {
    const choose = () => {
      buttons.forEach((other, place) => (other.ariaPressed = String(place === index)));
      onChoose(value);
    };
    return button(text, choose, { class: null, "aria-pressed": String(value === chosen) });
  });
  return h("div", { class: "switcher", role: "group", "aria-label": label }, buttons);
}

/**
 * The title, description and tags of a map.
 * @param {{title?: string, description?: string, tags?: string[]}} values
 */
export function mapFields({ title = "", description = "", tags = [] }) {
  const titleInput = h("input", { value: title, maxlength: 200, placeholder: "Untitled" });
  const descriptionInput = h("textarea", { rows: 3, maxlength: 5000 }, description);
  const tagsInput = h("input", { value: tags.join(", "), autocapitalize: "none" });
  return {
    fields: [
      field("Title", titleInput),
      field("Description", descriptionInput),
      field("Tags", tagsInput, "Separated by commas."),
    ],
    values: () => ({
      title: titleInput.value,
      description: descriptionInput.value,
      tags: tagsInput.value.split(",").flatMap((tag) => tag.trim() || []),
    }),
  };
}
