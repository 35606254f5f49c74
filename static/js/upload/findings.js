// The verdict, the errors and the warnings of a map in the making.

import { h, icon } from "../dom.js";
import { countPushes } from "../game/rules.js";
import { difficultyBadge, verdictBadge } from "../parts/badges.js";
import { count, pushesAndMoves, sentence } from "../words.js";

/** @import { Validation } from "../types.js" */

/** @param {Validation} validation */
function numbered({ errors, warnings }) {
  return [...errors, ...warnings].map((found, index) => ({
    ...found,
    number: index + 1,
    isError: index < errors.length,
  }));
}

/** @param {Validation | null} found null until the service has answered */
export function verdictLine(found) {
  if (found && !found.valid)
    return `${count(found.errors.length, "error")} to mend before a verdict.`;
  if (!found?.verification) return verdictBadge({ status: "running" });
  const { verification, difficulty } = found;
  const { status, pushes, optimal, reason } = verification;
  const words =
    status === "solvable"
      ? `${count(pushes ?? 0, "push", "pushes")}${optimal ? ", the fewest possible" : ""}`
      : status === "unsolvable"
        ? sentence(reason ?? "no way of pushing wins")
        : "A short search did not settle it. Win it in test play, or upload it for a longer one.";
  const why = difficulty && [
    ...(difficulty.estimate ? ["an estimate"] : []),
    ...difficulty.reasons,
  ];
  return [
    verdictBadge(verification),
    h("span", {}, words),
    difficultyBadge(difficulty),
    why && h("span", {}, why.map(sentence).join(" ")),
  ];
}

/**
 * @param {Validation} validation
 * @param {string | null} [solution] the author's
 */
export function findings(validation, solution) {
  const items = numbered(validation).map(({ number, isError, line, column, message }) => {
    const place = line ? ` at line ${line}, column ${column}` : "";
    return h(
      "li",
      { class: isError ? "error" : "warning" },
      h("span", { class: "pin" }, number),
      h("p", {}, h("b", {}, `${isError ? "Error" : "Warning"}${place}: `), sentence(message)),
    );
  });
  const length =
    solution && pushesAndMoves({ pushes: countPushes(solution), moves: solution.length });
  const ready = `The map is valid.${length ? ` Your solution goes with it: ${length}.` : ""}`;
  return [
    validation.valid &&
      h(
        "p",
        { class: `note ${validation.verification?.status === "unsolvable" ? "" : "good"}` },
        icon("check"),
        ready,
      ),
    items.length > 0 && h("ul", {}, items),
  ];
}

/**
 * @param {Validation} validation
 * @returns {import("./easel.js").Mark[]}
 */
export function marks(validation) {
  return numbered(validation).flatMap(({ line, column, ...rest }) =>
    line && column ? [{ ...rest, x: column - 1, y: line - 1 }] : [],
  );
}
