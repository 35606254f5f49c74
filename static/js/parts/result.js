// What covers the board after a win: the score, the rank, and a request for stars.

import { get } from "../api.js";
import { button, h, icon, linkButton, tile } from "../dom.js";
import { Player } from "../game/player.js";
import { mapPage } from "../navigation.js";
import { login, loginPage } from "../session.js";
import { mapKey } from "../storage.js";
import { keepWin, placing } from "../wins.js";
import { count, pushesAndMoves } from "../words.js";
import { quickRating } from "./rating.js";
import { region } from "./states.js";

/** @import { Child } from "../dom.js" */
/** @import { Game } from "../game/rules.js" */
/** @import { Standing, StoredMap } from "../types.js" */

/**
 * @typedef {object} Options
 * @property {AbortSignal} signal
 * @property {number | null} [collection]
 * @property {() => HTMLElement} next gives the way on
 * @property {() => void} [onChange] called when a record or a rating has been stored
 */

/**
 * @param {Game} game
 * @param {StoredMap["verification"]} best
 */
function comparison(game, { pushes, optimal }) {
  if (typeof pushes !== "number") return "No solution was known before yours.";
  if (game.pushes < pushes) return "That beats the best known solution.";
  if (game.pushes > pushes) return `It can be done in ${count(pushes, "push", "pushes")}.`;
  return optimal ? "No solution has fewer pushes." : "That equals the fewest pushes known.";
}

/**
 * @param {StoredMap} map
 * @param {Options} options
 * @returns {Promise<Child>}
 */
async function rankAndStars(map, { collection, onChange = () => {} }) {
  if (!login()) {
    const link = h("a", { href: loginPage(mapPage(map, collection)) }, "Log in");
    return h("p", {}, link, " to put this win on the leaderboard.");
  }
  const place = await placing(map);
  onChange();
  /** @type {Standing} */
  const standing = await get(`/maps/${map.id}/me`);
  const rank = place && [
    place.improved ? "You rank " : "Your earlier record ranks ",
    h("b", {}, `#${place.rank.pushes}`),
    ` of ${count(place.players, "player")} by pushes, #${place.rank.moves} by moves.`,
  ];
  return [
    rank && h("p", { role: "status" }, rank),
    standing.can_rate && quickRating(map, standing.rating, onChange),
  ];
}

/**
 * @param {Game} game
 * @param {Child} details
 * @param {Child} buttons
 */
export function winCard(game, details, buttons) {
  const score = pushesAndMoves({ pushes: game.pushes, moves: game.history.length });
  return h(
    "div",
    { class: "result", role: "group", "aria-label": `Solved in ${score}`, tabindex: -1 },
    h("h2", {}, tile("crate-stored"), "Solved!"),
    h("p", { class: "score" }, score),
    details,
    h("div", { class: "row" }, buttons),
  );
}

/** @param {string} href */
export const nextLink = (href, label = "Next map") =>
  linkButton([label, icon("arrow")], href, "primary");

/**
 * A player whose wins count.
 * @param {StoredMap} map
 * @param {Options} options
 */
export function storedMapPlayer(map, options) {
  /** @type {Player} */
  const player = new Player({
    layout: map,
    saveAs: mapKey("position", map),
    signal: options.signal,
    onWin(game, isFresh) {
      if (isFresh) keepWin(map, game.lurd);
      const details = [
        h("p", {}, comparison(game, map.verification)),
        region(() => rankAndStars(map, options)).element,
      ];
      return winCard(game, details, [
        options.next(),
        button("Play again", () => player.run("reset")),
      ]);
    },
  });
  return player;
}
