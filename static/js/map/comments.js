// The ratings of a map, and the form for the user's own.

import { get, send } from "../api.js";
import { fill, h } from "../dom.js";
import { starRow, userLink } from "../parts/badges.js";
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
  const draw = ({ user, stars, comment, created_at }) => {
    const remove = () =>
      send("DELETE", `${path}/ratings/${encodeURIComponent(user)}`).then(changed);
    return h(
      "li",
      {},
      h(
        "p",
        { class: "row" },
        userLink(user),
        starRow(stars),
        h("span", { class: "hint" }, day(created_at)),
      ),
      comment && h("p", { class: "prose", dir: "auto" }, comment),
      login()?.moderator && actionButton("Remove", remove, { class: "button small danger" }),
    );
  };
  const advice =
    standing && !own ? "Share the link to get some." : "Play it, then say what you think.";
  const ratings = region(() =>
    paged({
      path: `${path}/ratings`,
      query: { limit: 10 },
      signal,
      holder: list("comments"),
      draw,
      whenEmpty: () => empty(`No ratings yet. ${advice}`),
    }),
  );

  function reload() {
    ratings.reload();
    // The list above reports an outage, and the form keeps what it shows.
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
