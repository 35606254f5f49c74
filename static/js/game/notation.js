// A layout as text for people to read and copy. Only the service reads such text.

import { Grid } from "./rules.js";

/** @type {Record<string, string | undefined>} On plain floor, then on a storage location. */
const XSB = { X: "$*", P: "@+", O: ".." };

/**
 * XOP where that is exact, else XSB.
 * @param {import("../types.js").Layout} layout
 */
export function asText(layout) {
  if (layout.covered_storages.length === 0) return layout.grid;
  const { rows, width, storages } = new Grid(layout);
  const lines = rows.map((row, y) =>
    row.map((symbol, x) => XSB[symbol]?.[Number(storages.has(y * width + x))] ?? symbol).join(""),
  );
  return `${lines.join("\n")}\n`;
}
