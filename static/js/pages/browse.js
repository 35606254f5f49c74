// Every map, with search, filters and sorts that live in the address.

import { get } from "../api.js";
import { button, fill, h, icon, linkButton } from "../dom.js";
import { setAddress } from "../navigation.js";
import { BANDS } from "../parts/bands.js";
import { mapGrid } from "../parts/cards.js";
import { field } from "../parts/forms.js";
import { pageHead } from "../parts/layout.js";
import { paged } from "../parts/paged.js";
import { searchBox } from "../parts/search.js";
import { empty, region } from "../parts/states.js";
import { capitalised } from "../words.js";

/** @import { List, Schemas, User, View, Visit } from "../types.js" */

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

/** @type {Record<string, string>} Filters that have no menu, and show as chips. */
const CHIPS = { tag: "Tag", min_difficulty: "Lowest score", max_difficulty: "Highest score" };

/**
 * A value from the address that the menu lacks becomes a choice, so that it is applied or refused.
 * @param {(typeof MENUS)[number]} menu
 * @param {string} chosen
 */
function options({ name, choices }, chosen) {
  const isListed = choices.some(([value]) => value === chosen) || chosen === "newest";
  const extra = [chosen, name === "min_rating" ? `${chosen} and up` : capitalised(chosen)];
  return [...choices, ...(isListed ? [] : [extra])].map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
}

/**
 * Suggests the most prolific authors, once the field is used.
 * @param {string | null} value
 * @param {(event: Event) => void} onchange
 * @param {AbortSignal} signal
 */
function authorField(value, onchange, signal) {
  const names = h("datalist", { id: "authors" });
  const attributes = { name: "author", list: names.id, placeholder: "Anyone", maxlength: 32 };
  const input = h("input", { ...attributes, value, autocapitalize: "none", onchange });
  /** @param {List<User>} authors */
  const suggest = ({ items }) =>
    fill(
      names,
      items.map(({ name }) => h("option", { value: name })),
    );
  const load = () => get("/authors", { query: { limit: 100 }, signal }).then(suggest, () => {});
  input.addEventListener("focus", load, { once: true });
  return [field("Author", input), names];
}

/**
 * Every tag, the most used first. It loads when it is opened.
 * @param {(tag: string, event: Event) => void} choose
 * @param {AbortSignal} signal
 */
function tagList(choose, signal) {
  /** @param {Schemas["Tag"]} entry */
  const draw = ({ tag, maps }) =>
    button([h("bdi", {}, tag), h("span", { class: "hint" }, maps)], (event) => choose(tag, event), {
      class: "chip",
    });
  const load = () =>
    paged({
      path: "/tags",
      query: { limit: 40 },
      signal,
      holder: h("div", { class: "row" }),
      draw,
      keyOf: ({ tag }) => tag,
      whenEmpty: () => h("p", { class: "hint" }, "No map has a tag yet."),
    });
  const element = h("details", { class: "about" }, h("summary", {}, "Tags"));
  element.addEventListener("toggle", () => element.append(region(load).element), { once: true });
  return element;
}

/**
 * @param {Visit} visit
 * @returns {View}
 */
export default function browse({ query, signal }) {
  const search = searchBox(query.get("q"), "Title, description or tag", "Find maps");
  const menus = MENUS.map((menu) => {
    const { name, label } = menu;
    return field(
      label,
      h("select", { name, onchange: apply }, options(menu, query.get(name) ?? "")),
    );
  });
  const chips = h("div", { class: "row chips" });
  const form = h(
    "form",
    { class: "filters", role: "search", onsubmit: apply },
    search.element,
    menus,
    authorField(query.get("author"), apply, signal),
  );
  const tags = tagList((tag, event) => {
    query.set("tag", tag);
    apply(event);
  }, signal);

  function filters() {
    const linked = Object.keys(CHIPS).map((name) => [name, query.get(name) ?? ""]);
    const chosen = [...new FormData(form), ...linked];
    const pairs = chosen.map(([name, value]) => [String(name), String(value).trim()]);
    return new URLSearchParams(pairs.filter(([, value]) => value));
  }

  /** @param {string} name */
  function chip(name) {
    const label = `${CHIPS[name]}: ${query.get(name)}`;
    const remove = (/** @type {Event} */ event) => {
      query.delete(name);
      search.input.focus();
      apply(event);
    };
    return button([label, icon("cross")], remove, {
      class: "chip",
      "aria-label": `Remove ${label}`,
    });
  }

  const results = region(async () => {
    const { difficulty, ...rest } = Object.fromEntries(filters());
    if (difficulty && !Object.hasOwn(BANDS, difficulty)) {
      return empty(`There is no difficulty “${difficulty}”. Choose another.`);
    }
    const [low, high] = BANDS[difficulty] ?? [];
    const band = difficulty && {
      min_difficulty: Math.max(low, Number(rest.min_difficulty ?? low)),
      max_difficulty: Math.min(high, Number(rest.max_difficulty ?? high)),
    };
    fill(
      chips,
      Object.keys(CHIPS)
        .filter((name) => query.get(name))
        .map(chip),
    );
    return mapGrid({ ...rest, ...band }, signal, () =>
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
    if (address.href !== location.href) setAddress(address);
    results.reload();
  }

  return { title: "Maps", content: [pageHead("Maps"), form, tags, chips, results.element] };
}
