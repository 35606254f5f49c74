// Turning, mirroring and resizing a whole layout.

import { DIRECTIONS, Grid } from "../game/rules.js";

/** @import { Layout } from "../types.js" */

/** @typedef {{symbol: string, isCovered?: boolean, isWritten: boolean}} Square */
/** @typedef {{layout: Layout, solution?: string | null}} Shape */

/** @type {(symbol: string) => Square} */
const written = (symbol) => ({ symbol, isWritten: true });

/**
 * A full rectangle. The cells beyond a short row are wall, so they become `#` wherever the player
 * could otherwise walk onto them.
 * @param {Layout} layout
 * @returns {Square[][]}
 */
function squares(layout) {
  const grid = new Grid(layout);
  const [player] = grid.cellsWith("P");
  const inside = player === undefined ? new Map() : grid.spread(player);
  return grid.rows.map((row, y) =>
    Array.from({ length: grid.width }, (_, x) => {
      const cell = y * grid.width + x;
      if (x < row.length) {
        return { ...written(row[x]), isCovered: row[x] !== "O" && grid.storages.has(cell) };
      }
      const isNeeded = DIRECTIONS.some((way) => inside.has(grid.neighbour(cell, way)));
      return { symbol: isNeeded ? "#" : " ", isWritten: false };
    }),
  );
}

/**
 * @param {Square[][]} rows
 * @returns {Layout}
 */
function layoutFrom(rows) {
  const lines = rows.map((row) =>
    row.slice(0, row.findLastIndex(({ isWritten }) => isWritten) + 1),
  );
  return {
    grid: lines.map((line) => `${line.map(({ symbol }) => symbol).join("")}\n`).join(""),
    covered_storages: rows.flatMap((row, y) =>
      row.flatMap(({ isCovered }, x) => (isCovered ? [{ x, y }] : [])),
    ),
  };
}

/** @param {Square[][]} rows */
const transposed = (rows) => (rows[0] ?? []).map((_, x) => rows.map((row) => row[x]));

/**
 * @param {(rows: Square[][]) => Square[][]} change
 * @param {string} letters what `lurdLURD` become
 * @returns {(shape: Shape) => Shape}
 */
const symmetry =
  (change, letters) =>
  ({ layout, solution }) => ({
    layout: layoutFrom(change(squares(layout))),
    solution: solution?.replace(/[lurd]/gi, (move) => letters["lurdLURD".indexOf(move)]),
  });

/** A quarter turn clockwise. */
export const rotated = symmetry((rows) => transposed(rows.toReversed()), "urdlURDL");

/** Left for right. */
export const mirrored = symmetry((rows) => rows.map((row) => row.toReversed()), "ruldRULD");

/**
 * Adds or removes cells just inside the end of each row, so that a wall there moves with it.
 * @param {Square[][]} rows
 * @param {number} width
 */
function withWidth(rows, width) {
  return rows.map((row) => {
    const edge = row.length > 1 && width > 1 ? row.slice(-1) : [];
    const kept = row.slice(0, Math.min(row.length, width) - edge.length);
    const last = kept.at(-1) ?? written(" ");
    const filler = { symbol: last.symbol === "#" ? "#" : " ", isWritten: last.isWritten };
    return [...kept, ...Array(Math.max(width - row.length, 0)).fill(filler), ...edge];
  });
}

/**
 * @param {Layout} layout
 * @param {number} width
 * @param {number} height
 */
export function resized(layout, width, height) {
  return layoutFrom(transposed(withWidth(transposed(withWidth(squares(layout), width)), height)));
}
