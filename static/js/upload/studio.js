// A map in the making: its text, its picture and the service's findings, kept in step.

import { button, fill, h, icon, setAvailable } from "../dom.js";
import { letterOf } from "../game/input.js";
import { asText } from "../game/notation.js";
import { countPushes, plain } from "../game/rules.js";
import { explain } from "../words.js";
import { Easel } from "./easel.js";
import { findings, marks, verdictLine } from "./findings.js";
import { painted } from "./painting.js";
import { asFile, checkLayout, layoutOf, readLevel } from "./reading.js";
import { shapingTools } from "./tools.js";
import { testPlay } from "./trial.js";

/** @import { Layout, Point, Validation } from "../types.js" */
/** @import { Shape } from "./shaping.js" */
/** @typedef {Pick<Validation, "title" | "designer" | "description">} Credit */

/**
 * @typedef {object} Sketch
 * @property {string} text in any format
 * @property {Layout | null} [layout] what the text stands for, if the page wrote it
 * @property {string | null} [solution] from test play, or from the file that the layout came from
 * @property {Credit} [credit] what the file or the pasted text said about the level
 */

/** How long the map must stay as it is before it is checked. */
const [PAUSE_AFTER_TYPING_MS, PAUSE_AFTER_STROKE_MS] = [350, 30];
/** Typing is one step of undo until it pauses for this long. */
const TYPING_STEP_MS = 1000;

/** @param {Validation} found */
const creditOf = ({ title, designer, description }) => ({ title, designer, description });

export class Studio {
  /** @type {Sketch} */
  sketch = { text: "" };
  /** What the picture shows. */
  shown = plain("");
  /** @type {{earlier: Sketch[], later: Sketch[]}} The nearest step is the last of each. */
  #history = { earlier: [], later: [] };
  /** Whether the picture waits for the service, since the text last read was not XOP. */
  #isForeign = false;
  /** @type {Validation | null} The service's reading of the present sketch, once it has come. */
  #found = null;
  #typedAt = -Infinity;
  #isReplacingAll = false;
  /** Text of several lines can arrive as one `beforeinput` event and many `input` events. */
  #isNewEdit = false;
  #timer = 0;
  #checking = new AbortController();
  #options;
  #trial;
  #easel = new Easel((cells, symbol, startsStroke) => this.#paint(cells, symbol, startsStroke));
  #verdict = h("p", { class: "dash live-verdict", role: "status" });
  #findings = h("div", { class: "findings", "aria-live": "polite" });
  #undo = button([icon("undo"), "Undo"], () => this.#travel("earlier"), { title: "Undo (Ctrl-Z)" });
  #redo = button([icon("redo"), "Redo"], () => this.#travel("later"), { title: "Redo (Ctrl-Y)" });

  /** @type {HTMLTextAreaElement} */
  textArea = h("textarea", {
    class: "map-text",
    rows: 8,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "characters",
    required: true,
    onbeforeinput: (event) => this.#beforeTyping(event),
    oninput: (event) => this.#afterTyping(event),
  });

  /**
   * @param {object} options
   * @param {AbortSignal} options.signal
   * @param {() => void} options.onChange
   * @param {(file: Blob | null) => void} options.onCollection null when the text is not one
   */
  constructor(options) {
    const { signal } = (this.#options = options);
    const stage = this.#easel.element;
    this.#trial = testPlay(this, stage, signal);
    stage.append(
      this.#verdict,
      h(
        "div",
        { class: "dash" },
        h("div", { class: "row" }, this.#undo, this.#redo),
        this.#trial.button,
      ),
      h("div", { class: "dash helps" }, shapingTools(this)),
    );
    this.element = h("div", { class: "stack" }, stage, this.#trial.element, this.#findings);
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {Sketch} sketch */
  restore(sketch) {
    this.#show(sketch);
  }

  /**
   * One step that can be undone.
   * @param {Sketch} sketch
   */
  replace(sketch) {
    this.#beginStep();
    this.#show(sketch);
  }

  /**
   * @param {Layout} layout
   * @param {Validation} found the service's reading of the file that holds it
   */
  open(layout, found) {
    const { solution } = found;
    this.replace({ text: asText(layout), layout, solution, credit: creditOf(found) });
  }

  /** @param {(shape: Shape) => Shape} change */
  async reshape(change) {
    const { sketch } = this;
    if (!sketch.layout && !this.#found && sketch.text.trim()) await this.#checkOrSayWhy(false);
    if (sketch !== this.sketch || !(sketch.layout || this.#found || !sketch.text.trim())) return;
    const { layout, solution } = change({ layout: this.shown, solution: this.#solution });
    if (layout.grid)
      this.replace({ text: asText(layout), layout, solution, credit: sketch.credit });
  }

  /**
   * Keeps a win of test play, unless a shorter one is kept already.
   * @param {Layout} layout
   * @param {string} solution
   */
  offerSolution(layout, solution) {
    const kept = this.#solution;
    const gain = kept
      ? countPushes(kept) - countPushes(solution) || kept.length - solution.length
      : 0;
    if (gain < 0) return false;
    this.sketch = { ...this.sketch, layout, solution };
    this.#options.onChange();
    this.#checkOrSayWhy(true);
    return true;
  }

  /** The level to upload. It fails with the first error, if the text has no valid level. */
  async level() {
    const { layout, solution } = this.sketch;
    const found = this.#found ?? (await this.#check(false));
    if (!found) throw new Error("this text is not a single level: import it as a collection");
    const read = layout ?? layoutOf(found);
    if (!found.valid || !read) throw new Error(found.errors[0].message);
    return { ...read, solution: solution ?? found.solution };
  }

  get #solution() {
    return this.sketch.solution ?? this.#found?.solution;
  }

  #beginStep() {
    this.#history.earlier.push(this.sketch);
    this.#history.later = [];
    this.#typedAt = -Infinity;
  }

  /** @param {"earlier" | "later"} way */
  #travel(way) {
    const sketch = this.#history[way].pop();
    if (!sketch) return;
    this.#history[way === "earlier" ? "later" : "earlier"].push(this.sketch);
    this.#typedAt = -Infinity;
    this.#show(sketch);
  }

  /**
   * The other fields, and test play, have an undo of their own.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const control = /** @type {Element} */ (event.target).closest("input, textarea, dialog");
    const isElsewhere = control ? control !== this.textArea : this.#easel.element.hidden;
    const key = letterOf(event);
    if (isElsewhere || event.altKey || !(event.ctrlKey || event.metaKey)) return;
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    this.#travel(key === "z" && !event.shiftKey ? "earlier" : "later");
  }

  /** @param {InputEvent} event */
  #beforeTyping(event) {
    const { selectionStart, selectionEnd, value } = this.textArea;
    this.#isReplacingAll = selectionEnd - selectionStart === value.length;
    this.#isNewEdit = true;
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    this.#travel(event.inputType === "historyUndo" ? "earlier" : "later");
  }

  /** @param {InputEvent} event */
  #afterTyping({ inputType, data, timeStamp }) {
    const isOneKey = !/Paste|Drop|Cut|Drag/.test(inputType) && (data ?? "").length <= 1;
    const goesOn = isOneKey && !this.#isReplacingAll && timeStamp - this.#typedAt < TYPING_STEP_MS;
    if (this.#isNewEdit && !goesOn) this.#beginStep();
    this.#isNewEdit = false;
    if (isOneKey) this.#typedAt = timeStamp;
    // Text that replaces all there was is another level.
    const credit = this.#isReplacingAll ? undefined : this.sketch.credit;
    this.#show({ text: this.textArea.value, credit }, PAUSE_AFTER_TYPING_MS);
  }

  /**
   * @param {Point[]} cells
   * @param {string} symbol
   * @param {boolean} startsStroke
   */
  #paint(cells, symbol, startsStroke) {
    const layout = cells.reduce((layout, cell) => painted(layout, cell, symbol), this.shown);
    if (startsStroke) this.#beginStep();
    this.#show({ text: asText(layout), layout, credit: this.sketch.credit });
  }

  /** @param {Sketch} sketch */
  #show(sketch, pause = PAUSE_AFTER_STROKE_MS) {
    const { text, layout } = (this.sketch = sketch);
    this.#found = null;
    this.#trial.stop();
    // Assigning moves the caret, even when the value is the same.
    if (this.textArea.value !== text) this.textArea.value = text;
    const isBlank = !text.trim();
    if (layout || isBlank) this.#isForeign = Boolean(layout && layout.grid !== text);
    if (layout || !this.#isForeign) this.#draw(layout ?? plain(text));
    this.#easel.mark([], []);
    setAvailable(this.#undo, this.#history.earlier.length > 0);
    setAvailable(this.#redo, this.#history.later.length > 0);
    this.#options.onCollection(null);
    this.#options.onChange();

    clearTimeout(this.#timer);
    // The service stops its search when the request is abandoned.
    this.#checking.abort();
    this.#checking = new AbortController();
    if (isBlank) return this.#note("Paint on the grid, paste a map, or drop a file on this page.");
    fill(this.#verdict, verdictLine(null));
    this.#timer = setTimeout(() => this.#checkOrSayWhy(true), pause);
  }

  /** @param {boolean} solve */
  async #checkOrSayWhy(solve) {
    const { sketch } = this;
    await this.#check(solve).catch((error) => {
      if (sketch === this.sketch) this.#note(`Not checked. ${explain(error)}`);
    });
  }

  /**
   * Shows what the service makes of the sketch, unless it has changed meanwhile.
   * @param {boolean} solve false for only the reading, which does not wait for a search
   */
  async #check(solve) {
    const { sketch } = this;
    const { onChange, onCollection } = this.#options;
    const signal = AbortSignal.any([
      this.#options.signal,
      ...(solve ? [this.#checking.signal] : []),
    ]);
    const file = asFile(sketch.text);
    const found = await (sketch.layout
      ? checkLayout({ ...sketch.layout, solution: sketch.solution }, { solve, signal })
      : readLevel(file, { solve, signal }));
    if (sketch !== this.sketch || (this.#found && !solve)) return found;
    this.#found = found;
    if (!found) {
      this.#draw(plain(""));
      this.#note("This text is not a single level.");
      onCollection(file);
      return found;
    }
    if (!sketch.layout) {
      const read = layoutOf(found);
      this.#isForeign = read !== null && found.format !== "xop";
      this.#draw(read ?? plain(sketch.text));
      if (Object.values(creditOf(found)).some(Boolean)) sketch.credit = creditOf(found);
      onChange();
    }
    fill(this.#verdict, verdictLine(found));
    fill(this.#findings, findings(found, this.#solution));
    this.#easel.mark(marks(found), found.blamed ?? []);
    return found;
  }

  /** @param {Layout} layout */
  #draw(layout) {
    this.shown = layout;
    this.#easel.show(layout);
  }

  /** @param {string} message */
  #note(message) {
    fill(this.#verdict, message);
    fill(this.#findings);
  }
}
