// Where to go after a win.

import { get } from "../api.js";
import { fill, icon } from "../dom.js";
import { mapPage } from "../navigation.js";
import { nextLink } from "../parts/result.js";
import { hasSolved } from "../wins.js";

/** @import { Collection, List, StoredMap } from "../types.js" */

/**
 * The next of the collection, or else an unsolved map that is a little harder.
 * @param {StoredMap} map
 * @param {Collection | null} collection
 * @param {AbortSignal} signal
 */
async function following(map, collection, signal) {
  if (collection) {
    const { map_ids } = collection;
    const id = map_ids[map_ids.indexOf(map.id) + 1];
    return id && mapPage({ id }, collection.id);
  }
  const query = {
    sort: "easiest",
    min_difficulty: map.difficulty?.score,
    limit: 24,
    covered: "any",
  };
  /** @type {List<StoredMap>} */
  const { items } = await get("/maps", { query, signal });
  const next = items.find((other) => other.id !== map.id && !hasSolved(other));
  return next && mapPage(next);
}

/**
 * A link to the list of maps, which becomes a link to the next map once one is found.
 * @param {StoredMap} map
 * @param {Collection | null} collection
 * @param {AbortSignal} signal
 */
export function nextMapLink(map, collection, signal) {
  const link = nextLink("/browse", "More maps");
  following(map, collection, signal)
    .catch(() => null)
    .then((href) => {
      if (!href) return;
      link.href = href;
      fill(link, "Next map", icon("arrow"));
    });
  return link;
}
