// Hints from the service, and the optional warning that the position is lost.

import { send } from "../api.js";
import { button, fill, h, icon } from "../dom.js";
import { recall, remember } from "../storage.js";
import { noteHelp } from "../wins.js";
import { count, explain, moment } from "../words.js";
import { WAYS, directionOf } from "./rules.js";

/** @import { Child } from "../dom.js" */
/** @import { Schemas } from "../types.js" */

/** A run of pushes is checked once, when it pauses for this long. */
const WARNING_PAUSE_MS = 200;
const WARNS = "warn-when-lost";

export class Coach {
  #player;
  #live;
  #signal;
  #asking = new AbortController();
  #timer = 0;
  #pushes = -1;
  /** @type {(() => void) | null} Carries out the advice on show. */
  #follow = null;
  /** @type {HTMLInputElement} */
  #warns = h("input", {
    type: "checkbox",
    checked: recall(WARNS) === true,
    onchange: () => {
      remember(WARNS, this.#warns.checked);
      this.#restart();
    },
  });
  message = h("p", { class: "advice", role: "status" });
  hintButton = button([icon("bulb"), "Hint"], () => this.hint(), {
    class: "button small",
    title: "Hint (H). Again to follow it",
    "aria-keyshortcuts": "H",
  });
  warningSwitch = h("label", { class: "option" }, this.#warns, "Warn when lost");

  /**
   * @param {import("./player.js").Player} player
   * @param {import("../map/live.js").LiveMap} live
   * @param {AbortSignal} signal
   */
  constructor(player, live, signal) {
    this.#player = player;
    this.#live = live;
    this.#signal = signal;
  }

  /** Advice holds until a box moves, since a walk changes no push that can be made. */
  afterMove() {
    if (this.#pushes !== this.#player.game.pushes) this.#restart();
  }

  /** Forgets the advice, and checks the position if the visitor wants warnings. */
  #restart() {
    const { game } = this.#player;
    this.#pushes = game.pushes;
    this.#stop();
    this.#say(null);
    if (!this.#warns.checked || game.isWon || this.#live.hiddenUntil) return;
    const warn = async () => {
      // A warning that fails is not worth an interruption: the next push tries again.
      // It has no login, since the service would count every check as a hint taken.
      const hint = await this.#ask({ token: null, query: { key: this.#live.key } }).catch(
        () => null,
      );
      if (hint?.status !== "unsolvable") return;
      // How far to undo is a hint, which would mark the win as assisted.
      if (hint.undo) this.#say("This position is lost. Undo, or ask for a hint.");
      else this.#sayLost(null);
    };
    this.#timer = setTimeout(warn, WARNING_PAUSE_MS);
  }

  /** For a position that was replaced, which may have as many pushes as the old one. */
  forget() {
    this.#pushes = -1;
  }

  /** Asks for a hint, or follows the one on show. */
  async hint() {
    const player = this.#player;
    player.finishWalk();
    if (this.#follow) return this.#follow();
    if (player.game.isWon) return;
    const { hiddenUntil, map } = this.#live;
    if (hiddenUntil) return this.#say(`No hints or warnings until ${moment(hiddenUntil)}.`);
    this.#stop();
    this.#say([icon("busy"), " Thinking…"]);
    const start = player.game.player;
    try {
      const hint = await this.#ask({ token: this.#live.editToken });
      if (hint && (hint.status !== "unknown" || hint.undo)) noteHelp(map);
      if (hint?.status === "solvable") this.#sayPush(start, hint.moves ?? "");
      else if (hint?.status === "unsolvable") this.#sayLost(hint.undo);
      else if (hint) this.#sayUnknown(hint.undo);
    } catch (error) {
      this.#say(explain(error));
    }
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#asking.abort();
    this.#asking = new AbortController();
  }

  /**
   * @param {import("../api.js").Options} options
   * @returns {Promise<Schemas["Hint"] | null>} null if a box has moved meanwhile
   */
  async #ask(options) {
    const signal = AbortSignal.any([this.#signal, this.#asking.signal]);
    const body = { moves: this.#player.game.lurd };
    try {
      const hint = await send("POST", `${this.#live.path}/hint`, { ...options, body, signal });
      return signal.aborted ? null : hint;
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }

  /**
   * @param {number} start where the player stood when the hint was asked for
   * @param {string} moves a walk, and then one push
   */
  #sayPush(start, moves) {
    const player = this.#player;
    const { grid } = player.game;
    const ways = [...moves].map(directionOf);
    const way = ways[ways.length - 1];
    const box = ways.reduce((cell, way) => Number(grid.neighbour(cell, way)), start);
    const { x, y } = grid.point(box);
    const place = h("span", { class: "unseen" }, ` It is at line ${y + 1}, column ${x + 1}.`);
    this.#say([`Push the marked box ${WAYS[way]}.`, place], "Push it", () => player.push(box, way));
    player.point({ box, way });
  }

  /** @param {number | null | undefined} undo */
  #sayLost(undo) {
    if (!undo) return this.#say("This map cannot be won, even from its start.");
    this.#offerUndo("This position is lost.", undo);
  }

  /** @param {number | null | undefined} undo */
  #sayUnknown(undo) {
    const text = "The solver found no way to win from here in the time that it has.";
    if (undo) this.#offerUndo(`${text} It knows one from an earlier position.`, undo);
    else this.#say(text);
  }

  /**
   * @param {string} text
   * @param {number} pushes
   */
  #offerUndo(text, pushes) {
    const label = `Undo ${count(pushes, "push", "pushes")}`;
    this.#say(text, label, () => this.#player.undoPushes(pushes));
  }

  /**
   * @param {Child} text
   * @param {string} label of the button that follows the advice
   * @param {(() => void) | null} follow
   */
  #say(text, label = "", follow = null) {
    if (this.message.contains(document.activeElement)) this.#player.focus();
    this.#follow = follow;
    this.#player.point(null);
    const action = follow && button(label, follow, { class: "button small primary" });
    fill(this.message, text && h("span", {}, text), action);
  }
}
