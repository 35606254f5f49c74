// Every collection.

import { linkButton } from "../dom.js";
import { pageHead } from "../parts/layout.js";
import { collectionGrid } from "../parts/shelves.js";
import { empty } from "../parts/states.js";

/**
 * @param {import("../types.js").Visit} visit
 * @returns {import("../types.js").View}
 */
export default function collections({ signal }) {
  const upload = linkButton("Import a collection file", "/upload");
  const head = pageHead("Collections", "Sets of maps, to play in order.", upload);
  const grid = collectionGrid(null, signal, () =>
    empty("No collections yet. An XSB, SOK or SLC file becomes one when you import it."),
  );
  return { title: "Collections", content: [head, grid] };
}
