// The front page: a board that is ready to play, and shelves of maps.

import { get } from "../api.js";
import { button, fill, h, icon, linkButton, tile } from "../dom.js";
import { Player } from "../game/player.js";
import { mapPage } from "../navigation.js";
import { difficultyBadge } from "../parts/badges.js";
import { mapCard } from "../parts/cards.js";
import { section } from "../parts/layout.js";
import { nextLink, playingHints, storedMapPlayer, winCard } from "../parts/result.js";
import { empty, region } from "../parts/states.js";
import { hasSolved } from "../wins.js";

/** @import { List, Service, StoredMap, View, Visit } from "../types.js" */

const SHELF = 6;

/** For a service that has no map to offer, or cannot be reached. */
const WARM_UP = "########\n#      #\n# PX O #\n#  X O #\n#      #\n########\n";

/**
 * The starter maps, or else the easiest that are known to be solvable.
 * @param {AbortSignal} signal
 */
async function firstMaps(signal) {
  /** @type {Service} */
  const { starter_collection_id: collection } = await get("/service", { signal });
  const easiest = { status: "solvable", sort: "easiest", limit: 24 };
  /** @type {List<StoredMap>} */
  const { items } = collection
    ? await get(`/collections/${collection}/maps`, { query: { limit: 48 }, signal })
    : await get("/maps", { query: easiest, signal });
  return { maps: items, collection };
}

/**
 * Plays the first unsolved map of `maps`, and then the next, without leaving the page.
 * @param {{maps: StoredMap[], collection: number | null}} course
 * @param {AbortSignal} pageSignal
 */
function arcade({ maps, collection }, pageSignal) {
  const element = h("div", { class: "arcade" });
  let round = new AbortController();
  /** @param {StoredMap} map */
  const play = (map) => {
    round.abort();
    round = new AbortController();
    const signal = AbortSignal.any([pageSignal, round.signal]);
    const next = () => {
      const following = maps.find((other) => !hasSolved(other));
      if (!following) return nextLink("/browse", "More maps");
      const advance = () => play(following).focus();
      return button(["Next map", icon("arrow")], advance, { class: "button primary" });
    };
    const player = storedMapPlayer(map, { signal, collection, next });
    const caption = h(
      "p",
      { class: "caption" },
      h("span", { class: "serial" }, `${maps.indexOf(map) + 1} / ${maps.length}`),
      h("a", { href: mapPage(map, collection), dir: "auto" }, map.title),
      difficultyBadge(map.difficulty),
    );
    player.element.prepend(caption);
    fill(element, player.element, playingHints());
    return player;
  };
  play(maps.find((map) => !hasSolved(map)) ?? maps[0]);
  return element;
}

/** @param {AbortSignal} signal */
function warmUp(signal) {
  const player = new Player({
    grid: WARM_UP,
    saveAs: "position.warm-up",
    signal,
    onWin: (game) => winCard(game, null, nextLink("/upload", "Make your own")),
  });
  return h("div", { class: "arcade" }, player.element, playingHints());
}

/**
 * @param {string} title
 * @param {string} href where the rest is
 * @param {import("../dom.js").Child} content
 */
function shelf(title, href, content) {
  const all = h(
    "a",
    { class: "onward", href, "aria-label": `See all: ${title}` },
    "See all",
    icon("arrow"),
  );
  return section(title, content, all);
}

/**
 * @param {string} title
 * @param {Record<string, string>} filters
 * @param {(() => import("../dom.js").Child) | null} whenEmpty null leaves an empty shelf out
 * @param {AbortSignal} signal
 */
function searchShelf(title, filters, whenEmpty, signal) {
  const load = async () => {
    /** @type {List<StoredMap>} */
    const { items } = await get("/maps", { query: { ...filters, limit: SHELF }, signal });
    element.hidden = items.length === 0 && !whenEmpty;
    if (items.length === 0) return whenEmpty?.();
    return h("ul", { class: "cards shelf" }, ...items.map((map) => mapCard(map)));
  };
  /** @type {HTMLElement} */
  const element = shelf(title, `/browse?${new URLSearchParams(filters)}`, region(load).element);
  return element;
}

function introduction() {
  /** @type {(name: string, lead: string, text: string) => HTMLElement} */
  const point = (name, lead, text) => h("li", {}, tile(name), h("p", {}, h("b", {}, lead), text));
  return [
    h("h1", {}, "Push every box ", h("em", {}, "home.")),
    h(
      "div",
      { class: "pitch" },
      h(
        "ul",
        { class: "points" },
        point("docker-r", "You can push, but never pull. ", "One box at a time."),
        point("bay", "Each box needs a marked square. ", "Any box fits any square."),
        point(
          "crate-stored",
          "Know before you start. ",
          "A solver checks and grades every upload.",
        ),
      ),
      h(
        "div",
        { class: "row" },
        linkButton("Browse the maps", "/browse", "primary"),
        linkButton("Make your own", "/upload"),
      ),
    ),
  ];
}

/**
 * @param {Visit} visit
 * @returns {Promise<View>}
 */
export default async function home({ signal }) {
  const noMaps = () => empty("No maps yet.", linkButton("Upload the first", "/upload"));
  const shelves = [
    searchShelf("Top rated", { sort: "top", min_rating: "3" }, null, signal),
    searchShelf("Newest", { sort: "newest" }, noMaps, signal),
  ];
  // The shelves say why a request failed, and the warm-up needs none.
  const course = await firstMaps(signal).catch(() => ({ maps: [], collection: null }));
  const { maps, collection } = course;
  if (collection && maps.length > 0) {
    const cards = maps
      .slice(0, SHELF)
      .map((map, index) => mapCard(map, { collection, number: index + 1 }));
    shelves.unshift(
      shelf("Start here", `/collections/${collection}`, h("ul", { class: "cards shelf" }, cards)),
    );
  }
  const [heading, pitch] = introduction();
  const game = maps.length > 0 ? arcade(course, signal) : warmUp(signal);
  return {
    title: "Play Sokoban",
    content: [h("div", { class: "hero" }, heading, game, pitch), shelves],
  };
}
