// A stored map and the visitor's standing on it. Every part of a page reads this one copy.

import { ApiError, get } from "../api.js";
import { announce, onChange } from "../changes.js";
import { pageKey } from "../navigation.js";
import { editToken, login } from "../session.js";

/** @import { Standing, StoredMap, Verification } from "../types.js" */

const RETRY_MS = 3000;

/** @param {Verification} verification */
export const isPending = ({ status }) => status === "queued" || status === "running";

/** @param {Pick<StoredMap, "solution_hidden_until">} map */
export const stillHidden = ({ solution_hidden_until: until }) =>
  until && Date.parse(until) > Date.now() ? until : null;

export class LiveMap {
  /** @type {Standing | null} Null for a guest, and until the first refresh. */
  standing = null;
  /** Whether the map has been deleted. */
  isGone = false;
  #signal;
  /** @type {(() => void)[]} */
  #watchers = [];
  /** The number of the last refresh that was started, and of the last that was shown. */
  #turns = { started: 0, shown: 0 };
  /** @type {AbortController | null} */
  #waiting = null;

  /**
   * @param {StoredMap} map
   * @param {AbortSignal} signal
   */
  constructor(map, signal) {
    this.map = map;
    this.path = `/maps/${map.id}`;
    /** Opens a private map for a request that has no login. */
    this.key = map.share_key ?? pageKey();
    this.#signal = signal;
    onChange("records", signal, () => this.tryRefresh());
    onChange(`map ${map.id}`, signal, () => this.tryRefresh());
    const onReturn = () => document.hidden || this.tryRefresh();
    document.addEventListener("visibilitychange", onReturn, { signal });
  }

  /** Claiming a map, here or elsewhere, ends its edit token. */
  get editToken() {
    return (!this.map.author && editToken(this.map)) || undefined;
  }

  /** The time until which this visitor gets no solution and no hint, if it is still to come. */
  get hiddenUntil() {
    const isOwner = this.editToken || this.standing?.solution_hidden === false;
    return isOwner ? null : stillHidden(this.map);
  }

  /** @param {() => void} watcher called after each refresh */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** To be called after a request has changed the map, its ratings or its records. */
  changed() {
    announce(`map ${this.map.id}`);
  }

  async loadStanding() {
    this.standing = await this.#fetchStanding();
  }

  async refresh() {
    const turn = ++this.#turns.started;
    try {
      const [map, standing] = await Promise.all([
        get(this.path, { signal: this.#signal }),
        this.#fetchStanding(),
      ]);
      if (turn < this.#turns.shown) return;
      this.#turns.shown = turn;
      Object.assign(this, { map, standing });
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      this.isGone = true;
    }
    if (!this.#signal.aborted) for (const watcher of this.#watchers) watcher();
  }

  /** If this fails, the page keeps the facts that it has. */
  tryRefresh() {
    return this.refresh().catch(() => {});
  }

  /** Waits for the verdict, through outages too, and refreshes when it comes. */
  async followVerdict() {
    if (this.#waiting) return;
    const waiting = (this.#waiting = new AbortController());
    const signal = AbortSignal.any([this.#signal, waiting.signal]);
    const isOpen = () => isPending(this.map.verification) && !this.isGone && !signal.aborted;
    while (isOpen()) {
      const found = await get(`${this.path}/verification`, { query: { wait: 30 }, signal }).catch(
        () => null,
      );
      if (!signal.aborted && !(found && isPending(found))) await this.tryRefresh();
      if (isOpen()) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    if (this.#waiting === waiting) this.#waiting = null;
  }

  stopFollowing() {
    this.#waiting?.abort();
    this.#waiting = null;
  }

  /** @returns {Promise<Standing | null>} */
  async #fetchStanding() {
    return login() && get(`${this.path}/me`, { signal: this.#signal });
  }
}
