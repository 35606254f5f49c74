// What a brush does to a layout.

import { Grid, plain } from "../game/rules.js";

/** @import { Layout } from "../types.js" */

/**
 * A box or the player shares its cell with a storage location, whichever was painted first. Wall
 * and floor replace both. A new player replaces the old one.
 * @param {Layout} layout
 * @param {{x: number, y: number}} cell
 * @param {string} symbol one of XOP
 * @returns {Layout}
 */
export function painted(layout, { x, y }, symbol) {
  const grid = new Grid(layout);
  const { rows } = grid;
  let storages = [...grid.storages].map((cell) => grid.point(cell));
  /** @param {{x: number, y: number}} cell */
  const holdsPiece = ({ x, y }) => rows[y][x] === "X" || rows[y][x] === "P";

  if (symbol === "P") {
    for (const cell of grid.cellsWith("P")) {
      const old = grid.point(cell);
      rows[old.y][old.x] = grid.storages.has(cell) ? "O" : " ";
    }
  }
  while (rows.length <= y) rows.push([]);
  while (rows[y].length <= x) rows[y].push(" ");
  if (symbol === "O") storages = [...storages.filter((at) => at.x !== x || at.y !== y), { x, y }];
  if (symbol !== "O" || !holdsPiece({ x, y })) rows[y][x] = symbol;

  const text = rows.map((row) => `${row.join("")}\n`).join("");
  return {
    grid: symbol === " " ? withoutOuterFloor(text) : text,
    covered_storages: storages.filter(holdsPiece),
  };
}

/**
 * Rubbing out a stray wall should not leave the map larger. Floor within reach always stays.
 * @param {string} text
 */
function withoutOuterFloor(text) {
  const grid = new Grid(plain(text));
  const [player] = grid.cellsWith("P");
  const inside = player === undefined ? new Map() : grid.spread(player);
  const lines = grid.rows.map((row, y) => {
    const last = row.findLastIndex((symbol, x) => symbol !== " " || inside.has(y * grid.width + x));
    return row.slice(0, last + 1).join("");
  });
  while (lines.at(-1) === "") lines.pop();
  return lines.map((line) => `${line}\n`).join("");
}
