// Watching a best solution in place of the game, which keeps its position meanwhile.

import { get } from "../api.js";
import { button, fill, h, icon } from "../dom.js";
import { replay } from "../game/replay.js";
import { ask } from "../parts/dialog.js";
import { switcher } from "../parts/switcher.js";
import { noteHelp } from "../wins.js";
import { differ } from "./bests.js";

/** @typedef {import("../types.js").Schemas["Solution"]} Solution */

/** @type {["pushes" | "moves", string][]} */
const MEASURES = [
  ["pushes", "Fewest pushes"],
  ["moves", "Fewest moves"],
];

/**
 * @param {import("./live.js").LiveMap} live
 * @param {import("../game/player.js").Player} player
 * @param {AbortSignal} signal
 */
export function solutionViewer(live, player, signal) {
  const element = h("div", { hidden: true });
  let watching = new AbortController();

  /** @param {boolean} isOpen */
  const setOpen = (isOpen) => {
    element.hidden = !isOpen;
    player.element.hidden = isOpen;
  };

  const close = () => {
    watching.abort();
    fill(element);
    setOpen(false);
    player.focus();
  };

  const open = async () => {
    /** @type {Solution[]} */
    const [pushes, moves] = await Promise.all(
      MEASURES.map(([by]) =>
        get(`${live.path}/solution`, { query: { by }, token: live.editToken, signal }),
      ),
    );
    noteHelp(live.map);
    /** @type {HTMLElement} */
    const heading = differ(pushes, moves)
      ? switcher("Solution", MEASURES, "pushes", (by) => show({ pushes, moves }[by], heading))
      : h("b", {}, "Best solution");
    show(pushes, heading);
  };

  /**
   * @param {Solution} best
   * @param {HTMLElement} heading
   */
  const show = ({ solution }, heading) => {
    watching.abort();
    watching = new AbortController();
    const playback = replay(live.map, solution, AbortSignal.any([signal, watching.signal]));
    const back = button("Back to my game", close, { class: "button small" });
    playback.element.prepend(h("div", { class: "caption" }, heading, back));
    fill(element, playback.element);
    setOpen(true);
    // The dialog hands the focus back as it closes.
    requestAnimationFrame(playback.focus);
  };

  const guard = () =>
    ask("Spoiler ahead", {
      fields: [
        h("p", {}, "This shows the whole solution. Your own position is kept."),
        h("p", {}, "From now on, your wins of this map are marked as assisted."),
      ],
      submit: "Show the solution",
      action: open,
    });
  const opener = button([icon("eye"), "Watch the best solution"], guard);
  const offer = () =>
    (opener.hidden = live.map.verification.status !== "solvable" || Boolean(live.hiddenUntil));
  return { element, button: opener, offer };
}
