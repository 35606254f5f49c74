// The buttons under the easel that change the whole map, or play it.

import { button, h, icon } from "../dom.js";
import { Grid, plain } from "../game/rules.js";
import { ask } from "../parts/dialog.js";
import { field } from "../parts/forms.js";
import { MAX_SIDE } from "./easel.js";
import { mirrored, resized, rotated } from "./shaping.js";

/** @import { Studio } from "./studio.js" */

const EMPTY_ROOM = plain(`########\n${"#      #\n".repeat(4)}########\n`);

/** @param {Studio} studio */
function askForSize(studio) {
  const isBlank = !studio.shown.grid.trim();
  const { width, height } = new Grid(isBlank ? EMPTY_ROOM : studio.shown);
  const [across, down] = [width, height].map((value) =>
    h("input", { type: "number", min: 1, max: MAX_SIDE, required: true, value }),
  );
  const effect =
    "The last column and the last row move out or in. Whatever they pass over is cut, and Undo brings it back.";
  ask("Resize the map", {
    fields: [
      h("div", { class: "row even" }, field("Width", across), field("Height", down)),
      h("p", {}, effect),
    ],
    submit: "Resize",
    action: () =>
      studio.reshape(({ layout }) => ({
        layout: resized(isBlank ? EMPTY_ROOM : layout, across.valueAsNumber, down.valueAsNumber),
      })),
  });
}

/** @param {Studio} studio */
export function shapingTools(studio) {
  const small = { class: "button small" };
  return [
    button([icon("rotate"), "Rotate"], () => studio.reshape(rotated), small),
    button([icon("mirror"), "Mirror"], () => studio.reshape(mirrored), small),
    button([icon("expand"), "Resize"], () => askForSize(studio), small),
    button(
      "Empty room",
      () => studio.replace({ text: EMPTY_ROOM.grid, layout: EMPTY_ROOM }),
      small,
    ),
    button("Clear", () => studio.replace({ text: "" }), small),
  ];
}
