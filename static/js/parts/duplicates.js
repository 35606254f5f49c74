// The refusals that point to another map.

import { ApiError } from "../api.js";
import { h } from "../dom.js";
import { mapPage } from "../navigation.js";
import { explain } from "../words.js";

/** @param {unknown} error */
export function explainWithMap(error) {
  const problem = error instanceof ApiError ? error.problem : null;
  const id = problem?.existing_id;
  if (!id) return explain(error);
  const why =
    problem.code === "already_revised"
      ? "That map has a newer version already. "
      : "This puzzle is already here, perhaps turned or mirrored. ";
  return [why, h("a", { href: mapPage({ id }) }, `Open map ${id}`)];
}
