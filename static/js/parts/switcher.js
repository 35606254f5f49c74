// A choice among a few values, all in view.

import { button, h } from "../dom.js";

/** @import { Child } from "../dom.js" */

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
