// Taking a map elsewhere: its file, its text, and the command that plays it in a terminal.

import { h } from "../dom.js";
import { asText } from "../game/notation.js";
import { copyLine } from "../parts/copying.js";
import { downloadLink } from "../parts/downloads.js";

/** Where `my_sokoban` looks when it is told nothing. */
const DEFAULT_SERVER = "http://127.0.0.1:8080";

/** @param {import("./live.js").LiveMap} live */
export function sharing({ map, path, key }) {
  const { id } = map;
  const { origin } = location;
  // A shell would read the brackets of an IPv6 address as a pattern.
  const quoted = origin.includes("[") ? `'${origin}'` : origin;
  const server = origin === DEFAULT_SERVER ? "" : ` --server ${quoted}`;
  // The key comes from the address, and must not bring a second command into a shell.
  const isKeyed = map.visibility === "private" && key && /^[\w-]+$/.test(key);
  const command = `my_sokoban --remote ${id}${isKeyed ? ` --key ${key}` : ""}${server}`;
  // XOP cannot write a box or the player on a storage location.
  const [format, extension] = map.covered_storages.length > 0 ? ["xsb", "xsb"] : ["xop", "txt"];
  const file = { name: `map-${id}.${extension}`, path: `${path}/raw`, query: { format }, kind: "" };
  return [
    downloadLink("Download the map", file),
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
