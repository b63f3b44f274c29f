// Reviewing a line, and what the review found: the course of the game and each side's mistakes.

import * as api from "./api.js";
import { element, find, part, watchForChange } from "./dom.js";
import { pathTo } from "./tree.js";
import { attempt } from "./trouble.js";

/** @import { Side } from "./api.js" */
/** @import { Retry } from "./retry.js" */
/** @import { Table } from "./table.js" */

const FAULTS = [
  ["?!", "dubious move", "dubious moves"],
  ["?", "mistake", "mistakes"],
  ["??", "blunder", "blunders"],
];

export class Review {
  /** @type {{ of: unknown, question: AbortController } | null} A review under way, and the tree that it is of. */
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
  }

  get isRunning() {
    return this.#running !== null;
  }

  begin() {
    const table = this.#table;
    // A move by the computer would call the review off.
    if (table.play?.is_watching) table.amend({ is_watching: false });
    const question = new AbortController();
    const review = async () => {
      await table.inTurn(async () => {});
      const cursor = table.lineEnd;
      const running = (this.#running = { of: table.tree, question });
      table.tell("");
      try {
        const answer = await api.review({ ...table.view.state, cursor }, question.signal);
        await table.inTurn(async () => {
          question.signal.throwIfAborted();
          table.accept({ ...answer, state: { ...answer.state, play: table.play } }, cursor, "moves");
        });
      } finally {
        if (this.#running === running) this.#running = null;
        table.update();
      }
    };
    attempt(review, question.signal);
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
    const { tree, cursor } = this.#table;
    if (this.#running && this.#running.of !== tree) {
      this.#running.question.abort();
      this.#running = null;
    }
    const line = this.#line;
    part("summary").hidden = line.length === 0;
    if (line.length === 0) return;
    const course = find("course", SVGSVGElement);
    const plies = line.indexOf(cursor) + 1;
    for (const [name, value] of Object.entries({ x1: plies, x2: plies, y1: -1, y2: 1 })) {
      course.lastElementChild?.setAttribute(name, String(value));
    }
    if (!this.#isAnother(tree, line.at(-1))) return;

    const values = line.map((node) => tree.nodes[node].verdict?.value ?? 0);
    const heights = values.map((value, ply) => `L${ply + 1} ${-value}`).join("");
    course.setAttribute("viewBox", `0 -1 ${values.length} 2`);
    course.firstElementChild?.setAttribute("d", `M0 1V${-values[0]}${heights}V1z`);
    course.onclick = (event) => {
      const { left, width } = course.getBoundingClientRect();
      this.#table.goTo([0, ...line][Math.round(((event.x - left) / width) * values.length)]);
    };
    part("tally").replaceChildren(this.#tally(line, "black"), this.#tally(line, "white"));
  }

  /**
   * @param {number[]} line
   * @param {Side} side
   */
  #tally(line, side) {
    const { tree, view, game } = this.#table;
    const markOf = (/** @type {number} */ node) => tree.nodes[node].verdict?.mark;
    const mistakes = line.filter((node) => markOf(node) && view.positions[node].to_move !== side);
    const counts = FAULTS.flatMap(([symbol, one, many]) => {
      const count = mistakes.filter((node) => markOf(node) === symbol).length;
      return count ? [`${count} ${count === 1 ? one : many}`] : [];
    });
    const again = element("button", "", "Try again");
    again.ariaLabel = `Try ${game.sides[side]}'s mistakes again`;
    again.onclick = () => this.#retry.begin(mistakes);
    const words = element("span", "", `${game.sides[side]}: ${counts.join(", ") || "no mistakes"}`);
    return element("p", "", words, ...(mistakes.length ? [again] : []));
  }
}
