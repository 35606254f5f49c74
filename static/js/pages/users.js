// The moderators' list of users: blocking them, and removing all that one has posted.

import { get, isModerator, send } from "../api.js";
import { button, fill, h } from "../dom.js";
import { address, navigate, setAddress } from "../navigation.js";
import { userLink } from "../parts/badges.js";
import { ask, askToDelete } from "../parts/dialog.js";
import { actionButton, field } from "../parts/forms.js";
import { pageHead } from "../parts/layout.js";
import { list, paged } from "../parts/paged.js";
import { searchBox } from "../parts/search.js";
import { summary } from "../parts/shelves.js";
import { empty, missingPage, region } from "../parts/states.js";
import { blockedLogin, login, loginPage } from "../session.js";

/** @import { User, View, Visit } from "../types.js" */
/** @typedef {User & {block_reason?: string | null}} Listed */

/**
 * @param {Listed} user
 * @param {(changes: Partial<Listed>, outcome: string) => void} update
 */
function tools({ name, blocked }, update) {
  const path = `/users/${encodeURIComponent(name)}`;
  const block = () => {
    const effect =
      "They can no longer post or log in, and they leave every leaderboard. What they stored stays.";
    const input = h("input", { maxlength: 200 });
    const action = async () => {
      const reason = input.value.trim() || undefined;
      await send("PUT", `${path}/block`, { body: { reason } });
      update({ blocked: true, block_reason: reason }, `${name} is blocked.`);
    };
    const fields = [h("p", {}, effect), field("Reason (optional)", input, "They will see it.")];
    ask(`Block ${name}?`, { fields, submit: "Block", action });
  };
  const unblock = async () => {
    await send("DELETE", `${path}/block`);
    update({ blocked: false, block_reason: null }, `${name} is no longer blocked.`);
  };
  const remove = () =>
    askToDelete(`Remove all that ${name} has posted?`, {
      effect:
        "Their maps, collections, ratings and records go, and so do others' records on those maps. The account stays.",
      submit: "Remove it all",
      action: async () => {
        await send("DELETE", `${path}/posts`);
        update(await get(path), `All that ${name} posted is removed.`);
      },
    });
  /** @type {(label: string, kind?: string) => import("../dom.js").Attributes} */
  const named = (label, kind = "") => ({ class: `button small ${kind}`, "aria-label": label });
  return h(
    "div",
    { class: "row" },
    blocked
      ? actionButton("Unblock", unblock, named(`Unblock ${name}`))
      : button("Block", block, named(`Block ${name}`)),
    button("Remove all", remove, named(`Remove all by ${name}`, "danger")),
  );
}

/** @param {Listed} user */
function entry(user) {
  const facts = h("div", { class: "stack" });
  const outcome = h("p", { class: "note good", role: "status" });
  /** @type {Parameters<typeof tools>[1]} */
  const update = (changes, message) => {
    user = { ...user, ...changes };
    show();
    fill(outcome, message);
    // After the dialog has closed, and has looked for the button that opened it.
    requestAnimationFrame(() => facts.querySelector("button")?.focus());
  };
  function show() {
    const role = (user.moderator && "moderator") || (user.blocked && "blocked");
    const about = h(
      "div",
      {},
      userLink(user.name),
      role && h("span", { class: "flag" }, role),
      h("p", { class: "hint" }, summary(user)),
      user.block_reason && h("p", { dir: "auto" }, user.block_reason),
    );
    fill(facts, about, !user.moderator && tools(user, update));
  }
  show();
  return h("li", { class: "panel stack" }, facts, outcome);
}

/**
 * @param {Visit} visit
 * @returns {Promise<View>}
 */
export default async function users({ query, signal }) {
  if (!login() && !blockedLogin()) {
    navigate(loginPage(), { replace: true });
    return { title: "Log in", content: [] };
  }
  if (!(await isModerator(signal))) return missingPage("this page is for moderators");

  const search = searchBox(query.get("q"), "Part of a name", "Find users");
  const blocked = h("input", {
    type: "checkbox",
    checked: query.get("blocked") === "true",
    onchange: apply,
  });
  /** @returns {import("../navigation.js").Query} */
  const filters = () => ({
    q: search.input.value.trim(),
    blocked: blocked.checked ? "true" : null,
  });
  const people = region(() =>
    paged({
      path: "/users",
      query: { ...filters(), limit: 48 },
      signal,
      holder: list("people"),
      draw: entry,
      keyOf: (user) => user.name,
      whenEmpty: () => empty("No user matches."),
    }),
  );
  /** @param {Event} event */
  function apply(event) {
    event.preventDefault();
    setAddress(address("/users", filters()));
    people.reload();
  }
  const form = h(
    "form",
    { class: "row fields about", role: "search", onsubmit: apply },
    search.element,
    h("label", { class: "option" }, blocked, "Only the blocked"),
  );
  return {
    title: "Users",
    content: [pageHead("Users", "The newest first."), form, people.element],
  };
}
