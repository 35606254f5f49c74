// Every map, with search, filters and sorts that live in the address.

import { button, fill, h, icon, linkButton } from "../dom.js";
import { BANDS } from "../parts/bands.js";
import { mapGrid } from "../parts/cards.js";
import { field } from "../parts/forms.js";
import { pageHead } from "../parts/layout.js";
import { empty, region } from "../parts/states.js";
import { capitalised } from "../words.js";

/** @import { View, Visit } from "../types.js" */

/** @type {{name: string, label: string, choices: string[][]}[]} The first choice is the default. */
const MENUS = [
  {
    name: "sort",
    label: "Sort",
    choices: [
      ["", "Newest"],
      ["top", "Top rated"],
      ["popular", "Popular"],
      ["easiest", "Easiest"],
      ["hardest", "Hardest"],
    ],
  },
  {
    name: "difficulty",
    label: "Difficulty",
    choices: [["", "Any"], ...Object.keys(BANDS).map((band) => [band, capitalised(band)])],
  },
  {
    name: "status",
    label: "Verdict",
    choices: [
      ["", "Any"],
      ...["solvable", "unsolvable", "unknown", "queued"].map((word) => [word, capitalised(word)]),
    ],
  },
  {
    name: "min_rating",
    label: "Stars",
    choices: [["", "Any"], ...["4.5", "4", "3", "2"].map((stars) => [stars, `${stars} and up`])],
  },
];

/** Filters that other pages link to. They have no menu, and show as chips. */
const CHIPS = ["author", "tag"];

/**
 * @param {Visit} visit
 * @returns {View}
 */
export default function browse({ query, signal }) {
  const search = h("input", {
    type: "search",
    name: "q",
    value: query.get("q"),
    placeholder: "Title, description or tag",
  });
  const menus = MENUS.map(({ name, label, choices }) => {
    const options = choices.map(([value, text]) =>
      h("option", { value, selected: value === query.get(name) }, text),
    );
    return field(label, h("select", { name, onchange: apply }, options));
  });
  const submit = h(
    "button",
    { class: "button primary", "aria-label": "Find maps" },
    icon("search"),
  );
  const chips = h("div", { class: "row chips" });
  const form = h(
    "form",
    { class: "filters", role: "search", onsubmit: apply },
    h("div", { class: "search" }, field("Search", search), submit),
    menus,
  );

  function filters() {
    const chosen = [...new FormData(form), ...CHIPS.map((name) => [name, query.get(name) ?? ""])];
    const pairs = chosen.map(([name, value]) => [String(name), String(value).trim()]);
    return new URLSearchParams(pairs.filter(([, value]) => value));
  }

  /** @param {string} name */
  function chip(name) {
    const label = `${capitalised(name)}: ${query.get(name)}`;
    const remove = (/** @type {Event} */ event) => {
      query.delete(name);
      search.focus();
      apply(event);
    };
    return button([label, icon("cross")], remove, {
      class: "chip",
      "aria-label": `Remove ${label}`,
    });
  }

  const results = region(() => {
    const { difficulty, ...rest } = Object.fromEntries(filters());
    const [min_difficulty, max_difficulty] = BANDS[difficulty] ?? [];
    fill(chips, CHIPS.filter((name) => query.get(name)).map(chip));
    return mapGrid({ ...rest, min_difficulty, max_difficulty }, signal, () =>
      filters().size > 0
        ? empty(
            "No map matches. Try fewer words or filters.",
            linkButton("Show every map", "/browse"),
          )
        : empty("No maps yet.", linkButton("Upload the first", "/upload", "primary")),
    );
  });

  /** @param {Event} event */
  function apply(event) {
    event.preventDefault();
    const address = new URL(location.href);
    address.search = String(filters());
    if (address.href !== location.href) history.pushState(null, "", address);
    results.reload();
  }

  return { title: "Maps", content: [pageHead("Maps"), form, chips, results.element] };
}
