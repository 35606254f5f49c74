// Plays a solution back, with pause, single steps, a slider and a choice of speed.

import { button, fill, h, icon, setAvailable } from "../dom.js";
import { Board } from "./board.js";
import { counters } from "./counters.js";
import { listenToKeys } from "./input.js";
import { Game, directionOf } from "./rules.js";

const STEP_MS = 240;
const SPEEDS = [0.5, 1, 2, 4, 8];

/**
 * @param {import("../types.js").Layout} layout
 * @param {string} solution plain LURD
 * @param {AbortSignal} signal
 */
export function replay(layout, solution, signal) {
  const game = new Game(layout);
  const board = new Board(
    game,
    "The best solution. The left and right arrow keys step through it.",
  );
  const figures = counters(game);
  let timer = 0;

  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    max: solution.length,
    value: 0,
    "aria-label": "Move",
    oninput: () => stepTo(slider.valueAsNumber),
  });
  const speed = h(
    "select",
    { "aria-label": "Speed", onchange: () => setPlaying(timer !== 0) },
    SPEEDS.map((times) => h("option", { value: times, selected: times === 1 }, `${times}×`)),
  );
  const back = button(icon("back"), () => stepBy(-1), { "aria-label": "Step back" });
  const forward = button(icon("forward"), () => stepBy(1), { "aria-label": "Step forward" });
  const toggle = button("", () => setPlaying(timer === 0), { class: "button primary toggle" });

  /** @param {number} moves */
  function seek(moves) {
    while (game.history.length > Math.max(moves, 0)) game.undo();
    for (const letter of solution.slice(game.history.length, Math.max(moves, 0))) {
      game.step(directionOf(letter));
    }
    board.draw();
    figures.update();
    slider.valueAsNumber = game.history.length;
    setAvailable(back, moves > 0);
    setAvailable(forward, moves < solution.length);
    if (moves >= solution.length) setPlaying(false);
  }

  /** @param {number} moves */
  function stepTo(moves) {
    setPlaying(false);
    seek(moves);
  }

  /** @param {number} moves */
  function stepBy(moves) {
    stepTo(game.history.length + moves);
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearInterval(timer);
    timer = 0;
    if (playing) {
      if (game.history.length === solution.length) seek(0);
      timer = setInterval(() => seek(game.history.length + 1), STEP_MS / Number(speed.value));
    }
    fill(toggle, icon(playing ? "pause" : "play"), playing ? "Pause" : "Play");
  }

  /** @param {import("./input.js").Command} command */
  function onCommand(command) {
    if (command === "l" || command === "undo") stepBy(-1);
    if (command === "r" || command === "redo") stepBy(1);
    if (command === "reset") stepTo(0);
  }

  listenToKeys(board, onCommand, signal);
  signal.addEventListener("abort", () => setPlaying(false));
  seek(0);
  setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);

  const controls = h("div", { class: "controls" }, back, toggle, forward, speed);
  const element = h(
    "div",
    { class: "stage replay" },
    h("div", { class: "scene" }, board.element),
    h("div", { class: "dash" }, slider, figures.element, board.zoom, controls),
  );
  const focus = () => {
    toggle.focus({ preventScroll: true });
    element.scrollIntoView({ block: "nearest" });
  };
  return { element, focus };
}
