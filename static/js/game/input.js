// Turns keys, swipes, taps and gamepads into commands.

/** @typedef {import("./rules.js").Direction | "undo" | "redo" | "reset" | "onward"} Command */
/** @typedef {import("./board.js").Board} Board */

/** @type {Record<string, Command | undefined>} By physical key, so WASD works on any layout. */
const KEYS_BY_PLACE = { KeyA: "l", KeyW: "u", KeyD: "r", KeyS: "d" };

/** @type {Record<string, Command | undefined>} */
const KEYS = {
  arrowleft: "l",
  arrowup: "u",
  arrowright: "r",
  arrowdown: "d",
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
];
const STICK_THRESHOLD = 0.6;
const [FIRST_REPEAT_MS, REPEAT_MS] = [280, 130];

/** A drag makes its first move sooner than the next ones, so that a flick is one move. */
const [FIRST_SWIPE_PIXELS, NEXT_SWIPE_PIXELS] = [24, 56];
const FLICK_MS = 200;

/** @param {KeyboardEvent} event */
function commandOf(event) {
  const key = event.key.toLowerCase();
  if (event.altKey) return undefined;
  const isOnControl = /** @type {Element} */ (event.target).closest("a, button, summary");
  if (key === "enter") return isOnControl ? undefined : "onward";
  if (key === "z" && (event.ctrlKey || event.metaKey)) return event.shiftKey ? "redo" : "undo";
  if (event.ctrlKey || event.metaKey) return key === "y" ? "redo" : undefined;
  return KEYS_BY_PLACE[event.code] ?? KEYS[key];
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
    if (target.closest("input, textarea, select, dialog") || !board.isInView) return;
    const command = commandOf(event);
    if (!command) return;
    event.preventDefault();
    run(command);
  };
  document.addEventListener("keydown", onKey, { signal });
}

/**
 * @param {Board} board
 * @param {(command: Command) => void} run
 * @param {(cell: number) => void} tap
 */
export function listenToPointer(board, run, tap) {
  /** @type {{id: number, x: number, y: number, swipedAt: number | null} | null} */
  let drag = null;
  const { surface } = board;
  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    // A second finger starts a pinch zoom, which is left to the browser.
    const { pointerId: id, clientX: x, clientY: y } = event;
    drag = event.isPrimary ? { id, x, y, swipedAt: null } : null;
    surface.setPointerCapture(id);
  });
  surface.addEventListener("pointermove", (event) => {
    if (drag?.id !== event.pointerId) return;
    const [across, down] = [event.clientX - drag.x, event.clientY - drag.y];
    const needed = drag.swipedAt === null ? FIRST_SWIPE_PIXELS : NEXT_SWIPE_PIXELS;
    if (Math.hypot(across, down) < needed) return;
    const isSameFlick = drag.swipedAt !== null && event.timeStamp - drag.swipedAt < FLICK_MS;
    Object.assign(drag, { x: event.clientX, y: event.clientY });
    drag.swipedAt ??= event.timeStamp;
    if (!isSameFlick) run(strongerWay(across, down));
  });
  surface.addEventListener("pointerup", (event) => {
    const cell = drag?.swipedAt === null ? board.cellAt(event) : null;
    drag = null;
    if (cell !== null) tap(cell);
  });
  surface.addEventListener("pointercancel", () => (drag = null));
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
