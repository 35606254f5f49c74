// A map in play: the board, its controls, and the position that a reload keeps.

import { button, fill, h, icon, setAvailable } from "../dom.js";
import { recall, remember } from "../storage.js";
import { Board } from "./board.js";
import { counters } from "./counters.js";
import { listenToGamepads, listenToKeys, listenToPointer } from "./input.js";
import { DIRECTIONS, Game, directionOf, isPush } from "./rules.js";

/** The time of one step of a clicked walk. A long walk takes several at once, to end in time. */
const [WALK_STEP_MS, LONGEST_WALK_MS] = [60, 900];
const WAYS = { l: "left", u: "up", r: "right", d: "down" };

/**
 * @typedef {object} Options
 * @property {import("../types.js").Layout} layout
 * @property {string} saveAs the storage key of the position
 * @property {AbortSignal} signal stops the listening to keys and gamepads
 * @property {(game: Game, isFresh: boolean) => HTMLElement} onWin gives what covers the board;
 *   a win that a reload brought back is not fresh
 */

export class Player {
  #options;
  #game;
  #board;
  #counters;
  /** @type {string[]} Moves taken back, the next to redo last. */
  #undone = [];
  /** @type {import("./rules.js").Direction[]} What is left of a clicked walk. */
  #walk = [];
  #walkTimer = 0;
  #cover = h("div", { class: "cover", hidden: true });
  #notice = h("p", { class: "stuck", role: "status" });
  #narration = h("p", { class: "unseen", "aria-live": "polite" });
  #undo = this.#control("Undo", "undo", "Z");
  #redo = this.#control("Redo", "redo", "Y");
  #reset = this.#control("Reset", "reset", "R");

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    this.#game = new Game(options.layout);
    this.#restore();
    this.#board = new Board(this.#game, "Board. Arrow keys move, Z undoes, Y redoes, R resets.");
    this.#counters = counters(this.#game);
    const controls = h("div", { class: "controls" }, this.#undo, this.#redo, this.#reset);
    this.element = h(
      "div",
      { class: "stage" },
      h("div", { class: "scene" }, this.#board.element, this.#notice, this.#cover),
      h("div", { class: "dash" }, this.#counters.element, controls),
      this.#narration,
    );
    const run = this.run.bind(this);
    listenToKeys(this.#board, run, options.signal);
    listenToGamepads(this.#board, run, options.signal);
    listenToPointer(this.#board, run, (cell) => this.#goTo(cell));
    options.signal.addEventListener("abort", () => clearInterval(this.#walkTimer));
    this.#show(false);
  }

  focus() {
    this.#board.surface.focus({ preventScroll: true });
  }

  /** @param {import("./input.js").Command} command */
  run(command) {
    const game = this.#game;
    this.#finishWalk();
    if (command === "onward") {
      /** @type {HTMLElement | null} */ (this.#cover.querySelector(".primary"))?.click();
      return;
    }
    if (command === "undo" || command === "reset") {
      // A reset undoes every move, so that redo can reverse an accidental one.
      do {
        const letter = game.undo();
        if (letter) this.#undone.push(letter);
      } while (command === "reset" && game.history.length > 0);
    } else if (game.isWon) {
      return;
    } else if (command === "redo") {
      const letter = this.#undone.at(-1);
      if (letter) this.#step(directionOf(letter));
    } else if (!this.#step(command)) {
      this.#board.draw(command);
      this.#narration.textContent = `Blocked ${WAYS[command]}.`;
      return;
    }
    this.#changed();
  }

  /**
   * @param {string} label
   * @param {"undo" | "redo" | "reset"} command
   * @param {string} key
   */
  #control(label, command, key) {
    return button([icon(command), h("span", {}, label)], () => this.run(command), {
      title: `${label} (${key})`,
      "aria-keyshortcuts": key,
    });
  }

  /** @param {import("./rules.js").Direction} way */
  #step(way) {
    if (!this.#game.step(way)) return false;
    if (this.#undone.pop() !== this.#game.history.at(-1)) this.#undone = [];
    return true;
  }

  /**
   * Walks to a free cell, or pushes a box that is next to the player.
   * @param {number} cell
   */
  #goTo(cell) {
    const game = this.#game;
    if (game.isWon) return;
    this.#finishWalk();
    const way = DIRECTIONS.find((way) => game.grid.neighbour(game.player, way) === cell);
    if (way) return this.run(way);
    this.#walk = game.pathTo(cell) ?? [];
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.#finishWalk();
    const stride = Math.ceil((this.#walk.length * WALK_STEP_MS) / LONGEST_WALK_MS);
    this.#walkTimer = setInterval(() => this.#advance(stride), WALK_STEP_MS);
  }

  /** @param {number} steps */
  #advance(steps) {
    const ways = this.#walk.splice(0, steps);
    for (const way of ways) this.#step(way);
    if (this.#walk.length === 0) clearInterval(this.#walkTimer);
    if (ways.length > 0) this.#changed();
  }

  #finishWalk() {
    this.#advance(Infinity);
  }

  #restore() {
    const saved = recall(this.#options.saveAs);
    /** @type {(text: unknown) => string[]} */
    const letters = (text) => (typeof text === "string" && text.match(/[lurd]/gi)) || [];
    const isWhole = letters(saved?.moves).every((letter) => this.#game.step(directionOf(letter)));
    if (isWhole) this.#undone = letters(saved?.undone);
  }

  #changed() {
    const game = this.#game;
    remember(this.#options.saveAs, { moves: game.lurd, undone: this.#undone.join("") });
    const { x, y } = game.grid.point(game.player);
    const stored = isPush(game.history.at(-1) ?? "") ? ` ${game.stored} stored.` : "";
    this.#narration.textContent = `Line ${y + 1}, column ${x + 1}.${stored}`;
    this.#show(true);
  }

  /** @param {boolean} isFresh */
  #show(isFresh) {
    const game = this.#game;
    const { status } = game;
    this.#board.draw();
    this.#counters.update();
    setAvailable(this.#undo, game.history.length > 0);
    setAvailable(this.#reset, game.history.length > 0);
    setAvailable(this.#redo, this.#undone.length > 0);
    const notice = status === "lost" ? "No push is left. Undo or reset to go on." : "";
    if (this.#notice.textContent !== notice) this.#notice.textContent = notice;

    if (this.#cover.contains(document.activeElement)) this.focus();
    const result = status === "won" ? this.#options.onWin(game, isFresh) : null;
    fill(this.#cover, result);
    this.#cover.hidden = !result;
    if (isFresh) result?.focus({ preventScroll: true });
  }
}
