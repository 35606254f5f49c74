// The list of the drafts that this tab is not working on.

import { button, h } from "../dom.js";
import { here } from "../navigation.js";
import { askToDelete } from "../parts/dialog.js";
import { remember } from "../storage.js";
import { allDrafts, chooseDraft } from "./drafts.js";

/** @param {string} ownKey */
export function otherDrafts(ownKey) {
  const others = allDrafts().filter(({ key }) => key !== ownKey);
  const items = others.map(({ key, content: { title, saved_at } }) => {
    const name = title || "Untitled";
    const open = () => {
      chooseDraft(key);
      here().refresh();
    };
    const discard = () =>
      askToDelete("Discard this draft?", {
        effect: `“${name}” has not been uploaded.`,
        submit: "Discard the draft",
        action: async () => {
          remember(key, null);
          item.remove();
        },
      });
    const when = {
      dateStyle: /** @type {const} */ ("medium"),
      timeStyle: /** @type {const} */ ("short"),
    };
    /** @type {HTMLElement} */
    const item = h(
      "li",
      { class: "row" },
      h("b", { dir: "auto" }, name),
      saved_at && h("span", { class: "hint" }, new Date(saved_at).toLocaleString("en-GB", when)),
      button("Open", open, { class: "button small", "aria-label": `Open ${name}` }),
      button("Discard", discard, { class: "button small danger", "aria-label": `Discard ${name}` }),
    );
    return item;
  });
  const list = h("ul", { class: "levels" }, items);
  return (
    items.length > 0 && h("details", { class: "about" }, h("summary", {}, "Other drafts"), list)
  );
}
