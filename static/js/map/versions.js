// The links between a map and its revisions.

import { h, icon } from "../dom.js";

/** @import { StoredMap } from "../types.js" */

/**
 * A revision has the same share key, and the same place in its owner's collections.
 * @param {number} id
 * @param {string} text
 */
const versionLink = (id, text) => h("a", { href: `/maps/${id}${location.search}` }, text);

/** @param {StoredMap} map */
export function newerVersion({ revised_by }) {
  const text = "This map has been revised. Its records stay here. ";
  const link = revised_by && versionLink(revised_by, "Open the newer version");
  return link ? h("p", { class: "note about" }, icon("warning"), text, link) : null;
}

/** @param {StoredMap} map */
export const earlierVersion = ({ revises }) =>
  revises ? [" · Revision of ", versionLink(revises, `No. ${revises}`)] : null;
