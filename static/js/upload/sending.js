// Sends a map so that a lost reply costs nothing: not a second copy, nor a guest's edit token.

import { ApiError, send } from "../api.js";
import { newIdempotencyKey } from "../parts/attempts.js";
import { editToken, keepEditToken, login } from "../session.js";

/** @import { MapName, Schemas, StoredMap } from "../types.js" */
/** @typedef {{body: Schemas["JsonUpload"], revises?: MapName, user?: string}} Request */
/** @typedef {{request: Request, key: string}} Attempt */

/**
 * @param {Attempt} attempt
 * @returns {Promise<StoredMap>}
 */
async function post({ request: { body, revises }, key }) {
  const path = revises ? `/maps/${revises.id}/revisions` : "/maps";
  const token = (revises && editToken(revises)) ?? undefined;
  /** @type {Schemas["Uploaded"]} */
  const { edit_token = null, ...map } = await send("POST", path, {
    body,
    token,
    idempotencyKey: key,
  });
  keepEditToken(map, edit_token);
  return map;
}

/**
 * @param {Omit<Request, "user">} upload
 * @param {Attempt | undefined} earlier the last attempt, which may have arrived
 * @param {(attempt: Attempt) => void} keep stores the attempt before it is sent
 */
export async function sendMap(upload, earlier, keep) {
  const request = { ...upload, user: login()?.name };
  if (earlier && JSON.stringify(earlier.request) === JSON.stringify(request)) return post(earlier);
  const attempt = { request, key: newIdempotencyKey() };
  keep(attempt);
  try {
    return await post(attempt);
  } catch (error) {
    // If the stored map is the earlier attempt's, sending that again brings its edit token.
    const isStored = error instanceof ApiError && error.problem.existing_id;
    if (isStored && earlier?.request.body.grid === request.body.grid)
      await post(earlier).catch(() => {});
    throw error;
  }
}
