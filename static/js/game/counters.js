// The figures under a board.

import { h } from "../dom.js";

/** @param {import("./rules.js").Game} game */
export function counters(game) {
  const [moves, pushes, stored] = ["moves", "pushes", "stored"].map((name) =>
    h("dd", { "data-counter": name }),
  );
  const element = h(
    "dl",
    { class: "counters" },
    h("div", {}, h("dt", {}, "Moves"), moves),
    h("div", {}, h("dt", {}, "Pushes"), pushes),
    h("div", {}, h("dt", {}, "Stored"), stored),
  );
  const update = () => {
    moves.textContent = String(game.history.length);
    pushes.textContent = String(game.pushes);
    stored.textContent = `${game.stored}/${game.boxes.size}`;
  };
  return { element, update };
}
