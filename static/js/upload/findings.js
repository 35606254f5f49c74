// The errors and warnings of a map in the making.

import { h, icon } from "../dom.js";
import { sentence } from "../words.js";

/** @import { Validation } from "../types.js" */

/** @param {Validation} validation */
function numbered({ errors, warnings }) {
  return [...errors, ...warnings].map((found, index) => ({
    ...found,
    number: index + 1,
    isError: index < errors.length,
  }));
}

/** @param {Validation} validation */
export function findings(validation) {
  const items = numbered(validation).map(({ number, isError, line, column, message }) => {
    const place = line ? ` at line ${line}, column ${column}` : "";
    return h(
      "li",
      { class: isError ? "error" : "warning" },
      h("span", { class: "pin" }, number),
      h("p", {}, h("b", {}, `${isError ? "Error" : "Warning"}${place}: `), sentence(message)),
    );
  });
  const ready = "The map is valid. Upload it for the solver's verdict.";
  return [
    validation.valid && h("p", { class: "note good" }, icon("check"), ready),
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
