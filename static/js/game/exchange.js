// The dialog that copies the moves made so far, and plays pasted ones.

import { h } from "../dom.js";
import { copyButton } from "../parts/copying.js";
import { ask } from "../parts/dialog.js";
import { field } from "../parts/forms.js";
import { readLurd } from "./lurd.js";

/**
 * @param {import("./player.js").Player} player
 * @param {string} text
 */
export function exchangeMoves(player, text) {
  const moves = h("textarea", { class: "lurd", rows: 5, spellcheck: "false" }, text);
  const copy = copyButton("Copy", moves, () => moves.value);
  copy.button.append("Copy");
  const advice = "In LURD. Pasted moves are played from the start, in place of your own.";
  ask("Copy or paste moves", {
    fields: [field("Moves", moves, advice), h("p", { class: "row" }, copy.button, copy.outcome)],
    submit: "Play these moves",
    action: async () => player.load(readLurd(moves.value)),
  });
  moves.select();
}
