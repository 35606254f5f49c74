// Tells the views of every tab that something has changed, so that none keeps an old copy.

/** @typedef {"records" | `map ${number}`} Topic `records` are the visitor's wins */

const otherTabs = new BroadcastChannel("sokoban");
const thisTab = new EventTarget();
otherTabs.addEventListener("message", ({ data }) =>
  thisTab.dispatchEvent(new CustomEvent(data, { detail: true })),
);

/** @param {Topic} topic */
export function announce(topic, { toOtherTabs = true } = {}) {
  thisTab.dispatchEvent(new CustomEvent(topic, { detail: false }));
  if (toOtherTabs) otherTabs.postMessage(topic);
}

/**
 * @param {Topic} topic
 * @param {AbortSignal | undefined} signal
 * @param {(isFromOtherTab: boolean) => unknown} listener
 */
export function onChange(topic, signal, listener) {
  /** @param {Event} event */
  const listen = (event) => listener(/** @type {CustomEvent} */ (event).detail);
  thisTab.addEventListener(topic, listen, { signal });
}
