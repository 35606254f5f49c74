// The game on the front page.

import { get } from "../api.js";
import { button, fill, h, icon } from "../dom.js";
import { playingHints } from "../game/legend.js";
import { Player } from "../game/player.js";
import { plain } from "../game/rules.js";
import { LiveMap } from "../map/live.js";
import { here, mapPage } from "../navigation.js";
import { solvedIds } from "../wins.js";
import { byline, difficultyBadge } from "./badges.js";
import { nextLink, storedMapPlayer, winCard } from "./result.js";

/** @import { StoredMap } from "../types.js" */

/** For a service that has no map to offer, or cannot be reached. */
const WARM_UP = "########\n#      #\n# PX O #\n#  X O #\n#      #\n########\n";

/**
 * @typedef {object} Course
 * @property {number[]} ids of its maps, in order
 * @property {StoredMap[]} maps the first few. The others are fetched when they are reached
 * @property {number | null} collection
 */

/**
 * Plays the first unsolved map, and then the next, without leaving the page.
 * @param {Course} course
 * @param {AbortSignal} pageSignal
 */
export async function arcade({ ids, maps, collection }, pageSignal) {
  const firstUnsolved = () => {
    const solved = solvedIds();
    return ids.find((id) => !solved.has(id));
  };
  /** @type {(id: number) => Promise<StoredMap>} */
  const load = async (id) =>
    maps.find((map) => map.id === id) ?? get(`/maps/${id}`, { signal: pageSignal });
  const element = h("div", { class: "arcade" });
  let round = new AbortController();
  /** @param {StoredMap} map */
  const play = (map) => {
    round.abort();
    round = new AbortController();
    const signal = AbortSignal.any([pageSignal, round.signal]);
    const next = () => {
      const following = firstUnsolved();
      if (!following) {
        const progress = `You have solved all ${ids.length} of these maps!`;
        return { control: nextLink("/browse", "More maps"), progress: ids.length > 1 && progress };
      }
      const advance = () => {
        const { leaveFor } = here();
        // The map's own page says why it cannot be fetched.
        const fail = () => leaveFor(mapPage({ id: following }, collection));
        load(following).then((map) => signal.aborted || play(map).focus(), fail);
      };
      return { control: button(["Next map", icon("arrow")], advance, { class: "button primary" }) };
    };
    const player = storedMapPlayer(new LiveMap(map, signal), { signal, collection, next });
    const caption = h(
      "div",
      { class: "caption" },
      h("span", { class: "serial" }, `${ids.indexOf(map.id) + 1} / ${ids.length}`),
      h("a", { href: mapPage(map, collection), dir: "auto" }, map.title),
      difficultyBadge(map.difficulty),
    );
    const credit = (map.designer || map.author) && h("p", { class: "by" }, byline(map));
    if (credit) caption.append(credit);
    player.element.prepend(caption);
    fill(element, player.element, playingHints({ hasHints: true }));
    return player;
  };
  play(await load(firstUnsolved() ?? ids[0]).catch(() => maps[0]));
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
