// The fields for what an author says about a map or a collection.

import { h } from "../dom.js";
import { field } from "./forms.js";

/** @typedef {{title?: string | null, designer?: string | null, description?: string | null}} Details */

/** @param {Details} details */
export function detailFields({ title, designer, description }) {
  const inputs = {
    title: h("input", { value: title, maxlength: 200, placeholder: "Untitled" }),
    designer: h("input", { value: designer, maxlength: 200 }),
    description: h("textarea", { rows: 3, maxlength: 5000 }, description),
  };
  return {
    fields: [
      field("Title", inputs.title),
      field("Designer", inputs.designer, "Who made it. Shown before the uploader's name."),
      field("Description", inputs.description),
    ],
    values: () => ({
      title: inputs.title.value,
      designer: inputs.designer.value,
      description: inputs.description.value,
    }),
    /**
     * Fills in what a file says, in each field that the user has not written in.
     * @param {Details} suggested
     * @param {Details} earlier the last suggestion
     */
    suggest(suggested, earlier) {
      for (const name of /** @type {const} */ (["title", "designer", "description"])) {
        const [now, before] = [suggested[name] ?? "", earlier[name] ?? ""];
        if (now !== before && ["", before].includes(inputs[name].value)) inputs[name].value = now;
      }
    },
  };
}

/** @param {Details & {tags?: string[]}} map */
export function mapFields({ tags = [], ...rest }) {
  const { fields, values, suggest } = detailFields(rest);
  const tagsInput = h("input", { value: tags.join(", "), autocapitalize: "none" });
  // A tag given through the API may hold a comma, so an untouched field is not split.
  const untouched = tagsInput.value;
  const typedTags = () => tagsInput.value.split(",").flatMap((tag) => tag.trim() || []);
  return {
    fields: [...fields, field("Tags", tagsInput, "Separated by commas.")],
    values: () => ({
      ...values(),
      tags: tagsInput.value === untouched ? tags : typedTags(),
    }),
    suggest,
  };
}
