// Uploads in the making. A tab never writes over a draft that another tab has open or has changed:
// it goes on under a new key.

import { browser, recall, remember, tab } from "../storage.js";

/**
 * @typedef {import("../parts/details.js").Details & Partial<Omit<import("./studio.js").Sketch, "text">> &
 *   import("../parts/access.js").Access & {grid?: string, tags?: string[], revises?: Original,
 *   attempt?: import("./sending.js").Attempt}} Content
 */
/** @typedef {import("../types.js").MapName & {title: string}} Original */
/** @typedef {Content & {open_in?: string | null, saved_at?: number}} Stored */

/** The first draft's key. The others have a suffix. */
const FIRST = "draft";
const TAB_KEY = "draft-key";

const randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Not in the tab's storage, which a duplicated tab inherits. */
const THIS_TAB = randomName();

/** Every draft, the latest first. */
export function allDrafts() {
  const drafts = browser
    .keysFrom(FIRST)
    .map((key) => ({ key, /** @type {Stored} */ content: recall(key) }));
  return drafts.sort((one, other) => (other.content.saved_at ?? 0) - (one.content.saved_at ?? 0));
}

/**
 * Chooses the draft that this tab opens next.
 * @param {string} key by default a new one
 */
export function chooseDraft(key = `${FIRST}.${randomName()}`) {
  tab.remember(TAB_KEY, key);
  return key;
}

/** This tab's draft. In a new tab that is the latest one. */
export class Draft {
  /** @param {AbortSignal} signal */
  constructor(signal) {
    /** @type {string} */
    this.key = chooseDraft(tab.recall(TAB_KEY) ?? allDrafts()[0]?.key);
    /** @type {Stored | null} As this tab last read or wrote it. */
    this.content = recall(this.key);
    this.#setOpen(true);
    addEventListener("pagehide", () => this.#setOpen(false), { signal });
    addEventListener("pageshow", () => this.#setOpen(true), { signal });
    signal.addEventListener("abort", () => this.#setOpen(false));
  }

  /** @param {Content | null} content null for a blank draft, or one that has been uploaded */
  save(content) {
    if (!this.#isMine()) this.key = chooseDraft();
    this.content = content && { ...content, open_in: THIS_TAB, saved_at: Date.now() };
    remember(this.key, this.content);
  }

  #isMine() {
    /** @type {Stored | null} */
    const stored = recall(this.key);
    const isFree = (stored?.open_in ?? THIS_TAB) === THIS_TAB;
    return !stored || (isFree && stored.saved_at === this.content?.saved_at);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    const stored = recall(this.key);
    if (stored && this.#isMine())
      remember(this.key, { ...stored, open_in: isOpen ? THIS_TAB : null });
  }
}
