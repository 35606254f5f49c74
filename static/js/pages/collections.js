// Every collection.

import { newCollectionButton } from "../collection/adding.js";
import { h, linkButton } from "../dom.js";
import { pageHead } from "../parts/layout.js";
import { collectionGrid } from "../parts/shelves.js";
import { empty } from "../parts/states.js";

/**
 * @param {import("../types.js").Visit} visit
 * @returns {import("../types.js").View}
 */
export default function collections({ signal }) {
  const upload = linkButton("Import a collection file", "/upload");
  const tools = h("div", { class: "row" }, newCollectionButton(), upload);
  const head = pageHead("Collections", "Sets of maps, to play in order.", tools);
  const grid = collectionGrid(null, signal, () =>
    empty("No collections yet. Make one from any maps here, or import an XSB, SOK or SLC file."),
  );
  return { title: "Collections", content: [head, grid] };
}
