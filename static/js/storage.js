// What the browser remembers. Where storage is refused or full, values last until the tab closes.

const PREFIX = "sokoban.v1.";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {any} null if there is nothing readable
 */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * Ids start again in a new database at the same address, so the key has the map's time too.
 * @param {string} kind
 * @param {{id: number, created_at: string}} map
 */
export function mapKey(kind, map) {
  return `${kind}.${map.id}.${map.created_at}`;
}
