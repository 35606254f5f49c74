// One map: play it, and see what is known about it.

import { get, send } from "../api.js";
import { addToCollectionButton } from "../collection/adding.js";
import { fill, h, icon, linkButton } from "../dom.js";
import { playingHints } from "../game/legend.js";
import { acceptEditLink, openMap } from "../map/claims.js";
import { comments } from "../map/comments.js";
import { LiveMap, stillHidden } from "../map/live.js";
import { onward } from "../map/next.js";
import { ownerTools } from "../map/owner.js";
import { sharing } from "../map/sharing.js";
import { solutionViewer } from "../map/solution.js";
import { facts } from "../map/verdict.js";
import { earlierVersion, newerVersion } from "../map/versions.js";
import { address, collectionPage, navigate, pageKey } from "../navigation.js";
import { hiddenNote } from "../parts/access.js";
import { byline, privateMark } from "../parts/badges.js";
import { section } from "../parts/layout.js";
import { ranking } from "../parts/ranking.js";
import { storedMapPlayer } from "../parts/result.js";
import { empty } from "../parts/states.js";
import { day } from "../words.js";

/** @import { Collection, StoredMap, Validation, View, Visit } from "../types.js" */

/** @param {StoredMap} map */
function about({ description, tags }) {
  const chips = tags.map((tag) =>
    h("a", { class: "chip", href: `/browse?${new URLSearchParams({ tag })}` }, tag),
  );
  return [
    description && h("p", { class: "prose", dir: "auto" }, description),
    chips.length > 0 && h("div", { class: "row" }, chips),
  ];
}

/**
 * The collection that the visitor came from, unless it is gone or no longer holds the map.
 * @param {StoredMap} map
 * @param {Pick<Visit, "query" | "signal">} visit
 */
async function surroundingCollection(map, { query, signal }) {
  const id = query.get("in")?.match(/^\d{1,15}$/);
  /** @type {Collection | null | undefined} */
  const collection = id && (await get(`/collections/${id}`, { signal }).catch(() => null));
  return collection?.map_ids.includes(map.id) ? collection : null;
}

/**
 * @param {StoredMap} map
 * @param {Collection} collection
 */
function placeIn(map, { id, title, map_ids, numbers }) {
  const link = h("a", { href: collectionPage(id) }, h("bdi", {}, title));
  return [` · Level ${numbers[map_ids.indexOf(map.id)]} of `, link];
}

/**
 * The boxes that make a map unsolvable, where a short search can name them.
 * @param {StoredMap} map
 * @param {AbortSignal} signal
 */
async function blamedBoxes({ grid, covered_storages }, signal) {
  const options = { body: { grid, covered_storages }, query: { solve: "true" }, signal };
  /** @type {Validation | null} */
  const found = await send("POST", "/validate", options).catch(() => null);
  return found?.blamed ?? [];
}

/**
 * @param {Visit} visit
 * @returns {Promise<View>}
 */
export default async function mapPage({ key, query, signal }) {
  const map = await openMap(key, signal);
  const live = new LiveMap(map, signal);
  const [collection, isLinkGood] = await Promise.all([
    surroundingCollection(map, { query, signal }),
    acceptEditLink(map, signal),
    live.loadStanding(),
  ]);

  const records = ranking({
    path: `${live.path}/leaderboard`,
    columns: ["pushes", "moves"],
    limit: 10,
    signal,
    onChoose: () => live.tryRefresh(),
    whenEmpty: () => empty("No records yet. Solve it, logged in, to set the first."),
  });
  const known = h("div", { class: "panel facts" });
  const [newer, hidden] = [h("div"), h("div", { class: "optional" })];
  const announcement = h("p", { class: "unseen", role: "status" });
  const player = storedMapPlayer(live, {
    signal,
    collection: collection?.id,
    next: () => onward(live.map, collection, signal),
  });
  const solution = solutionViewer(live, player, signal);

  let shownStatus = "";
  function show() {
    const { status } = live.map.verification;
    fill(known, facts(live));
    fill(newer, newerVersion(live.map));
    fill(hidden, hiddenNote(stillHidden(live.map), !live.hiddenUntil));
    solution.offer();
    live.followVerdict();
    if (status === shownStatus) return;
    if (shownStatus) announcement.textContent = `The map is now ${status}.`;
    shownStatus = status;
    if (status === "unsolvable") blamedBoxes(map, signal).then((boxes) => player.blame(boxes));
  }
  show();
  live.watch(() => {
    if (live.isGone) return navigate(location.href, { replace: true });
    show();
    records.reload();
  });

  const head = h(
    "div",
    { class: "map-head" },
    h("h1", { dir: "auto" }, map.title),
    h(
      "p",
      { class: "lead" },
      h("span", { class: "serial" }, `No. ${map.id}`),
      byline(map),
      ` · ${day(map.created_at)}`,
      collection && placeIn(map, collection),
      earlierVersion(map),
      privateMark(map),
    ),
  );
  const play = h(
    "div",
    { class: "play" },
    player.element,
    solution.element,
    playingHints({ hasHints: true }),
  );
  const side = h(
    "div",
    { class: "side stack" },
    known,
    announcement,
    about(map),
    hidden,
    ownerTools(live),
    solution.button,
    linkButton([icon("edit"), "Edit a copy"], address("/upload", { copy: map.id, key: pageKey() })),
    (map.visibility === "public" || map.share_key) && addToCollectionButton(map, signal),
    sharing(live),
  );
  const below = h(
    "div",
    { class: "halves" },
    section("Leaderboard", records.element, records.controls),
    section("Ratings and comments", comments(live, signal)),
  );
  const refusal = "This edit link does not work. It is incomplete, or the map has been claimed.";
  const warning = !isLinkGood && h("p", { class: "note bad about", role: "alert" }, refusal);
  const content = [warning, newer, head, h("div", { class: "map" }, play, side), below];
  return { title: map.title, content };
}
