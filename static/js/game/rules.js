// The rules of the game. The engine has the same ones, and one file of cases checks both.

/** @import { Layout } from "../types.js" */
/** @typedef {"l" | "u" | "r" | "d"} Direction */

/** @type {readonly Direction[]} */
export const DIRECTIONS = ["l", "u", "r", "d"];

/** @type {Record<Direction, Direction>} */
export const OPPOSITE = { l: "r", u: "d", r: "l", d: "u" };

export const WAYS = { l: "left", u: "up", r: "right", d: "down" };

/** @param {string} letter a LURD letter in either case */
export const directionOf = (letter) => /** @type {Direction} */ (letter.toLowerCase());

/** @param {string} letter */
export const isPush = (letter) => letter !== letter.toLowerCase();

/** @param {string} lurd */
export const countPushes = (lurd) => [...lurd].filter(isPush).length;

/**
 * A layout with no box or player on a storage location.
 * @param {string} grid XOP text
 * @returns {Layout}
 */
export const plain = (grid) => ({ grid, covered_storages: [] });

/** A layout as cells, which are numbered in reading order. It need not be a valid map. */
export class Grid {
  /** @param {Layout} layout */
  constructor({ grid, covered_storages }) {
    const lines = grid.replace(/^\uFEFF/, "").split(/\r\n|\r|\n/);
    while (lines.at(-1) === "") lines.pop();
    this.rows = lines.map((line) => [...line]);
    this.height = this.rows.length;
    this.width = this.rows.reduce((widest, row) => Math.max(widest, row.length), 0);
    const covered = covered_storages.map(({ x, y }) => y * this.width + x);
    this.storages = new Set([...this.cellsWith("O"), ...covered]);
  }

  /** @param {number} cell */
  point(cell) {
    return { x: cell % this.width, y: Math.floor(cell / this.width) };
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number | null} null for a wall, written or not
   */
  floorAt(x, y) {
    return (this.rows[y]?.[x] ?? "#") === "#" ? null : y * this.width + x;
  }

  /** @param {string} symbol */
  cellsWith(symbol) {
    return this.rows.flatMap((row, y) =>
      row.flatMap((found, x) => (found === symbol ? [y * this.width + x] : [])),
    );
  }

  /**
   * @param {number} cell
   * @param {Direction} way
   */
  neighbour(cell, way) {
    const { x, y } = this.point(cell);
    if (way === "l" || way === "r") return this.floorAt(way === "l" ? x - 1 : x + 1, y);
    return this.floorAt(x, way === "u" ? y - 1 : y + 1);
  }

  /**
   * Every cell within reach of `start`, with the last step of a shortest walk to it.
   * @param {number} start
   * @param {(cell: number) => boolean} isBlocked
   * @param {number} [target] ends the search once it is reached
   */
  spread(start, isBlocked = () => false, target) {
    /** @type {Map<number, {from: number, way: Direction} | null>} */
    const reached = new Map([[start, null]]);
    // A Map visits the keys added while it is walked, so it is its own queue.
    for (const from of reached.keys()) {
      if (from === target) break;
      for (const way of DIRECTIONS) {
        const next = this.neighbour(from, way);
        if (next !== null && !reached.has(next) && !isBlocked(next)) {
          reached.set(next, { from, way });
        }
      }
    }
    return reached;
  }
}

/** A position on a valid map, with the moves that led to it. */
export class Game {
  /** @param {Layout} layout */
  constructor(layout) {
    this.grid = new Grid(layout);
    this.storages = this.grid.storages;
    this.player = this.grid.cellsWith("P")[0];
    /** From cell to the box's number, which it keeps as it moves. */
    this.boxes = new Map(this.grid.cellsWith("X").map((cell, number) => [cell, number]));
    /** @type {string[]} LURD letters */
    this.history = [];
    this.pushes = 0;
    this.stored = [...this.boxes.keys()].filter((cell) => this.storages.has(cell)).length;
  }

  get lurd() {
    return this.history.join("");
  }

  get isWon() {
    return this.stored === this.boxes.size;
  }

  /** Lost means that the player cannot walk to any legal push. */
  get status() {
    if (this.isWon) return "won";
    const reach = this.reach();
    for (const box of this.boxes.keys()) {
      for (const way of DIRECTIONS) {
        const behind = this.grid.neighbour(box, OPPOSITE[way]);
        if (behind !== null && reach.has(behind) && this.#pushTarget(box, way) !== null) {
          return "playing";
        }
      }
    }
    return "lost";
  }

  /**
   * Walks or pushes one cell. A refused move changes nothing, and gives false.
   * @param {Direction} way
   */
  step(way) {
    const next = this.grid.neighbour(this.player, way);
    if (next === null) return false;
    const pushes = this.boxes.has(next);
    if (pushes) {
      const target = this.#pushTarget(next, way);
      if (target === null) return false;
      this.#moveBox(next, target);
      this.pushes += 1;
    }
    this.player = next;
    this.history.push(pushes ? way.toUpperCase() : way);
    return true;
  }

  /** Takes back the last move, and gives its letter. */
  undo() {
    const letter = this.history.pop();
    if (!letter) return undefined;
    const offset = { l: -1, r: 1, u: -this.grid.width, d: this.grid.width }[directionOf(letter)];
    if (isPush(letter)) {
      this.#moveBox(this.player + offset, this.player);
      this.pushes -= 1;
    }
    this.player -= offset;
    return letter;
  }

  /**
   * A shortest walk that pushes nothing, or null.
   * @param {number} target
   */
  pathTo(target) {
    const reach = this.reach(target);
    if (!reach.has(target)) return null;
    /** @type {Direction[]} */
    const path = [];
    for (let step = reach.get(target); step; step = reach.get(step.from)) path.push(step.way);
    return path.reverse();
  }

  /** @param {number} [target] */
  reach(target) {
    return this.grid.spread(this.player, (cell) => this.boxes.has(cell), target);
  }

  /**
   * @param {number} box
   * @param {Direction} way
   */
  #pushTarget(box, way) {
    const target = this.grid.neighbour(box, way);
    return target === null || this.boxes.has(target) ? null : target;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #moveBox(from, to) {
    this.boxes.set(to, /** @type {number} */ (this.boxes.get(from)));
    this.boxes.delete(from);
    this.stored += Number(this.storages.has(to)) - Number(this.storages.has(from));
  }
}
