// The headings that pages and their sections start with.

import { h } from "../dom.js";

/** @import { Child } from "../dom.js" */

/**
 * @param {string} title
 * @param {Child} lead
 * @param {Child} aside
 */
export function pageHead(title, lead = null, aside = null) {
  const words = h(
    "div",
    {},
    h("h1", { dir: "auto" }, title),
    lead && h("p", { class: "lead" }, lead),
  );
  return h("div", { class: "page-head" }, words, aside);
}

/**
 * @param {string} title
 * @param {Child} content
 * @param {Child} aside
 */
export function section(title, content, aside = null) {
  return h("section", {}, h("div", { class: "section-head" }, h("h2", {}, title), aside), content);
}
