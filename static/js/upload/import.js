// Importing a whole collection file.

import { send } from "../api.js";
import { fill, h } from "../dom.js";
import { here, keepInHistory } from "../navigation.js";
import { visibilityField } from "../parts/access.js";
import { attempts } from "../parts/attempts.js";
import { field, form } from "../parts/forms.js";
import { login, loginPage } from "../session.js";
import { report, tally } from "./report.js";

/** @import { Import } from "../types.js" */

const MAX_BYTES = 8 * 1024 * 1024;
const TOO_LARGE = "It is over 8 MiB, the limit. Split it, and import each part.";

/**
 * @param {Blob} file
 * @param {import("../navigation.js").Query} query
 * @param {string} idempotencyKey
 * @returns {Promise<Import>}
 */
export async function sendImport(file, query, idempotencyKey) {
  if (file.size > MAX_BYTES) throw new Error(TOO_LARGE);
  return send("POST", "/imports", {
    body: file,
    query: { exact: "true", ...query },
    idempotencyKey,
  });
}

/**
 * @param {Blob} file sent as it is, so that the service can tell its encoding
 * @param {string} subject what to call it
 */
export function importPanel(file, subject) {
  const panel = h("div", { class: "panel stack import" });
  const title = h("input", { maxlength: 200 });
  const designer = h("input", { maxlength: 200 });
  const visibility = visibilityField({});
  const keyOf = attempts();
  const action = async () => {
    const query = {
      title: title.value.trim(),
      designer: designer.value.trim(),
      visibility: visibility.value(),
    };
    const { isLeft, leaveFor } = here();
    const imported = await sendImport(file, query, keyOf(query));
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
    if (file.size > MAX_BYTES) return h("p", { class: "note bad" }, TOO_LARGE);
    if (!login()) return h("p", {}, h("a", { href: loginPage() }, "Log in"), " to import it.");
    const fields = [
      field("Collection title", title, "Leave it empty to use the file's own."),
      field("Collection designer", designer, "Leave it empty to use the file's own."),
      visibility.element,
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
