// Maps that were uploaded without a login: their edit links, and making them a user's own.

import { ApiError, get, send } from "../api.js";
import { h } from "../dom.js";
import { here, mapPage, setAddress } from "../navigation.js";
import { actionButton } from "../parts/forms.js";
import { editToken, keepEditToken } from "../session.js";
import { mapsWith } from "../storage.js";
import { isSameMap } from "../wins.js";
import { count } from "../words.js";

/** @import { MapName, Standing, StoredMap } from "../types.js" */

/**
 * The token is in the fragment, which browsers send to no server.
 * @param {MapName} map
 */
export const editLink = (map) => `${location.origin}${mapPage(map)}#edit=${editToken(map)}`;

/**
 * Takes the token out of an edit link, so that the address is safe to share.
 * @param {StoredMap} map
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} false for an edit link that does not work
 */
export async function acceptEditLink(map, signal) {
  const token = location.hash.match(/^#edit=(\w+)$/)?.[1];
  if (!token) return !location.hash.startsWith("#edit");
  /** @type {Standing | null} */
  const standing = await get(`/maps/${map.id}/me`, { token, signal }).catch((error) => {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    return null;
  });
  if (standing?.can_edit) keepEditToken(map, token);
  setAddress(location.pathname + location.search, { replace: true });
  return standing?.can_edit === true;
}

/**
 * @param {string} label
 * @param {MapName[]} maps
 */
export function claimButton(label, maps) {
  return actionButton(label, async () => {
    const { refresh } = here();
    for (const map of maps.filter(editToken)) {
      await send("POST", `/maps/${map.id}/claim`, { body: { edit_token: editToken(map) } });
      keepEditToken(map, null);
    }
    refresh(`${maps.length === 1 ? "The map is" : "The maps are"} now yours.`);
  });
}

/**
 * The offer to claim this browser's guest maps, if it has any.
 * @param {AbortSignal} signal
 */
export async function claimsPanel(signal) {
  /** @param {MapName} name */
  const lookUp = async (name) => {
    try {
      /** @type {StoredMap} */
      const map = await get(`/maps/${name.id}`, { signal });
      if (isSameMap(map, name) && !map.author) return [map];
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) return [];
    }
    keepEditToken(name, null);
    return [];
  };
  const maps = (await Promise.all(mapsWith("edit-token").map(lookUp))).flat();
  if (maps.length === 0) return null;
  const links = maps.map((map) =>
    h("li", {}, h("a", { href: mapPage(map), dir: "auto" }, map.title)),
  );
  return h(
    "div",
    { class: "panel stack about" },
    h("h2", {}, `${count(maps.length, "map")} uploaded as a guest`),
    h("ul", { class: "levels" }, links),
    h("p", {}, "A claimed map bears your name, and you can change it from any device."),
    claimButton(maps.length === 1 ? "Claim it" : "Claim them all", maps),
  );
}
