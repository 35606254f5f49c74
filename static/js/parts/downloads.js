// Files of solutions.

import { API, get } from "../api.js";
import { h, icon } from "../dom.js";
import { actionButton } from "./forms.js";

/** Long enough for the browser to have started saving. */
const KEEP_MS = 60_000;

/**
 * A link cannot carry the login, so the file is fetched first.
 * @param {import("../types.js").User} user
 */
export function ownSolutionsButton({ name, solved }) {
  const save = async () => {
    const text = await get("/me/solutions/export", { isDownload: true });
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    h("a", { href, download: `${name}-solutions.sok` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  };
  return solved > 0 && actionButton([icon("download"), "Download my solutions"], save);
}

/** @param {number} id the collection's */
export function solvedCollectionLink(id) {
  const href = `${API}/collections/${id}/export?solutions=true`;
  const attributes = { class: "button small", href, download: `collection-${id}-solved.sok` };
  return h("a", attributes, icon("download"), "SOK with solutions");
}
