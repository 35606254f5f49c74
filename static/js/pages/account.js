// The user's own maps and records, the password, and logging out.

import { ApiError, get, send } from "../api.js";
import { button, h } from "../dom.js";
import { claimsPanel } from "../map/claims.js";
import { here, navigate } from "../navigation.js";
import { ask } from "../parts/dialog.js";
import { ownSolutionsButton } from "../parts/downloads.js";
import { actionButton } from "../parts/forms.js";
import { passwordField } from "../parts/password.js";
import { userHead, userShelves } from "../parts/shelves.js";
import { login, loginPage, setLogin } from "../session.js";

/** @import { User, View, Visit } from "../types.js" */

function changePassword() {
  const old = passwordField("Current password", false);
  const chosen = passwordField("New password", true);
  ask("Change your password", {
    fields: [old.element, chosen.element],
    submit: "Change it",
    action: async () => {
      const { refresh } = here();
      const body = { password: old.input.value, new_password: chosen.input.value };
      await send("PUT", "/me/password", { body });
      refresh("Your password is changed, and your other logins have ended.");
    },
  });
}

async function logOut() {
  const { leaveFor } = here();
  // This browser forgets the login even when the service cannot be told.
  const notice = await send("DELETE", "/tokens/current").then(
    () => "You are logged out.",
    () => "You are logged out of this browser, but the service could not be told.",
  );
  setLogin(null);
  leaveFor("/", { notice });
}

/**
 * @param {Visit} visit
 * @returns {Promise<View>}
 */
export default async function account({ signal }) {
  /** @param {unknown} error */
  const unlessLoggedOut = (error) => {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
  };
  const claims = login() && (await claimsPanel(signal));
  /** @type {User | null | undefined} */
  const user = login() && (await get("/me", { signal }).catch(unlessLoggedOut));
  signal.throwIfAborted();
  if (!user) {
    navigate(loginPage(), { replace: true });
    return { title: "Log in", content: [] };
  }
  const tools = [
    ownSolutionsButton(user),
    button("Change password", changePassword),
    actionButton("Log out", logOut),
  ];
  const head = userHead(user, signal, h("div", { class: "row" }, tools));
  return { title: "My account", content: [head, claims, userShelves(user, true, signal)] };
}
