// The game on the front page.

import { button, fill, h, icon } from "../dom.js";
import { playingHints } from "../game/legend.js";
import { Player } from "../game/player.js";
import { plain } from "../game/rules.js";
import { LiveMap } from "../map/live.js";
import { mapPage } from "../navigation.js";
import { hasSolved } from "../wins.js";
import { byline, difficultyBadge } from "./badges.js";
import { nextLink, storedMapPlayer, winCard } from "./result.js";

/** @import { StoredMap } from "../types.js" */

/** For a service that has no map to offer, or cannot be reached. */
const WARM_UP = "########\n#      #\n# PX O #\n#  X O #\n#      #\n########\n";

/**
 * Plays the first unsolved map of `maps`, and then the next, without leaving the page.
 * @param {{maps: StoredMap[], collection: number | null}} course
 * @param {AbortSignal} pageSignal
 */
export function arcade({ maps, collection }, pageSignal) {
  const element = h("div", { class: "arcade" });
  let round = new AbortController();
  /** @param {StoredMap} map */
  const play = (map) => {
    round.abort();
    round = new AbortController();
    const signal = AbortSignal.any([pageSignal, round.signal]);
    const next = () => {
      const following = maps.find((other) => !hasSolved(other));
      if (!following) {
        const progress = `You have solved all ${maps.length} of these maps!`;
        return { control: nextLink("/browse", "More maps"), progress: maps.length > 1 && progress };
      }
      const advance = () => play(following).focus();
      return { control: button(["Next map", icon("arrow")], advance, { class: "button primary" }) };
    };
    const player = storedMapPlayer(new LiveMap(map, signal), { signal, collection, next });
    const caption = h(
      "div",
      { class: "caption" },
      h("span", { class: "serial" }, `${maps.indexOf(map) + 1} / ${maps.length}`),
      h("a", { href: mapPage(map, collection), dir: "auto" }, map.title),
      difficultyBadge(map.difficulty),
    );
    const credit = (map.designer || map.author) && h("p", { class: "by" }, byline(map));
    if (credit) caption.append(credit);
    player.element.prepend(caption);
    fill(element, player.element, playingHints({ hasHints: true }));
    return player;
  };
  play(maps.find((map) => !hasSolved(map)) ?? maps[0]);
  return element;
}

/** @param {AbortSignal} signal */
export function warmUp(signal) {
  const player = new Player({
    layout: plain(WARM_UP),
    saveAs: "position.warm-up",
    signal,
    onWin: (game) => winCard(game, null, nextLink("/upload", "Make your own")),
  });
  return h("div", { class: "arcade" }, player.element, playingHints());
}
