// The player's turn: the piece in hand, and touch and move.

import { capital, watchForChange } from "./dom.js";
import { Entry } from "./entry.js";
import { attempt, errorText } from "./errors.js";
import { Refusal } from "./refusal.js";

/** @import { Board } from "./board.js" */
/** @import { Retry } from "./retry.js" */
/** @import { Table } from "./table.js" */

export class Turn {
  /** Whether the player has said that the next touch is only to arrange a piece. */
  isArranging = false;
  #entry = new Entry([]);
  #isAnother = watchForChange();
  #table;
  #board;
  #retry;

  /**
   * @param {Table} table
   * @param {Board} board
   * @param {Retry} retry
   */
  constructor(table, board, retry) {
    this.#retry = retry;
    this.#table = table;
    this.#board = board;
  }

  /** The move being entered. It has no routes unless the board takes a move. */
  get entry() {
    const { choices, isOpen, touched } = this.#table;
    if (this.#isAnother(choices, isOpen, touched)) {
      const bound = touched ? [touched] : [];
      const allowed = (choices?.legal ?? []).filter(({ squares }) => bound.every((square) => square === squares[0]));
      this.#entry = new Entry(isOpen ? allowed : []);
      this.#entry.path = isOpen ? bound : [];
      this.isArranging = false;
    }
    return this.#entry;
  }

  /** The square of the piece in hand. */
  get inHand() {
    return this.entry.path.at(-1);
  }

  /** @param {string} square An empty name is a square that is not played on. */
  touch(square) {
    const { entry } = this;
    const table = this.#table;
    if (!table.isOpen || this.#goTo(square, false) || this.#askForWay(square)) return;
    if (entry.path.length > 1 && square === this.inHand) return this.finish();
    if (entry.path.length > 1) return this.putBack();
    if (table.touched) return table.tell(square === table.touched ? "" : this.#obligation());
    // Putting a piece down is no touch.
    if (square === this.inHand) return this.putBack();
    if (!entry.movable.includes(square)) {
      const isOwn = this.#board.piece(square)?.dataset.piece?.startsWith(table.position.to_move);
      entry.path = [];
      return table.tell(isOwn && entry.free.length === 0 ? this.#whyStuck(square) : "");
    }
    if (table.isAtGame && table.play?.touch_and_move && !this.isArranging) return table.bind(square);
    entry.path = [square];
    const remark = this.isArranging ? `You arrange the piece on ${square}, and need not move it.` : "";
    this.isArranging = false;
    table.tell(remark);
  }

  /** @param {string} square */
  #whyStuck(square) {
    const rule = this.#table.choices?.rules[square];
    if (rule) return `${capital(rule)}.`;
    return this.entry.mustCapture ? "You must capture, with a marked piece." : "That piece cannot move.";
  }

  /** @param {string} square Where a dragged piece was let go. It goes back if it cannot land there. */
  drop(square) {
    if (!this.#goTo(square, true)) this.#askForWay(square);
  }

  /**
   * If several moves of the piece in hand end on this square, asks the player which way to go, and returns true.
   * @param {string} square
   */
  #askForWay(square) {
    const { entry } = this;
    if (!entry.isInDoubt(square)) return false;
    const landings = [...new Set(entry.targets)].join(" or ");
    this.#table.tell(`More than one way leads to ${square}: go by ${landings}.`);
    return true;
  }

  /**
   * @param {string} square
   * @param {boolean} isThere Whether the player has carried the piece there.
   */
  #goTo(square, isThere) {
    const { entry } = this;
    const way = entry.goTo(square);
    if (!way) return false;
    this.#table.tell("");
    const shown = isThere ? Promise.resolve() : this.#board.glide(way);
    if (entry.targets.length === 0) this.finish(shown);
    return true;
  }

  /** Ends the move where the piece stands, or passes, if that is legal. */
  finish(shown = Promise.resolve()) {
    const route = this.entry.whole;
    const table = this.#table;
    const { choices } = table;
    if (!route) return;
    const options = { byHand: { route, shown }, now: Date.now() };
    attempt(async () => {
      if (table.isOpen && table.choices === choices) await this.#make(route.name, options);
    });
  }

  /** @type {Table["move"]} */
  async #make(name, options) {
    if (!this.#retry.isAsking) return this.#table.move(name, options);
    await this.#retry.judge(name, options?.byHand);
    this.entry.path = [];
    this.#table.update();
  }

  putBack() {
    const { touched, isOpen } = this.#table;
    this.entry.path = touched && isOpen ? [touched] : [];
    this.#table.tell("");
  }

  toggleArranging() {
    this.entry.path = [];
    this.isArranging = !this.isArranging;
    this.#table.tell("");
  }

  #obligation() {
    return `Touch and move: you must move the piece on ${this.#table.touched}.`;
  }

  /**
   * Plays a move that was typed or picked from a list, and tells whether the text was accepted. A piece's square alone
   * touches the piece, and so does a move that it cannot make, as in the terminal.
   * @param {string} text
   * @param {number} now When the player made it.
   */
  async playNamed(text, now) {
    const table = this.#table;
    // The choices of a position that was only just stepped to may still be on their way.
    await table.enqueue(async () => {});
    if (!table.takesMove) {
      table.tell(table.isAtGame && table.toMove ? "Sorry, it is not your turn." : "Sorry, the game is over here.");
      return false;
    }
    const [start = "", rest] =
      text
        .trim()
        .toLowerCase()
        .match(/^([a-z]?\d+)(.*)/)
        ?.slice(1) ?? [];
    const { entry } = this;
    if (!rest && [...entry.movable, ...entry.targets, ...entry.beyond].includes(start)) {
      if (start !== this.inHand) this.touch(start);
      return true;
    }
    try {
      await this.#make(text, { now });
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const binds = table.isAtGame && table.play?.touch_and_move && this.entry.movable.includes(start);
      if (binds && start !== this.inHand) this.touch(start);
      table.tell(errorText(error));
      return false;
    }
  }
}
