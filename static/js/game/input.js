// Turns keys, swipes, taps and gamepads into commands.

/** @typedef {import("./rules.js").Direction | "undo" | "redo" | "reset" | "hint" | "onward"} Command */
/** @typedef {import("./board.js").Board} Board */

/** @type {Record<string, Command | undefined>} */
const KEYS = {
  arrowleft: "l",
  arrowup: "u",
  arrowright: "r",
  arrowdown: "d",
  a: "l",
  w: "u",
  d: "r",
  s: "d",
  h: "hint",
  z: "undo",
  u: "undo",
  backspace: "undo",
  y: "redo",
  r: "reset",
};

/** @type {[number, Command][]} Buttons of the standard gamepad layout. */
const PAD_BUTTONS = [
  [12, "u"],
  [13, "d"],
  [14, "l"],
  [15, "r"],
  [0, "onward"],
  [1, "undo"],
  [4, "undo"],
  [2, "redo"],
  [5, "redo"],
  [3, "reset"],
  [8, "hint"],
];
const STICK_THRESHOLD = 0.6;
const [FIRST_REPEAT_MS, REPEAT_MS] = [280, 130];

const SWIPE_PIXELS = 24;
/** Two taps this close in time and place are a double tap. The smallest cell is 16 pixels wide. */
const [DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS] = [400, 12];

/** Keys and the clipboard belong to these elements, not to the game. */
export const TAKES_KEYS = "input:not([type=checkbox]), textarea, select, dialog";

/**
 * The key as it is labelled. A key of another alphabet counts as the Latin letter in its place.
 * @param {KeyboardEvent} event
 */
export function letterOf({ key, code }) {
  const isForeign = /^\P{Script=Latin}$/u.test(key) && /\p{L}/u.test(key) && code.startsWith("Key");
  return (isForeign ? code.slice(3) : key).toLowerCase();
}

/** @param {KeyboardEvent} event */
function commandOf(event) {
  const key = letterOf(event);
  if (event.altKey) return undefined;
  const isOnControl = /** @type {Element} */ (event.target).closest("a, button, summary, input");
  if (key === "enter") return isOnControl ? undefined : "onward";
  if (key === "z" && (event.ctrlKey || event.metaKey)) return event.shiftKey ? "redo" : "undo";
  if (event.ctrlKey || event.metaKey) return key === "y" ? "redo" : undefined;
  return KEYS[key];
}

/**
 * @param {number} across
 * @param {number} down
 */
function strongerWay(across, down) {
  if (Math.abs(across) > Math.abs(down)) return across < 0 ? "l" : "r";
  return down < 0 ? "u" : "d";
}

/**
 * Keys work without a click on the board, unless it is scrolled away or they are being typed.
 * @param {Board} board
 * @param {(command: Command) => void} run
 * @param {AbortSignal} signal
 */
export function listenToKeys(board, run, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.closest(TAKES_KEYS) || !board.isInView) return;
    const command = commandOf(event);
    if (!command) return;
    event.preventDefault();
    run(command);
  };
  document.addEventListener("keydown", onKey, { signal });
}

/**
 * A swipe is one move, however long or slow it is.
 * @param {Board} board
 * @param {(command: Command) => void} run
 * @param {(cell: number | null) => void} tap null for a wall
 */
export function listenToPointer(board, run, tap) {
  /** @type {PointerEvent | null} The press, until it becomes a swipe or a tap. */
  let press = null;
  /** @type {PointerEvent | null} */
  let lastTap = null;
  /** @type {(from: PointerEvent, to: PointerEvent) => number} */
  const distance = (from, to) => Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY);
  const { surface } = board;
  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    // A second finger starts a pinch zoom, which is left to the browser.
    press = event.isPrimary ? event : null;
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (press?.pointerId !== event.pointerId || distance(press, event) < SWIPE_PIXELS) return;
    run(strongerWay(event.clientX - press.clientX, event.clientY - press.clientY));
    press = null;
  });
  surface.addEventListener("pointerup", (event) => {
    if (!press) return;
    // A large map scrolls after the first tap, which puts another cell under the second.
    const isRepeat =
      lastTap &&
      press.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS &&
      distance(lastTap, event) < DOUBLE_TAP_PIXELS;
    [press, lastTap] = [null, event];
    if (!isRepeat) tap(board.cellAt(event));
  });
  surface.addEventListener("pointercancel", () => (press = null));
}

/** @param {Gamepad} pad */
function heldOn(pad) {
  const pressed = PAD_BUTTONS.find(([number]) => pad.buttons[number]?.pressed);
  if (pressed) return pressed[1];
  const [across = 0, down = 0] = pad.axes;
  return Math.hypot(across, down) > STICK_THRESHOLD ? strongerWay(across, down) : undefined;
}

/**
 * Gamepads have no events for buttons, so they are polled, but only while one is connected.
 * @param {Board} board
 * @param {(command: Command) => void} run
 * @param {AbortSignal} signal
 */
export function listenToGamepads(board, run, signal) {
  /** @type {Command | undefined} */
  let held;
  let repeatAt = 0;
  let frame = 0;
  /** @param {number} now */
  const poll = (now) => {
    // Browsers may leave the function out on pages served without TLS.
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    if (signal.aborted || pads.length === 0) return;
    const command = pads.map(heldOn).find(Boolean);
    if (command && (command !== held || now >= repeatAt) && board.isInView) {
      repeatAt = now + (command === held ? REPEAT_MS : FIRST_REPEAT_MS);
      run(command);
    }
    held = command;
    frame = requestAnimationFrame(poll);
  };
  const start = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", start, { signal });
  start();
}
