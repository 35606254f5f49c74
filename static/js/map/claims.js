// Maps that were uploaded without a login: their edit links, and making them a user's own.

import { ApiError, get, send } from "../api.js";
import { h } from "../dom.js";
import { address, here, mapPage, setAddress } from "../navigation.js";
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

const linkedToken = () => location.hash.match(/^#edit=(\w+)$/)?.[1];

/**
 * Fetches a map as the guest who uploaded it, if this browser or the address has its edit token. A
 * private map's share key then goes into the address, where the page's other requests find it.
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<StoredMap>}
 */
export async function openMap(id, signal) {
  const path = `/maps/${id}`;
  const name = mapsWith("edit-token").findLast((map) => map.id === Number(id));
  const token = linkedToken() ?? (name && editToken(name));
  /** @type {StoredMap | null | undefined} */
  const own = token ? await get(path, { token, signal }).catch(unlessRefused) : null;
  if (own?.share_key) {
    const query = {
      ...Object.fromEntries(new URLSearchParams(location.search)),
      key: own.share_key,
    };
    setAddress(address(location.pathname, query) + location.hash, { replace: true });
  }
  return own ?? get(path, { signal });
}

/** @param {unknown} error */
function unlessRefused(error) {
  if (!(error instanceof ApiError && [401, 404].includes(error.status))) throw error;
  return null;
}

/**
 * Takes the token out of an edit link, so that the address is safe to share.
 * @param {StoredMap} map
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} false for an edit link that does not work
 */
export async function acceptEditLink(map, signal) {
  const token = linkedToken();
  if (!token) return !location.hash.startsWith("#edit");
  /** @type {Standing | null} */
  const standing = await get(`/maps/${map.id}/me`, { token, signal }).catch(unlessRefused);
  if (standing?.can_edit) keepEditToken(map, token);
  setAddress(location.pathname + location.search, { replace: true });
  return standing?.can_edit === true;
}

/**
 * @param {string} label
 * @param {StoredMap[]} maps
 */
export function claimButton(label, maps) {
  return actionButton(label, async () => {
    const { refresh } = here();
    for (const map of maps.filter(editToken)) {
      const body = { edit_token: editToken(map) };
      await send("POST", `/maps/${map.id}/claim`, { body, query: { key: map.share_key } });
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
      const map = await get(`/maps/${name.id}`, { token: editToken(name), signal });
      if (isSameMap(map, name) && !map.author) return [map];
    } catch (error) {
      if (!(error instanceof ApiError && [401, 404].includes(error.status))) return [];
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
