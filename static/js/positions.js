// Games in progress. Each tab has its own, and a new tab starts from the one that moved last.

import { ownKey } from "./session.js";
import { browser, tab } from "./storage.js";

/** @typedef {{moves: string, undone: string}} Position */

/**
 * Where the present visitor's position is kept.
 * @param {string} name starts with `position.`
 */
export function savedPosition(name) {
  const key = ownKey(name);
  return {
    /** @returns {Partial<Position> | null} */
    load: () => browser.recall(key) && (tab.recall(key) ?? browser.recall(key)),
    /** @param {Position} position */
    save(position) {
      for (const store of [browser, tab]) store.remember(key, position);
    },
  };
}
