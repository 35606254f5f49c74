// One collection: its maps in order, and its files.

import { API, get, isModerator, send } from "../api.js";
import { button, h, icon, linkButton } from "../dom.js";
import { navigate, refresh } from "../navigation.js";
import { mapCard } from "../parts/cards.js";
import { detailFields } from "../parts/details.js";
import { ask, askToDelete } from "../parts/dialog.js";
import { pageHead } from "../parts/layout.js";
import { list, paged } from "../parts/paged.js";
import { sizeAndCredit } from "../parts/shelves.js";
import { empty, region } from "../parts/states.js";
import { login } from "../session.js";
import { count, sentence } from "../words.js";

/** @import { Collection, Schemas, StoredMap, View, Visit } from "../types.js" */

/** A longer list of absent levels starts closed, so that the maps stay in view. */
const FEW = 3;

/** @param {Collection} collection */
function editButton(collection) {
  const edit = () => {
    const { fields, values } = detailFields(collection);
    const action = async () => {
      /** @type {Schemas["CollectionFields"]} */
      const body = values();
      await send("PATCH", `/collections/${collection.id}`, { body });
      refresh("Saved.");
    };
    ask("Edit the collection", { fields, submit: "Save", action });
  };
  return button("Edit", edit, { class: "button small" });
}

/** @param {Collection} collection */
function deleteButton({ id }) {
  const remove = () =>
    askToDelete("Delete this collection?", {
      effect: "Its maps stay.",
      submit: "Delete the collection",
      action: async () => {
        await send("DELETE", `/collections/${id}`);
        navigate("/collections", { replace: true, notice: "The collection is deleted." });
      },
    });
  return button("Delete", remove, { class: "button small danger" });
}

/**
 * Levels of the imported file that the collection does not hold as the file has them.
 * @param {Collection["missing"]} levels
 * @param {string} fate
 */
function absentLevels(levels, fate) {
  if (levels.length === 0) return null;
  const items = levels.map(({ level, title, reason }) =>
    h(
      "li",
      {},
      h("span", { class: "serial" }, level),
      title && h("b", {}, h("bdi", {}, title), ": "),
      sentence(reason),
    ),
  );
  const summary = `${count(levels.length, "level")} of the file ${fate}`;
  return h(
    "details",
    { class: "note about", open: levels.length <= FEW },
    h("summary", {}, icon("warning"), summary),
    h("ul", { class: "levels" }, items),
  );
}

/**
 * @param {Visit} visit
 * @returns {Promise<View>}
 */
export default async function collectionPage({ key, signal }) {
  /** @type {Collection} */
  const collection = await get(`/collections/${key}`, { signal });
  const { id, title, description, author } = collection;
  const files = ["sok", "xsb", "slc"].map((format) => {
    const href = `${API}/collections/${id}/export?format=${format}`;
    const attributes = { class: "button small", href, download: `collection-${id}.${format}` };
    return h("a", attributes, icon("download"), format.toUpperCase());
  });
  const moderates = await isModerator(signal);
  const isMine = author === login()?.name;
  const tools = h(
    "div",
    { class: "row" },
    files,
    isMine && editButton(collection),
    (isMine || moderates) && deleteButton(collection),
  );
  const numbers = new Map(collection.map_ids.map((map, at) => [map, collection.numbers[at]]));
  const maps = region(() =>
    paged({
      path: `/collections/${id}/maps`,
      query: { limit: 48 },
      signal,
      holder: list("cards"),
      draw: (/** @type {StoredMap} */ map) =>
        mapCard(map, { collection: id, number: numbers.get(map.id) }),
      whenEmpty: () =>
        empty("This collection has no maps.", linkButton("See the others", "/collections")),
    }),
  );
  const head = pageHead(title, sizeAndCredit(collection), tools);
  const absent = [
    absentLevels(collection.missing, "could not be stored. The others keep their numbers."),
    absentLevels(collection.replaced, "gave way to a copy that was stored earlier."),
  ];
  const about = description && h("p", { class: "prose about", dir: "auto" }, description);
  return { title, content: [head, about, absent, maps.element] };
}
