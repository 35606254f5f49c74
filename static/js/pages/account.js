// The user's own maps and records, the password, and logging out.

import { dataSection, logOutButton } from "../account/leaving.js";
import { ApiError, get, send } from "../api.js";
import { button, h, linkButton } from "../dom.js";
import { claimsPanel } from "../map/claims.js";
import { here, navigate } from "../navigation.js";
import { mapCard } from "../parts/cards.js";
import { ask } from "../parts/dialog.js";
import { downloadButton } from "../parts/downloads.js";
import { pageHead, section } from "../parts/layout.js";
import { list, paged } from "../parts/paged.js";
import { passwordField } from "../parts/password.js";
import { collectionCard, userHead, userShelves } from "../parts/shelves.js";
import { region } from "../parts/states.js";
import { blockedLogin, login, loginPage } from "../session.js";
import { solvedIds } from "../wins.js";

/** @import { StoredMap, User, View, Visit } from "../types.js" */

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

/**
 * A shelf that is left out while it is empty.
 * @template Item
 * @param {"maps" | "collections"} kind
 * @param {(item: Item) => HTMLElement} draw
 * @param {AbortSignal} signal
 */
function privateShelf(kind, draw, signal) {
  const whenEmpty = () => void (shelf.hidden = true);
  const options = { query: { limit: 12 }, signal, draw, whenEmpty };
  const cards = region(() =>
    paged({ path: `/me/private/${kind}`, holder: list("cards"), ...options }),
  );
  /** @type {HTMLElement} */
  const shelf = section(`My private ${kind}`, cards.element);
  return shelf;
}

/**
 * @param {Visit} visit
 * @returns {Promise<View>}
 */
export default async function account({ signal }) {
  const blocked = blockedLogin();
  if (blocked)
    return { title: "My account", content: [pageHead(blocked.name), dataSection(blocked)] };
  /** @param {unknown} error */
  const unlessLoggedOut = (error) => {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
  };
  const claims = login() && (await claimsPanel(signal));
  /** @type {User | null | undefined} */
  const user = login() && (await get("/me", { signal }).catch(unlessLoggedOut));
  signal.throwIfAborted();
  const me = login();
  if (!user || !me) {
    navigate(loginPage(), { replace: true });
    return { title: "Log in", content: [] };
  }
  const tools = [
    user.moderator && linkButton("Moderate users", "/users"),
    solvedIds().size > 0 &&
      downloadButton("Download my solutions", `${user.name}-solutions.sok`, "/me/solutions/export"),
    button("Change password", changePassword),
    logOutButton(me),
  ];
  const head = userHead(user, signal, h("div", { class: "row" }, tools));
  const shelves = [
    privateShelf("collections", collectionCard, signal),
    privateShelf("maps", (/** @type {StoredMap} */ map) => mapCard(map, signal), signal),
    ...userShelves(user, true, signal),
  ];
  return { title: "My account", content: [head, claims, shelves, dataSection(me)] };
}
