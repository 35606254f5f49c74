// The shortest solutions of a map by each measure: the best known, and the visitor's own.

import { h } from "../dom.js";
import { count, pushesAndMoves } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Schemas, Standing, StoredMap } from "../types.js" */
/** @typedef {{pushes: number, moves: number}} Length */

/** @param {Length} length */
const movesAndPushes = ({ pushes, moves }) =>
  `${count(moves, "move")}, ${count(pushes, "push", "pushes")}`;

/**
 * Whether one measure's solution is shorter than the other's.
 * @param {Length} byPushes
 * @param {Length} byMoves
 */
export const differ = (byPushes, byMoves) => byPushes.moves !== byMoves.moves;

/** @param {Schemas["Prover"]} role */
export const whoever = (role) => (role === "player" ? "a player" : `the ${role}`);

/**
 * @param {string} length
 * @param {Schemas["Best"]} best
 */
function withHolder(length, { found_by, user, optimal }) {
  const holder = user ? h("a", { href: `/authors/${user}` }, user) : found_by && whoever(found_by);
  const remark = holder ? ["by ", holder, optimal && ", unbeatable"] : optimal && "unbeatable";
  return h("span", {}, length, remark && h("span", { class: "hint holder" }, remark));
}

/**
 * Names and values for the list of a map's facts.
 * @param {StoredMap} map
 * @returns {[string, Child][]}
 */
export function bestKnown({ best_solutions }) {
  if (!best_solutions) return [];
  const { pushes, moves } = best_solutions;
  return [
    ["Fewest pushes", withHolder(pushesAndMoves(pushes), pushes)],
    ["Fewest moves", withHolder(movesAndPushes(moves), moves)],
  ];
}

/**
 * @param {Standing | null} standing
 * @returns {[string, Child][]}
 */
export function ownBest(standing) {
  const { record, record_by_moves } = standing ?? {};
  if (!record) return [];
  const mark = standing?.record_assisted && h("span", { class: "hint holder" }, "assisted");
  if (!record_by_moves || !differ(record, record_by_moves))
    return [["Your best", h("span", {}, pushesAndMoves(record), mark)]];
  return [
    ["Your pushes", h("span", {}, pushesAndMoves(record), mark)],
    ["Your moves", movesAndPushes(record_by_moves)],
  ];
}
