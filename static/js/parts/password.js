// A password field that can show what was typed.

import { button, h, icon } from "../dom.js";
import { field } from "./forms.js";

/**
 * @param {string} label
 * @param {boolean} isNew
 */
export function passwordField(label, isNew) {
  const input = h("input", {
    type: "password",
    autocomplete: isNew ? "new-password" : "current-password",
    autocapitalize: "none",
    spellcheck: "false",
    required: true,
    minlength: isNew && 8,
  });
  const toggle = () => {
    input.type = input.type === "password" ? "text" : "password";
    reveal.ariaPressed = String(input.type === "text");
  };
  const name = h("span", { class: "unseen" }, `Show the ${label.toLowerCase()}`);
  const reveal = button([icon("eye"), name], toggle, { "aria-pressed": "false", title: "Show" });
  const element = field(label, input, isNew ? "At least 8 characters." : "");
  const row = h("div", { class: "joined" });
  input.replaceWith(row);
  row.append(input, reveal);
  return { element, input };
}
