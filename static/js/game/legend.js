// The line under a board that says how to play.

import { h } from "../dom.js";

/** The style sheet shows those for the kind of device in hand. */
export function playingHints({ hasHints = false } = {}) {
  /** @param {string[]} names */
  const keys = (...names) => names.map((name) => h("kbd", {}, name));
  return h(
    "p",
    { class: "hints" },
    h("span", { class: "for-keys" }, keys("←", "↑", "↓", "→"), " or ", keys("W", "A", "S", "D")),
    h("span", { class: "for-keys" }, keys("Z"), " undo"),
    h("span", { class: "for-keys" }, keys("R"), " reset"),
    h("span", { class: "for-keys" }, "Click a square to walk, or a box to push it"),
    h("span", { class: "for-touch" }, "Swipe to move. Tap a square to walk, or a box to push it"),
    hasHints && h("span", {}, "A hint marks your win as assisted"),
  );
}
