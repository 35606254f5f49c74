// The ratings of a map, and the form for the user's own.

import { isModerator, send } from "../api.js";
import { button, h } from "../dom.js";
import { starRow, userLink } from "../parts/badges.js";
import { askToDelete } from "../parts/dialog.js";
import { actionButton, field, form } from "../parts/forms.js";
import { list, paged } from "../parts/paged.js";
import { starPicker } from "../parts/rating.js";
import { empty, region } from "../parts/states.js";
import { login, loginPage, ownKey } from "../session.js";
import { mapKey, recall, remember } from "../storage.js";
import { day } from "../words.js";

/** @import { Rating } from "../types.js" */
/** @import { LiveMap } from "./live.js" */

/**
 * What is typed is kept under the user's name until it is saved.
 * @param {LiveMap} live
 */
function ratingForm(live) {
  const path = `${live.path}/rating`;
  const draftKey = ownKey(mapKey("rating", live.map));
  let stars = 0;
  const keepDraft = () => remember(draftKey, { stars, comment: comment.value });
  const picker = starPicker("Your stars", (picked) => {
    stars = picked;
    keepDraft();
  });
  /** @type {HTMLTextAreaElement} */
  const comment = h("textarea", { rows: 2, maxlength: 2000, oninput: keepDraft });
  /** @type {(method: string, body?: object) => Promise<void>} */
  const store = async (method, body) => {
    const sent = JSON.stringify(recall(draftKey));
    await send(method, path, { body });
    if (JSON.stringify(recall(draftKey)) === sent) remember(draftKey, null);
    live.changed();
  };
  const remove = actionButton("Remove my rating", () => store("DELETE"));

  const show = () => {
    const stored = live.standing?.rating;
    const draft = recall(draftKey);
    stars = draft?.stars || stored?.stars || 0;
    picker.show(stars);
    const text = (draft ?? stored)?.comment ?? "";
    if (comment.value !== text) comment.value = text;
    remove.hidden = !stored;
  };
  show();
  live.watch(show);
  const element = form({
    fields: [picker.element, field("Comment (optional)", comment)],
    submit: "Save my rating",
    beside: remove,
    action: async () => {
      if (stars === 0) throw new Error("choose from one to five stars first");
      await store("PUT", { stars, comment: comment.value });
    },
  });
  element.classList.add("panel");
  return element;
}

/**
 * @param {Rating} rating
 * @param {import("../dom.js").Child} tool
 */
function entry({ user, stars, comment, created_at }, tool) {
  const date = h("span", { class: "hint" }, day(created_at));
  return h(
    "li",
    {},
    h("p", { class: "row" }, userLink(user), starRow(stars), date, tool),
    comment && h("p", { class: "prose", dir: "auto" }, comment),
  );
}

/**
 * @param {LiveMap} live
 * @param {AbortSignal} signal
 */
export function comments(live, signal) {
  const { path, standing } = live;
  const changed = () => live.changed();
  const own = standing?.can_rate ? ratingForm(live) : null;

  /** @param {Rating} rating */
  const removeButton = ({ user }) => {
    const remove = () =>
      askToDelete(`Remove the rating by ${user}?`, {
        effect: "Its stars and its comment both go.",
        submit: "Remove the rating",
        action: () => send("DELETE", `${path}/ratings/${encodeURIComponent(user)}`).then(changed),
      });
    return button("Remove", remove, {
      class: "button small danger",
      "aria-label": `Remove the rating by ${user}`,
    });
  };
  const advice =
    standing && !own ? "Share the link to get some." : "Play it, then say what you think.";
  const ratings = region(async () => {
    const moderates = await isModerator(signal);
    return paged({
      path: `${path}/ratings`,
      query: { limit: 10 },
      signal,
      holder: list("comments"),
      draw: (/** @type {Rating} */ rating) => entry(rating, moderates && removeButton(rating)),
      keyOf: (rating) => rating.user,
      whenEmpty: () => empty(`No ratings yet. ${advice}`),
    });
  });

  live.watch(() => live.isGone || ratings.reload());

  const invitation =
    !login() && h("p", {}, h("a", { href: loginPage() }, "Log in"), " to rate this map.");
  return h("div", { class: "stack" }, own, invitation, ratings.element);
}
