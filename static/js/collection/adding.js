// Making a collection, and putting a map into one.

import { get, send } from "../api.js";
import { button, h, icon, linkButton } from "../dom.js";
import { here } from "../navigation.js";
import { visibilityField } from "../parts/access.js";
import { attempts } from "../parts/attempts.js";
import { detailFields } from "../parts/details.js";
import { ask } from "../parts/dialog.js";
import { actionButton, field } from "../parts/forms.js";
import { login, loginPage } from "../session.js";
import { changeMembers } from "./members.js";

/** @import { Collection, List, StoredMap } from "../types.js" */

export function newCollectionButton() {
  const label = [icon("plus"), "New collection"];
  if (!login()) return linkButton(label, loginPage(), "primary");
  const create = () => {
    const { fields, values } = detailFields({});
    const visibility = visibilityField({});
    const keyOf = attempts();
    const action = async () => {
      const { leaveFor } = here();
      const body = { ...values(), visibility: visibility.value() };
      const { id } = await send("POST", "/collections", { body, idempotencyKey: keyOf(body) });
      leaveFor(`/collections/${id}`, { notice: "The collection is made." });
    };
    ask("New collection", {
      fields: [...fields, visibility.element],
      submit: "Make the collection",
      action,
    });
  };
  return button(label, create, { class: "button primary" });
}

/**
 * @param {string} path
 * @param {{author?: string}} filters
 * @param {AbortSignal} signal
 */
async function allCollections(path, filters, signal) {
  /** @type {Collection[]} */
  const all = [];
  /** @type {string | null | undefined} */
  let cursor = null;
  do {
    const query = { ...filters, limit: 100, cursor };
    /** @type {List<Collection>} */
    const page = await get(path, { query, signal });
    all.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor);
  return all;
}

/**
 * @param {Pick<StoredMap, "id" | "visibility">} map
 * @param {AbortSignal} signal
 */
export function addToCollectionButton({ id, visibility }, signal) {
  const label = [icon("plus"), "Add to a collection"];
  if (!login()) return linkButton(label, loginPage());
  const outcome = h("p", { class: "note good", role: "status" });

  const choose = async () => {
    const lists = await Promise.all([
      allCollections("/collections", { author: login()?.name }, signal),
      allCollections("/me/private/collections", {}, signal),
    ]);
    const own = lists.flat().sort((one, other) => other.id - one.id);
    const keyOf = attempts();
    const title = h("input", { maxlength: 200, placeholder: "Untitled" });
    const titleField = field(
      "Title of the new collection",
      title,
      visibility === "private" ? "It will be private, as the map is." : "",
    );
    /** @type {HTMLSelectElement} */
    const menu = h(
      "select",
      { onchange: () => (titleField.hidden = menu.value !== "") },
      own.map((collection) =>
        h(
          "option",
          { value: collection.id },
          collection.title,
          collection.visibility === "private" && " (private)",
        ),
      ),
      h("option", { value: "" }, "A new collection"),
    );
    titleField.hidden = own.length > 0;
    const action = async () => {
      let wasThere = false;
      /** @param {number[]} ids */
      const append = (ids) => {
        wasThere = ids.includes(id);
        return wasThere ? ids : [...ids, id];
      };
      const body = { title: title.value, map_ids: [id], visibility };
      /** @type {Collection} */
      const collection = menu.value
        ? await changeMembers(Number(menu.value), append)
        : await send("POST", "/collections", { body, idempotencyKey: keyOf(body) });
      const link = h("a", { href: `/collections/${collection.id}`, dir: "auto" }, collection.title);
      outcome.replaceChildren(wasThere ? "It is already in " : "Added to ", link, ".");
    };
    const fields = [field("Collection", menu), titleField];
    ask("Add to a collection", { fields, submit: "Add the map", action });
  };
  return [actionButton(label, choose), outcome];
}
