// Making a map from pasted text, a file or paint, and importing collection files.

import { ApiError, get, send } from "../api.js";
import { button, fill, h, icon } from "../dom.js";
import { asText } from "../game/notation.js";
import { here, keepInHistory, mapPage, setAddress } from "../navigation.js";
import { mapFields } from "../parts/details.js";
import { field, form } from "../parts/forms.js";
import { pageHead } from "../parts/layout.js";
import { keepEditToken, login, loginPage } from "../session.js";
import { Draft, chooseDraft } from "../upload/drafts.js";
import { findings } from "../upload/findings.js";
import { earlierReport, importPanel } from "../upload/import.js";
import { otherDrafts } from "../upload/others.js";
import { layoutOf, readLevel } from "../upload/reading.js";
import { Studio } from "../upload/studio.js";
import { explain } from "../words.js";

/** @import { Schemas, StoredMap } from "../types.js" */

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
 * Starts a new draft from a stored map. The present draft stays among the others.
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function copyMap(id, signal) {
  /** @type {StoredMap} */
  const map = await get(`/maps/${encodeURIComponent(id)}`, { signal });
  const { title, description, tags, grid, covered_storages } = map;
  const designer = map.designer ?? (map.author === login()?.name ? null : map.author);
  chooseDraft();
  setAddress("/upload", { replace: true });
  return {
    title,
    designer,
    description,
    tags,
    grid: asText(map),
    layout: { grid, covered_storages },
  };
}

/**
 * @param {import("../types.js").Visit} visit
 * @returns {Promise<import("../types.js").View>}
 */
export default async function upload({ query, signal }) {
  const original = query.get("copy");
  const copy = original ? await copyMap(original, signal) : null;
  const kept = new Draft(signal);
  if (copy) kept.save(copy);
  // After an upload the draft is gone, but going back finds the map in the history entry.
  /** @type {import("../upload/drafts.js").Content} */
  const draft = kept.content ?? history.state?.uploaded ?? {};
  const details = mapFields(draft);
  /** What became of the last file, or the offer to import a collection. */
  const outcome = h("div");
  const report = h("div", {}, earlierReport());
  /** The content as it was last loaded or saved, in JSON. Only a change from it is saved. */
  let saved = "";
  let credit = draft.credit ?? {};

  const studio = new Studio({
    signal,
    onCollection: (file) => fill(outcome, file && importPanel(file, "This text")),
    onChange() {
      const earlier = credit;
      credit = studio.sketch.credit ?? {};
      details.suggest(credit, earlier);
      saveDraft();
    },
  });

  function content() {
    const { text, ...rest } = studio.sketch;
    return { ...details.values(), grid: text, ...rest };
  }

  function saveDraft() {
    const [before, now] = [saved, content()];
    saved = JSON.stringify(now);
    const isBlank = ![now.grid, now.title, now.designer, now.description, ...now.tags]
      .join("")
      .trim();
    if (before && before !== saved) kept.save(isBlank ? null : now);
  }

  /** @param {File} file */
  async function open(file) {
    /** @param {import("../dom.js").Child} why */
    const refuse = (why) => {
      const heading = h("h2", { tabindex: -1 }, `${file.name} was not opened`);
      fill(outcome, h("div", { class: "panel import findings" }, heading, why));
    };
    try {
      // A dropped folder looks like a file until it is read.
      await file.slice(0, 1).arrayBuffer();
      const found = await readLevel(file, { signal });
      const layout = layoutOf(found);
      waiting = found || login() ? null : file;
      if (!found) fill(outcome, importPanel(file, file.name));
      else if (layout) studio.open(layout, found);
      else refuse(findings(found));
    } catch (error) {
      const why = error instanceof ApiError ? explain(error) : "Choose a file, not a folder.";
      refuse(h("p", {}, why));
    }
    fill(report);
    outcome.querySelector("h2")?.focus();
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
    const { isLeft, leaveFor } = here();
    const level = await studio.level();
    const uploaded = content();
    /** @type {Schemas["JsonUpload"]} */
    const body = { ...details.values(), ...level };
    /** @type {Schemas["Uploaded"]} */
    const { edit_token: token = null, ...map } = await send("POST", "/maps", { body });
    keepEditToken(map, token);
    kept.save(null);
    const link = h("a", { href: mapPage(map) }, "Open it");
    if (!isLeft()) keepInHistory({ uploaded });
    const notice = ["Your map is uploaded. ", isLeft() ? link : "Share this page's address."];
    leaveFor(mapPage(map), { notice });
  }

  const legend = "# wall, X box, O storage, P player, space for floor. XSB works too.";
  const fields = [field("Map text", studio.textArea, legend), details.fields];
  const uploadForm = form({
    fields,
    submit: [icon("upload"), "Upload the map"],
    action: submit,
    describe,
  });
  uploadForm.classList.add("panel");
  uploadForm.addEventListener("input", saveDraft);

  listenToDrops(open, signal);
  const { grid, layout, solution } = draft;
  studio.restore({ text: typeof grid === "string" ? grid : "", layout, solution, credit });
  if (waiting && login()) open(waiting);

  const lead = "Paint a map, paste one, or drop a file: one level in any format, or a collection.";
  const choose = button("Choose a file", () => chooser.click());
  const halves = h("div", { class: "studio" }, studio.element, uploadForm);
  return {
    title: "Upload",
    content: [
      pageHead("Upload", lead, [choose, chooser]),
      otherDrafts(kept.key),
      outcome,
      report,
      halves,
    ],
  };
}
