// What one user has made and solved.

import { get, isModerator } from "../api.js";
import { linkButton } from "../dom.js";
import { address } from "../navigation.js";
import { userHead, userShelves } from "../parts/shelves.js";

/**
 * @param {import("../types.js").Visit} visit
 * @returns {Promise<import("../types.js").View>}
 */
export default async function author({ key, signal }) {
  /** @type {import("../types.js").User} */
  const user = await get(`/users/${key}`, { signal });
  const tool =
    (await isModerator(signal)) && linkButton("Moderate", address("/users", { q: user.name }));
  const content = [userHead(user, signal, tool), userShelves(user, false, signal)];
  return { title: user.name, content };
}
