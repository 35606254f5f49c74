// Taking a map elsewhere: its file, its text, and the command that plays it in a terminal.

import { API } from "../api.js";
import { h, icon } from "../dom.js";
import { asText } from "../game/notation.js";
import { copyLine } from "../parts/copying.js";

/** Where `my_sokoban` looks when it is told nothing. */
const DEFAULT_SERVER = "http://127.0.0.1:8080";

/** @param {import("../types.js").StoredMap} map */
export function sharing(map) {
  const { id } = map;
  const { origin } = location;
  // A shell would read the brackets of an IPv6 address as a pattern.
  const quoted = origin.includes("[") ? `'${origin}'` : origin;
  const server = origin === DEFAULT_SERVER ? "" : ` --server ${quoted}`;
  const command = `my_sokoban --remote ${id}${server}`;
  // XOP cannot write a box or the player on a storage location.
  const [format, extension] = map.covered_storages.length > 0 ? ["xsb", "xsb"] : ["xop", "txt"];
  const href = `${API}/maps/${id}/raw?format=${format}`;
  const download = { class: "button", href, download: `map-${id}.${extension}` };
  return [
    h("a", download, icon("download"), "Download the map"),
    copyLine("Play it in a terminal.", command, "Copy the command"),
    h(
      "details",
      {},
      h("summary", {}, "The map as text"),
      h(
        "textarea",
        {
          class: "map-text",
          readonly: true,
          rows: 8,
          wrap: "off",
          "aria-label": "The map as text",
        },
        asText(map),
      ),
    ),
  ];
}
