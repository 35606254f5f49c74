// The user's own maps and records, the password, and logging out.

import { ApiError, get, send } from "../api.js";
import { button, h } from "../dom.js";
import { navigate, refresh } from "../navigation.js";
import { ask } from "../parts/dialog.js";
import { actionButton, field } from "../parts/forms.js";
import { pageHead } from "../parts/layout.js";
import { summary, userShelves } from "../parts/shelves.js";
import { login, loginPage, setLogin } from "../session.js";

/** @import { User, View, Visit } from "../types.js" */

function changePassword() {
  const attributes = { type: "password", required: true };
  const old = h("input", { ...attributes, autocomplete: "current-password" });
  const chosen = h("input", { ...attributes, autocomplete: "new-password", minlength: 8 });
  ask("Change your password", {
    fields: [
      field("Current password", old),
      field("New password", chosen, "At least 8 characters."),
    ],
    submit: "Change it",
    action: async () => {
      const body = { password: old.value, new_password: chosen.value };
      await send("PUT", "/me/password", { body });
      refresh("Your password is changed, and your other logins have ended.");
    },
  });
}

async function logOut() {
  // This browser forgets the login even when the service cannot be told.
  const notice = await send("DELETE", "/tokens/current").then(
    () => "You are logged out.",
    () => "You are logged out of this browser, but the service could not be told.",
  );
  setLogin(null);
  navigate("/", { notice });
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
  /** @type {User | null | undefined} */
  const user = login() && (await get("/me", { signal }).catch(unlessLoggedOut));
  if (!user) {
    navigate(loginPage(), { replace: true });
    return { title: "Log in", content: [] };
  }
  const tools = [button("Change password", changePassword), actionButton("Log out", logOut)];
  const head = pageHead(user.name, summary(user), h("div", { class: "row" }, tools));
  return { title: "My account", content: [head, userShelves(user, true, signal)] };
}
