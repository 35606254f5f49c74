// A map in play: the board, its controls, and the position that a reload keeps.

import { button, fill, h, icon, setAvailable } from "../dom.js";
import { savedPosition } from "../positions.js";
import { explain } from "../words.js";
import { Board } from "./board.js";
import { Coach } from "./coach.js";
import { counters } from "./counters.js";
import { TAKES_KEYS, listenToGamepads, listenToKeys, listenToPointer } from "./input.js";
import { arrow, dots, frame } from "./marks.js";
import { boxRoutes, movesOf } from "./routes.js";
import { Game, OPPOSITE, WAYS, directionOf, isPush } from "./rules.js";

/** @import { Direction } from "./rules.js" */

/** The time of one step of a clicked walk. A long walk takes several at once, to end in time. */
const [WALK_STEP_MS, LONGEST_WALK_MS] = [60, 900];

/**
 * @typedef {object} Options
 * @property {import("../types.js").Layout} layout
 * @property {string} [saveAs] the storage key of the position, if it is to be kept
 * @property {import("../map/live.js").LiveMap} [live] a stored map, which can have hints
 * @property {AbortSignal} signal stops the listening to keys and gamepads
 * @property {(game: Game, isFresh: boolean) => void} [onShow] called at the start, which is not
 *   fresh, and after each change
 * @property {(game: Game, isFresh: boolean) => HTMLElement} onWin gives what covers the board;
 *   a win that a reload brought back is not fresh
 */

export class Player {
  #options;
  #saved;
  #board;
  #counters;
  /** @type {Coach | null} */
  #coach;
  /** @type {string[]} Moves taken back, the next to redo last. */
  #undone = [];
  /** @type {Direction[]} What is left of a clicked walk. */
  #walk = [];
  #walkTimer = 0;
  /** @type {{box: number, routes: ReturnType<typeof boxRoutes>} | null} The box that was clicked. */
  #chosen = null;
  /** @type {{box: number, way: Direction} | null} */
  #hinted = null;
  /** @type {number[]} */
  #blamed = [];
  #cover = h("div", { class: "cover", hidden: true });
  #notice = h("p", { class: "stuck", role: "status" });
  #narration = h("p", { class: "unseen", "aria-live": "polite" });
  #undo = this.#control("Undo", "undo", "Z");
  #redo = this.#control("Redo", "redo", "Y");
  #reset = this.#control("Reset", "reset", "R");

  /** @param {Options} options */
  constructor(options) {
    const { layout, saveAs, live, signal } = (this.#options = options);
    this.game = new Game(layout);
    this.#saved = saveAs ? savedPosition(saveAs) : null;
    this.#restore();
    this.#board = new Board(this.game, "Board. Arrow keys move, Z undoes, Y redoes, R resets.");
    this.#counters = counters(this.game);
    const coach = (this.#coach = live ? new Coach(this, live, signal) : null);
    const controls = h("div", { class: "controls" }, this.#undo, this.#redo, this.#reset);
    const moves = button([icon("copy"), "Moves"], () => this.#exchange(this.game.lurd), {
      class: "button small",
      "aria-label": "Copy or paste moves",
    });
    const helps = [coach?.hintButton, moves, this.#board.zoom, coach?.warningSwitch];
    this.element = h(
      "div",
      { class: "stage" },
      h("div", { class: "scene" }, this.#board.element, this.#notice, this.#cover),
      h("div", { class: "dash" }, this.#counters.element, controls),
      h("div", { class: "dash helps" }, helps, coach?.message),
      this.#narration,
    );
    const run = this.run.bind(this);
    listenToKeys(this.#board, run, signal);
    listenToGamepads(this.#board, run, signal);
    listenToPointer(this.#board, run, (cell) => this.#tap(cell));
    for (const type of /** @type {const} */ (["copy", "paste"])) {
      document.addEventListener(type, (event) => this.#onClipboard(event), { signal });
    }
    signal.addEventListener("abort", () => clearInterval(this.#walkTimer));
    this.#show(false);
  }

  focus() {
    this.#board.surface.focus({ preventScroll: true });
  }

  /** @param {import("./input.js").Command} command */
  run(command) {
    const { game } = this;
    this.finishWalk();
    if (command === "onward") {
      /** @type {HTMLElement | null} */ (this.#cover.querySelector(".primary"))?.click();
      return;
    }
    if (command === "hint") return void this.#coach?.hint();
    if (command === "undo") {
      this.#takeBack();
    } else if (command === "reset") {
      // A reset undoes every move, so that redo can reverse an accidental one.
      while (game.history.length > 0) this.#takeBack();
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

  /** @param {number} pushes */
  undoPushes(pushes) {
    this.finishWalk();
    const left = Math.max(this.game.pushes - pushes, 0);
    while (this.game.pushes > left) this.#takeBack();
    this.#changed();
  }

  /**
   * Walks to a box, and pushes it one cell.
   * @param {number} box
   * @param {Direction} way
   */
  push(box, way) {
    this.finishWalk();
    const behind = this.game.grid.neighbour(box, OPPOSITE[way]);
    const walk = behind !== null && this.game.boxes.has(box) && this.game.pathTo(behind);
    if (walk) this.#startWalk([...walk, way]);
  }

  /**
   * Plays these moves from the start. If one is blocked, it fails and changes nothing.
   * @param {Direction[]} ways
   */
  load(ways) {
    const trial = new Game(this.#options.layout);
    const blocked = ways.findIndex((way) => !trial.step(way));
    if (blocked >= 0) throw new Error(`move ${blocked + 1}, ${WAYS[ways[blocked]]}, is blocked`);
    this.finishWalk();
    while (this.game.history.length > 0) this.#takeBack();
    for (const way of ways) this.#step(way);
    this.#coach?.forget();
    this.#changed();
  }

  /** @param {{box: number, way: Direction} | null} push to show with an arrow */
  point(push) {
    this.#hinted = push;
    this.#drawMarks();
  }

  /** @param {import("../types.js").Point[]} boxes marked for as long as a box stands there */
  blame(boxes) {
    this.#blamed = boxes.map(({ x, y }) => y * this.game.grid.width + x);
    this.#drawMarks();
  }

  finishWalk() {
    this.#advance(Infinity);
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

  /** @param {Direction} way */
  #step(way) {
    if (!this.game.step(way)) return false;
    if (this.#undone.pop() !== this.game.history.at(-1)) this.#undone = [];
    return true;
  }

  #takeBack() {
    const letter = this.game.undo();
    if (letter) this.#undone.push(letter);
  }

  /**
   * Chooses a box, takes the chosen box to a cell, or walks there.
   * @param {number | null} cell
   */
  #tap(cell) {
    const { game } = this;
    this.finishWalk();
    const chosen = this.#chosen;
    this.#chosen = null;
    if (cell !== null && cell !== chosen?.box && !game.isWon) {
      const route = chosen?.routes.get(cell);
      if (route) this.#startWalk(movesOf(game, route));
      else if (game.boxes.has(cell)) this.#chosen = { box: cell, routes: boxRoutes(game, cell) };
      else this.#startWalk(game.pathTo(cell) ?? []);
    }
    this.#drawMarks();
  }

  /** @param {Direction[]} ways */
  #startWalk(ways) {
    this.#walk = ways;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.finishWalk();
    const stride = Math.ceil((ways.length * WALK_STEP_MS) / LONGEST_WALK_MS);
    this.#walkTimer = setInterval(() => this.#advance(stride), WALK_STEP_MS);
  }

  /** @param {number} steps */
  #advance(steps) {
    const ways = this.#walk.splice(0, steps);
    for (const way of ways) if (!this.game.isWon) this.#step(way);
    if (this.game.isWon) this.#walk = [];
    if (this.#walk.length === 0) clearInterval(this.#walkTimer);
    if (ways.length > 0) this.#changed();
  }

  /** @param {ClipboardEvent} event */
  #onClipboard(event) {
    const isElsewhere = document.activeElement?.closest(TAKES_KEYS) || !this.#board.isInView;
    if (isElsewhere || String(getSelection() ?? "") || !event.clipboardData) return;
    event.preventDefault();
    if (event.type === "copy") event.clipboardData.setData("text/plain", this.game.lurd);
    else this.#exchange(event.clipboardData.getData("text/plain"));
  }

  /** @param {string} text */
  #exchange(text) {
    import("./exchange.js").then(
      ({ exchangeMoves }) => this.#options.signal.aborted || exchangeMoves(this, text),
      (error) => (this.#notice.textContent = explain(error)),
    );
  }

  #restore() {
    const saved = this.#saved?.load();
    /** @type {(text: unknown) => string[]} */
    const letters = (text) => (typeof text === "string" && text.match(/[lurd]/gi)) || [];
    const isWhole = letters(saved?.moves).every((letter) => this.game.step(directionOf(letter)));
    if (isWhole) this.#undone = letters(saved?.undone);
  }

  #changed() {
    const { game } = this;
    this.#chosen = null;
    this.#saved?.save({ moves: game.lurd, undone: this.#undone.join("") });
    const { x, y } = game.grid.point(game.player);
    const stored = isPush(game.history.at(-1) ?? "") ? ` ${game.stored} stored.` : "";
    this.#narration.textContent = `Line ${y + 1}, column ${x + 1}.${stored}`;
    this.#show(true);
  }

  #drawMarks() {
    const [chosen, hinted] = [this.#chosen, this.#hinted];
    const at = (/** @type {number} */ cell) => this.game.grid.point(cell);
    this.#board.mark(
      this.#blamed.map((box) => this.game.boxes.has(box) && frame(at(box), "blamed")),
      chosen && [dots([...chosen.routes.keys()].map(at)), frame(at(chosen.box), "chosen")],
      hinted && [frame(at(hinted.box), "chosen"), arrow(at(hinted.box), hinted.way)],
    );
  }

  /** @param {boolean} isFresh */
  #show(isFresh) {
    const { game } = this;
    const { status } = game;
    this.#board.draw();
    this.#coach?.afterMove();
    this.#drawMarks();
    this.#counters.update();
    setAvailable(this.#undo, game.history.length > 0);
    setAvailable(this.#reset, game.history.length > 0);
    setAvailable(this.#redo, this.#undone.length > 0);
    const notice = status === "lost" ? "No push is left. Undo or reset to go on." : "";
    if (this.#notice.textContent !== notice) this.#notice.textContent = notice;

    if (this.#cover.contains(document.activeElement)) this.focus();
    this.#options.onShow?.(game, isFresh);
    const result = status === "won" ? this.#options.onWin(game, isFresh) : null;
    fill(this.#cover, result);
    this.#cover.hidden = !result;
    if (isFresh) result?.focus({ preventScroll: true });
  }
}
