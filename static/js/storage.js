// What the browser remembers. Where storage is refused or full, values last until the tab closes.

const PREFIX = "sokoban.v1.";

/** @param {() => Storage} area a function, since even naming a refused storage throws */
function store(area) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();

  /**
   * @param {string} key
   * @returns {any} null if there is nothing readable
   */
  function recall(key) {
    if (unsaved.has(key)) return unsaved.get(key);
    try {
      return JSON.parse(area().getItem(PREFIX + key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value null forgets
   */
  function remember(key, value) {
    try {
      if (value === null) area().removeItem(PREFIX + key);
      else area().setItem(PREFIX + key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, value);
    }
  }

  /** @param {string} start */
  function keysFrom(start) {
    const keys = new Set(unsaved.keys());
    try {
      for (const key of Object.keys(area())) {
        if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
      }
    } catch {
      // Only the unsaved values exist.
    }
    return [...keys].filter((key) => key.startsWith(start) && recall(key) !== null);
  }

  return { recall, remember, keysFrom };
}

/** Shared by all tabs, and kept when the browser closes. */
export const browser = store(() => localStorage);
export const { recall, remember } = browser;

/** This tab's alone. It outlasts a reload. */
export const tab = store(() => sessionStorage);

/**
 * Ids start again in a new database at the same address, so the key has the map's time too.
 * @param {string} kind
 * @param {{id: number, created_at: string}} map
 */
export function mapKey(kind, map) {
  return `${kind}.${map.id}.${map.created_at}`;
}

/**
 * The maps that have a value under `mapKey(kind, map)`.
 * @param {string} kind
 */
export function mapsWith(kind) {
  return browser.keysFrom(`${kind}.`).map((key) => {
    const [id, ...time] = key.slice(kind.length + 1).split(".");
    return { id: Number(id), created_at: time.join(".") };
  });
}
