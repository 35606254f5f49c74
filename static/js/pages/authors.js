// Everyone who has uploaded a map, the most prolific first.

import { h, linkButton } from "../dom.js";
import { userLink } from "../parts/badges.js";
import { pageHead } from "../parts/layout.js";
import { list, paged } from "../parts/paged.js";
import { summary } from "../parts/shelves.js";
import { empty, region } from "../parts/states.js";

/** @import { User, View, Visit } from "../types.js" */

/** @param {User} user */
function draw(user) {
  return h("li", { class: "panel" }, userLink(user.name), h("p", { class: "hint" }, summary(user)));
}

/**
 * @param {Visit} visit
 * @returns {View}
 */
export default function authors({ signal }) {
  const whenEmpty = () =>
    empty(
      "No authors yet. Log in and upload a map to be the first.",
      linkButton("Make a map", "/upload", "primary"),
    );
  const people = region(() =>
    paged({
      path: "/authors",
      query: { limit: 48 },
      signal,
      holder: list("people"),
      draw,
      keyOf: (user) => user.name,
      whenEmpty,
    }),
  );
  return { title: "Authors", content: [pageHead("Authors", "Most maps first."), people.element] };
}
