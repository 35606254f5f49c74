// Every public collection, with a search.

import { newCollectionButton } from "../collection/adding.js";
import { h, linkButton } from "../dom.js";
import { address, setAddress } from "../navigation.js";
import { pageHead } from "../parts/layout.js";
import { searchBox } from "../parts/search.js";
import { collectionGrid } from "../parts/shelves.js";
import { empty, region } from "../parts/states.js";

/**
 * @param {import("../types.js").Visit} visit
 * @returns {import("../types.js").View}
 */
export default function collections({ query, signal }) {
  const upload = linkButton("Import a collection file", "/upload");
  const tools = h("div", { class: "row" }, newCollectionButton(), upload);
  const head = pageHead("Collections", "Sets of maps, to play in order.", tools);

  const search = searchBox(query.get("q"), "Title, description or author", "Find collections");
  const filters = () => ({ q: search.input.value.trim() });
  const whenEmpty = () =>
    filters().q
      ? empty(
          "No collection matches. Try fewer words.",
          linkButton("Show them all", "/collections"),
        )
      : empty(
          "No collections yet. Make one from any maps here, or import an XSB, SOK or SLC file.",
        );
  const results = region(() => collectionGrid(filters(), signal, whenEmpty));
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    setAddress(address("/collections", filters()));
    results.reload();
  };
  const form = h("form", { class: "row fields about", role: "search", onsubmit }, search.element);
  return { title: "Collections", content: [head, form, results.element] };
}
