// Reviewing a line, and what the review found: the course of the game and each side's mistakes.

import * as api from "./api.js";
import { element, find, part, say, watchForChange } from "./dom.js";
import { attempt } from "./errors.js";
import { withReview } from "./merge.js";
import { pathTo } from "./tree.js";

/** @import { Side } from "./api.js" */
/** @import { Retry } from "./retry.js" */
/** @import { Table } from "./table.js" */

const SIDES = /** @type {const} */ (["black", "white"]);
const FAULTS = [
  ["?!", "dubious move", "dubious moves"],
  ["?", "mistake", "mistakes"],
  ["??", "blunder", "blunders"],
];

export class Review {
  /** @type {AbortController | null} The review under way. Only another game on the table calls it off. */
  #running = null;
  #isAnother = watchForChange();
  #table;
  #retry;

  /**
   * @param {Table} table
   * @param {Retry} retry
   */
  constructor(table, retry) {
    this.#table = table;
    this.#retry = retry;
    table.addEventListener("seat", (event) => {
      if (!this.#running || !(/** @type {CustomEvent} */ (event).detail)) return;
      table.remark = `The review is stopped, since its game has left the board. ${table.remark}`.trim();
      this.#running.abort();
      this.#running = null;
    });
  }

  get isRunning() {
    return this.#running !== null;
  }

  begin() {
    const table = this.#table;
    const request = new AbortController();
    const { signal } = request;
    const review = async () => {
      await table.enqueue(async () => {});
      if (this.#running) return;
      const sent = table.tree;
      this.#running = request;
      table.tell("");
      try {
        const { state } = await api.review({ tree: sent, cursor: table.lineEnd, play: null }, signal);
        await table.enqueue(async () => {
          const { cursor } = table;
          const answer = await table.ask({}, { tree: withReview(table.tree, sent, state.tree) });
          signal.throwIfAborted();
          table.accept(answer, cursor, "study");
          // Going back to an earlier table would now lose the review.
          if (!table.lost?.isOfThisGame) table.lost = null;
          table.overtakeLoss();
          table.remark = SIDES.map((side) => this.#summary(this.#line, side).words).join(". ") + ".";
        });
      } finally {
        if (this.#running === request) this.#running = null;
        table.update();
      }
    };
    attempt(review, signal);
  }

  /** The reviewed moves that the cursor is among, or has turned off from. */
  get #line() {
    const { view, tree, cursor } = this.#table;
    const isReviewed = (/** @type {number} */ node) => tree.nodes[node].verdict;
    const line = pathTo(view, cursor).filter(isReviewed);
    for (let next; (next = tree.nodes[line.at(-1) ?? 0].branches.find(isReviewed));) line.push(next);
    return line;
  }

  draw() {
    const { tree, cursor, game } = this.#table;
    const line = this.#line;
    part("summary").hidden = line.length === 0;
    if (line.length === 0) return;
    const course = find("course", SVGSVGElement);
    const plies = line.indexOf(cursor) + 1;
    for (const [name, value] of Object.entries({ x1: plies, x2: plies, y1: -1, y2: 1 })) {
      course.lastElementChild?.setAttribute(name, String(value));
    }
    if (!this.#isAnother(tree, line.at(-1))) return;

    say("course-title", `Expected score for ${game.sides.white}, move by move`);
    const values = line.map((node) => tree.nodes[node].verdict?.value ?? 0);
    const heights = values.map((value, ply) => `L${ply + 1} ${-value}`).join("");
    course.setAttribute("viewBox", `0 -1 ${values.length} 2`);
    course.firstElementChild?.setAttribute("d", `M0 1V${-values[0]}${heights}V1z`);
    course.onclick = (event) => {
      const { left, width } = course.getBoundingClientRect();
      this.#table.goTo([0, ...line][Math.round(((event.x - left) / width) * values.length)]);
    };
    part("tally").replaceChildren(...SIDES.map((side) => this.#tally(line, side)));
  }

  /**
   * @param {number[]} line
   * @param {Side} side
   */
  #summary(line, side) {
    const { tree, view, game } = this.#table;
    const markOf = (/** @type {number} */ node) => tree.nodes[node].verdict?.mark;
    const mistakes = line.filter((node) => markOf(node) && view.positions[node].to_move !== side);
    const counts = FAULTS.flatMap(([symbol, one, many]) => {
      const count = mistakes.filter((node) => markOf(node) === symbol).length;
      return count ? [`${count} ${count === 1 ? one : many}`] : [];
    });
    return { mistakes, words: `${game.sides[side]}: ${counts.join(", ") || "no mistakes"}` };
  }

  /**
   * @param {number[]} line
   * @param {Side} side
   */
  #tally(line, side) {
    const { game } = this.#table;
    const { mistakes, words } = this.#summary(line, side);
    const again = element("button", "", "Try again");
    again.ariaLabel = `Try ${game.sides[side]}'s mistakes again`;
    again.onclick = () => this.#retry.begin(mistakes);
    return element("p", "", element("span", "", words), ...(mistakes.length ? [again] : []));
  }
}
