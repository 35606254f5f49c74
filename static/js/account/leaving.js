// Logging out, and taking one's data or one's account away. A blocked user can do all three.

import { send } from "../api.js";
import { button, h } from "../dom.js";
import { here } from "../navigation.js";
import { ask } from "../parts/dialog.js";
import { downloadButton } from "../parts/downloads.js";
import { actionButton, field } from "../parts/forms.js";
import { section } from "../parts/layout.js";
import { passwordField } from "../parts/password.js";
import { ownKey, setLogin } from "../session.js";
import { browser, tab } from "../storage.js";

/** @import { Login } from "../types.js" */

/**
 * @param {Login} user
 * @param {string} kind
 */
export function logOutButton({ token }, kind = "") {
  const logOut = async () => {
    const { leaveFor } = here();
    // This browser forgets the login even when the service cannot be told.
    const notice = await send("DELETE", "/tokens/current", { token }).then(
      () => "You are logged out.",
      () => "You are logged out of this browser, but the service could not be told.",
    );
    setLogin(null);
    leaveFor("/", { notice });
  };
  return actionButton("Log out", logOut, { class: `button ${kind}` });
}

/** @param {Login} user */
function deleteAccount(user) {
  const effect =
    "Your name, records, ratings, and private maps and collections go. This cannot be undone.";
  const maps = h(
    "select",
    { required: true },
    h("option", { value: "" }, "Choose…"),
    h("option", { value: "keep" }, "Keep them, without my name"),
    h("option", { value: "delete" }, "Delete them too"),
  );
  const hint = "A deleted map takes other players' records and ratings with it.";
  const password = passwordField("Password", false);
  const action = async () => {
    const { leaveFor } = here();
    const body = { password: password.input.value, maps: maps.value };
    await send("DELETE", "/me", { body, token: user.token });
    // The name is free again, and its next holder must find nothing here.
    for (const store of [browser, tab]) {
      for (const key of store.keysFrom(ownKey("", user))) store.remember(key, null);
    }
    setLogin(null);
    leaveFor("/", { notice: "Your account is deleted." });
  };
  const fields = [
    h("p", {}, effect),
    field("Your public maps and collections", maps, hint),
    password.element,
  ];
  ask("Delete your account?", { fields, submit: "Delete my account", action });
}

/** @param {Login} user */
export function dataSection(user) {
  const tools = h(
    "div",
    { class: "row" },
    downloadButton("Download my data", `${user.name}.json`, "/me/export", { token: user.token }),
    button("Delete my account", () => deleteAccount(user), { class: "button danger" }),
  );
  const lead = h(
    "p",
    { class: "lead" },
    "The download has all that you have stored here, as JSON.",
  );
  return section("My data", h("div", { class: "stack" }, lead, tools));
}
