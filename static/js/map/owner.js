// Editing and deleting a map, by its author, a moderator or the holder of its edit token.

import { send } from "../api.js";
import { button, h } from "../dom.js";
import { here } from "../navigation.js";
import { copyLine } from "../parts/copying.js";
import { mapFields } from "../parts/details.js";
import { ask, askToDelete } from "../parts/dialog.js";
import { editToken, keepEditToken, login, loginPage } from "../session.js";
import { claimButton, editLink } from "./claims.js";

/** @param {import("../types.js").StoredMap} map */
function guestTools(map) {
  const lead = "You uploaded this as a guest. Keep this link: whoever has it can change the map.";
  const invitation = [h("a", { href: loginPage() }, "Log in or register"), " to claim it."];
  return [
    copyLine(lead, editLink(map), "Copy the edit link"),
    login() ? claimButton("Claim this map", [map]) : h("p", { class: "hint" }, invitation),
  ];
}

/** @param {import("./live.js").LiveMap} live */
export function ownerTools(live) {
  const { map, standing, path } = live;
  // Claiming a map, here or elsewhere, ends its edit token.
  const token = (!map.author && editToken(map)) || undefined;
  if (!token && !standing?.can_delete) return null;

  const edit = () => {
    const { fields, values } = mapFields(live.map);
    const action = async () => {
      const { refresh } = here();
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
        const { leaveFor } = here();
        live.stopFollowing();
        await send("DELETE", path, { token }).catch((error) => {
          live.followVerdict();
          throw error;
        });
        keepEditToken(map, null);
        leaveFor("/browse", { replace: true, notice: "The map is deleted." });
        live.changed();
      },
    });

  return [
    h(
      "div",
      { class: "row even" },
      (token || standing?.can_edit) && button("Edit", edit),
      button("Delete", remove, { class: "button danger" }),
    ),
    ...(token ? guestTools(map) : []),
  ];
}
