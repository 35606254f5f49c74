// The fields for what an author says about a map or a collection.

import { h } from "../dom.js";
import { field } from "./forms.js";

/** @param {{title?: string, description?: string}} values */
export function titleAndDescription({ title = "", description = "" }) {
  const titleInput = h("input", { value: title, maxlength: 200, placeholder: "Untitled" });
  const descriptionInput = h("textarea", { rows: 3, maxlength: 5000 }, description);
  return {
    fields: [field("Title", titleInput), field("Description", descriptionInput)],
    values: () => ({ title: titleInput.value, description: descriptionInput.value }),
  };
}

/** @param {{title?: string, description?: string, tags?: string[]}} map */
export function mapFields({ tags = [], ...rest }) {
  const { fields, values } = titleAndDescription(rest);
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
  };
}
