// Logging in, and registering.

import { send } from "../api.js";
import { h, tile } from "../dom.js";
import { navigate } from "../navigation.js";
import { field, form } from "../parts/forms.js";
import { setLogin } from "../session.js";

/**
 * Only ever a page of this site, whatever the link said.
 * @param {string | null} next
 */
function destination(next) {
  const isAddress = next && URL.canParse(next, location.origin);
  const url = new URL(isAddress ? next : "/account", location.origin);
  return url.href.startsWith(`${location.origin}/`) ? url.href : "/account";
}

/**
 * @param {import("../types.js").Visit} visit
 * @returns {import("../types.js").View}
 */
export default function loginPage({ key, query }) {
  const isNew = key === "register";
  const title = isNew ? "Register" : "Log in";
  const name = h("input", {
    autocomplete: "username",
    autocapitalize: "none",
    spellcheck: "false",
    required: true,
    maxlength: 32,
  });
  const password = h("input", {
    type: "password",
    autocomplete: isNew ? "new-password" : "current-password",
    required: true,
    minlength: isNew && 8,
  });
  const fields = [
    field("Name", name, isNew ? "Letters, digits, dots, hyphens and underscores." : ""),
    field("Password", password, isNew ? "At least 8 characters." : ""),
  ];
  const action = async () => {
    const body = { name: name.value.trim(), password: password.value };
    setLogin(await send("POST", isNew ? "/users" : "/tokens", { body, token: null }));
    navigate(destination(query.get("next")), { replace: true });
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
