// Numbers, dates and the service's messages, as people read them.

/**
 * @param {number} number
 * @param {string} one
 * @param {string} many
 */
export function count(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

/** @param {{pushes?: number | null, moves?: number | null}} score */
export function pushesAndMoves({ pushes, moves }) {
  return `${count(pushes ?? 0, "push", "pushes")}, ${count(moves ?? 0, "move")}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function sentence(text) {
  return capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");
}

/** @param {unknown} error */
export function explain(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** @param {string} timestamp */
export function day(timestamp) {
  return new Date(timestamp).toLocaleDateString("en-GB", { dateStyle: "medium" });
}
