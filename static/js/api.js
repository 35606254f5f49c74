// Requests to the public API. Every failure becomes an ApiError whose message people can read.

import { address, pageKey } from "./navigation.js";
import { login, setLogin } from "./session.js";

/** @import { Schemas } from "./types.js" */

export const API = "/api/v1";

/** Over the 30 s that a request for a verdict may wait. Sending a file has no time limit. */
const TIMEOUT_MS = 45_000;

const LOGIN_ENDED = "Your login has ended. What you won or wrote is kept until you log in again.";

export class ApiError extends Error {
  /**
   * @param {number} status 0 if no reply came
   * @param {Partial<Schemas["Problem"]> & Pick<Schemas["Problem"], "detail">} problem
   */
  constructor(status, problem) {
    super(problem.detail);
    this.status = status;
    this.problem = problem;
  }
}

/**
 * @typedef {object} Options
 * @property {import("./navigation.js").Query} [query] a request about a map or a collection has
 *   the page's `key`, unless this gives one
 * @property {object} [body] a Blob is sent as it is, anything else as JSON
 * @property {string | null} [token] by default the login's
 * @property {boolean} [isDownload] the reply is a file, which is given as a Blob
 * @property {string} [idempotencyKey]
 * @property {AbortSignal} [signal]
 * @property {{etag?: string}} [version] is sent as `If-Match`, and takes the reply's `ETag`
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<any>}
 */
export async function send(method, path, options = {}) {
  const { query = {}, body, token = login()?.token, signal, version } = options;
  const key = /^\/(maps|collections)\/\d/.test(path) ? pageKey() : null;
  const url = address(API + path, { key, ...query });
  const isFile = body instanceof Blob;
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (version?.etag) headers.set("If-Match", version.etag);
  if (options.idempotencyKey) headers.set("Idempotency-Key", options.idempotencyKey);
  if (body) headers.set("Content-Type", isFile ? "application/octet-stream" : "application/json");
  const isTimed = !isFile && !options.isDownload;
  const limits = [signal, isTimed && AbortSignal.timeout(TIMEOUT_MS)].filter((limit) => !!limit);

  let response, text;
  try {
    response = await fetch(url, {
      method,
      headers,
      body: isFile ? body : JSON.stringify(body),
      signal: AbortSignal.any(limits),
    });
    if (response.ok && options.isDownload) return await response.blob();
    text = await response.text();
  } catch {
    const detail = "the service cannot be reached: check your connection, then try again";
    throw new ApiError(0, { detail });
  }

  // A proxy that compresses replies marks their ETags as weak.
  if (version) version.etag = response.headers.get("ETag")?.replace(/^W\//, "");
  const json = parsed(text);
  if (response.ok && (json || !text)) return json;
  const user = login();
  if (json?.code === "blocked" && user && token === user.token) {
    setLogin({ ...user, blocked: json.detail });
  }
  const isLoginToken = !options.token || token === user?.token;
  if (json?.code === "invalid_token" && token && isLoginToken) {
    if (token === user?.token) setLogin(null, LOGIN_ENDED);
    if (method === "GET") return send(method, path, { ...options, token: null });
    throw new ApiError(response.status, { detail: "your login has ended: log in again" });
  }
  const detail = "the service is not answering as it should: try again shortly";
  throw new ApiError(response.status, typeof json?.detail === "string" ? json : { detail });
}

/**
 * @param {string} path
 * @param {Options} options
 */
export const get = (path, options = {}) => send("GET", path, options);

/**
 * Asked each time, since the right can be given or taken away during a login.
 * @param {AbortSignal} signal
 */
export async function isModerator(signal) {
  /** @type {Schemas["Profile"] | null} */
  const user = login() && (await get("/me", { signal }).catch(() => null));
  return user?.moderator === true;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
