// Who is logged in, and the tokens of maps uploaded without a login.

import { mapKey, recall, remember } from "./storage.js";

/** @import { Login, StoredMap } from "./types.js" */

/** @returns {Login | null} */
export function login() {
  const stored = recall("login");
  return typeof stored?.token === "string" && typeof stored.name === "string" ? stored : null;
}

/** @param {Login | null} value */
export function setLogin(value) {
  remember("login", value);
  dispatchEvent(new Event("login"));
}

/**
 * @param {StoredMap} map
 * @returns {string | null}
 */
export const editToken = (map) => recall(mapKey("edit-token", map));

/**
 * @param {StoredMap} map
 * @param {string | null} token
 */
export const keepEditToken = (map, token) => remember(mapKey("edit-token", map), token);

/** The address of the login page, which comes back to `next`. */
export function loginPage(next = location.pathname + location.search) {
  return `/login?${new URLSearchParams({ next })}`;
}
