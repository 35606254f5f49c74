// Who can open a map or a collection, and when its solutions show.

import { send } from "../api.js";
import { button, h, icon } from "../dom.js";
import { stillHidden } from "../map/live.js";
import { address, here } from "../navigation.js";
import { moment } from "../words.js";
import { copyLine } from "./copying.js";
import { ask } from "./dialog.js";
import { field } from "./forms.js";
import { timeField } from "./time.js";

/** @import { Child } from "../dom.js" */
/** @import { Collection, StoredMap } from "../types.js" */
/** @typedef {Partial<Pick<StoredMap, "visibility" | "solution_hidden_until">>} Access */

/**
 * @param {Access} access
 * @param {string} [hint]
 */
export function visibilityField({ visibility }, hint) {
  const menu = h(
    "select",
    {},
    h("option", { value: "public" }, "Everyone"),
    h(
      "option",
      { value: "private", selected: visibility === "private" },
      "Only those with the link",
    ),
  );
  const value = () => /** @type {StoredMap["visibility"]} */ (menu.value);
  return { element: field("Who can see it", menu, hint), value };
}

/**
 * @param {Access} access
 * @param {string} [hint] on what a change of visibility does
 */
export function accessFields(access, hint) {
  const visibility = visibilityField(access, hint);
  const hiding = timeField("Hide solutions until", stillHidden(access), {
    hint: "Until then only you get hints and solutions. Leave it empty to hide nothing.",
    isFuture: true,
  });
  return {
    fields: [visibility.element, hiding.element],
    values: () => ({ visibility: visibility.value(), solution_hidden_until: hiding.value() }),
  };
}

/**
 * Draws the page again, with the key in its address replaced.
 * @param {ReturnType<typeof here>} place
 * @param {StoredMap | Collection} changed
 * @param {string} notice
 */
function reopen({ leaveFor }, { share_key }, notice) {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  // Within a collection the key is the collection's.
  if (query.key && !query.in) query.key = share_key ?? "";
  leaveFor(address(location.pathname, query), { replace: true, notice });
}

/**
 * Opens the dialog that changes the access. Only what was changed is sent.
 * @param {string} path
 * @param {Access} access
 * @param {{token?: string, hint?: string, describe?: (error: unknown) => Child}} options
 */
export function changeAccess(path, access, { token, hint, describe }) {
  const { fields, values } = accessFields(access, hint);
  /** @type {Record<string, unknown>} */
  const before = values();
  const action = async () => {
    const place = here();
    const changes = Object.entries(values()).filter(([name, value]) => value !== before[name]);
    if (changes.length === 0) return;
    reopen(
      place,
      await send("PATCH", path, { body: Object.fromEntries(changes), token }),
      "Saved.",
    );
  };
  ask("Access", { fields, submit: "Save", action, describe });
}

/**
 * The owner's share link, and the button that replaces it.
 * @param {string} path the same on the site and in the API
 * @param {string} key
 * @param {string} [token]
 */
export function shareLink(path, key, token) {
  const effect = "The present link stops working, for everyone who has it. Their records stay.";
  const action = async () => {
    const place = here();
    reopen(
      place,
      await send("POST", `${path}/share_key`, { token }),
      "The share link is replaced.",
    );
  };
  const replace = () =>
    ask("Replace the share link?", { fields: [h("p", {}, effect)], submit: "Replace it", action });
  const link = location.origin + address(path, { key });
  return h(
    "div",
    { class: "stack share" },
    copyLine("Whoever has this link can look and play.", link, "Copy the share link"),
    button("Replace the link", replace, { class: "button small" }),
  );
}

/**
 * @param {string | null} until
 * @param {boolean} isOwner
 */
export function hiddenNote(until, isOwner) {
  const whom = isOwner ? " from everyone else" : "";
  const text = until && `Solutions and hints are hidden${whom} until ${moment(until)}.`;
  return text && h("p", { class: "note" }, icon("lock"), text);
}
