// Shapes drawn over a board's pieces.

import { svg } from "../dom.js";
import { CELL } from "./scenery.js";

/** @import { Direction } from "./rules.js" */
/** @import { Point } from "../types.js" */

const TURNS = { r: 0, d: 90, l: 180, u: 270 };

/**
 * A frame round one cell.
 * @param {Point} point
 * @param {"chosen" | "blamed"} kind
 */
export function frame({ x, y }, kind) {
  const side = CELL - 1;
  const place = { x: x * CELL + 0.5, y: y * CELL + 0.5, width: side, height: side, rx: 6 };
  return svg("rect", { class: `frame ${kind}`, ...place });
}

/**
 * A dot on each cell. They are one path, since a large map can have 65,000 of them.
 * @param {Point[]} points
 */
export function dots(points) {
  const path = points.map(({ x, y }) => `M${(x + 0.5) * CELL} ${(y + 0.5) * CELL}h0`);
  return svg("path", { class: "dots", d: path.join("") });
}

/**
 * An arrow that points out of a cell.
 * @param {Point} point
 * @param {Direction} way
 */
export function arrow({ x, y }, way) {
  const transform = `translate(${(x + 0.5) * CELL} ${(y + 0.5) * CELL}) rotate(${TURNS[way]})`;
  return svg("path", { class: "pointer", transform, d: "M2-4h11v-5l11 9-11 9v-5H2z" });
}
