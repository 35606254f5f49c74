// One map: play it, and see what is known about it.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { playingHints } from "../game/hints.js";
import { comments } from "../map/comments.js";
import { nextMapLink } from "../map/next.js";
import { ownerTools } from "../map/owner.js";
import { sharing } from "../map/sharing.js";
import { solutionViewer } from "../map/solution.js";
import { facts, followVerdict } from "../map/verdict.js";
import { byline } from "../parts/badges.js";
import { section } from "../parts/layout.js";
import { ranking } from "../parts/ranking.js";
import { storedMapPlayer } from "../parts/result.js";
import { empty } from "../parts/states.js";
import { login } from "../session.js";
import { day } from "../words.js";

/** @import { Collection, Standing, StoredMap, View, Visit } from "../types.js" */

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
  const link = h("a", { href: `/collections/${id}` }, h("bdi", {}, title));
  return [` · Level ${numbers[map_ids.indexOf(map.id)]} of `, link];
}

/**
 * @param {Visit} visit
 * @returns {Promise<View>}
 */
export default async function mapPage({ key, query, signal }) {
  const path = `/maps/${key}`;
  /** @type {StoredMap} */
  const map = await get(path, { signal });
  /** @type {Standing | null} */
  let standing = login() && (await get(`${path}/me`, { signal }));
  const collection = await surroundingCollection(map, { query, signal });

  const records = ranking({
    path: `${path}/leaderboard`,
    columns: ["pushes", "moves"],
    limit: 10,
    signal,
    whenEmpty: () => empty("No records yet. Solve it, logged in, to set the first."),
  });
  const opinions = comments(map, standing, signal, update);
  const known = h("div", { class: "panel facts" });
  const announcement = h("p", { class: "unseen", role: "status" });

  const player = storedMapPlayer(map, {
    signal,
    collection: collection?.id,
    next: () => nextMapLink(map, collection, signal),
    onChange() {
      records.reload();
      opinions.reload();
      update();
    },
  });
  const solution = solutionViewer(map, player, signal);

  function show() {
    fill(known, facts(map, standing, follow));
    solution.offer();
  }

  /** If this fails, the page keeps the facts that it has. */
  async function update() {
    try {
      Object.assign(map, await get(path, { signal }));
      standing = login() && (await get(`${path}/me`, { signal }));
    } catch {
      return;
    }
    show();
  }

  let waiting = new AbortController();
  function follow() {
    show();
    waiting.abort();
    waiting = new AbortController();
    followVerdict(map, AbortSignal.any([signal, waiting.signal]), () => {
      show();
      announcement.textContent = `The verdict is in: ${map.verification.status}.`;
    });
  }
  follow();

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
    ),
  );
  const play = h("div", { class: "play" }, player.element, solution.element, playingHints());
  const side = h(
    "div",
    { class: "side stack" },
    known,
    announcement,
    about(map),
    solution.button,
    sharing(map),
    ownerTools(map, standing, { pause: () => waiting.abort(), resume: follow }),
  );
  const below = h(
    "div",
    { class: "halves" },
    section("Leaderboard", records.element, records.choice),
    section("Ratings and comments", opinions.element),
  );
  return { title: map.title, content: [head, h("div", { class: "map" }, play, side), below] };
}
