// A list from the API that grows a page at a time.

import { get } from "../api.js";
import { h } from "../dom.js";
import { keepInHistory } from "../navigation.js";
import { actionButton } from "./forms.js";

/** @import { Child } from "../dom.js" */

/**
 * @template Item
 * @typedef {object} Options
 * @property {string} path
 * @property {import("../api.js").Options["query"]} query
 * @property {AbortSignal} signal
 * @property {HTMLElement} holder takes the items
 * @property {HTMLElement} [frame] what is shown, if it is more than the holder
 * @property {(item: Item, index: number) => HTMLElement} draw
 * @property {(item: Item) => unknown} [keyOf] tells items apart; by default their `id`
 * @property {() => Child} whenEmpty
 */

/**
 * Coming back to the page shows as much of the list as was open before.
 * @template Item
 * @param {Options<Item>} options
 * @returns {Promise<Child>}
 */
export async function paged(options) {
  const { path, query, signal, holder, frame = holder, draw, whenEmpty } = options;
  const { keyOf = (/** @type {any} */ item) => item.id } = options;
  // A vote or a record between two pages can move an item from the first to the second.
  const shown = new Set();
  /** @type {string | null} */
  let cursor = null;
  let pages = 0;
  const addPage = async () => {
    /** @type {import("../types.js").List<Item>} */
    const list = await get(path, { query: { ...query, cursor }, signal });
    const fresh = list.items.filter((item) => !shown.has(keyOf(item)));
    for (const item of fresh) shown.add(keyOf(item));
    const added = fresh.map((item, index) => draw(item, holder.childElementCount + index));
    holder.append(...added);
    cursor = list.next_cursor ?? null;
    pages += 1;
    return added;
  };

  const wanted = history.state?.[path] ?? 1;
  do await addPage();
  while (cursor && (pages < wanted || holder.childElementCount === 0));
  if (holder.childElementCount === 0) return whenEmpty();

  const more = actionButton("Show more", async () => {
    const [first] = await addPage();
    if (!signal.aborted) keepInHistory({ [path]: pages });
    first?.querySelector("a")?.focus({ preventScroll: true });
    more.hidden = !cursor;
  });
  more.classList.add("more");
  more.hidden = !cursor;
  return [frame, more];
}

/** @param {string} name */
export const list = (name) => h("ul", { class: name });
