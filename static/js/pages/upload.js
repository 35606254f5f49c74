// Making a map from pasted text, a file or paint, and importing collection files.

import { ApiError, send } from "../api.js";
import { button, fill, h, icon, setAvailable } from "../dom.js";
import { mapPage, navigate } from "../navigation.js";
import { mapFields } from "../parts/details.js";
import { field, form } from "../parts/forms.js";
import { pageHead } from "../parts/layout.js";
import { keepEditToken, login, loginPage } from "../session.js";
import { recall, remember } from "../storage.js";
import { Easel } from "../upload/easel.js";
import { findings } from "../upload/findings.js";
import { importPanel } from "../upload/import.js";
import { EMPTY_ROOM, MAX_MAP_BYTES, decoded, isCollection, painted } from "../upload/text.js";
import { explain } from "../words.js";

/** @type {File | null} A collection file that waits while its owner logs in. */
let waiting = null;

/** @param {unknown} error */
function describe(error) {
  const problem = error instanceof ApiError ? error.problem : null;
  if (problem?.existing_id) {
    const link = h(
      "a",
      { href: mapPage({ id: problem.existing_id }) },
      `Open map ${problem.existing_id}`,
    );
    return ["This puzzle is already here, perhaps turned or mirrored. ", link];
  }
  if (problem?.code !== "login_required") return explain(error);
  return [
    "This service takes uploads only from its users. Your map is kept: ",
    h("a", { href: loginPage() }, "log in"),
  ];
}

/**
 * @param {(file: File) => void} open
 * @param {AbortSignal} signal
 */
function listenToDrops(open, signal) {
  /** @param {DragEvent} event */
  const onDrag = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer.files[0]) open(event.dataTransfer.files[0]);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, onDrag, { signal });
  }
}

/**
 * @param {import("../types.js").Visit} visit
 * @returns {import("../types.js").View}
 */
export default function upload({ signal }) {
  const draft = recall("draft") ?? {};
  const details = mapFields(draft);
  /** @type {string[]} The text before each stroke or file. */
  const earlier = [];

  const text = h("textarea", {
    class: "map-text",
    rows: 8,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "characters",
    required: true,
    oninput: changed,
  });
  const easel = new Easel((cells, symbol, startsStroke) =>
    setText(
      cells.reduce((grid, cell) => painted(grid, cell, symbol), text.value),
      startsStroke,
    ),
  );
  const checker = findings((marks) => easel.mark(marks), signal);
  const importing = h("div");
  const undo = button([icon("undo"), "Undo"], () => setText(earlier.pop() ?? text.value, false));

  const saveDraft = () => remember("draft", { ...details.values(), grid: text.value });

  function changed() {
    const isForeign = isCollection(text.value);
    easel.show(text.value);
    checker.check(text.value);
    setAvailable(undo, earlier.length > 0);
    fill(importing, isForeign && importPanel(new Blob([text.value]), "This text"));
    saveDraft();
  }

  /**
   * @param {string} grid
   * @param {boolean} isUndoStep
   */
  function setText(grid, isUndoStep = true) {
    if (isUndoStep) earlier.push(text.value);
    text.value = grid;
    changed();
  }

  /** @param {File} file */
  async function open(file) {
    try {
      const content = file.size > MAX_MAP_BYTES ? null : await decoded(file);
      if (content !== null && !isCollection(content) && !/\.(sok|slc|xsb)$/i.test(file.name)) {
        return setText(content);
      }
      waiting = login() ? null : file;
      fill(importing, importPanel(file, file.name));
      importing.querySelector("h2")?.focus();
    } catch {
      const message = `${file.name} cannot be read. Choose a file, not a folder.`;
      fill(importing, h("p", { class: "note bad", role: "alert" }, message));
    }
  }

  const chooser = h("input", {
    type: "file",
    hidden: true,
    onchange: async () => {
      if (chooser.files?.[0]) await open(chooser.files[0]);
      chooser.value = "";
    },
  });

  async function submit() {
    const body = { ...details.values(), grid: text.value };
    const { edit_token: token = null, ...map } = await send("POST", "/maps", { body });
    keepEditToken(map, token);
    remember("draft", null);
    navigate(mapPage(map), { notice: "Your map is uploaded. Share this page's address." });
  }

  const legend = "# wall, X box, O storage, P player, space for floor.";
  const fields = [field("Map text", text, legend), details.fields];
  const sheet = form({
    fields,
    submit: [icon("upload"), "Upload the map"],
    action: submit,
    describe,
  });
  sheet.classList.add("panel");
  sheet.addEventListener("input", saveDraft);

  const tools = h(
    "div",
    { class: "dash" },
    h(
      "div",
      { class: "row" },
      undo,
      button("Empty room", () => setText(EMPTY_ROOM)),
      button("Clear", () => setText("")),
    ),
  );
  easel.element.append(tools);
  listenToDrops(open, signal);
  setText(typeof draft.grid === "string" ? draft.grid : "", false);
  if (waiting && login()) open(waiting);

  const lead =
    "Paint a map, paste one, or drop a file: one map, or a whole XSB, SOK or SLC collection.";
  const choose = button("Choose a file", () => chooser.click());
  const studio = h(
    "div",
    { class: "studio" },
    h("div", { class: "stack" }, easel.element, checker.element),
    sheet,
  );
  return {
    title: "Upload",
    content: [pageHead("Upload", lead, [choose, chooser]), importing, studio],
  };
}
