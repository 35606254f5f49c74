// A map in the making, as text.

import { Grid } from "../game/rules.js";

export const MAX_SIDE = 255;
export const MAX_MAP_BYTES = 256 * 1024;
export const EMPTY_ROOM = `########\n${"#      #\n".repeat(4)}########\n`;

/**
 * The text with one cell changed. A new player replaces the old one.
 * @param {string} text
 * @param {{x: number, y: number}} cell
 * @param {string} symbol
 */
export function painted(text, { x, y }, symbol) {
  const grid = new Grid(symbol === "P" ? text.replaceAll("P", " ") : text);
  const { rows } = grid;
  while (rows.length <= y) rows.push([]);
  while (rows[y].length <= x) rows[y].push(" ");
  rows[y][x] = symbol;
  const changed = rows.map((row) => `${row.join("")}\n`).join("");
  return symbol === " " ? withoutOuterFloor(changed) : changed;
}

/**
 * Rubbing out a stray wall should not leave the map larger. Floor within reach always stays.
 * @param {string} text
 */
function withoutOuterFloor(text) {
  const grid = new Grid(text);
  const [player] = grid.cellsWith("P");
  const inside = player === undefined ? new Map() : grid.spread(player);
  const lines = grid.rows.map((row, y) => {
    const last = row.findLastIndex((symbol, x) => symbol !== " " || inside.has(y * grid.width + x));
    return row.slice(0, last + 1).join("");
  });
  while (lines.at(-1) === "") lines.pop();
  return lines.map((line) => `${line}\n`).join("");
}

/**
 * UTF-16 if a byte order mark says so, else UTF-8.
 * @param {Blob} file
 */
export async function decoded(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const marks = /** @type {Record<string, string>} */ ({
    "255,254": "utf-16le",
    "254,255": "utf-16be",
  });
  return new TextDecoder(marks[bytes.subarray(0, 2).join()] ?? "utf-8").decode(bytes);
}

/**
 * Whether text has the boxes and player of XSB, SOK or SLC. One stray `$` in XOP is only a typo.
 * @param {string} text
 */
export function isCollection(text) {
  return (
    /<SokobanLevels/i.test(text) || (text.includes("#") && /[$*]/.test(text) && /[@+]/.test(text))
  );
}
