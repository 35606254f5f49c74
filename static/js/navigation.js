// Moving between pages without a reload. The address and its history entry hold all the state.

/** Counts the visitor's moves from page to page. */
let departures = 0;
addEventListener("popstate", () => departures++);

/**
 * @param {string} address
 * @param {{replace?: boolean, notice?: import("./dom.js").Child}} options `notice` is shown on the
 *   new page
 */
export function navigate(address, { replace = false, notice = "" } = {}) {
  departures++;
  if (replace) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  dispatchEvent(new CustomEvent("navigated", { detail: notice }));
}

/**
 * Take this before a request whose reply leads to another page. If the visitor has left by then,
 * they stay where they are, and see only the notice.
 */
export function here() {
  const [mine, address] = [departures, location.href];
  const isLeft = () => mine !== departures;
  /** @type {typeof navigate} */
  const leaveFor = (next, options = {}) => {
    if (!isLeft()) navigate(next, options);
    else if (options.notice) dispatchEvent(new CustomEvent("notice", { detail: options.notice }));
  };
  /** Draws the page again. */
  const refresh = (notice = "") => leaveFor(address, { replace: true, notice });
  return { isLeft, leaveFor, refresh };
}

/**
 * Changes the address of a page that has already updated itself.
 * @param {string | URL} address
 */
export function setAddress(address, { replace = false } = {}) {
  if (replace) history.replaceState(history.state, "", address);
  else history.pushState(null, "", address);
  dispatchEvent(new Event("address"));
}

/**
 * Keeps values with the history entry, for when the visitor comes back to it.
 * @param {Record<string, unknown>} values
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
