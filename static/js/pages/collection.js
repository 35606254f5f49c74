// One collection: its maps in order, and its files.

import { API, get, isModerator, send } from "../api.js";
import { onChange } from "../changes.js";
import { arranger } from "../collection/arranging.js";
import { progress } from "../collection/progress.js";
import { button, fill, h, icon, linkButton } from "../dom.js";
import { here } from "../navigation.js";
import { mapCard } from "../parts/cards.js";
import { detailFields } from "../parts/details.js";
import { ask, askToDelete } from "../parts/dialog.js";
import { solvedCollectionLink } from "../parts/downloads.js";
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
      const { refresh } = here();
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
        const { leaveFor } = here();
        await send("DELETE", `/collections/${id}`);
        leaveFor("/collections", { replace: true, notice: "The collection is deleted." });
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

/** @param {Collection} collection */
const absent = ({ missing, replaced }) => [
  absentLevels(missing, "could not be stored. The others keep their numbers."),
  absentLevels(replaced, "gave way to a copy that was stored earlier."),
];

/** @param {Collection} collection */
function arrangingAdvice({ missing, replaced }) {
  const loss = " A new order numbers the maps from 1, and drops the notes on the imported file.";
  return `Each change is saved at once.${missing.length + replaced.length > 0 ? loss : ""}`;
}

/**
 * @param {Visit} visit
 * @returns {Promise<View>}
 */
export default async function collectionPage({ key, signal }) {
  /** @type {Collection} */
  let collection = await get(`/collections/${key}`, { signal });
  const { id, title, description, author } = collection;
  const files = ["sok", "xsb", "slc"].map((format) => {
    const href = `${API}/collections/${id}/export?format=${format}`;
    const attributes = { class: "button small", href, download: `collection-${id}.${format}` };
    return h("a", attributes, icon("download"), format.toUpperCase());
  });
  const moderates = await isModerator(signal);
  const isMine = author === login()?.name;
  const [lead, reached, notes] = [h("span"), h("div", { class: "about" }), h("div")];
  let isArranging = false;

  function showFacts() {
    fill(lead, sizeAndCredit(collection));
    fill(reached, progress(collection));
    fill(notes, absent(collection));
  }
  showFacts();
  onChange("records", signal, showFacts);

  const arranging = arranger(
    () => collection,
    (changed) => {
      collection = changed;
      showFacts();
      return maps.reload();
    },
  );
  const toggleArranging = () => {
    isArranging = !isArranging;
    arrange.ariaPressed = String(isArranging);
    fill(arranging.outcome, isArranging && arrangingAdvice(collection));
    maps.reload();
  };
  const arrange = button("Arrange", toggleArranging, {
    class: "button small",
    "aria-pressed": "false",
  });

  const whenEmpty = () =>
    isMine
      ? empty(
          "No maps yet. Open any map, and press “Add to a collection”.",
          linkButton("Browse the maps", "/browse"),
        )
      : empty("This collection has no maps.", linkButton("See the others", "/collections"));
  /** @param {StoredMap} map */
  const draw = (map) =>
    mapCard(map, signal, {
      collection: id,
      number: collection.numbers[collection.map_ids.indexOf(map.id)],
      tools: isArranging && arranging.tools(map),
    });
  const path = `/collections/${id}/maps`;
  const maps = region(() =>
    paged({ path, query: { limit: 48 }, signal, holder: list("cards"), draw, whenEmpty }),
  );

  const tools = h(
    "div",
    { class: "row" },
    files,
    solvedCollectionLink(id),
    isMine && [arrange, editButton(collection)],
    (isMine || moderates) && deleteButton(collection),
  );
  const about = description && h("p", { class: "prose about", dir: "auto" }, description);
  const head = pageHead(title, lead, tools);
  return { title, content: [head, about, reached, notes, arranging.outcome, maps.element] };
}
