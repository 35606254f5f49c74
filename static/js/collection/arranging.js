// The controls with which a collection's owner moves its maps, or takes them out.

import { button, fill, h, icon, setAvailable } from "../dom.js";
import { explain } from "../words.js";
import { changeMembers, moved } from "./members.js";

/** @import { Collection, StoredMap } from "../types.js" */

/**
 * @param {() => Collection} current
 * @param {(collection: Collection) => Promise<unknown>} show draws the collection as it is now
 */
export function arranger(current, show) {
  const outcome = h("p", { class: "note about", role: "status" });
  let saved = Promise.resolve();

  /**
   * Changes are sent in turn, so that quick clicks all count.
   * @param {(ids: number[]) => number[]} change
   * @param {(collection: Collection) => import("../dom.js").Child} describe
   * @param {string} control the one that keeps the focus
   */
  function apply(change, describe, control) {
    const save = async () => {
      const collection = await changeMembers(current().id, change);
      await show(collection);
      fill(outcome, describe(collection));
      /** @type {HTMLElement | null} */
      const target =
        document.querySelector(`[data-control="${control}"]`) ?? outcome.querySelector("button");
      target?.focus();
    };
    saved = saved.then(save).catch((error) => fill(outcome, explain(error)));
  }

  /** @param {StoredMap} map */
  function tools({ id, title }) {
    const { map_ids } = current();
    const at = map_ids.indexOf(id);
    /** @type {(name: string, label: string) => import("../dom.js").Attributes} */
    const named = (name, label) => ({
      "data-control": `${name}-${id}`,
      "aria-label": label,
      title: label,
    });
    /** @param {Collection} collection */
    const newPlace = ({ map_ids }) => [
      h("bdi", {}, title),
      ` is now number ${map_ids.indexOf(id) + 1}.`,
    ];
    /** @type {(name: string, place: (from: number) => number) => void} */
    const move = (name, place) => apply(moved(id, place), newPlace, `${name}-${id}`);

    const [earlier, later] = /** @type {const} */ ([
      ["earlier", -1],
      ["later", 1],
    ]).map(([name, step]) => {
      const isPossible = at + step >= 0 && at + step < map_ids.length;
      const press = () => isPossible && move(name, (from) => from + step);
      const control = button(icon(name), press, named(name, `Move ${title} ${name}`));
      setAvailable(control, isPossible);
      return control;
    });
    /** @type {HTMLInputElement} */
    const place = h("input", {
      ...named("place", `Place of ${title}`),
      type: "number",
      min: 1,
      max: map_ids.length,
      required: true,
      value: at + 1,
      onchange: () => place.reportValidity() && move("place", () => place.valueAsNumber - 1),
    });

    /** @param {number[]} ids */
    const without = (ids) => ids.filter((other) => other !== id);
    const putBack = () =>
      apply((ids) => without(ids).toSpliced(at, 0, id), newPlace, `remove-${id}`);
    const removal = () => [
      h("bdi", {}, title),
      " is out of the collection. ",
      button("Put it back", putBack, { class: "button small" }),
    ];
    const remove = button(icon("cross"), () => apply(without, removal, ""), {
      ...named("remove", `Remove ${title}`),
      class: "button danger",
    });
    return h("div", { class: "arrange" }, earlier, later, place, remove);
  }

  return { outcome, tools };
}
