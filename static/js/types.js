// The API's JSON, as far as the site reads it, and the shape of a page.

/**
 * @typedef {object} StoredMap
 * @property {number} id
 * @property {string} title
 * @property {string} description
 * @property {string[]} tags
 * @property {string | null} author
 * @property {string | null} designer the author that an imported file names
 * @property {string} grid
 * @property {number} width
 * @property {number} height
 * @property {number} boxes
 * @property {Diagnostic[]} warnings
 * @property {Verification} verification
 * @property {{score: number, label: string} | null} difficulty
 * @property {Stars} rating
 * @property {number} solved_by
 * @property {string} created_at
 */

/**
 * @typedef {object} Verification
 * @property {"queued" | "running" | "solvable" | "unsolvable" | "unknown"} status
 * @property {number | null} pushes
 * @property {number | null} moves
 * @property {boolean | null} optimal
 * @property {string | null} proved_by
 * @property {string | null} reason
 */

/**
 * What the caller may do with a map, and has done.
 * @typedef {object} Standing
 * @property {boolean} can_edit
 * @property {boolean} can_delete
 * @property {boolean} can_rate
 * @property {{stars: number, comment: string} | null} rating
 * @property {Score | null} record
 */

/**
 * @typedef {object} Collection
 * @property {number} id
 * @property {string} title
 * @property {string} description
 * @property {string | null} author
 * @property {number} count
 * @property {number[]} map_ids
 */

/**
 * @typedef {object} Import
 * @property {number | null} collection_id
 * @property {{level: number, id: number, title: string, note: string | null}[]} imported
 * @property {{level: number, title: string | null, reason: string, existing_id: number | null}[]} skipped
 */

/** @typedef {{code: string, line: number | null, column: number | null, message: string}} Diagnostic */
/** @typedef {{valid: boolean, errors: Diagnostic[], warnings: Diagnostic[]}} Validation */
/** @typedef {{average: number | null, count: number}} Stars */
/** @typedef {{pushes: number, moves: number}} Score */
/** @typedef {{rank: Score, players: number, improved: boolean}} Placing */
/** @typedef {Score & {rank: number, user: string, solved?: number}} Ranked */
/** @typedef {{user: string, stars: number, comment: string, created_at: string}} Rating */
/** @typedef {{name: string, maps: number, solved: number, created_at: string}} User */
/** @typedef {{require_login: boolean, starter_collection_id: number | null}} Service */
/** @typedef {{token: string, name: string}} Login */

/**
 * @template Item
 * @typedef {{items: Item[], next_cursor: string | null}} List
 */

/**
 * @typedef {object} Visit
 * @property {string} key the id or name in the path
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborts when the visitor leaves the page
 */

/** @typedef {{title: string, content: import("./dom.js").Child[]}} View */

export {};
