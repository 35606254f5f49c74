// Wins in this browser. One made without a login waits here, and is submitted after logging in.

import { ApiError, get, send } from "./api.js";
import { isPush } from "./game/rules.js";
import { login } from "./session.js";
import { mapKey, recall, remember } from "./storage.js";

/** @import { Placing, StoredMap } from "./types.js" */
/** @typedef {{id: number, created_at: string}} MapName */
/** @typedef {MapName & {solution: string}} Unsent */

/** @type {Map<string, Promise<void>>} So that a win is not sent twice at once. */
const sending = new Map();

/** @returns {Unsent[]} */
function unsent() {
  const stored = recall("unsent-wins");
  return Array.isArray(stored) ? stored : [];
}

/**
 * @param {MapName} one
 * @param {MapName} other
 */
const isSameMap = (one, other) => one.id === other.id && one.created_at === other.created_at;

/**
 * Whether `one` wins the same map as `other`, in no more pushes and no more moves.
 * @param {Unsent} one
 * @param {Unsent} other
 */
function isAsGood(one, other) {
  /** @param {Unsent} win */
  const pushes = (win) => [...win.solution].filter(isPush).length;
  const isNoLonger = one.solution.length <= other.solution.length && pushes(one) <= pushes(other);
  return isSameMap(one, other) && isNoLonger;
}

/** @param {StoredMap} map */
export const hasSolved = (map) => recall(mapKey("solved", map)) === true;

/**
 * @param {StoredMap} map
 * @param {string} solution
 */
export function keepWin(map, solution) {
  remember(mapKey("solved", map), true);
  const win = { id: map.id, created_at: map.created_at, solution };
  if (unsent().some((other) => isAsGood(other, win))) return;
  remember("unsent-wins", [...unsent().filter((other) => !isAsGood(win, other)), win]);
}

/** @param {Unsent} win */
function drop(win) {
  const others = unsent().filter((other) => !isAsGood(win, other));
  remember("unsent-wins", others);
}

/** @param {Unsent} win */
function submit(win) {
  const key = `${win.id} ${win.solution}`;
  const request = async () => {
    const user = login()?.name;
    const body = { solution: win.solution };
    const placing = await send("POST", `/maps/${win.id}/solutions`, { body });
    remember(mapKey(`placing.${user}`, win), placing);
    drop(win);
  };
  const sent = sending.get(key) ?? request().finally(() => sending.delete(key));
  sending.set(key, sent);
  return sent;
}

/**
 * Submits what waits for one map, and gives the place that the user's last win there took.
 * @param {StoredMap} map
 * @returns {Promise<Placing | null>}
 */
export async function placing(map) {
  for (const win of unsent().filter((win) => isSameMap(win, map))) await submit(win);
  return recall(mapKey(`placing.${login()?.name}`, map));
}

/** Submits every win that waits. What cannot be sent now waits for the next visit. */
export async function submitUnsent() {
  for (const win of unsent()) {
    if (!login()) return;
    try {
      if (!isSameMap(await get(`/maps/${win.id}`), win)) drop(win);
      else if (unsent().some((other) => isAsGood(win, other))) await submit(win);
    } catch (error) {
      if (!(error instanceof ApiError) || ![404, 422].includes(error.status)) return;
      drop(win);
    }
  }
}
