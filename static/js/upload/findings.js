// Asks the service what is wrong with the text, as it changes.

import { send } from "../api.js";
import { fill, h, icon } from "../dom.js";
import { explain, sentence } from "../words.js";

/** @import { Validation } from "../types.js" */

const PAUSE_MS = 350;

/**
 * @param {(marks: import("./easel.js").Mark[]) => void} mark
 * @param {AbortSignal} signal
 */
export function findings(mark, signal) {
  const element = h("div", { class: "findings", "aria-live": "polite" });
  let timer = 0;
  let latest = "";

  /** @param {Validation} validation */
  function show({ valid, errors, warnings }) {
    const all = [...errors, ...warnings].map((found, index) => ({
      ...found,
      number: index + 1,
      isError: index < errors.length,
    }));
    const items = all.map(({ number, isError, line, column, message }) => {
      const place = line === null ? "" : ` at line ${line}, column ${column}`;
      const words = h(
        "p",
        {},
        h("b", {}, `${isError ? "Error" : "Warning"}${place}: `),
        sentence(message),
      );
      return h(
        "li",
        { class: isError ? "error" : "warning" },
        h("span", { class: "pin" }, number),
        words,
      );
    });
    const ready =
      valid &&
      h(
        "p",
        { class: "note good" },
        icon("check"),
        "The map is valid. Upload it for the solver's verdict.",
      );
    fill(element, ready, items.length > 0 && h("ul", {}, items));
    mark(
      all.flatMap(({ line, column, ...rest }) =>
        line && column ? [{ ...rest, x: column - 1, y: line - 1 }] : [],
      ),
    );
  }

  /** @param {string} grid */
  async function validate(grid) {
    try {
      const validation = await send("POST", "/validate", { body: new Blob([grid]), signal });
      if (grid === latest) show(validation);
    } catch (error) {
      if (grid === latest)
        fill(element, h("p", { class: "note bad" }, `Not checked. ${explain(error)}`));
    }
  }

  /** @param {string} grid */
  function check(grid) {
    latest = grid;
    clearTimeout(timer);
    mark([]);
    if (grid.trim()) timer = setTimeout(() => validate(grid), PAUSE_MS);
    else
      fill(
        element,
        h("p", { class: "note" }, "Paint on the grid, paste a map, or drop a file on this page."),
      );
  }

  return { element, check };
}
