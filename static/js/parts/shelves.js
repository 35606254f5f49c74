// Lists of collections, and of what one user has made and solved.

import { get } from "../api.js";
import { onChange } from "../changes.js";
import { h, linkButton } from "../dom.js";
import { count, day, pushesAndMoves } from "../words.js";
import { byline, privateMark } from "./badges.js";
import { mapCard, mapGrid, servedPicture } from "./cards.js";
import { pageHead, section } from "./layout.js";
import { list, paged } from "./paged.js";
import { empty, region } from "./states.js";

/** @import { Collection, Schemas, User } from "../types.js" */

/** @param {Collection} collection */
export function sizeAndCredit(collection) {
  const isCredited = collection.designer || collection.author;
  return [count(collection.count, "map"), ...(isCredited ? [" ", ...byline(collection)] : [])];
}

/** @param {Collection} collection */
export function collectionCard(collection) {
  const { id, title, map_ids, share_key } = collection;
  const pictures = map_ids.slice(0, 4).map((map) => servedPicture(map, share_key));
  return h(
    "li",
    { class: "card" },
    h("div", { class: "picture mosaic" }, pictures),
    h(
      "div",
      { class: "label" },
      h("a", { class: "title", href: `/collections/${id}`, dir: "auto" }, title),
      h("p", { class: "by" }, sizeAndCredit(collection)),
      privateMark(collection),
    ),
  );
}

/**
 * @param {{author?: string, q?: string}} filters
 * @param {AbortSignal} signal
 * @param {() => import("../dom.js").Child} whenEmpty
 */
export function collectionGrid(filters, signal, whenEmpty) {
  const options = { query: { ...filters, limit: 12 }, signal, draw: collectionCard, whenEmpty };
  return paged({ path: "/collections", holder: list("cards"), ...options });
}

/** @param {User} user */
export function summary({ maps, solved, created_at }) {
  return `${count(maps, "map")} made · ${solved} solved · here since ${day(created_at)}`;
}

/**
 * @param {User} user
 * @param {AbortSignal} signal
 * @param {import("../dom.js").Child} tools
 */
export function userHead(user, signal, tools = null) {
  const lead = h("span", {}, summary(user));
  const update = () =>
    get(`/users/${encodeURIComponent(user.name)}`, { signal }).then(
      (now) => (lead.textContent = summary(now)),
      () => {},
    );
  onChange("records", signal, update);
  return pageHead(user.name, lead, tools);
}

/**
 * @param {User} user
 * @param {boolean} isMe
 * @param {AbortSignal} signal
 */
export function userShelves({ name }, isMe, signal) {
  const who = isMe ? "You have" : `${name} has`;
  const browse = () => linkButton("Browse the maps", "/browse");
  const upload = (/** @type {string} */ label) => (isMe ? linkButton(label, "/upload") : browse());

  const made = region(() =>
    mapGrid({ author: name, limit: 12 }, signal, () =>
      empty(`${who} no public map yet.`, upload("Make a map")),
    ),
  );
  const solved = region(() =>
    paged({
      path: `/users/${encodeURIComponent(name)}/solved`,
      query: { limit: 12 },
      signal,
      holder: list("cards"),
      draw: (/** @type {Schemas["SolvedMap"]} */ record) =>
        mapCard(record.map, signal, {
          note: `Best: ${pushesAndMoves(record)}${record.assisted ? ", assisted" : ""}`,
        }),
      keyOf: (record) => record.map.id,
      whenEmpty: () => empty(`${who} not solved a map yet.`, browse()),
    }),
  );
  onChange("records", signal, solved.reload);
  const collections = region(() =>
    collectionGrid({ author: name }, signal, () =>
      empty(
        `${who} no public collection yet.`,
        isMe ? linkButton("Make a collection", "/collections") : browse(),
      ),
    ),
  );
  return [
    section(isMe ? "My maps" : "Maps", made.element),
    section(isMe ? "My solved maps" : "Solved", solved.element),
    section(isMe ? "My collections" : "Collections", collections.element),
  ];
}
