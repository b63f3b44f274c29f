// The exercise "Try again": the player goes through one side's mistakes, and looks for a better move at each.

import * as api from "./api.js";
import { button, part, say } from "./dom.js";
import { attempt } from "./errors.js";
import { sheetTo } from "./tree.js";

/** @import { ByHand, Table } from "./table.js" */

/** Fires `change` when it begins and when it ends. */
export class Retry extends EventTarget {
  /** @type {number[]} The nodes that the mistakes led to. */
  #mistakes = [];
  #index = 0;
  #isSolved = false;
  #words = "";
  /** @type {number} Where the exercise has put the cursor. Going elsewhere ends it. */
  #shown = 0;
  #table;

  /** @param {Table} table */
  constructor(table) {
    super();
    this.#table = table;
    table.addEventListener("seat", () => this.#end());
    button("give-up").onclick = () => this.#reveal();
    button("next-mistake").onclick = () => this.#ask(this.#index + 1);
    button("stop-trying").onclick = () => {
      this.#end();
      table.update();
    };
  }

  get isActive() {
    return this.#mistakes.length > 0;
  }

  /** Whether a move on the board is an answer. */
  get isAsking() {
    return this.isActive && !this.#isSolved;
  }

  get #mistake() {
    return this.#table.tree.nodes[this.#mistakes[this.#index]];
  }

  /** @param {number[]} mistakes */
  begin(mistakes) {
    this.#mistakes = mistakes;
    this.dispatchEvent(new Event("change"));
    this.#ask(0);
    part("table").scrollIntoView({ block: "start" });
  }

  #end() {
    if (!this.isActive) return;
    this.#mistakes = [];
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} index */
  #ask(index) {
    const table = this.#table;
    if (index === this.#mistakes.length) {
      this.#end();
      return table.tell("That was the last mistake.");
    }
    this.#index = index;
    this.#isSolved = false;
    this.#words = `${this.#mistake.move}${this.#mistake.verdict?.mark} was played here. Find a better move.`;
    this.#shown = table.view.positions[this.#mistakes[index]].parent ?? 0;
    table.goTo(this.#shown);
    table.update();
  }

  /**
   * Judges the player's answer. Only a good move is added to the tree.
   * @param {string} name
   * @param {ByHand} [byHand]
   */
  async judge(name, byHand) {
    const table = this.#table;
    const mistake = this.#mistake;
    const sheet = sheetTo(table.view, table.cursor);
    const { mark } = await api.verdict({ ...sheet, moves: [...sheet.moves, name] });
    if (!this.isAsking || mistake !== this.#mistake) return;
    if (name === mistake.verdict?.better || (!mark && name !== mistake.move)) {
      return this.#solve(name, `Yes, ${name} is a good move.`, byHand);
    }
    this.#words =
      name === mistake.move ? `${name} is what was played. Try another.` : `${name} is no good either. Try again.`;
  }

  #reveal() {
    const better = this.#mistake.verdict?.better ?? "";
    attempt(() => this.#solve(better, `Better was ${better}.`));
  }

  /**
   * @param {string} name
   * @param {string} words
   * @param {ByHand} [byHand]
   */
  async #solve(name, words, byHand) {
    this.#isSolved = true;
    this.#words = words;
    await this.#table.change({ edit: { add: name } }, { byHand });
  }

  draw() {
    const { cursor, tree } = this.#table;
    const isGone = this.isActive && !tree.nodes[this.#mistakes[this.#index]]?.verdict;
    if (isGone || (this.isAsking && cursor !== this.#shown)) this.#end();
    part("retrying").hidden = !this.isActive;
    part("moves").hidden = this.isActive;
    if (!this.isActive) return;
    say("retry-title", `Mistake ${this.#index + 1} of ${this.#mistakes.length}`);
    say("retry-words", this.#words);
    button("give-up").hidden = this.#isSolved;
    button("next-mistake").textContent = this.#isSolved ? "Next" : "Skip";
    button("next-mistake").classList.toggle("primary", this.#isSolved);
  }
}
