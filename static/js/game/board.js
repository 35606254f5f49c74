// A game on screen. Pieces glide by CSS transitions, and a large map scrolls with the player.

import { button, fill, h, icon, svg } from "../dom.js";
import { directionOf } from "./rules.js";
import { CELL, scenery } from "./scenery.js";

/** Sides of a cell in pixels. A map that would fit only below the first is followed instead. */
const [SMALLEST, FOLLOWING, LARGEST] = [16, 28, 84];

export class Board {
  #game;
  #area;
  #world;
  #crates;
  #player;
  #marks = svg("g", { class: "marks" });
  /** @type {number[]} */
  #shownAt = [];
  #showsWhole = false;
  #camera = { x: 0, y: 0, scale: 1 };

  /**
   * @param {import("./rules.js").Game} game
   * @param {string} label
   */
  constructor(game, label) {
    const { element, area } = scenery(game.grid);
    this.#game = game;
    this.#area = area;
    this.#crates = Array.from(game.boxes, () => svg("use", { class: "piece" }));
    this.#player = svg("use", { class: "piece" });
    this.#world = svg("g", { class: "world" }, element, this.#crates, this.#player, this.#marks);
    /** Shows only for a large map. The caller gives it a place outside the board. */
    this.zoom = button([icon("expand"), "Whole map"], () => this.#toggleWhole(), {
      class: "button small",
      "aria-pressed": "false",
      hidden: true,
    });
    /** What takes the focus and the pointer. */
    this.surface = h(
      "div",
      { class: "surface", role: "application", tabindex: 0, "aria-label": label },
      svg("svg", { "aria-hidden": "true" }, this.#world),
    );
    this.element = h("div", { class: "board" }, this.surface);
    this.element.style.setProperty("--shape", String(area.width / area.height));
    new ResizeObserver(() => this.#aim(false)).observe(this.surface);
    this.draw();
  }

  /** @param {string} [facing] a LURD letter; by default the last move */
  draw(facing = this.#game.history.at(-1) ?? "d") {
    const game = this.#game;
    for (const [cell, number] of game.boxes) {
      if (this.#shownAt[number] === cell) continue;
      this.#shownAt[number] = cell;
      this.#put(this.#crates[number], cell, game.storages.has(cell) ? "crate-stored" : "crate");
    }
    this.#put(this.#player, game.player, `player-${game.isWon ? "d" : directionOf(facing)}`);
    this.#aim(true);
  }

  /** @param {import("../dom.js").Child[]} marks drawn over the pieces, in place of the last ones */
  mark(...marks) {
    fill(this.#marks, ...marks);
  }

  /**
   * The floor cell under a pointer, or null.
   * @param {PointerEvent} event
   */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.surface.getBoundingClientRect();
    const { x, y, scale } = this.#camera;
    const column = Math.floor((clientX - left - x) / scale / CELL);
    return this.#game.grid.floorAt(column, Math.floor((clientY - top - y) / scale / CELL));
  }

  /** Whether enough of the board shows for keys to be meant for it. */
  get isInView() {
    const { top, bottom, height } = this.surface.getBoundingClientRect();
    const shown = Math.min(bottom, innerHeight) - Math.max(top, 0);
    return shown > Math.min(height, innerHeight) / 4;
  }

  /**
   * @param {SVGElement} piece
   * @param {number} cell
   * @param {string} name
   */
  #put(piece, cell, name) {
    const { x, y } = this.#game.grid.point(cell);
    piece.style.transform = `translate(${x * CELL}px, ${y * CELL}px)`;
    if (piece.getAttribute("href") !== `#${name}`) piece.setAttribute("href", `#${name}`);
  }

  #toggleWhole() {
    this.#showsWhole = !this.#showsWhole;
    this.zoom.setAttribute("aria-pressed", String(this.#showsWhole));
    this.#aim(true);
  }

  /** @param {boolean} glides */
  #aim(glides) {
    const { clientWidth: width, clientHeight: height } = this.surface;
    if (!width || !height) return;
    const area = this.#area;
    const fit = Math.min(width / area.width, height / area.height, LARGEST / CELL);
    const isLarge = fit * CELL < SMALLEST;
    const scale = isLarge && !this.#showsWhole ? FOLLOWING / CELL : fit;
    /** @type {(room: number, start: number, length: number, player: number) => number} */
    const offset = (room, start, length, player) => {
      const spare = room - length * scale;
      const centred = room / 2 - ((player + 0.5) * CELL - start) * scale;
      return (spare >= 0 ? spare / 2 : Math.min(0, Math.max(spare, centred))) - start * scale;
    };
    const player = this.#game.grid.point(this.#game.player);
    const x = offset(width, area.x, area.width, player.x);
    const y = offset(height, area.y, area.height, player.y);
    this.#camera = { x, y, scale };
    this.zoom.hidden = !isLarge;
    this.#world.classList.toggle("glides", glides);
    this.#world.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }
}
