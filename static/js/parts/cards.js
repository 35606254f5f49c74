// Maps as a grid of pictures.

import { API } from "../api.js";
import { h, icon } from "../dom.js";
import { picture } from "../game/scenery.js";
import { mapPage } from "../navigation.js";
import { hasSolved } from "../wins.js";
import { byline, difficultyBadge, starsBadge, verdictBadge } from "./badges.js";
import { list, paged } from "./paged.js";

/** @import { Child } from "../dom.js" */
/** @import { StoredMap } from "../types.js" */

/** Beyond this many cells the tiles are too small to see, and the service's picture is lighter. */
const MOST_CELLS = 1200;

/** @param {number} id */
export function servedPicture(id) {
  return h("img", { src: `${API}/maps/${id}/image.svg`, alt: "", loading: "lazy" });
}

/**
 * @param {StoredMap} map
 * @param {{collection?: number | null, number?: number, note?: string}} options
 */
export function mapCard(map, { collection, number, note } = {}) {
  const isSmall = map.width * map.height <= MOST_CELLS;
  return h(
    "li",
    { class: "card" },
    h(
      "div",
      { class: "picture" },
      isSmall ? picture(map) : servedPicture(map.id),
      number !== undefined && h("span", { class: "number" }, number),
      hasSolved(map) && h("span", { class: "solved" }, icon("check"), "Solved"),
    ),
    h(
      "div",
      { class: "label" },
      h("a", { class: "title", href: mapPage(map, collection), dir: "auto" }, map.title),
      h("p", { class: "by" }, byline(map)),
      note && h("p", { class: "by" }, note),
      h(
        "p",
        { class: "badges" },
        difficultyBadge(map.difficulty),
        starsBadge(map.rating),
        verdictBadge(map.verification),
      ),
    ),
  );
}

/**
 * @param {import("../api.js").Options["query"]} query
 * @param {AbortSignal} signal
 * @param {() => Child} whenEmpty
 */
export function mapGrid(query, signal, whenEmpty) {
  /** @param {StoredMap} map */
  const draw = (map) => mapCard(map);
  const holder = list("cards");
  return paged({
    path: "/maps",
    query: { limit: 24, covered: "any", ...query },
    signal,
    holder,
    draw,
    whenEmpty,
  });
}
