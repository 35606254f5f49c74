// How far the visitor has come through a collection.

import { h, icon, linkButton } from "../dom.js";
import { mapPage } from "../navigation.js";
import { solvedIds } from "../wins.js";

/** @param {import("../types.js").Collection} collection */
export function progress({ id, map_ids }) {
  if (map_ids.length === 0) return null;
  const solved = solvedIds();
  const open = map_ids.filter((map) => !solved.has(map));
  if (open.length === 0) {
    return h(
      "p",
      { class: "note good" },
      icon("check"),
      "You have solved every map of this collection.",
    );
  }
  const [value, max] = [map_ids.length - open.length, map_ids.length];
  const label = [value > 0 ? "Continue" : "Start", icon("arrow")];
  return h(
    "div",
    { class: "row progress" },
    linkButton(label, mapPage({ id: open[0] }, id), "primary"),
    h("label", {}, `${value} of ${max} solved`, h("progress", { value, max })),
  );
}
