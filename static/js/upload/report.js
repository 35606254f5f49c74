// The account of what became of each level of an imported file.

import { h, linkButton } from "../dom.js";
import { mapPage } from "../navigation.js";
import { count, sentence } from "../words.js";

/** @import { Import } from "../types.js" */

/**
 * @param {string} title
 * @param {HTMLElement[]} items
 */
function levels(title, items) {
  const heading = h("h3", {}, `${title} (${items.length})`);
  return items.length > 0 && h("div", {}, heading, h("ul", { class: "levels" }, items));
}

/** @param {Import} outcome */
export function tally({ imported, skipped, unchanged, removed }) {
  const revised = imported.filter(({ revises }) => revises).length;
  return [
    `${count(imported.length - revised, "map")} imported`,
    revised > 0 && `${revised} revised`,
    unchanged?.length && `${unchanged.length} unchanged`,
    removed?.length && `${removed.length} taken out`,
    `${skipped.length} skipped`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {Import} outcome */
export function report(outcome, { isOnCollection = false } = {}) {
  const { collection_id: collection, imported, skipped, unchanged = [], removed = [] } = outcome;
  /** @param {number} level */
  const serial = (level) => h("span", { class: "serial" }, level);
  /** @param {number} id */
  const openLink = (id) => h("a", { href: mapPage({ id }) }, `Open map ${id}`);
  /** @param {Import["imported"][number]} entry */
  const stored = ({ level, id, title, note }) =>
    h(
      "li",
      {},
      serial(level),
      h("a", { href: mapPage({ id }, collection) }, title),
      note && ` ${sentence(note)}`,
    );
  const left = skipped.map(({ level, title, reason, existing_id: id }) => {
    const link = id && [" ", openLink(id)];
    return h("li", {}, serial(level), title && h("b", {}, title, ": "), sentence(reason), link);
  });
  const open = linkButton("Open the collection", `/collections/${collection}`, "primary");
  return [
    h("h2", { tabindex: -1 }, tally(outcome)),
    collection && !isOnCollection && h("p", {}, open),
    levels("Skipped", left),
    levels("Revised", imported.filter(({ revises }) => revises).map(stored)),
    levels("Imported", imported.filter(({ revises }) => !revises).map(stored)),
    levels("Unchanged, with a note", unchanged.filter(({ note }) => note).map(stored)),
    levels(
      "Taken out, and still stored",
      removed.map((id) => h("li", {}, openLink(id))),
    ),
  ];
}

/**
 * The report of the import that was made from this history entry.
 * @param {Parameters<typeof report>[1]} [options]
 */
export function earlierReport(options) {
  const outcome = history.state?.imported;
  return outcome && h("div", { class: "panel stack import" }, report(outcome, options));
}
