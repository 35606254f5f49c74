// Counting plays, and what the counts and the score say about a map.

import { send } from "../api.js";
import { h } from "../dom.js";
import { difficultyBadge } from "../parts/badges.js";
import { count, sentence } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Game } from "../game/rules.js" */
/** @import { StoredMap } from "../types.js" */

/**
 * Reports at most one play of a map, with no login: its first move, and its win.
 * @param {import("./live.js").LiveMap} live
 * @returns {(game: Game, isFresh: boolean) => void} a player's `onShow`
 */
export function countPlay({ path, key }) {
  let [isBegun, isWon, isOldWin] = [false, false, false];
  let sent = Promise.resolve();
  /** @param {"begun" | "won"} event */
  const report = (event) => {
    const post = () =>
      send("POST", `${path}/plays`, { body: { event }, query: { key }, token: null });
    // In turn, since a win is counted only after its start. A lost report is not worth a message.
    sent = sent.then(post).catch(() => {});
  };
  return (game, isFresh) => {
    if (!isFresh) {
      // An earlier visit reported what a reload brings back. Starting again after a win is new.
      [isBegun, isOldWin] = [game.history.length > 0, game.isWon];
      return;
    }
    if (isOldWin && game.history.length === 0) isOldWin = isBegun = false;
    if (isOldWin || isWon || game.history.length === 0) return;
    if (!isBegun) report("begun");
    if (game.isWon) report("won");
    [isBegun, isWon] = [true, game.isWon];
  };
}

/**
 * @param {StoredMap} map
 * @returns {[string, Child][]} names and values, of which some may be missing
 */
export function difficultyFacts({ difficulty, plays }) {
  const score = difficulty && ` ${Math.round(difficulty.score)}/100`;
  const reasons = difficulty?.reasons.map(sentence).join(" ");
  const share = plays.share_won;
  return [
    [
      difficulty?.estimate ? "Estimated difficulty" : "Difficulty",
      difficulty && [difficultyBadge(difficulty), score],
    ],
    ["Why", reasons ? h("span", {}, reasons) : null],
    [
      "Won",
      typeof share === "number" && `${Math.round(100 * share)}% of ${count(plays.begun, "play")}`,
    ],
  ];
}
