// One collection: its maps in order, and its files.

import { get, isModerator } from "../api.js";
import { onChange } from "../changes.js";
import { arranger } from "../collection/arranging.js";
import { files } from "../collection/files.js";
import {
  accessButton,
  deleteButton,
  editButton,
  mixedAccess,
  updateButton,
} from "../collection/owner.js";
import { progress } from "../collection/progress.js";
import { button, fill, h, icon, linkButton } from "../dom.js";
import { stillHidden } from "../map/live.js";
import { collectionPage } from "../navigation.js";
import { hiddenNote, shareLink } from "../parts/access.js";
import { privateMark } from "../parts/badges.js";
import { mapCard } from "../parts/cards.js";
import { pageHead } from "../parts/layout.js";
import { list, paged } from "../parts/paged.js";
import { sizeAndCredit } from "../parts/shelves.js";
import { empty, region } from "../parts/states.js";
import { login } from "../session.js";
import { earlierReport } from "../upload/report.js";
import { count, sentence } from "../words.js";

/** @import { Collection, StoredMap, View, Visit } from "../types.js" */

/** A longer list of absent levels starts closed, so that the maps stay in view. */
const FEW = 3;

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
export default async function oneCollection({ key, signal }) {
  /** @type {Collection} */
  let collection = await get(`/collections/${key}`, { signal });
  const { id, title, description, author } = collection;
  const moderates = await isModerator(signal);
  const isMine = author === login()?.name;
  const [lead, reached, notes] = [h("span"), h("div", { class: "about" }), h("div")];
  const hidden = h("div", { class: "about" });
  let isArranging = false;
  /** @type {string | null} The latest such time among the owner's maps that are shown. */
  let hiddenUntil = null;

  function showFacts() {
    fill(lead, sizeAndCredit(collection), privateMark(collection));
    fill(reached, progress(collection));
    fill(notes, isMine && mixedAccess(collection), absent(collection));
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
  const draw = (map) => {
    const until = map.author === author && stillHidden(map);
    if (until && until > (hiddenUntil ?? ""))
      fill(hidden, hiddenNote((hiddenUntil = until), isMine));
    return mapCard(map, signal, {
      collection: id,
      number: collection.numbers[collection.map_ids.indexOf(map.id)],
      tools: isArranging && arranging.tools(map),
    });
  };
  const path = `/collections/${id}/maps`;
  const maps = region(() =>
    paged({ path, query: { limit: 48 }, signal, holder: list("cards"), draw, whenEmpty }),
  );

  const tools = h(
    "div",
    { class: "row" },
    linkButton("Leaderboard", collectionPage(id, "/leaderboard"), "small"),
    files(id),
  );
  const { share_key: shareKey } = collection;
  const management =
    (isMine || moderates) &&
    h(
      "div",
      { class: "panel stack about" },
      h(
        "div",
        { class: "row" },
        isMine && [
          arrange,
          editButton(collection),
          updateButton(collection),
          accessButton(collection, () => hiddenUntil),
        ],
        deleteButton(collection),
      ),
      shareKey && shareLink(`/collections/${id}`, shareKey),
    );
  const about = description && h("p", { class: "prose about", dir: "auto" }, description);
  const head = pageHead(title, lead, tools);
  const top = [
    head,
    about,
    management,
    earlierReport({ isOnCollection: true }),
    reached,
    hidden,
    notes,
  ];
  return { title, content: [...top, arranging.outcome, maps.element] };
}
