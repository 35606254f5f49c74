// The ratings of a map, and the form for the user's own.

import { get, isModerator, send } from "../api.js";
import { button, fill, h } from "../dom.js";
import { starRow, userLink } from "../parts/badges.js";
import { askToDelete } from "../parts/dialog.js";
import { actionButton, field, form } from "../parts/forms.js";
import { list, paged } from "../parts/paged.js";
import { starPicker } from "../parts/rating.js";
import { empty, region } from "../parts/states.js";
import { login, loginPage } from "../session.js";
import { day } from "../words.js";

/** @import { Rating, Standing, StoredMap } from "../types.js" */

/**
 * @param {string} path the map's
 * @param {Standing["rating"]} rating
 * @param {() => void} onSaved
 */
function ratingForm(path, rating, onSaved) {
  let stars = 0;
  const picker = h("div");
  const comment = h("textarea", { rows: 2 }, rating?.comment);
  const remove = actionButton("Remove my rating", async () => {
    await send("DELETE", `${path}/rating`);
    comment.value = "";
    onSaved();
  });
  /** @param {Standing["rating"]} stored */
  const show = (stored) => {
    stars = stored?.stars ?? 0;
    fill(
      picker,
      starPicker("Your stars", stars, (picked) => (stars = picked)),
    );
    remove.hidden = !stored;
  };
  show(rating);
  const element = form({
    fields: [picker, field("Comment (optional)", comment)],
    submit: "Save my rating",
    beside: remove,
    action: async () => {
      if (stars === 0) throw new Error("choose from one to five stars first");
      await send("PUT", `${path}/rating`, { body: { stars, comment: comment.value } });
      onSaved();
    },
  });
  element.classList.add("panel");
  return { element, show };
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
 * @param {StoredMap} map
 * @param {Standing | null} standing
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 */
export function comments(map, standing, signal, onChange) {
  const path = `/maps/${map.id}`;
  const changed = () => {
    reload();
    onChange();
  };
  const own = standing?.can_rate ? ratingForm(path, standing.rating, changed) : null;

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
      whenEmpty: () => empty(`No ratings yet. ${advice}`),
    });
  });

  function reload() {
    ratings.reload();
    // A failure is ignored here, since the list of ratings shows it.
    if (own)
      get(`${path}/me`, { signal }).then(
        ({ rating }) => own.show(rating),
        () => {},
      );
  }

  const invitation =
    !login() && h("p", {}, h("a", { href: loginPage() }, "Log in"), " to rate this map.");
  return {
    element: h("div", { class: "stack" }, own?.element, invitation, ratings.element),
    reload,
  };
}
