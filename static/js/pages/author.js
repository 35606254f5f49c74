// What one user has made and solved.

import { get } from "../api.js";
import { userHead, userShelves } from "../parts/shelves.js";

/**
 * @param {import("../types.js").Visit} visit
 * @returns {Promise<import("../types.js").View>}
 */
export default async function author({ key, signal }) {
  /** @type {import("../types.js").User} */
  const user = await get(`/users/${key}`, { signal });
  const content = [userHead(user, signal), userShelves(user, false, signal)];
  return { title: user.name, content };
}
