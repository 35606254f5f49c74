// Copying text to the clipboard.

import { button, h, icon } from "../dom.js";

/**
 * @param {string} label
 * @param {HTMLElement} source shows the text, and is selected if the browser refuses to copy
 * @param {() => string} text
 */
export function copyButton(label, source, text = () => source.textContent ?? "") {
  const outcome = h("span", { class: "hint", role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      outcome.textContent = "Copied.";
    } catch {
      // Browsers keep the clipboard from pages served without TLS.
      if (source instanceof HTMLTextAreaElement) source.select();
      else getSelection()?.selectAllChildren(source);
      outcome.textContent = "Selected: press Ctrl-C.";
    }
  };
  return { button: button(icon("copy"), copy, { "aria-label": label, title: label }), outcome };
}

/**
 * A line of text with a button that copies it.
 * @param {string} lead
 * @param {string} text
 * @param {string} label the button's
 */
export function copyLine(lead, text, label) {
  const code = h("code", {}, text);
  const { button, outcome } = copyButton(label, code);
  const line = h("div", { class: "command" }, code, button);
  return h("div", {}, h("p", { class: "hint" }, `${lead} `, outcome), line);
}
