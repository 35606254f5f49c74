// Changing which maps a collection holds.

import { ApiError, get, send } from "../api.js";

/** @import { Collection } from "../types.js" */

const TRIES = 3;

/**
 * Applies `change` to the list as it is now, and again if another tab changed it meanwhile.
 * @param {number} id
 * @param {(mapIds: number[]) => number[]} change
 * @returns {Promise<Collection>}
 */
export async function changeMembers(id, change) {
  const path = `/collections/${id}`;
  for (let tries = 1; ; tries++) {
    const version = {};
    /** @type {Collection} */
    const { map_ids } = await get(path, { version });
    try {
      return await send("PATCH", path, { body: { map_ids: change(map_ids) }, version });
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 412)) throw error;
      if (tries === TRIES) throw new Error("the collection is being changed elsewhere: try again");
    }
  }
}

/**
 * @param {number} map
 * @param {(from: number) => number} place from 0; beyond either end is that end
 * @returns {(mapIds: number[]) => number[]}
 */
export const moved = (map, place) => (ids) => {
  const from = ids.indexOf(map);
  return from < 0 ? ids : ids.toSpliced(from, 1).toSpliced(Math.max(place(from), 0), 0, map);
};
