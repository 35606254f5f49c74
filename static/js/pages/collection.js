// One collection: its maps in order, and its files.

import { API, get, isModerator, send } from "../api.js";
import { button, h, icon, linkButton } from "../dom.js";
import { navigate, refresh } from "../navigation.js";
import { byline } from "../parts/badges.js";
import { mapCard } from "../parts/cards.js";
import { titleAndDescription } from "../parts/details.js";
import { ask, askToDelete } from "../parts/dialog.js";
import { pageHead } from "../parts/layout.js";
import { list, paged } from "../parts/paged.js";
import { empty, region } from "../parts/states.js";
import { login } from "../session.js";
import { count } from "../words.js";

/** @import { Collection, StoredMap, View, Visit } from "../types.js" */

/** @param {Collection} collection */
function editButton(collection) {
  const edit = () => {
    const { fields, values } = titleAndDescription(collection);
    const action = async () => {
      await send("PATCH", `/collections/${collection.id}`, { body: values() });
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
  const maps = region(() =>
    paged({
      path: `/collections/${id}/maps`,
      query: { limit: 48 },
      signal,
      holder: list("cards"),
      draw: (/** @type {StoredMap} */ map, index) =>
        mapCard(map, { collection: id, number: index + 1 }),
      whenEmpty: () =>
        empty("This collection has no maps.", linkButton("See the others", "/collections")),
    }),
  );
  const lead = [count(collection.count, "map"), ...(author ? [" ", ...byline({ author })] : [])];
  const about = description && h("p", { class: "prose about", dir: "auto" }, description);
  return { title, content: [pageHead(title, lead, tools), about, maps.element] };
}
