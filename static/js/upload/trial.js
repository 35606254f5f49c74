// Test play, in place of the easel.

import { button, fill, h, icon } from "../dom.js";
import { playingHints } from "../game/legend.js";
import { Player } from "../game/player.js";
import { actionButton } from "../parts/forms.js";
import { winCard } from "../parts/result.js";

/**
 * @param {import("./studio.js").Studio} studio
 * @param {HTMLElement} easel is hidden meanwhile
 * @param {AbortSignal} signal
 */
export function testPlay(studio, easel, signal) {
  const element = h("div", { hidden: true });
  let playing = new AbortController();

  function stop() {
    if (element.hidden) return;
    const hadFocus = element.contains(document.activeElement);
    playing.abort();
    fill(element);
    [element.hidden, easel.hidden] = [true, false];
    if (hadFocus) opener.querySelector("button")?.focus();
  }

  async function start() {
    const { grid, covered_storages } = await studio.level();
    const layout = { grid, covered_storages };
    playing = new AbortController();
    /** @type {Player} */
    const player = new Player({
      layout,
      signal: AbortSignal.any([signal, playing.signal]),
      onWin(game) {
        const fate = studio.offerSolution(layout, game.lurd)
          ? "This win will be uploaded as the author's solution."
          : "Your shorter solution will be uploaded with the map.";
        return winCard(game, h("p", {}, fate), [
          button("Back to editing", stop, { class: "button primary" }),
          button("Play again", () => player.run("reset")),
        ]);
      },
    });
    const back = button("Back to editing", stop, { class: "button small" });
    player.element.prepend(h("div", { class: "caption" }, h("b", {}, "Test play"), back));
    fill(element, player.element, playingHints());
    [element.hidden, easel.hidden] = [false, true];
    player.focus();
    player.element.scrollIntoView({ block: "nearest" });
  }

  const opener = actionButton([icon("play"), "Test play"], start);
  return { element, button: opener, stop };
}
