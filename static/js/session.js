// Who is logged in. When that changes, in any tab, a `login` event makes the page draw itself again.

import { browser, mapKey, recall, remember, tab } from "./storage.js";

/** @import { Login, MapName } from "./types.js" */

/** @returns {Login | null} */
function storedLogin() {
  const stored = recall("login");
  return typeof stored?.token === "string" && typeof stored.name === "string" ? stored : null;
}

let current = storedLogin();

/** Null for a blocked user too, who goes on as a guest. */
export const login = () => (current?.blocked ? null : current);

/** Its `blocked` says why. */
export const blockedLogin = () => (current?.blocked ? current : null);

/** @param {string} notice for the top of the page */
function followStorage(notice = "") {
  const before = current;
  current = storedLogin();
  if (before?.token === current?.token && before?.blocked === current?.blocked) return;
  dispatchEvent(new CustomEvent("login", { detail: notice }));
}

/**
 * @param {Login | null} value
 * @param {string} [notice]
 */
export function setLogin(value, notice) {
  remember("login", value);
  followStorage(notice);
}

addEventListener("storage", () => followStorage());
// A page that comes back from the browser's history cache has missed the storage events.
addEventListener("pageshow", () => followStorage());

/**
 * The storage key of something that belongs to one visitor. A guest's keys have no prefix.
 * @param {string} key
 * @param {Login | null} owner
 */
export const ownKey = (key, owner = login()) => (owner ? `user.${owner.name}/${key}` : key);

/**
 * Gives the user who has logged in what a guest kept.
 * @param {string} start of the keys
 */
export function adopt(start) {
  for (const store of [browser, tab]) {
    for (const key of store.keysFrom(start)) {
      store.remember(ownKey(key), store.recall(key));
      store.remember(key, null);
    }
  }
}

/**
 * @param {MapName} map
 * @returns {string | null} the token of a map that was uploaded without a login
 */
export const editToken = (map) => recall(mapKey("edit-token", map));

/**
 * @param {MapName} map
 * @param {string | null} token
 */
export const keepEditToken = (map, token) => remember(mapKey("edit-token", map), token);

/** The address of the login page, which comes back to `next`. */
export function loginPage(next = location.pathname + location.search) {
  return `/login?${new URLSearchParams({ next })}`;
}
