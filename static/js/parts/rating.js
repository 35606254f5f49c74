// Giving stars.

import { get, send } from "../api.js";
import { button, h, icon } from "../dom.js";
import { count, explain } from "../words.js";
import { STARS } from "./badges.js";

/** @import { Standing } from "../types.js" */

/**
 * Buttons and not radios, so that an arrow key still held from the game rates nothing.
 * @param {string} label
 * @param {(stars: number) => void} onPick
 */
export function starPicker(label, onPick) {
  const buttons = STARS.map((star) => {
    const pick = () => {
      show(star);
      onPick(star);
    };
    return button(icon("star"), pick, { class: null, "aria-label": count(star, "star") });
  });
  /** @param {number} picked 0 for none */
  const show = (picked) =>
    buttons.forEach((control, index) => {
      control.classList.toggle("on", index < picked);
      control.ariaPressed = String(index + 1 === picked);
    });
  const element = h(
    "div",
    { class: "star-row picker", role: "group", "aria-label": label },
    buttons,
  );
  return { element, show };
}

/**
 * One click rates the map, and keeps the comment that the user has left on it.
 * @param {import("../map/live.js").LiveMap} live
 */
export function quickRating(live) {
  const prompt = h("p", { role: "status" });
  let saved = Promise.resolve();
  /** @param {number} stars */
  const rate = async (stars) => {
    try {
      /** @type {Standing} */
      const { rating } = await get(`${live.path}/me`);
      await send("PUT", `${live.path}/rating`, { body: { stars, comment: rating?.comment } });
      live.changed();
    } catch (error) {
      update();
      prompt.textContent = explain(error);
    }
  };
  // Ratings are sent one after another, so that the last click is stored last.
  const picker = starPicker("Rate this map", (stars) => (saved = saved.then(() => rate(stars))));
  const element = h("div", { class: "quick-rating" }, prompt, picker.element);

  function update() {
    const stars = live.standing?.rating?.stars ?? 0;
    element.hidden = !live.standing?.can_rate;
    prompt.textContent = stars ? `You gave it ${count(stars, "star")}.` : "How did you like it?";
    picker.show(stars);
  }
  return { element, update };
}
