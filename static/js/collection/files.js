// A collection as a file, with or without its solutions.

import { button, h, icon } from "../dom.js";
import { ask } from "../parts/dialog.js";
import { download, downloadLink } from "../parts/downloads.js";
import { login } from "../session.js";

/** @param {number} id */
export function files(id) {
  const path = `/collections/${id}/export`;
  const levels = ["sok", "xsb", "slc"].map((format) =>
    downloadLink(format.toUpperCase(), {
      name: `collection-${id}.${format}`,
      path,
      query: { format },
    }),
  );
  const guard = () =>
    ask("Spoilers ahead", {
      fields: [
        h("p", {}, "The file has each map's best solutions, except those that are hidden."),
        login() && h("p", {}, "From now on, your wins of those maps are marked as assisted."),
      ],
      submit: "Download it",
      action: () => download(`collection-${id}-solved.sok`, path, { query: { solutions: "true" } }),
    });
  return [
    ...levels,
    button([icon("download"), "SOK with solutions"], guard, { class: "button small" }),
  ];
}
