// The live picture of a map in the making. It can be painted on, and marks each fault on its cell.

import { fill, h, svg, tile } from "../dom.js";
import { frame } from "../game/marks.js";
import { Grid, plain } from "../game/rules.js";
import { CELL, grown, pieces, scenery, viewBox } from "../game/scenery.js";
import { switcher } from "../parts/switcher.js";

/** @import { Point } from "../types.js" */
/** @typedef {Point & {number: number, isError: boolean}} Mark */

export const MAX_SIDE = 255;
const [FEWEST_COLUMNS, FEWEST_ROWS] = [10, 7];
const BRUSHES = [
  ["#", "wall", "Wall"],
  [" ", "bare", "Floor"],
  ["X", "crate", "Box"],
  ["O", "bay", "Storage"],
  ["P", "player-d", "Player"],
];

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1] };

/** @param {Mark} mark */
function drawMark({ x, y, number, isError }) {
  return svg(
    "g",
    {
      class: `mark ${isError ? "error" : "warning"}`,
      transform: `translate(${x * CELL} ${y * CELL})`,
    },
    svg("rect", { x: 1, y: 1, width: CELL - 2, height: CELL - 2, rx: 5 }),
    svg("circle", { cx: 26, cy: 6, r: 7 }),
    svg("text", { x: 26, y: 9 }, number),
  );
}

/**
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[]} the cells after `from` on the way to `to`, since a fast pointer skips some
 */
function line(from, to) {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  return Array.from({ length: steps }, (_, step) => ({
    x: Math.round(from.x + ((to.x - from.x) * (step + 1)) / steps),
    y: Math.round(from.y + ((to.y - from.y) * (step + 1)) / steps),
  }));
}

export class Easel {
  #brush = "#";
  #grid = new Grid(plain(""));
  #size = { x: FEWEST_COLUMNS, y: FEWEST_ROWS };
  #at = { x: 0, y: 0 };
  #isDragging = false;
  #paint;
  #paper = svg("g");
  #drawing = svg("g");
  #marks = svg("g");
  #cursor = svg("rect", { class: "cursor", width: CELL, height: CELL, rx: 4 });
  #picture = svg(
    "svg",
    { "aria-hidden": "true" },
    this.#paper,
    this.#drawing,
    this.#marks,
    this.#cursor,
  );
  #narration = h("p", { class: "unseen", "aria-live": "polite" });

  /** @param {(cells: Point[], symbol: string, startsStroke: boolean) => void} paint */
  constructor(paint) {
    this.#paint = paint;
    /** @type {[string, import("../dom.js").Child][]} */
    const brushes = BRUSHES.map(([symbol, name, label]) => [symbol, [tile(name), label]]);
    const surface = h(
      "div",
      {
        class: "easel",
        role: "application",
        tabindex: 0,
        "aria-label":
          "Picture. Arrow keys choose a cell. Enter paints it, as do #, X, O, P and space.",
        onkeydown: (event) => this.#onKey(event),
        onpointerdown: (event) => this.#onPress(event),
        onpointermove: (event) => this.#onDrag(event),
        onlostpointercapture: () => {
          this.#isDragging = false;
          this.#resize();
        },
      },
      this.#picture,
    );
    const palette = switcher("Brush", brushes, this.#brush, (symbol) => (this.#brush = symbol));
    palette.classList.add("palette");
    this.element = h("div", { class: "stage" }, palette, surface, this.#narration);
  }

  /** @param {import("../types.js").Layout} layout */
  show(layout) {
    const rows = new Grid(layout).rows.slice(0, MAX_SIDE);
    const text = rows.map((row) => row.slice(0, MAX_SIDE).join("")).join("\n");
    const grid = new Grid({ ...layout, grid: text });
    this.#grid = grid;
    fill(this.#drawing, scenery(grid).element, pieces(grid));
    // Resizing the grid during a drag would move the cells under the pointer.
    if (!this.#isDragging) this.#resize();
  }

  /**
   * @param {Mark[]} marks
   * @param {Point[]} blamed the boxes that make the map unsolvable
   */
  mark(marks, blamed) {
    fill(
      this.#marks,
      marks.map(drawMark),
      blamed.map((box) => frame(box, "blamed")),
    );
  }

  #resize() {
    const x = Math.min(Math.max(this.#grid.width + 1, FEWEST_COLUMNS), MAX_SIDE);
    const y = Math.min(Math.max(this.#grid.height + 1, FEWEST_ROWS), MAX_SIDE);
    this.#size = { x, y };
    const area = { x: 0, y: 0, width: x * CELL, height: y * CELL };
    const columns = Array.from({ length: x + 1 }, (_, at) => `M${at * CELL} 0v${area.height}`);
    const rows = Array.from({ length: y + 1 }, (_, at) => `M0 ${at * CELL}h${area.width}`);
    fill(this.#paper, svg("path", { class: "ruling", d: [...columns, ...rows].join("") }));
    this.#picture.setAttribute("viewBox", viewBox(grown(area, 4)));
    this.#moveTo(this.#at);
  }

  /** @param {Point} point */
  #moveTo({ x, y }) {
    /** @type {(value: number, size: number) => number} */
    const within = (value, size) => Math.max(0, Math.min(value, size - 1));
    this.#at = { x: within(x, this.#size.x), y: within(y, this.#size.y) };
    this.#cursor.setAttribute("transform", `translate(${this.#at.x * CELL} ${this.#at.y * CELL})`);
  }

  /** @param {PointerEvent} event */
  #pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.#picture.getScreenCTM()?.inverse(),
    );
    return { x: Math.floor(x / CELL), y: Math.floor(y / CELL) };
  }

  /** @param {PointerEvent} event */
  #onPress(event) {
    const point = this.#pointAt(event);
    this.#moveTo(point);
    if (event.button !== 0 || point.x !== this.#at.x || point.y !== this.#at.y) return;
    this.#isDragging = true;
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    this.#paint([point], this.#brush, true);
  }

  /** @param {PointerEvent} event */
  #onDrag(event) {
    if (!this.#isDragging) return;
    const from = this.#at;
    this.#moveTo(this.#pointAt(event));
    const cells = line(from, this.#at);
    if (cells.length > 0) this.#paint(cells, this.#brush, false);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.metaKey || (event.ctrlKey && !event.altKey)) return;
    const arrow = ARROWS[event.key];
    const symbol = event.key === "Enter" ? this.#brush : event.key.toUpperCase();
    if (arrow) this.#moveTo({ x: this.#at.x + arrow[0], y: this.#at.y + arrow[1] });
    else if (BRUSHES.some(([known]) => known === symbol)) this.#paint([this.#at], symbol, true);
    else return;
    event.preventDefault();
    const { x, y } = this.#at;
    const { rows, width, storages } = this.#grid;
    const name = BRUSHES.find(([known]) => known === rows[y]?.[x])?.[2] ?? "Nothing";
    const isCovered = ["X", "P"].includes(rows[y]?.[x]) && storages.has(y * width + x);
    this.#narration.textContent = `${name}${isCovered ? " on storage" : ""} at line ${y + 1}, column ${x + 1}.`;
  }
}
