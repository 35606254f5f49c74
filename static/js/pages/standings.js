// The leaderboard of one collection, now or as it stood at any moment.

import { get } from "../api.js";
import { onChange } from "../changes.js";
import { button, fill, h, linkButton } from "../dom.js";
import { address, collectionPage, pageKey, setAddress } from "../navigation.js";
import { downloadLink } from "../parts/downloads.js";
import { pageHead } from "../parts/layout.js";
import { choiceIn, ranking } from "../parts/ranking.js";
import { empty } from "../parts/states.js";
import { timeField } from "../parts/time.js";
import { count, moment } from "../words.js";

/** @import { Choice } from "../parts/ranking.js" */
/** @import { Collection, View, Visit } from "../types.js" */

/**
 * @param {Visit} visit
 * @returns {Promise<View>}
 */
export default async function standings({ key, query, signal }) {
  /** @type {Collection} */
  const { id, title, count: maps } = await get(`/collections/${key}`, { signal });
  const path = `/collections/${id}/leaderboard`;
  const first = { ...choiceIn(query), until: query.get("until") };
  const [when, file] = [h("span"), h("div")];

  /** @param {Choice} choice */
  function show(choice) {
    const { until } = choice;
    fill(when, until && Date.parse(until) ? `, as it stood on ${moment(until)}.` : ".");
    const name = `collection-${id}-leaderboard.csv`;
    fill(file, downloadLink("CSV", { name, path, query: { ...choice, format: "csv" }, kind: "" }));
    now.hidden = !until;
  }
  const board = ranking({
    path,
    columns: ["solved", "pushes", "moves"],
    limit: 50,
    signal,
    choice: first,
    onChoose(choice) {
      setAddress(address(path, { ...choice, key: pageKey() }), { replace: true });
      show(choice);
    },
    whenEmpty: () =>
      empty(
        "Nobody is here yet. Log in and solve one of its maps to be first.",
        linkButton("Play", collectionPage(id), "primary"),
      ),
  });
  onChange("records", signal, board.reload);

  const until = timeField("As it stood on", first.until);
  until.input.addEventListener("change", () => board.choose({ until: until.value() }));
  const now = button("Now", () => {
    until.input.value = "";
    until.input.focus();
    board.choose({ until: null });
  });
  show(first);

  const link = h("a", { href: collectionPage(id) }, h("bdi", {}, title));
  const lead = [`Over the ${count(maps, "map")} of `, link, when];
  const tools = h("div", { class: "row fields about" }, until.element, now, file);
  const head = pageHead("Leaderboard", lead, board.controls);
  const content = [h("div", { class: "column" }, head, tools, board.element)];
  return { title: `Leaderboard of ${title}`, content };
}
