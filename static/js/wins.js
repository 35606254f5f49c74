// What the visitor has solved. For a user the service knows that, and a win waits here under the
// user's name until it is sent. A guest's wins go to the first user who logs in.

import { ApiError, get, send } from "./api.js";
import { announce, onChange } from "./changes.js";
import { countPushes } from "./game/rules.js";
import { pageKey } from "./navigation.js";
import { login, ownKey } from "./session.js";
import { mapKey, mapsWith, recall, remember } from "./storage.js";

/** @import { Login, MapName, Schemas } from "./types.js" */
/** @typedef {MapName & {solution: string, assisted?: boolean, key?: string | null}} Unsent */

const UNSENT = "unsent-wins";

/** @type {Map<string, Promise<void>>} So that a win is not sent twice at once. */
const sending = new Map();

/** @type {Map<string, Set<number>>} By login token: the maps on which the service has their record. */
const recorded = new Map();

/**
 * @param {Login | null} owner
 * @returns {Unsent[]}
 */
function unsent(owner) {
  const stored = recall(ownKey(UNSENT, owner));
  return Array.isArray(stored) ? stored : [];
}

/**
 * @param {MapName} one
 * @param {MapName} other
 */
export const isSameMap = (one, other) => one.id === other.id && one.created_at === other.created_at;

/**
 * Whether `one` wins the same map as `other`, in no more pushes and moves, with no more help.
 * @param {Unsent} one
 * @param {Unsent} other
 */
function isAsGood(one, other) {
  return (
    isSameMap(one, other) &&
    (!one.assisted || other.assisted) &&
    one.solution.length <= other.solution.length &&
    countPushes(one.solution) <= countPushes(other.solution)
  );
}

/**
 * @param {Unsent} win
 * @param {Login | null} owner
 */
function add(win, owner) {
  const waiting = unsent(owner);
  if (waiting.some((other) => isAsGood(other, win))) return;
  remember(ownKey(UNSENT, owner), [...waiting.filter((other) => !isAsGood(win, other)), win]);
}

/**
 * @param {Unsent} win
 * @param {Login} owner
 */
function drop(win, owner) {
  const others = unsent(owner).filter((other) => !isAsGood(win, other));
  remember(ownKey(UNSENT, owner), others.length > 0 ? others : null);
}

/**
 * @param {Login} user
 * @param {number[]} ids
 */
function addRecorded({ token }, ids) {
  recorded.set(token, new Set([...(recorded.get(token) ?? []), ...ids]));
}

/** The ids of the maps that the visitor has solved. */
export function solvedIds() {
  const user = login();
  if (!user) return new Set(mapsWith("solved").map(({ id }) => id));
  return new Set([...(recorded.get(user.token) ?? []), ...unsent(user).map(({ id }) => id)]);
}

/** @param {MapName} map */
export function hasSolved(map) {
  const user = login();
  if (!user) return recall(mapKey("solved", map)) === true;
  return recorded.get(user.token)?.has(map.id) || unsent(user).some((win) => isSameMap(win, map));
}

/** Asks the service for the user's records. If that fails, the next page asks again. */
async function fetchSolved() {
  const user = login();
  if (!user) return;
  /** @type {Schemas["SolvedIds"] | null} */
  const found = await get("/me/solved").catch(() => null);
  if (!found || user.token !== login()?.token) return;
  const known = recorded.get(user.token);
  addRecorded(user, found.map_ids);
  if (known && found.map_ids.some((id) => !known.has(id))) {
    announce("records", { toOtherTabs: false });
  }
}

/** Resolves once `hasSolved` can answer. Wins from other devices are announced as they arrive. */
export async function loadSolved() {
  const fetched = fetchSolved();
  if (!recorded.has(login()?.token ?? "")) await fetched;
}

onChange("records", undefined, (isFromOtherTab) => isFromOtherTab && fetchSolved());

/**
 * After a hint or a look at a solution, the visitor's wins of that map are assisted.
 * @param {MapName} map
 */
export const noteHelp = (map) => remember(ownKey(mapKey("helped", map)), true);

/** @param {MapName} map */
export const wasHelped = (map) => recall(ownKey(mapKey("helped", map))) === true;

/**
 * @param {MapName} map
 * @param {string} solution
 */
export function keepWin(map, solution) {
  const { id, created_at } = map;
  const win = { id, created_at, solution, assisted: wasHelped(map), key: pageKey() };
  add(win, login());
  if (login()) return;
  remember(mapKey("solved", win), true);
  announce("records");
}

/** Gives a guest's wins to the user who has logged in. */
export function adoptWins() {
  for (const win of unsent(null)) {
    add(win, login());
    remember(mapKey("solved", win), null);
  }
  remember(UNSENT, null);
}

/**
 * The map's own page has a newer key, if the share link was replaced after the win.
 * @param {Unsent} win
 */
const keyFor = ({ id, key }) => ({
  key: (location.pathname === `/maps/${id}` && pageKey()) || key,
});

/**
 * @param {Unsent} win
 * @param {Login} user
 */
function submit(win, user) {
  const key = `${user.name} ${win.id} ${win.solution}`;
  const request = async () => {
    const body = { solution: win.solution, assisted: win.assisted };
    await send("POST", `/maps/${win.id}/solutions`, {
      body,
      query: keyFor(win),
      token: user.token,
    });
    if (recorded.has(user.token)) addRecorded(user, [win.id]);
    drop(win, user);
  };
  const sent = sending.get(key) ?? request().finally(() => sending.delete(key));
  sending.set(key, sent);
  return sent;
}

/**
 * Submits the user's wins that wait for one map.
 * @param {MapName} map
 * @param {Login} user
 */
export async function submitWins(map, user) {
  const wins = unsent(user).filter((win) => isSameMap(win, map));
  for (const win of wins) await submit(win, user);
  if (wins.length > 0) announce("records");
}

/** Submits every win of the user that waits. What cannot be sent now waits for the next visit. */
export async function submitUnsent() {
  const user = login();
  const wins = user ? unsent(user) : [];
  if (!user || wins.length === 0) return;
  for (const win of wins) {
    try {
      if (!isSameMap(await get(`/maps/${win.id}`, { query: keyFor(win) }), win)) drop(win, user);
      else if (unsent(user).some((other) => isAsGood(win, other))) await submit(win, user);
    } catch (error) {
      if (!(error instanceof ApiError) || ![404, 422].includes(error.status)) break;
      // A win of a private map waits for the new share link.
      if (error.status === 422 || !win.key) drop(win, user);
    }
  }
  await fetchSolved();
  announce("records");
}
