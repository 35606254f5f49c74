// Asks the service what a file, a text or a painting holds. The site knows no format but XOP.

import { send } from "../api.js";

/** @import { Layout, Validation } from "../types.js" */

/** @typedef {{solve?: boolean, signal: AbortSignal}} Options `solve` adds a verdict */

const MAX_MAP_BYTES = 256 * 1024;

/**
 * Text as a UTF-8 file. The byte order mark overrules any encoding that the text declares.
 * @param {string} text
 */
export const asFile = (text) => new Blob(["\uFEFF", text.replace(/^\uFEFF/, "")]);

/**
 * @param {Blob} file
 * @param {Options} options
 * @returns {Promise<Validation | null>} null for several levels, or more bytes than one can have
 */
export async function readLevel(file, { solve, signal }) {
  if (file.size > MAX_MAP_BYTES) return null;
  const query = { format: "any", solve: solve ? "true" : null };
  /** @type {Validation} */
  const found = await send("POST", "/validate", { body: file, query, signal });
  return (found.levels ?? 1) > 1 ? null : found;
}

/**
 * @param {Layout & {solution?: string | null}} body
 * @param {Options} options
 * @returns {Promise<Validation>}
 */
export const checkLayout = (body, { solve, signal }) =>
  send("POST", "/validate", { body, query: { solve: solve ? "true" : null }, signal });

/**
 * @param {Validation | null} found
 * @returns {Layout | null}
 */
export const layoutOf = (found) =>
  found?.grid ? { grid: found.grid, covered_storages: found.covered_storages ?? [] } : null;
