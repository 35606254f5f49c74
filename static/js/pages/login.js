// Logging in, and registering.

import { get, send } from "../api.js";
import { h, tile } from "../dom.js";
import { here } from "../navigation.js";
import { field, form } from "../parts/forms.js";
import { passwordField } from "../parts/password.js";
import { setLogin } from "../session.js";
import { mapsWith } from "../storage.js";

/**
 * Only ever a page of this site, whatever the link said.
 * @param {string | null} next
 */
function destination(next) {
  const isAddress = next && URL.canParse(next, location.origin);
  const url = new URL(isAddress ? next : "/account", location.origin);
  return url.href.startsWith(`${location.origin}/`) ? url.href : "/account";
}

function claimOffer() {
  const link = h("a", { href: "/account" }, "Claim them on your account's page.");
  return mapsWith("edit-token").length > 0 && ["You have uploaded maps as a guest. ", link];
}

/**
 * @param {import("../types.js").Visit} visit
 * @returns {Promise<import("../types.js").View>}
 */
export default async function loginPage({ key, query, signal }) {
  const isNew = key === "register";
  const title = isNew ? "Register" : "Log in";
  const name = h("input", {
    autocomplete: "username",
    autocapitalize: "none",
    spellcheck: "false",
    required: true,
    maxlength: 32,
  });
  const password = passwordField("Password", isNew);
  /** @type {import("../types.js").Service | null} */
  const service = isNew ? await get("/service", { signal }) : null;
  const invite = service?.invite_required
    ? h("input", {
        value: query.get("invite"),
        required: true,
        autocomplete: "off",
        autocapitalize: "none",
        spellcheck: "false",
      })
    : undefined;
  const fields = [
    field("Name", name, isNew ? "Letters, digits, dots, hyphens and underscores." : ""),
    password.element,
    invite && field("Invite code", invite, "Ask whoever runs this service."),
  ];
  const action = async () => {
    const body = {
      name: name.value.trim(),
      password: password.input.value,
      invite: invite?.value.trim(),
    };
    const { leaveFor } = here();
    setLogin(await send("POST", isNew ? "/users" : "/tokens", { body, token: null }));
    const next = destination(query.get("next"));
    leaveFor(next, { replace: true, notice: !next.endsWith("/account") && claimOffer() });
  };
  const other = isNew
    ? ["Been here before? ", h("a", { href: `/login${location.search}` }, "Log in")]
    : ["New here? ", h("a", { href: `/register${location.search}` }, "Register")];
  const panel = h(
    "div",
    { class: "panel gate stack" },
    tile("player-d"),
    h("h1", {}, title),
    h("p", { class: "lead" }, "Keep your records, rate maps and sign your own. No email needed."),
    form({ fields, submit: title, action }),
    h("p", {}, other),
  );
  return { title, content: [panel] };
}
