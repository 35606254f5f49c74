// Maps as a grid of pictures.

import { API, ApiError, get } from "../api.js";
import { onChange } from "../changes.js";
import { fill, h, icon } from "../dom.js";
import { picture } from "../game/scenery.js";
import { isPending } from "../map/live.js";
import { address, mapPage, pageKey } from "../navigation.js";
import { hasSolved } from "../wins.js";
import { byline, difficultyBadge, privateMark, starsBadge, verdictBadge } from "./badges.js";
import { list, paged } from "./paged.js";

/** @import { Child } from "../dom.js" */
/** @import { StoredMap } from "../types.js" */

/** Beyond this many cells the tiles are too small to see, and the service's picture is lighter. */
const MOST_CELLS = 1200;

/** A card asks for its map's verdict at intervals that double, between these two. */
const [FIRST_POLL_MS, LAST_POLL_MS] = [1500, 20_000];

/**
 * @param {number} id
 * @param {string | null} [key] a picture's request has no login, so even the owner's needs this
 */
export function servedPicture(id, key) {
  const src = address(`${API}/maps/${id}/image.svg`, { key: key ?? pageKey() });
  return h("img", { src, alt: "", loading: "lazy" });
}

/** @param {StoredMap} map */
const badges = ({ difficulty, rating, verification }) => [
  difficultyBadge(difficulty),
  starsBadge(rating),
  verdictBadge(verification),
];

/**
 * Polls, since a browser allows six connections to a host and a waiting request holds one.
 * @param {StoredMap} map
 * @param {HTMLElement} line shows the badges
 * @param {AbortSignal} signal
 */
async function followVerdict(map, line, signal) {
  for (let pause = FIRST_POLL_MS; isPending(map.verification); pause *= 2) {
    await new Promise((resolve) => setTimeout(resolve, Math.min(pause, LAST_POLL_MS)));
    if (signal.aborted || (pause > LAST_POLL_MS && !line.isConnected)) return;
    try {
      map = await get(`/maps/${map.id}`, { signal });
      fill(line, badges(map));
    } catch (error) {
      if (error instanceof ApiError && error.status === 404) return fill(line, "Deleted");
    }
  }
}

/**
 * @param {StoredMap} map
 * @param {AbortSignal} signal
 * @param {{collection?: number | null, number?: number, note?: string, tools?: Child}} options
 */
export function mapCard(map, signal, { collection, number, note, tools } = {}) {
  const isSmall = map.width * map.height <= MOST_CELLS;
  const isServed = map.visibility !== "private" || map.share_key || pageKey();
  const image = h(
    "div",
    { class: "picture" },
    isSmall || !isServed ? picture(map) : servedPicture(map.id, map.share_key),
    number !== undefined && h("span", { class: "number" }, number),
  );
  const mark = h("span", { class: "solved" }, icon("check"), "Solved");
  const showMark = () => (hasSolved(map) ? image.append(mark) : mark.remove());
  showMark();
  onChange("records", signal, showMark);
  const line = h("p", { class: "badges" }, badges(map));
  followVerdict(map, line, signal);
  return h(
    "li",
    { class: "card" },
    image,
    h(
      "div",
      { class: "label" },
      h("a", { class: "title", href: mapPage(map, collection), dir: "auto" }, map.title),
      h("p", { class: "by" }, byline(map)),
      privateMark(map),
      note && h("p", { class: "by" }, note),
      line,
    ),
    tools,
  );
}

/**
 * @param {import("../api.js").Options["query"]} query
 * @param {AbortSignal} signal
 * @param {() => Child} whenEmpty
 */
export function mapGrid(query, signal, whenEmpty) {
  /** @param {StoredMap} map */
  const draw = (map) => mapCard(map, signal);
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
