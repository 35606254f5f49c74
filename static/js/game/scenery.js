// Draws a grid with the tiles of index.html.

import { svg } from "../dom.js";
import { Grid } from "./rules.js";

/** The side of a cell, in SVG units. */
export const CELL = 32;
const CORNER = 6;
const WALL_FACE = 7;

/** @typedef {{x: number, y: number, width: number, height: number}} Area */

/**
 * Calls `visit` for each stretch of a row whose cells are all of one kind, other than null.
 * @template Kind
 * @param {Grid} grid
 * @param {(x: number, y: number) => Kind | null} kindAt
 * @param {(from: number, to: number, y: number, kind: Kind) => void} visit `to` is inclusive
 */
function eachRun(grid, kindAt, visit) {
  grid.rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      const from = x;
      const kind = kindAt(x, y);
      while (x + 1 < row.length && kindAt(x + 1, y) === kind) x++;
      if (kind !== null) visit(from, x, y, kind);
    }
  });
}

/**
 * @param {Area} area
 * @param {boolean[]} rounded for each corner, clockwise from the top left
 */
function slab({ x, y, width, height }, rounded = [false, false, false, false]) {
  const [a, b, c, d] = rounded.map((round) => (round ? CORNER : 0));
  return (
    `M${x} ${y + a}q0 ${-a} ${a} ${-a}h${width - a - b}q${b} 0 ${b} ${b}v${height - b - c}` +
    `q0 ${c} ${-c} ${c}h${c + d - width}q${-d} 0 ${-d} ${-d}z`
  );
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} y
 */
function runArea(from, to, y) {
  return { x: from * CELL, y: y * CELL, width: (to - from + 1) * CELL, height: CELL };
}

/**
 * Neighbouring walls join into one body, with a face wherever it ends to the south.
 * @param {Grid} grid
 */
function walls(grid) {
  /** @type {(x: number, y: number) => boolean} */
  const open = (x, y) => grid.rows[y]?.[x] !== "#";
  let body = "";
  let top = "";
  eachRun(
    grid,
    (x, y) => (open(x, y) ? null : open(x, y + 1)),
    (from, to, y, hasFace) => {
      const [left, right] = [open(from - 1, y), open(to + 1, y)];
      const rounded = [
        left && open(from, y - 1),
        right && open(to, y - 1),
        right && hasFace,
        left && hasFace,
      ];
      const area = runArea(from, to, y);
      body += slab(area, rounded);
      top += slab({ ...area, height: hasFace ? CELL - WALL_FACE : CELL }, rounded);
    },
  );
  return [
    svg("path", { class: "wall-shadow", d: body, transform: "translate(0 3)" }),
    svg("path", { class: "wall-face", d: body }),
    svg("path", { fill: "url(#bricks)", d: top }),
  ];
}

/**
 * @param {Grid} grid
 * @param {number} cell
 * @param {string} name
 */
export function place(grid, cell, name) {
  const { x, y } = grid.point(cell);
  return svg("use", { href: `#${name}`, x: x * CELL, y: y * CELL });
}

/**
 * Everything that stays still, and the area that it covers. Floor is drawn where the player could
 * ever stand, so the space around the walls stays clear.
 * @param {Grid} grid
 */
export function scenery(grid) {
  const [player] = grid.cellsWith("P");
  const inside = player === undefined ? null : grid.spread(player);
  /** @type {(x: number, y: number) => boolean} */
  const isDrawn = (x, y) => grid.rows[y][x] !== " " || !inside || inside.has(y * grid.width + x);

  let floor = "";
  eachRun(
    grid,
    (x, y) => (grid.rows[y][x] !== "#" && isDrawn(x, y)) || null,
    (from, to, y) => (floor += slab(runArea(from, to, y))),
  );

  let [left, top, right, bottom] = [grid.width, grid.height, 0, 0];
  eachRun(
    grid,
    (x, y) => isDrawn(x, y) || null,
    (from, to, y) => {
      [left, top] = [Math.min(left, from), Math.min(top, y)];
      [right, bottom] = [Math.max(right, to), Math.max(bottom, y)];
    },
  );

  const element = svg(
    "g",
    {},
    svg("path", { class: "floor-rim", d: floor }),
    svg("path", { fill: "url(#boards)", d: floor }),
    walls(grid),
    [...grid.storages].map((cell) => place(grid, cell, "bay")),
  );
  const area = { ...runArea(left, right, top), height: (bottom - top + 1) * CELL };
  return { element, area: grown(area, CELL / 4) };
}

/**
 * @param {Area} area
 * @param {number} margin
 */
export function grown({ x, y, width, height }, margin) {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** @param {Area} area */
export function viewBox({ x, y, width, height }) {
  return `${x} ${y} ${width} ${height}`;
}

/**
 * The boxes and players where the text has them.
 * @param {Grid} grid
 */
export function pieces(grid) {
  return [
    ...grid
      .cellsWith("X")
      .map((cell) => place(grid, cell, grid.storages.has(cell) ? "crate-stored" : "crate")),
    ...grid.cellsWith("P").map((cell) => place(grid, cell, "player-d")),
  ];
}

/**
 * A still picture of a valid map.
 * @param {import("../types.js").Layout} layout
 */
export function picture(layout) {
  const grid = new Grid(layout);
  const { element, area } = scenery(grid);
  return svg("svg", { viewBox: viewBox(area), "aria-hidden": "true" }, element, pieces(grid));
}
