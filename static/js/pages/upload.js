// Making a map from pasted text, a file or paint, and importing collection files.

import { ApiError } from "../api.js";
import { button, fill, h, icon } from "../dom.js";
import { asText } from "../game/notation.js";
import { openMap } from "../map/claims.js";
import { here, keepInHistory, mapPage, setAddress } from "../navigation.js";
import { accessFields } from "../parts/access.js";
import { mapFields } from "../parts/details.js";
import { explainWithMap } from "../parts/duplicates.js";
import { field, form } from "../parts/forms.js";
import { pageHead } from "../parts/layout.js";
import { login, loginPage } from "../session.js";
import { Draft, chooseDraft } from "../upload/drafts.js";
import { findings } from "../upload/findings.js";
import { importPanel } from "../upload/import.js";
import { otherDrafts } from "../upload/others.js";
import { layoutOf, readLevel } from "../upload/reading.js";
import { earlierReport } from "../upload/report.js";
import { sendMap } from "../upload/sending.js";
import { Studio } from "../upload/studio.js";
import { explain } from "../words.js";

/** @import { Content } from "../upload/drafts.js" */

/** @type {File | null} A collection file that waits while its owner logs in. */
let waiting = null;

/** @param {unknown} error */
function describe(error) {
  const needsLogin = error instanceof ApiError && error.problem.code === "login_required";
  if (!needsLogin) return explainWithMap(error);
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
 * @param {boolean} isRevision
 * @param {AbortSignal} signal
 * @returns {Promise<Content>}
 */
async function copyMap(id, isRevision, signal) {
  const map = await openMap(encodeURIComponent(id), signal);
  const { title, description, tags, grid, covered_storages, visibility, created_at } = map;
  const designer = map.designer ?? (isRevision || map.author === login()?.name ? null : map.author);
  chooseDraft();
  setAddress("/upload", { replace: true });
  return {
    title,
    designer,
    description,
    tags,
    grid: asText(map),
    layout: { grid, covered_storages },
    visibility,
    revises: isRevision ? { id: map.id, created_at, title } : undefined,
  };
}

/** @param {import("../upload/drafts.js").Original} original */
const revisionLead = (original) => [
  "The revision takes the place of ",
  h("a", { href: mapPage(original) }, h("bdi", {}, original.title)),
  " in the lists and in your collections. The old map keeps its records, and leads to the new one.",
];

/**
 * @param {import("../types.js").Visit} visit
 * @returns {Promise<import("../types.js").View>}
 */
export default async function upload({ query, signal }) {
  const original = query.get("revise") ?? query.get("copy");
  const copy = original ? await copyMap(original, query.has("revise"), signal) : null;
  const kept = new Draft(signal);
  if (copy) kept.save(copy);
  // After an upload the draft is gone, but going back finds the map in the history entry.
  /** @type {Content} */
  const draft = kept.content ?? history.state?.uploaded ?? {};
  const details = mapFields(draft);
  const access = accessFields(draft);
  let { revises, attempt } = draft;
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
    return { ...details.values(), ...access.values(), grid: text, ...rest, revises, attempt };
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
    const sent = content();
    // A revision inherits the access of the old map.
    const body = { ...details.values(), ...(revises ? {} : access.values()), ...level };
    const map = await sendMap({ body, revises }, attempt, (latest) => {
      attempt = latest;
      saveDraft();
    });
    kept.save(null);
    const page = mapPage(map, null, map.share_key);
    // Going back to mend a revision revises the new map.
    const { id, created_at, title } = map;
    const uploaded = { ...sent, attempt: undefined, revises: revises && { id, created_at, title } };
    if (!isLeft()) keepInHistory({ uploaded });
    const next = isLeft() ? h("a", { href: page }, "Open it") : "Share this page's address.";
    leaveFor(page, {
      notice: [revises ? "The revision is published. " : "Your map is uploaded. ", next],
    });
  }

  function stopRevising() {
    revises = undefined;
    kept.save(content());
    here().refresh();
  }

  const legend = "# wall, X box, O storage, P player, space for floor. XSB works too.";
  const fields = [
    field("Map text", studio.textArea, legend),
    details.fields,
    !revises && access.fields,
  ];
  const uploadForm = form({
    fields,
    submit: [icon("upload"), revises ? "Publish the revision" : "Upload the map"],
    beside: revises && button("Make it a new map", stopRevising),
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
  const title = revises ? "Revise a map" : "Upload";
  return {
    title,
    content: [
      pageHead(title, revises ? revisionLead(revises) : lead, [choose, chooser]),
      otherDrafts(kept.key),
      outcome,
      report,
      halves,
    ],
  };
}
