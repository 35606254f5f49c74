// Where to go after a win.

import { get } from "../api.js";
import { fill, h, icon } from "../dom.js";
import { collectionPage, mapPage } from "../navigation.js";
import { nextLink } from "../parts/result.js";
import { hasSolved, solvedIds } from "../wins.js";
import { count } from "../words.js";

/** @import { Collection, List, StoredMap } from "../types.js" */
/** @import { Onward } from "../parts/result.js" */

/**
 * An unsolved map that is a little harder. The link leads to the list until one is found.
 * @param {StoredMap} map
 * @param {AbortSignal} signal
 */
function harderMapLink(map, signal) {
  const link = nextLink("/browse", "More maps");
  const query = {
    sort: "easiest",
    min_difficulty: map.difficulty?.score,
    limit: 24,
    covered: "any",
  };
  /** @param {List<StoredMap>} list */
  const offer = ({ items }) => {
    const next = items.find((other) => other.id !== map.id && !hasSolved(other));
    if (!next) return;
    link.href = mapPage(next);
    fill(link, "Next map", icon("arrow"));
  };
  get("/maps", { query, signal }).then(offer, () => {});
  return link;
}

/**
 * @param {StoredMap} map which has just been solved
 * @param {Collection | null} collection
 * @param {AbortSignal} signal
 * @returns {Onward}
 */
export function onward(map, collection, signal) {
  if (!collection) return { control: harderMapLink(map, signal) };
  const { id, title, map_ids } = collection;
  const solved = solvedIds().add(map.id);
  const open = map_ids.filter((member) => !solved.has(member));
  const following = map_ids[map_ids.indexOf(map.id) + 1];
  const name = h("bdi", {}, title);
  if (open.length === 0) {
    const control = nextLink(collectionPage(id), "See the collection");
    return { control, progress: ["You have solved every map of ", name, "!"] };
  }
  if (following) {
    const control = nextLink(mapPage({ id: following }, id));
    const share = `${map_ids.length - open.length} of ${map_ids.length} solved in `;
    return { control, progress: [share, name, "."] };
  }
  const control = nextLink(mapPage({ id: open[0] }, id), "First unsolved map");
  const rest = `, with ${count(open.length, "map")} still to solve.`;
  return { control, progress: ["That was the end of ", name, rest] };
}
