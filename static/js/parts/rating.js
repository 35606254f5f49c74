// Giving stars.

import { send } from "../api.js";
import { button, h, icon } from "../dom.js";
import { count, explain } from "../words.js";
import { STARS } from "./badges.js";

/** @import { Standing, StoredMap } from "../types.js" */

/**
 * Buttons and not radios, so that an arrow key still held from the game rates nothing.
 * @param {string} label
 * @param {number} stars 0 for none yet
 * @param {(stars: number) => void} onPick
 */
export function starPicker(label, stars, onPick) {
  const buttons = STARS.map((star) => {
    const pick = () => {
      show(star);
      onPick(star);
    };
    return button(icon("star"), pick, { class: null, "aria-label": count(star, "star") });
  });
  /** @param {number} picked */
  const show = (picked) =>
    buttons.forEach((control, index) => {
      control.classList.toggle("on", index < picked);
      control.ariaPressed = String(index + 1 === picked);
    });
  show(stars);
  return h("div", { class: "star-row picker", role: "group", "aria-label": label }, buttons);
}

/**
 * One click rates the map, and keeps the comment that the user has left on it.
 * @param {StoredMap} map
 * @param {Standing["rating"]} earlier
 * @param {() => void} onRated
 */
export function quickRating(map, earlier, onRated) {
  const prompt = h("p", { role: "status" }, earlier ? "Your rating:" : "How did you like it?");
  let saved = Promise.resolve();
  /** @param {number} stars */
  const rate = async (stars) => {
    try {
      /** @type {Standing} */
      const { rating } = await send("GET", `/maps/${map.id}/me`);
      await send("PUT", `/maps/${map.id}/rating`, { body: { stars, comment: rating?.comment } });
      prompt.textContent = `Thanks! You gave it ${count(stars, "star")}.`;
      onRated();
    } catch (error) {
      prompt.textContent = explain(error);
    }
  };
  // Ratings are sent one after another, so that the last click is stored last.
  const picker = starPicker("Rate this map", earlier?.stars ?? 0, (stars) => {
    saved = saved.then(() => rate(stars));
  });
  return h("div", { class: "quick-rating" }, prompt, picker);
}
