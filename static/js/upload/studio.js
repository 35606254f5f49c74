// A map in the making: its text, its picture and the service's findings, kept in step.

import { button, fill, h, icon, setAvailable } from "../dom.js";
import { asText } from "../game/notation.js";
import { plain } from "../game/rules.js";
import { explain } from "../words.js";
import { Easel } from "./easel.js";
import { findings, marks } from "./findings.js";
import { painted } from "./painting.js";
import { asFile, checkLayout, layoutOf, readLevel } from "./reading.js";

/** @import { Layout, Validation } from "../types.js" */
/** @typedef {Pick<Validation, "title" | "designer" | "description">} Credit */

/**
 * @typedef {object} Sketch
 * @property {string} text in any format
 * @property {Layout | null} [layout] what the text stands for, if the page wrote it
 * @property {string | null} [solution] saved in the file that the layout came from
 * @property {Credit} [credit] what the file or the pasted text said about the level
 */

const PAUSE_MS = 350;
const EMPTY_ROOM = `########\n${"#      #\n".repeat(4)}########\n`;

/** @param {Validation} found */
const creditOf = ({ title, designer, description }) => ({ title, designer, description });

export class Studio {
  /** @type {Sketch} */
  sketch = { text: "" };
  /** @type {Sketch[]} As it was before each stroke or file. */
  #earlier = [];
  /** What the picture shows. */
  #shown = plain("");
  /** Whether the picture waits for the service, since the text last read was not XOP. */
  #isForeign = false;
  #timer = 0;
  #options;
  #easel = new Easel((cells, symbol, startsStroke) => this.#paint(cells, symbol, startsStroke));
  #findings = h("div", { class: "findings", "aria-live": "polite" });
  #undo = button([icon("undo"), "Undo"], () => this.#show(this.#earlier.pop() ?? this.sketch));

  /** @type {HTMLTextAreaElement} */
  textArea = h("textarea", {
    class: "map-text",
    rows: 8,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "characters",
    required: true,
    onbeforeinput: () => {
      const { selectionStart, selectionEnd, value } = this.textArea;
      // Text that replaces all there was is another level.
      if (selectionEnd - selectionStart === value.length) this.sketch = { text: value };
    },
    oninput: () => this.#show({ text: this.textArea.value, credit: this.sketch.credit }),
  });

  /**
   * @param {object} options
   * @param {AbortSignal} options.signal
   * @param {() => void} options.onChange
   * @param {(file: Blob | null) => void} options.onCollection null when the text is not one
   */
  constructor(options) {
    this.#options = options;
    const tools = [
      this.#undo,
      button("Empty room", () => this.#replace({ text: EMPTY_ROOM, layout: plain(EMPTY_ROOM) })),
      button("Clear", () => this.#replace({ text: "" })),
    ];
    this.#easel.element.append(h("div", { class: "dash" }, h("div", { class: "row" }, tools)));
    this.element = h("div", { class: "stack" }, this.#easel.element, this.#findings);
  }

  /** @param {Sketch} sketch */
  restore(sketch) {
    this.#show(sketch);
  }

  /**
   * @param {Layout} layout
   * @param {Validation} found the service's reading of the file that holds it
   */
  open(layout, found) {
    const { solution } = found;
    this.#replace({ text: asText(layout), layout, solution, credit: creditOf(found) });
  }

  /** The level to upload. It fails with the first error, if the text has no valid level. */
  async level() {
    const { layout, solution } = this.sketch;
    if (layout) return { ...layout, solution };
    const found = await this.#check();
    if (!found) throw new Error("this text is not a single level: import it as a collection");
    const read = layoutOf(found);
    if (!found.valid || !read) throw new Error(found.errors[0].message);
    return { ...read, solution: found.solution };
  }

  /**
   * @param {{x: number, y: number}[]} cells
   * @param {string} symbol
   * @param {boolean} startsStroke
   */
  #paint(cells, symbol, startsStroke) {
    const layout = cells.reduce((layout, cell) => painted(layout, cell, symbol), this.#shown);
    if (startsStroke) this.#earlier.push(this.sketch);
    this.#show({ text: asText(layout), layout, credit: this.sketch.credit });
  }

  /** @param {Sketch} sketch */
  #replace(sketch) {
    this.#earlier.push(this.sketch);
    this.#show(sketch);
  }

  /** @param {Sketch} sketch */
  #show(sketch) {
    const { text, layout } = (this.sketch = sketch);
    // Assigning moves the caret, even when the value is the same.
    if (this.textArea.value !== text) this.textArea.value = text;
    const isBlank = !text.trim();
    if (layout || isBlank) this.#isForeign = Boolean(layout?.covered_storages.length);
    if (layout || !this.#isForeign) this.#draw(layout ?? plain(text));
    this.#easel.mark([]);
    setAvailable(this.#undo, this.#earlier.length > 0);
    this.#options.onCollection(null);
    this.#options.onChange();

    clearTimeout(this.#timer);
    if (isBlank) return this.#note("Paint on the grid, paste a map, or drop a file on this page.");
    const check = () =>
      this.#check().catch((error) => {
        if (sketch === this.sketch) this.#note(`Not checked. ${explain(error)}`, "bad");
      });
    this.#timer = setTimeout(check, PAUSE_MS);
  }

  /** Shows what the service makes of the sketch, unless it has changed meanwhile. */
  async #check() {
    clearTimeout(this.#timer);
    const { sketch } = this;
    const { signal, onChange, onCollection } = this.#options;
    const file = asFile(sketch.text);
    const found = await (sketch.layout
      ? checkLayout(sketch.layout, signal)
      : readLevel(file, signal));
    if (sketch !== this.sketch) return found;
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
    fill(this.#findings, findings(found));
    this.#easel.mark(marks(found));
    return found;
  }

  /** @param {Layout} layout */
  #draw(layout) {
    this.#shown = layout;
    this.#easel.show(layout);
  }

  /** @param {string} message */
  #note(message, kind = "") {
    fill(this.#findings, h("p", { class: `note ${kind}` }, message));
  }
}
