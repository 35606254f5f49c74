// Editing and deleting a map, by its author, a moderator or the browser that uploaded it.

import { send } from "../api.js";
import { button, h } from "../dom.js";
import { navigate, refresh } from "../navigation.js";
import { mapFields } from "../parts/details.js";
import { ask, askToDelete } from "../parts/dialog.js";
import { editToken, keepEditToken } from "../session.js";

/**
 * @param {import("../types.js").StoredMap} map
 * @param {import("../types.js").Standing | null} standing
 * @param {{pause: () => void, resume: () => void}} verdictWait the request for the verdict,
 *   which would fail once the map is deleted
 */
export function ownerTools(map, standing, verdictWait) {
  const token = editToken(map) ?? undefined;
  if (!token && !standing?.can_delete) return null;
  const path = `/maps/${map.id}`;

  const edit = () => {
    const { fields, values } = mapFields(map);
    const action = async () => {
      /** @type {import("../types.js").Schemas["MapPatch"]} */
      const body = values();
      await send("PATCH", path, { body, token });
      refresh("Saved.");
    };
    ask("Edit the map", { fields, submit: "Save", action });
  };
  const remove = () =>
    askToDelete("Delete this map?", {
      effect: "Its records and ratings go with it.",
      submit: "Delete the map",
      action: async () => {
        verdictWait.pause();
        await send("DELETE", path, { token }).catch((error) => {
          verdictWait.resume();
          throw error;
        });
        keepEditToken(map, null);
        navigate("/browse", { replace: true, notice: "The map is deleted." });
      },
    });

  return [
    h(
      "div",
      { class: "row even" },
      (token || standing?.can_edit) && button("Edit", edit),
      button("Delete", remove, { class: "button danger" }),
    ),
    token &&
      h(
        "p",
        { class: "hint" },
        "You uploaded this as a guest, so only this browser can change it.",
      ),
  ];
}
