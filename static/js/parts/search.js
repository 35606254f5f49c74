// A search box, with its button.

import { h, icon } from "../dom.js";
import { field } from "./forms.js";

/**
 * @param {string | null} value
 * @param {string} placeholder
 * @param {string} label of the button
 */
export function searchBox(value, placeholder, label) {
  const input = h("input", { type: "search", name: "q", value, maxlength: 200, placeholder });
  const submit = h("button", { class: "button primary", "aria-label": label }, icon("search"));
  return { input, element: h("div", { class: "search" }, field("Search", input), submit) };
}
