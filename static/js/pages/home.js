// The front page: a board that is ready to play, and shelves of maps.

import { get } from "../api.js";
import { h, icon, linkButton, tile } from "../dom.js";
import { arcade, warmUp } from "../parts/arcade.js";
import { mapCard } from "../parts/cards.js";
import { section } from "../parts/layout.js";
import { empty, region } from "../parts/states.js";

/** @import { Collection, List, Service, StoredMap, View, Visit } from "../types.js" */

const SHELF = 6;

/**
 * The starter maps, or else the easiest that are known to be solvable.
 * @param {AbortSignal} signal
 * @returns {Promise<import("../parts/arcade.js").Course>}
 */
async function firstMaps(signal) {
  /** @type {Service} */
  const { starter_collection_id: collection } = await get("/service", { signal });
  if (collection) {
    /** @type {[Collection, List<StoredMap>]} */
    const [{ map_ids }, { items }] = await Promise.all([
      get(`/collections/${collection}`, { signal }),
      get(`/collections/${collection}/maps`, { query: { limit: SHELF }, signal }),
    ]);
    return { ids: map_ids, maps: items, collection };
  }
  const easiest = { status: "solvable", sort: "easiest", limit: 24, covered: "any" };
  /** @type {List<StoredMap>} */
  const { items } = await get("/maps", { query: easiest, signal });
  return { ids: items.map(({ id }) => id), maps: items, collection: null };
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
    const { items } = await get("/maps", {
      query: { ...filters, limit: SHELF, covered: "any" },
      signal,
    });
    element.hidden = items.length === 0 && !whenEmpty;
    if (items.length === 0) return whenEmpty?.();
    return h("ul", { class: "cards shelf" }, ...items.map((map) => mapCard(map, signal)));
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
        point("player-r", "You can push, but never pull. ", "One box at a time."),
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
  // On failure the built-in warm-up map is played. The shelves show the error.
  const course = await firstMaps(signal).catch(() => ({ ids: [], maps: [], collection: null }));
  const { maps, collection } = course;
  if (collection && maps.length > 0) {
    const cards = maps.map((map, index) => mapCard(map, signal, { collection, number: index + 1 }));
    shelves.unshift(
      shelf("Start here", `/collections/${collection}`, h("ul", { class: "cards shelf" }, cards)),
    );
  }
  const [heading, pitch] = introduction();
  const game = maps.length > 0 ? await arcade(course, signal) : warmUp(signal);
  return {
    title: "Play Sokoban",
    content: [h("div", { class: "hero" }, heading, game, pitch), shelves],
  };
}
