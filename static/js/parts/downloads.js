// Saving the service's files.

import { API, get } from "../api.js";
import { fill, h, icon } from "../dom.js";
import { address, pageKey } from "../navigation.js";
import { explain } from "../words.js";
import { actionButton } from "./forms.js";

/** @import { Options } from "../api.js" */

/** Long enough for the browser to have started saving. */
const KEEP_MS = 60_000;

/**
 * A link cannot carry the login, nor show why it failed, so the file is fetched first.
 * @param {string} name
 * @param {string} path
 * @param {Options} options
 */
export async function download(name, path, options = {}) {
  const href = URL.createObjectURL(await get(path, { ...options, isDownload: true }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/**
 * @param {string} label
 * @param {Parameters<typeof download>} file
 */
export const downloadButton = (label, ...file) =>
  actionButton([icon("download"), label], () => download(...file));

/**
 * A link, so that its address can be copied too.
 * @param {string} label
 * @param {{name: string, path: string, query: Options["query"], kind?: string}} file
 */
export function downloadLink(label, { name, path, query, kind = "small" }) {
  const alert = h("p", { class: "note bad", role: "alert" });
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    event.preventDefault();
    fill(alert);
    download(name, path, { query }).catch((error) => fill(alert, explain(error)));
  };
  const href = address(API + path, { ...query, key: pageKey() });
  const attributes = { class: `button ${kind}`, href, download: name, onclick };
  return h("div", { class: "action" }, h("a", attributes, icon("download"), label), alert);
}
