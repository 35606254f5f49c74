// Verdicts, difficulties and stars. Each has a word or a shape as well as a colour.

import { h, icon } from "../dom.js";
import { authorPage } from "../navigation.js";
import { capitalised, count } from "../words.js";
import { BANDS } from "./bands.js";

/** @import { Stars, StoredMap, Verification } from "../types.js" */

const VERDICTS = {
  queued: ["busy", "Queued"],
  running: ["busy", "Checking"],
  solvable: ["check", "Solvable"],
  unsolvable: ["cross", "Unsolvable"],
  unknown: ["question", "Unknown"],
};

export const STARS = [1, 2, 3, 4, 5];

/** @param {Verification} verification */
export function verdictBadge({ status }) {
  const [shape, word] = VERDICTS[status];
  return h("span", { class: `verdict ${status}` }, icon(shape), word);
}

/** @param {StoredMap["difficulty"]} difficulty */
export function difficultyBadge(difficulty) {
  if (!difficulty) return null;
  const labels = Object.keys(BANDS);
  const level = labels.indexOf(difficulty.label);
  const bars = labels.map((_, bar) => h("i", { class: bar <= level && "on" }));
  const meter = h("span", { class: "meter", "aria-hidden": "true" }, bars);
  return h("span", { class: "difficulty" }, meter, capitalised(difficulty.label));
}

/** @param {Stars} rating */
export function starsBadge({ average, count: votes }) {
  if (typeof average !== "number")
    return h("span", { class: "stars unrated" }, icon("star"), "Unrated");
  const label = `${average.toFixed(1)} of 5 stars, from ${count(votes, "rating")}`;
  const parts = [icon("star"), h("b", {}, average.toFixed(1)), `(${votes})`];
  return h("span", { class: "stars", role: "img", "aria-label": label }, parts);
}

/** @param {number} stars */
export function starRow(stars) {
  const shapes = STARS.map((star) => h("span", { class: star <= stars && "on" }, icon("star")));
  return h("span", { class: "star-row", role: "img", "aria-label": count(stars, "star") }, shapes);
}

/** @param {Pick<StoredMap, "visibility">} work a map or a collection */
export const privateMark = ({ visibility }) =>
  visibility === "private" && h("span", { class: "flag" }, icon("lock"), "Private");

/** @param {string} name */
export const userLink = (name) => h("a", { href: authorPage(name) }, name);

/**
 * The designer, and then the uploader.
 * @param {Pick<StoredMap, "author" | "designer">} work a map or a collection
 */
export function byline({ author, designer }) {
  if (!designer) return author ? ["by ", userLink(author)] : ["by a guest"];
  return ["by ", h("bdi", {}, designer), ...(author ? [", uploaded by ", userLink(author)] : [])];
}
