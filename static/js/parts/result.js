// What covers the board after a win: the score, the rank, and a request for stars.

import { send } from "../api.js";
import { button, fill, h, icon, linkButton, tile } from "../dom.js";
import { Player } from "../game/player.js";
import { countPlay } from "../map/plays.js";
import { mapPage, pageKey } from "../navigation.js";
import { login, loginPage } from "../session.js";
import { mapKey } from "../storage.js";
import { keepWin, submitWins, wasHelped } from "../wins.js";
import { count, pushesAndMoves } from "../words.js";
import { quickRating } from "./rating.js";
import { region } from "./states.js";

/** @import { Child } from "../dom.js" */
/** @import { Game } from "../game/rules.js" */
/** @import { LiveMap } from "../map/live.js" */
/** @import { Standing, StoredMap } from "../types.js" */

/** @typedef {{control: HTMLElement, progress?: Child}} Onward the way to the next map */

/**
 * @typedef {object} Options
 * @property {AbortSignal} signal
 * @property {number | null} [collection]
 * @property {() => Onward} next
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
 * A guest's win takes no place on a leaderboard, but it does prove a map solvable.
 * @param {LiveMap} live
 * @param {string} solution
 * @param {Options} options
 */
async function guestWin(live, solution, { collection }) {
  let aim = " to put this win on the leaderboard.";
  if (live.map.verification.status !== "solvable") {
    await send("POST", `${live.path}/proof`, { body: { solution } }).catch((error) => {
      if (error.problem?.code === "login_required") aim = " to settle the map with this win.";
      else if (error.problem?.code !== "already_decided") throw error;
    });
    live.changed();
  }
  if (wasHelped(live.map)) aim += " It will be marked as assisted.";
  return h(
    "p",
    {},
    h("a", { href: loginPage(mapPage(live.map, collection, pageKey())) }, "Log in"),
    aim,
  );
}

/** @param {LiveMap} live */
function rankText({ map, standing }) {
  if (!standing?.placing) return null;
  const { rank, players } = standing.placing;
  const rest = ` of ${count(players, "player")} by pushes, #${rank.moves} by moves.`;
  const help = standing.record_assisted
    ? " Your record is marked as assisted."
    : (standing.helped || wasHelped(map)) && " A win with help does not replace that record.";
  return ["You rank ", h("b", {}, `#${rank.pushes}`), rest, help];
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
 * @param {LiveMap} live
 * @param {Options} options
 */
export function storedMapPlayer(live, options) {
  const user = login();
  const rank = h("p", { role: "status" });
  const stars = quickRating(live);
  live.watch(() => {
    fill(rank, rankText(live));
    stars.update();
  });

  /** @param {string} solution */
  const outcome = async (solution) => {
    if (!user) return guestWin(live, solution, options);
    await submitWins(live.map, user);
    await live.refresh();
    return [rank, stars.element];
  };

  /** @type {Player} */
  const player = new Player({
    layout: live.map,
    saveAs: mapKey("position", live.map),
    live,
    signal: options.signal,
    onShow: countPlay(live),
    onWin(game, isFresh) {
      const { lurd } = game;
      if (isFresh) keepWin(live.map, lurd);
      const { control, progress } = options.next();
      const details = [
        h("p", {}, comparison(game, live.map.verification)),
        progress ? h("p", { class: "score" }, progress) : null,
        region(() => outcome(lurd)).element,
      ];
      return winCard(game, details, [control, button("Play again", () => player.run("reset"))]);
    },
  });
  return player;
}
