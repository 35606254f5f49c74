// A leaderboard, of one map or of all.

import { h } from "../dom.js";
import { login } from "../session.js";
import { userLink } from "./badges.js";
import { paged } from "./paged.js";
import { region } from "./states.js";
import { switcher } from "./switcher.js";

/** @import { Ranked } from "../types.js" */
/** @typedef {"pushes" | "moves"} Measure */

const HEADINGS = { solved: "Solved", pushes: "Pushes", moves: "Moves" };

/**
 * @param {object} options
 * @param {string} options.path
 * @param {("solved" | Measure)[]} options.columns
 * @param {number} options.limit
 * @param {AbortSignal} options.signal
 * @param {() => import("../dom.js").Child} options.whenEmpty
 * @param {Measure} [options.by]
 * @param {(by: Measure) => void} [options.onSwitch]
 */
export function ranking({ path, columns, limit, signal, whenEmpty, by = "pushes", onSwitch }) {
  /** @param {Ranked} entry */
  const draw = (entry) => {
    const you = entry.user === login()?.name && h("span", { class: "you" }, "you");
    return h(
      "tr",
      {},
      h("td", {}, h("span", { class: "rank", "data-rank": entry.rank }, entry.rank)),
      h("th", { scope: "row" }, userLink(entry.user), you),
      columns.map((column) => h("td", {}, entry[column]?.toLocaleString("en"))),
    );
  };
  const table = region(() => {
    const headings = ["Rank", "Player", ...columns.map((column) => HEADINGS[column])];
    const cells = headings.map((heading) => h("th", { scope: "col" }, heading));
    const holder = h("tbody");
    const frame = h("table", { class: "ranking" }, h("thead", {}, h("tr", {}, cells)), holder);
    const keyOf = (/** @type {Ranked} */ entry) => entry.user;
    return paged({ path, query: { by, limit }, signal, holder, frame, draw, keyOf, whenEmpty });
  });
  /** @type {[Measure, string][]} */
  const choices = [
    ["pushes", "By pushes"],
    ["moves", "By moves"],
  ];
  const choice = switcher("Order", choices, by, (chosen) => {
    by = chosen;
    onSwitch?.(by);
    table.reload();
  });
  return { ...table, choice };
}
