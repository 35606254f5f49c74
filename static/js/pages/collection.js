// One collection: its maps in order, and its files.

import { API, get, send } from "../api.js";
import { button, h, icon, linkButton } from "../dom.js";
import { navigate, refresh } from "../navigation.js";
import { byline } from "../parts/badges.js";
import { mapCard } from "../parts/cards.js";
import { ask, mapFields } from "../parts/forms.js";
import { pageHead } from "../parts/layout.js";
import { list, paged } from "../parts/paged.js";
import { empty, region } from "../parts/states.js";
import { login } from "../session.js";
import { count } from "../words.js";

/** @import { Collection, StoredMap, View, Visit } from "../types.js" */

/** @param {Collection} collection */
function ownerButtons(collection) {
  const path = `/collections/${collection.id}`;
  const edit = () => {
    const { fields, values } = mapFields(collection);
    const action = async () => {
      const { title, description } = values();
      await send("PATCH", path, { body: { title, description } });
      refresh("Saved.");
    };
    ask("Edit the collection", { fields: fields.slice(0, 2), submit: "Save", action });
  };
  const remove = () =>
    ask("Delete this collection?", {
      fields: [h("p", {}, "Its maps stay. This cannot be undone.")],
      submit: "Delete the collection",
      action: async () => {
        await send("DELETE", path);
        navigate("/collections", { replace: true, notice: "The collection is deleted." });
      },
    });
  return [
    button("Edit", edit, { class: "button small" }),
    button("Delete", remove, { class: "button small danger" }),
  ];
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
  const isMine = author !== null && author === login()?.name;
  const tools = h("div", { class: "row" }, files, isMine && ownerButtons(collection));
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
