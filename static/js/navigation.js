// Moving between pages without a reload. The address and its history entry hold all the state.

/** @typedef {Record<string, string | number | null | undefined>} Query empty values are left out */

/** Counts the visitor's moves from page to page. */
let departures = 0;
addEventListener("popstate", () => departures++);

/**
 * @param {string} next
 * @param {{replace?: boolean, notice?: import("./dom.js").Child}} options `notice` is shown on the
 *   new page
 */
export function navigate(next, { replace = false, notice = "" } = {}) {
  departures++;
  if (replace) history.replaceState(null, "", next);
  else history.pushState(null, "", next);
  dispatchEvent(new CustomEvent("navigated", { detail: notice }));
}

/**
 * Take this before a request whose reply leads to another page. If the visitor has left by then,
 * they stay where they are, and see only the notice.
 */
export function here() {
  const [mine, start] = [departures, location.href];
  const isLeft = () => mine !== departures;
  /** @type {typeof navigate} */
  const leaveFor = (next, options = {}) => {
    if (!isLeft()) navigate(next, options);
    else if (options.notice) dispatchEvent(new CustomEvent("notice", { detail: options.notice }));
  };
  /** Draws the page again. */
  const refresh = (notice = "") => leaveFor(start, { replace: true, notice });
  return { isLeft, leaveFor, refresh };
}

/**
 * Changes the address of a page that has already updated itself.
 * @param {string | URL} next
 */
export function setAddress(next, { replace = false } = {}) {
  if (replace) history.replaceState(history.state, "", next);
  else history.pushState(null, "", next);
  dispatchEvent(new Event("address"));
}

/**
 * Keeps values with the history entry, for when the visitor comes back to it.
 * @param {Record<string, unknown>} values
 */
export function keepInHistory(values) {
  history.replaceState({ ...history.state, ...values }, "");
}

/** The key of the share link that opened this page. */
export const pageKey = () => new URLSearchParams(location.search).get("key");

/**
 * @param {string} path
 * @param {Query} query
 */
export function address(path, query) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return search.size > 0 ? `${path}?${search}` : path;
}

/**
 * @param {{id: number}} map
 * @param {number | null} [collection] where "Next map" should look
 * @param {string | null} [key] by default the page's, within a collection
 */
export const mapPage = ({ id }, collection, key = collection ? pageKey() : null) =>
  address(`/maps/${id}`, { in: collection, key });

/** @param {number} id of the collection that this page is, or is part of */
export const collectionPage = (id, part = "") =>
  address(`/collections/${id}${part}`, { key: pageKey() });

/** @param {string} name */
export const authorPage = (name) => `/authors/${encodeURIComponent(name)}`;
