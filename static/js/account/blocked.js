// What a blocked user sees on every page.

import { ApiError, get } from "../api.js";
import { h } from "../dom.js";
import { blockedLogin, setLogin } from "../session.js";
import { sentence } from "../words.js";
import { logOutButton } from "./leaving.js";

/** @import { Login } from "../types.js" */

/**
 * Follows a block that has been lifted or reworded, and a login that has ended.
 * @param {Login} user
 * @param {AbortSignal} signal
 */
async function checkAgain({ name, token }, signal) {
  const error = await get("/me", { token, signal }).then(
    () => null,
    (error) => error,
  );
  if (blockedLogin()?.token !== token) return;
  const code = error instanceof ApiError && error.problem.code;
  if (!error) setLogin({ name, token }, "Your account is no longer blocked.");
  else if (code === "blocked") setLogin({ name, token, blocked: error.message });
  else if (code === "invalid_token") setLogin(null);
}

/**
 * @param {HTMLElement} notices
 * @param {AbortSignal} signal
 */
export function explainBlock(notices, signal) {
  const user = blockedLogin();
  if (!user?.blocked || signal.aborted) return;
  const why = h("p", {}, h("b", {}, sentence(user.blocked)), " You can still play, as a guest.");
  notices.prepend(h("div", { class: "note bad row banner" }, why, logOutButton(user, "small")));
  checkAgain(user, signal);
}
