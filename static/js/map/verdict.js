// What the service knows about a map.

import { send } from "../api.js";
import { h, icon } from "../dom.js";
import { starsBadge, verdictBadge } from "../parts/badges.js";
import { actionButton } from "../parts/forms.js";
import { count, sentence } from "../words.js";
import { bestKnown, ownBest, whoever } from "./bests.js";
import { isPending } from "./live.js";
import { difficultyFacts } from "./plays.js";

/** @import { Child } from "../dom.js" */
/** @import { Verification } from "../types.js" */

/** @param {Verification} verification */
function meaning(verification) {
  const { status, reason, proved_by } = verification;
  if (isPending(verification))
    return "The solver's verdict will appear here. You can play meanwhile.";
  if (status === "unsolvable") return sentence(`proved: ${reason ?? "no way of pushing wins"}`);
  if (status === "unknown")
    return `${sentence(reason ?? "the solver gave up")} Your win would settle it.`;
  return `Proved by ${whoever(proved_by ?? "solver")}.`;
}

/** @param {import("./live.js").LiveMap} live */
export function facts(live) {
  const { map, standing } = live;
  const { verification } = map;
  /** @type {(name: string, value: Child) => Child} */
  const fact = (name, value) => value && h("div", {}, h("dt", {}, name), h("dd", {}, value));
  const retry = async () => {
    await send("POST", `/maps/${map.id}/verification`).catch((error) => {
      // A player has solved the map since the page was drawn: show that verdict.
      if (error.problem?.code !== "already_decided") throw error;
    });
    await live.refresh();
  };
  const warnings = map.warnings.map(({ message }) => h("li", {}, sentence(message)));
  return [
    h("p", { class: "stamp" }, verdictBadge(verification)),
    h("p", {}, meaning(verification)),
    verification.status === "unknown" && actionButton("Ask the solver again", retry),
    h(
      "dl",
      {},
      ...bestKnown(map).map((best) => fact(...best)),
      ...difficultyFacts(map).map(([name, value]) => fact(name, value)),
      fact("Stars", starsBadge(map.rating)),
      fact("Size", `${map.width} × ${map.height}, ${count(map.boxes, "box", "boxes")}`),
      fact("Solved by", count(map.solved_by, "player")),
      ...ownBest(standing).map((best) => fact(...best)),
    ),
    warnings.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, icon("warning"), count(warnings.length, "warning")),
        h("ul", {}, warnings),
      ),
  ];
}
