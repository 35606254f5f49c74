// Placeholders for content that is loading, empty or failed.

import { button, fill, h, linkButton, tile } from "../dom.js";
import { explain, sentence } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { View } from "../types.js" */

/** @type {Set<Promise<unknown>>} */
const pending = new Set();

/** Resolves when no part of the page is loading. */
export async function settled() {
  while (pending.size > 0) await Promise.allSettled(pending);
}

export function loading() {
  return h(
    "div",
    { class: "state loading", role: "status" },
    h("div", { class: "vignette" }, tile("player-r"), tile("crate")),
    h("p", {}, "Loading…", h("span", { class: "late" }, "If this lasts, reload the page.")),
  );
}

/**
 * @param {string} message
 * @param {Child} next what to do about it
 */
export function empty(message, next = null) {
  const vignette = h("div", { class: "vignette" }, tile("player-d"), tile("bay"));
  return h("div", { class: "state" }, vignette, h("p", {}, message), next);
}

const blocked = () => h("div", { class: "vignette" }, ["player-r", "crate", "wall"].map(tile));

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function failed(error, retry) {
  const message = h("p", { role: "alert" }, explain(error));
  return h("div", { class: "state" }, blocked(), message, button("Try again", retry));
}

/**
 * @param {string} title
 * @param {string} message
 * @param {Child} next
 * @returns {View}
 */
function deadEnd(title, message, next) {
  const parts = [blocked(), h("h1", {}, title), h("p", {}, message), next];
  return { title, content: [h("div", { class: "state whole" }, ...parts)] };
}

/** @param {string} cause */
export function missingPage(cause) {
  const message = `${sentence(cause)} Check the link, or find something else to play.`;
  return deadEnd("Nothing here", message, linkButton("Browse the maps", "/browse", "primary"));
}

/** @param {unknown} error */
export function failedPage(error) {
  // A module that failed to arrive stays failed until the document is loaded again.
  const retry = button("Try again", () => location.reload(), { class: "button primary" });
  return deadEnd("This page did not load", explain(error), retry);
}

/**
 * A part of a page that loads by itself. Of overlapping loads, the last one started shows.
 * @param {() => Promise<Child>} load
 */
export function region(load) {
  const element = h("div", { class: "region" }, loading());
  let latest = 0;
  const reload = () => {
    const turn = ++latest;
    element.ariaBusy = "true";
    const done = load()
      .catch((error) => failed(error, reload))
      .then((content) => {
        pending.delete(done);
        if (turn !== latest) return;
        element.ariaBusy = null;
        fill(element, content);
      });
    pending.add(done);
    return done;
  };
  reload();
  return { element, reload };
}
