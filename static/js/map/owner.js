// Editing, sharing and deleting a map, by its author, a moderator or the holder of its edit token.

import { get, send } from "../api.js";
import { button, h, linkButton } from "../dom.js";
import { address, here, pageKey } from "../navigation.js";
import { changeAccess, shareLink } from "../parts/access.js";
import { copyLine } from "../parts/copying.js";
import { mapFields } from "../parts/details.js";
import { ask, askToDelete } from "../parts/dialog.js";
import { explainWithMap } from "../parts/duplicates.js";
import { actionButton } from "../parts/forms.js";
import { keepEditToken, login, loginPage } from "../session.js";
import { count } from "../words.js";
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

/** @param {import("../types.js").Schemas["Deletion"]} deletion */
function whatGoes({ players, ratings, collections, restores }) {
  const losses = [
    players > 0 && `the records of ${count(players, "player")}`,
    ratings > 0 && count(ratings, "rating"),
  ].filter(Boolean);
  const places = collections > 0 && count(collections, "collection");
  return [
    losses.length > 0 ? `With it go ${losses.join(" and ")}.` : "It has no record and no rating.",
    restores
      ? `The version before it, No. ${restores}, takes its place again.`
      : places && `It leaves ${places}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {import("./live.js").LiveMap} live */
export function ownerTools(live) {
  const { map, standing, path, editToken: token } = live;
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
  const access = () => changeAccess(path, live.map, { token, describe: explainWithMap });
  const remove = async () => {
    const { isLeft } = here();
    const effect = whatGoes(await get(`${path}/deletion`, { token }));
    if (isLeft()) return;
    askToDelete("Delete this map?", {
      effect,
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
  };

  const revision = address("/upload", { revise: map.id, key: pageKey() });
  return [
    h(
      "div",
      { class: "tools" },
      (token || standing?.can_edit) && [
        button("Edit", edit),
        !map.revised_by && linkButton("Revise", revision),
        button("Access", access),
      ],
      actionButton("Delete", remove, { class: "button danger" }),
    ),
    map.share_key && shareLink(path, map.share_key, token),
    ...(token ? guestTools(map) : []),
  ];
}
