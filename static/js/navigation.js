// Moving between pages without a reload. The address and its history entry hold all the state.

/**
 * @param {string} address
 * @param {{replace?: boolean, notice?: string}} options `notice` is shown on the new page
 */
export function navigate(address, { replace = false, notice = "" } = {}) {
  if (replace) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  dispatchEvent(new CustomEvent("navigated", { detail: notice }));
}

/** Draws the current page again. */
export function refresh(notice = "") {
  navigate(location.href, { replace: true, notice });
}

/**
 * Keeps values with the history entry, for when the visitor comes back to it.
 * @param {Record<string, number>} values
 */
export function keepInHistory(values) {
  history.replaceState({ ...history.state, ...values }, "");
}

/**
 * @param {{id: number}} map
 * @param {number | null} [collection] where "Next map" should look
 */
export const mapPage = ({ id }, collection) =>
  `/maps/${id}${collection ? `?in=${collection}` : ""}`;

/** @param {string} name */
export const authorPage = (name) => `/authors/${encodeURIComponent(name)}`;
