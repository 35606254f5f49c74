// The API's JSON, and the shape of a page. `npm run types` in tests/web generates openapi.d.ts from
// the service's OpenAPI document, so a field that the service does not have is a type error.

/** @typedef {import("../../tests/web/openapi.js").components["schemas"]} Schemas */

/** @typedef {Schemas["Map"]} StoredMap */
/** @typedef {Pick<StoredMap, "id" | "created_at">} MapName */
/** @typedef {Schemas["Cell"]} Point */
/** @typedef {Pick<StoredMap, "grid" | "covered_storages">} Layout */
/** @typedef {Schemas["Verification"]} Verification */
/** @typedef {Schemas["Relation"]} Standing what the caller may do with a map, and has done */
/** @typedef {Schemas["Collection"]} Collection */
/** @typedef {Schemas["Import"]} Import */
/** @typedef {Schemas["Validation"]} Validation */
/** @typedef {Schemas["Rating"]} Stars */
/** @typedef {Schemas["Vote"]} Rating */
/** @typedef {Schemas["Record"] & Partial<Schemas["Total"]>} Ranked */
/** @typedef {Schemas["Profile"]} User */
/** @typedef {Schemas["Service"]} Service */
/** @typedef {Pick<Schemas["LoggedIn"], "name" | "token"> & {blocked?: string}} Login */

/**
 * @template Item
 * @typedef {Omit<Schemas["Page_Map"], "items"> & {items: Item[]}} List
 */

/**
 * @typedef {object} Visit
 * @property {string} key the id or name in the path
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborts when the visitor leaves the page
 */

/** @typedef {{title: string, content: import("./dom.js").Child[]}} View */

export {};
