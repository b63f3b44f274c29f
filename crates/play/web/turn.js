// The player's turn: the piece in hand, and touch and move.

import * as api from "./api.js";
import { watchForChange } from "./dom.js";
import { Entry } from "./entry.js";
import { attempt, sentence } from "./trouble.js";

/** @import { Move } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { Table } from "./table.js" */

export class Turn {
  /** Whether the player has said that the next touch is only to arrange a piece. */
  isArranging = false;
  #entry = new Entry([]);
  #isAnother = watchForChange();
  #table;
  #board;

  /**
   * @param {Table} table
   * @param {Board} board
   */
  constructor(table, board) {
    this.#table = table;
    this.#board = board;
  }

  /** The move being entered. It has no routes unless the board takes a move. */
  get entry() {
    const { replay, isOpen, sitting } = this.#table;
    if (this.#isAnother(replay, isOpen, sitting.touched)) {
      const bound = sitting.touched ? [sitting.touched] : [];
      const allowed = replay.legal.filter(({ squares }) => bound.every((square) => square === squares[0]));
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
    if (!table.isOpen || this.#goTo(square, false)) return;
    if (entry.path.length > 1) {
      return square === this.inHand ? this.finish() : this.putBack();
    }
    if (table.sitting.touched) return table.tell(square === table.sitting.touched ? "" : this.#obligation());
    if (!entry.movable.includes(square)) {
      const isOwn = this.#board.piece(square)?.dataset.piece?.startsWith(table.toMove);
      entry.path = [];
      const stuck = entry.mustCapture ? "You must capture, with a marked piece." : "That piece cannot move.";
      return table.tell(isOwn && entry.free.length === 0 ? stuck : "");
    }
    if (table.sitting.touchAndMove && !this.isArranging) {
      table.remark = "";
      return table.update({ touched: square });
    }
    entry.path = square === this.inHand ? [] : [square];
    const remark = this.isArranging ? `You arrange the piece on ${square}, and need not move it.` : "";
    this.isArranging = false;
    table.tell(remark);
  }

  /** @param {string} square Where a dragged piece was let go. It goes back if it cannot land there. */
  drop(square) {
    this.#goTo(square, true);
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
    const { replay } = this.#table;
    if (!route) return;
    attempt(async () => {
      if (this.#table.isOpen && this.#table.replay === replay) await this.#table.play(route.name, { route, shown });
    });
  }

  putBack() {
    const { touched } = this.#table.sitting;
    this.entry.path = touched && this.#table.isOpen ? [touched] : [];
    this.#table.tell("");
  }

  toggleArranging() {
    this.entry.path = [];
    this.isArranging = !this.isArranging;
    this.#table.tell("");
  }

  #obligation() {
    return `Touch and move: you must move the piece on ${this.#table.sitting.touched}.`;
  }

  /**
   * Plays a move that was typed or picked from a list, and tells whether it was legal.
   * @param {string} text
   */
  async playNamed(text) {
    const table = this.#table;
    const { sheet, touched } = table.sitting;
    if (!table.isOpen) return false;
    /** @type {Move} */
    let move;
    try {
      move = (await api.replay({ ...sheet, moves: [...sheet.moves, text] })).moves[sheet.moves.length];
    } catch (error) {
      if (!(error instanceof api.Refusal)) throw error;
      table.tell(sentence(error));
      return false;
    }
    if (table.sitting.sheet !== sheet) return false;
    if (touched && move.squares[0] !== touched) {
      table.tell(this.#obligation());
      return false;
    }
    attempt(() => table.play(move.name));
    return true;
  }
}
