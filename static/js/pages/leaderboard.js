// The leaderboard over all maps.

import { onChange } from "../changes.js";
import { h, linkButton } from "../dom.js";
import { address, setAddress } from "../navigation.js";
import { pageHead } from "../parts/layout.js";
import { choiceIn, ranking } from "../parts/ranking.js";
import { empty } from "../parts/states.js";

/**
 * @param {import("../types.js").Visit} visit
 * @returns {import("../types.js").View}
 */
export default function leaderboard({ query, signal }) {
  const board = ranking({
    path: "/leaderboard",
    columns: ["solved", "pushes", "moves"],
    limit: 50,
    signal,
    choice: choiceIn(query),
    onChoose: (choice) => setAddress(address("/leaderboard", choice)),
    whenEmpty: () =>
      empty(
        "Nobody is here yet. Log in and solve a map to be first.",
        linkButton("Play", "/", "primary"),
      ),
  });
  onChange("records", signal, board.reload);
  const lead =
    "Most maps solved first, then the lowest total. Every win was replayed by the service.";
  const head = pageHead("Leaderboard", lead, board.controls);
  return { title: "Leaderboard", content: [h("div", { class: "column" }, head, board.element)] };
}
