// Importing a whole collection file, and the account of what became of each level.

import { send } from "../api.js";
import { fill, h, linkButton } from "../dom.js";
import { here, keepInHistory, mapPage } from "../navigation.js";
import { field, form } from "../parts/forms.js";
import { login, loginPage } from "../session.js";
import { count, sentence } from "../words.js";

/** @import { Import } from "../types.js" */

const MAX_BYTES = 8 * 1024 * 1024;

/**
 * @param {string} title
 * @param {HTMLElement[]} items
 */
function levels(title, items) {
  const heading = h("h3", {}, `${title} (${items.length})`);
  return items.length > 0 && h("div", {}, heading, h("ul", { class: "levels" }, items));
}

/** @param {Import} outcome */
const tally = ({ imported, skipped }) =>
  `${count(imported.length, "map")} imported, ${skipped.length} skipped`;

/** @param {Import} outcome */
function report(outcome) {
  const { collection_id: collection, imported, skipped } = outcome;
  /** @param {number} level */
  const serial = (level) => h("span", { class: "serial" }, level);
  const stored = imported.map(({ level, id, title, note }) =>
    h(
      "li",
      {},
      serial(level),
      h("a", { href: mapPage({ id }, collection) }, title),
      note && ` ${sentence(note)}`,
    ),
  );
  const left = skipped.map(({ level, title, reason, existing_id: id }) => {
    const link = id && [" ", h("a", { href: mapPage({ id }) }, `Open map ${id}`)];
    return h("li", {}, serial(level), title && h("b", {}, title, ": "), sentence(reason), link);
  });
  return [
    h("h2", { tabindex: -1 }, tally(outcome)),
    collection &&
      h("p", {}, linkButton("Open the collection", `/collections/${collection}`, "primary")),
    levels("Skipped", left),
    levels("Imported", stored),
  ];
}

/** The report of the import that was made from this history entry, for a visitor who comes back. */
export function earlierReport() {
  const outcome = history.state?.imported;
  return outcome && h("div", { class: "panel stack import" }, report(outcome));
}

/**
 * @param {Blob} file sent as it is, so that the service can tell its encoding
 * @param {string} subject what to call it
 */
export function importPanel(file, subject) {
  const panel = h("div", { class: "panel stack import" });
  const title = h("input", { maxlength: 200 });
  const designer = h("input", { maxlength: 200 });
  const action = async () => {
    const query = { exact: "true", title: title.value.trim(), designer: designer.value.trim() };
    const { isLeft, leaveFor } = here();
    /** @type {Import} */
    const imported = await send("POST", "/imports", { body: file, query });
    if (isLeft()) {
      const address = `/collections/${imported.collection_id}`;
      const link = imported.collection_id ? h("a", { href: address }, "Open the collection") : null;
      return leaveFor(address, { notice: [`${tally(imported)}. `, link] });
    }
    keepInHistory({ imported });
    fill(panel, report(imported));
    panel.querySelector("h2")?.focus();
  };
  const offer = () => {
    if (file.size > MAX_BYTES) {
      return h(
        "p",
        { class: "note bad" },
        "It is over 8 MiB, the limit. Split it, and import each part.",
      );
    }
    if (!login()) return h("p", {}, h("a", { href: loginPage() }, "Log in"), " to import it.");
    const fields = [
      field("Collection title", title, "Leave it empty to use the file's own."),
      field("Collection designer", designer, "Leave it empty to use the file's own."),
    ];
    return form({ fields, submit: "Import every level", action });
  };
  fill(
    panel,
    h("h2", { tabindex: -1 }, "Import a collection"),
    h(
      "p",
      {},
      `${subject} is more than one map can hold. As a collection, each of its levels becomes a map.`,
    ),
    offer(),
  );
  return panel;
}
