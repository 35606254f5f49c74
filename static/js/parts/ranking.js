// A leaderboard: of one map, of a collection, or of all maps.

import { h } from "../dom.js";
import { login } from "../session.js";
import { userLink } from "./badges.js";
import { paged } from "./paged.js";
import { empty, region } from "./states.js";
import { switcher } from "./switcher.js";

/** @import { Ranked } from "../types.js" */
/** @typedef {"pushes" | "moves"} Measure */
/** @typedef {{by: Measure, assisted: "false" | null, until?: string | null}} Choice as in the API */

const HEADINGS = { solved: "Solved", pushes: "Pushes", moves: "Moves" };

/** @type {[Measure, string][]} */
const ORDERS = [
  ["pushes", "By pushes"],
  ["moves", "By moves"],
];

/**
 * @param {URLSearchParams} query
 * @returns {Choice}
 */
export const choiceIn = (query) => ({
  by: query.get("by") === "moves" ? "moves" : "pushes",
  assisted: query.get("assisted") === "false" ? "false" : null,
});

/** @param {Ranked} entry */
function assistedMark({ assisted, assisted_maps: maps }) {
  const attributes = { class: "flag", title: "Won after a hint, or after seeing a solution" };
  return assisted && h("span", attributes, maps ? `${maps} assisted` : "assisted");
}

/**
 * @param {object} options
 * @param {string} options.path
 * @param {("solved" | Measure)[]} options.columns
 * @param {number} options.limit
 * @param {AbortSignal} options.signal
 * @param {() => import("../dom.js").Child} options.whenEmpty
 * @param {Choice} [options.choice]
 * @param {(choice: Choice) => void} [options.onChoose]
 */
export function ranking({ path, columns, limit, signal, onChoose, ...options }) {
  let { choice = { by: "pushes", assisted: null } } = options;
  /** @param {Ranked} entry */
  const draw = (entry) => {
    const you = entry.user === login()?.name && h("span", { class: "you" }, "you");
    return h(
      "tr",
      {},
      h("td", {}, h("span", { class: "rank", "data-rank": entry.rank }, entry.rank)),
      h("th", { scope: "row" }, userLink(entry.user), you, assistedMark(entry)),
      columns.map((column) => h("td", {}, entry[column]?.toLocaleString("en"))),
    );
  };
  const whenEmpty = () => {
    if (choice.until) return empty("There was no such record at that time.");
    return choice.assisted ? empty("Nobody has a record without help.") : options.whenEmpty();
  };
  const table = region(() => {
    const headings = ["Rank", "Player", ...columns.map((column) => HEADINGS[column])];
    const cells = headings.map((heading) => h("th", { scope: "col" }, heading));
    const holder = h("tbody");
    const frame = h("table", { class: "ranking" }, h("thead", {}, h("tr", {}, cells)), holder);
    const keyOf = (/** @type {Ranked} */ entry) => entry.user;
    const query = { ...choice, limit };
    return paged({ path, query, signal, holder, frame, draw, keyOf, whenEmpty });
  });

  /** @param {Partial<Choice>} change */
  function choose(change) {
    choice = { ...choice, ...change };
    onChoose?.(choice);
    table.reload();
  }
  /** @type {HTMLInputElement} */
  const unassisted = h("input", {
    type: "checkbox",
    checked: choice.assisted === "false",
    onchange: () => choose({ assisted: unassisted.checked ? "false" : null }),
  });
  const controls = h(
    "div",
    { class: "row" },
    h("label", { class: "option" }, unassisted, "Leave out assisted"),
    switcher("Order", ORDERS, choice.by, (by) => choose({ by })),
  );
  return { ...table, controls, choose };
}
