// Editing, updating, sharing and deleting a collection.

import { send } from "../api.js";
import { button, h } from "../dom.js";
import { here, keepInHistory } from "../navigation.js";
import { changeAccess } from "../parts/access.js";
import { attempts } from "../parts/attempts.js";
import { detailFields } from "../parts/details.js";
import { ask, askToDelete } from "../parts/dialog.js";
import { field } from "../parts/forms.js";
import { sendImport } from "../upload/import.js";
import { tally } from "../upload/report.js";
import { count } from "../words.js";

/** @import { Collection, Schemas } from "../types.js" */

/** @param {Collection} collection */
export function editButton(collection) {
  const edit = () => {
    const { fields, values } = detailFields(collection);
    const action = async () => {
      const { refresh } = here();
      /** @type {Schemas["CollectionFields"]} */
      const body = values();
      await send("PATCH", `/collections/${collection.id}`, { body });
      refresh("Saved.");
    };
    ask("Edit the collection", { fields, submit: "Save", action });
  };
  return button("Edit", edit, { class: "button small" });
}

/** @param {Collection} collection */
export function deleteButton({ id, visibility }) {
  const remove = () =>
    askToDelete("Delete this collection?", {
      effect: `Its maps stay, with their records.${visibility === "private" ? " Its share link no longer opens them." : ""}`,
      submit: "Delete the collection",
      action: async () => {
        const { leaveFor } = here();
        await send("DELETE", `/collections/${id}`);
        leaveFor("/collections", { replace: true, notice: "The collection is deleted." });
      },
    });
  return button("Delete", remove, { class: "button small danger" });
}

/** @param {Collection} collection */
export function updateButton({ id }) {
  const effect =
    "The collection takes the file's levels, in their order. A changed level becomes a revision, " +
    "and one that the file lacks leaves the collection. No map or record is deleted.";
  const update = () => {
    const chooser = h("input", { type: "file", required: true });
    const keyOf = attempts();
    const action = async () => {
      const { isLeft, refresh } = here();
      const [file] = chooser.files ?? [];
      const key = keyOf([file.name, file.size, file.lastModified]);
      const imported = await sendImport(file, { collection: id }, key);
      if (isLeft()) return refresh(`${tally(imported)}.`);
      refresh();
      keepInHistory({ imported });
    };
    const fields = [h("p", {}, effect), field("File", chooser, "XSB, SOK or SLC.")];
    ask("Update from a file", { fields, submit: "Update the collection", action });
  };
  return button("Update from a file", update, { class: "button small" });
}

/**
 * @param {Collection} collection
 * @param {() => string | null} hiddenUntil the time that its owner's maps have
 */
export function accessButton({ id, visibility }, hiddenUntil) {
  const hint = "Maps that were imported with it change too. The others keep their own setting.";
  const change = () =>
    changeAccess(
      `/collections/${id}`,
      { visibility, solution_hidden_until: hiddenUntil() },
      { hint },
    );
  return button("Access", change, { class: "button small" });
}

/**
 * Tells the owner of the maps that others see more of, or less of, than of the collection.
 * @param {Collection} collection
 */
export function mixedAccess({ visibility, count: maps, private_maps }) {
  const isPrivate = visibility === "private";
  const others = isPrivate ? maps - private_maps : private_maps;
  const text = isPrivate
    ? `It holds ${count(others, "public map")}, which anyone can find without the link.`
    : `It holds ${count(others, "private map")}, which only you see here.`;
  return others > 0 && h("p", { class: "note about" }, text);
}
