// The course of a game: moves, the computer's turns, taking back, and the ways of ending.

import * as api from "./api.js";
import { keepSitting } from "./storage.js";
import { attempt, dismiss } from "./trouble.js";

/** @import { Catalog, Move, Replay, Route, Scoresheet, Side } from "./api.js" */
/** @import { Board } from "./board.js" */
/** @import { Sitting, Terms } from "./storage.js" */

/** Milliseconds before the computer moves, at the least, so that the eye can follow. */
const PAUSE = { replying: 250, watching: 600 };

/** Fires `change` whenever there is something new to draw. */
export class Table extends EventTarget {
  /** A word to the player, until the next thing happens. */
  remark = "";
  /** @type {{ ply: number, route: Route } | null} A move that is still being shown. */
  underway = null;
  /** @type {Move | null} */
  hint = null;
  isReviewing = false;
  /** Whether asking for the computer's move has failed. */
  isStalled = false;
  /** @type {Scoresheet | null} A game that nobody chose. Until it is played, it does not replace the kept one. */
  standIn = null;
  /** Calls off what was asked about an earlier state of the game. */
  #questions = new AbortController();
  #board;

  /**
   * @param {Catalog} catalog
   * @param {Board} board
   * @param {Sitting} sitting
   * @param {Replay} replay
   */
  constructor(catalog, board, sitting, replay) {
    super();
    this.catalog = catalog;
    this.#board = board;
    this.sitting = sitting;
    this.replay = replay;
  }

  get game() {
    return api.gameNamed(this.catalog, this.sitting.sheet.game);
  }

  get plies() {
    return this.replay.moves.length;
  }

  get result() {
    return this.sitting.sheet.result ?? this.replay.result;
  }

  get toMove() {
    return this.replay.positions[this.plies].to_move;
  }

  get isHumansTurn() {
    return !this.result && !this.sitting.isWatching && this.sitting.humans.includes(this.toMove);
  }

  /** Whether the board takes a move now. */
  get isOpen() {
    return this.isHumansTurn && this.sitting.cursor === this.plies && !this.underway;
  }

  /** The ply that taking back returns to, or -1. */
  get undoesTo() {
    const { humans, ending, drawnPlies } = this.sitting;
    if (ending) return this.plies;
    const earlier = this.replay.positions.slice(0, -1);
    const ply = earlier.findLastIndex(({ to_move }) => humans.length === 0 || humans.includes(to_move));
    return ply < drawnPlies ? -1 : ply;
  }

  /** The scoresheet as it is saved, with the result and any review. */
  get annotated() {
    const { sheet } = this.sitting.review ?? this.sitting;
    /** @type {Scoresheet["tags"]} */
    const forfeit = this.sitting.ending === "time" ? [["Termination", "time forfeit"]] : [];
    return { ...sheet, result: this.result, tags: [...sheet.tags, ...forfeit] };
  }

  /** @param {Partial<Sitting>} [changes] */
  update(changes) {
    Object.assign(this.sitting, changes);
    if (this.sitting.sheet !== this.standIn) keepSitting(this.sitting);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} remark */
  tell(remark) {
    this.remark = remark;
    this.update();
  }

  #interrupt() {
    this.#questions.abort();
    this.#questions = new AbortController();
    Object.assign(this, { remark: "", hint: null, isReviewing: false, isStalled: false });
    dismiss();
    return this.#questions.signal;
  }

  /**
   * Puts another game, or another state of this one, on the table.
   * @param {Sitting} sitting
   * @param {string} [remark]
   */
  async seat(sitting, remark = "") {
    const replay = await api.replay(sitting.sheet);
    Object.assign(this, { sitting, replay, underway: null });
    this.goOn(remark);
  }

  /** Lets the computer move, if it is its turn. */
  goOn(remark = "") {
    const signal = this.#interrupt();
    this.tell(remark);
    if (this.result || this.isHumansTurn) return;
    const { sheet, level, clock, humans, isWatching } = this.sitting;
    if (humans.length === 0 && !isWatching) return;
    const turn = { sheet, level, move_seconds: clock?.move_seconds };
    attempt(async () => {
      const pause = new Promise((resolve) => setTimeout(resolve, isWatching ? PAUSE.watching : PAUSE.replying));
      this.#stall(false);
      try {
        const [move] = await Promise.all([api.move(turn, signal), pause]);
        signal.throwIfAborted();
        await this.play(move.name, undefined, remark);
      } catch (error) {
        if (!signal.aborted) this.#stall(true);
        throw error;
      }
    }, signal);
  }

  /** @param {boolean} isStalled */
  #stall(isStalled) {
    if (isStalled === this.isStalled) return;
    this.isStalled = isStalled;
    this.tell("");
  }

  /**
   * Adds a move to the game.
   * @param {string} name
   * @param {{ route: Route, shown: Promise<void> }} [byHand] A move that the board shows already.
   * @param {string} [remark] A word that the player has had no time to read.
   */
  async play(name, byHand, remark = "") {
    const { signal } = this.#questions;
    const { sheet } = this.sitting;
    const ply = this.plies;
    if (byHand) {
      this.underway = { ply, route: byHand.route };
      this.update();
    }
    const replay = await api.replay({ ...sheet, moves: [...sheet.moves, name] }).catch((error) => {
      this.underway = null;
      this.update();
      throw error;
    });
    if (signal.aborted) {
      this.underway = null;
      return this.update();
    }
    const later = this.#interrupt();
    const isFollowing = this.sitting.cursor === ply;
    const moves = [...sheet.moves, replay.moves[ply].name];
    Object.assign(this, { replay, remark });
    Object.assign(this.sitting, { sheet: { ...sheet, moves }, touched: null, review: null, turnBegan: Date.now() });
    if (isFollowing) await this.#show(ply, byHand);
    else this.update();
    if (!later.aborted && !this.result && !this.isHumansTurn) this.goOn();
  }

  /**
   * Steps over one move, and lets it be seen.
   * @param {number} ply
   * @param {{ route: Route, shown: Promise<void> }} [byHand]
   */
  async #show(ply, byHand) {
    const underway = (this.underway = { ply, route: byHand?.route ?? this.replay.moves[ply] });
    this.update({ cursor: ply + 1 });
    await (byHand?.shown ?? this.#board.glide(underway.route));
    if (this.underway === underway) this.underway = null;
    this.update();
  }

  /** @param {number} ply */
  goTo(ply) {
    const { cursor } = this.sitting;
    if (ply < 0 || ply > this.plies || ply === cursor) return;
    Object.assign(this, { remark: "", underway: null });
    if (ply === cursor + 1) return void this.#show(cursor);
    this.update({ cursor: ply });
    if (ply === cursor - 1) this.#board.glide({ squares: this.replay.moves[ply].squares.toReversed(), captured: [] });
  }

  undo() {
    const { sheet, isFlipped } = this.sitting;
    const earlier = api.upTo(sheet, this.undoesTo);
    attempt(() => this.seat({ ...sitDown(earlier, this.sitting), isFlipped, isWatching: false }));
  }

  /** Drops the later moves, and gives the player the side that is to move in the position shown. */
  playOn() {
    const { sheet, cursor, humans, isFlipped } = this.sitting;
    const sides = humans.length === 2 ? humans : [this.replay.positions[cursor].to_move];
    const earlier = named(api.upTo(sheet, cursor), sides);
    // A board without ends is upright for either player, so there the players change places.
    const changesPlaces = !this.game.has_ends && (humans[0] === "white") !== (sides[0] === "white");
    attempt(() => this.seat(sitDown(earlier, { ...this.sitting, humans: sides }, isFlipped !== changesPlaces)));
  }

  /**
   * @param {Side} loser
   * @param {"resignation" | "time"} ending
   */
  end(loser, ending) {
    if (this.result) return;
    const sheet = { ...this.sitting.sheet, result: api.other(loser) };
    Object.assign(this.sitting, { sheet, ending, touched: null, cursor: this.plies });
    this.goOn();
  }

  /** Lets the computer play both sides from here, or stops it. */
  toggleWatching() {
    Object.assign(this.sitting, { isWatching: !this.sitting.isWatching, cursor: this.plies });
    this.goOn();
  }

  askForHint() {
    const { signal } = this.#questions;
    this.tell("Looking for a good move…");
    attempt(async () => {
      const { candidates } = await api.analysis(this.sitting.sheet, signal);
      const { touched } = this.sitting;
      this.hint = candidates.find(({ move }) => !touched || move.squares[0] === touched)?.move ?? null;
      this.tell(this.hint ? `Try ${this.hint.name}.` : "");
    }, signal);
  }

  review() {
    // A move by the computer would call the review off.
    if (this.sitting.isWatching) this.toggleWatching();
    const { signal } = this.#questions;
    attempt(async () => {
      this.isReviewing = true;
      this.update();
      try {
        this.sitting.review = await api.review(this.sitting.sheet, signal);
      } finally {
        if (!signal.aborted) this.isReviewing = false;
        this.update();
      }
    }, signal);
  }
}

/**
 * A sitting at the end of a scoresheet.
 * @param {Scoresheet} sheet
 * @param {Terms} terms
 * @param {boolean} [isFlipped]
 * @returns {Sitting}
 */
export function sitDown(sheet, { humans, level, clock, touchAndMove, drawnPlies }, isFlipped = false) {
  const fresh = { isWatching: humans.length === 0, ending: null, touched: null, review: null, turnBegan: Date.now() };
  const cursor = sheet.moves.length;
  const terms = { humans, level, clock, touchAndMove, drawnPlies: Math.min(drawnPlies, cursor) };
  return { sheet, ...terms, isFlipped, cursor, ...fresh };
}

/**
 * The scoresheet with the names of who plays it now.
 * @param {Scoresheet} sheet
 * @param {Side[]} humans
 * @returns {Scoresheet}
 */
export function named(sheet, humans) {
  const name = (/** @type {Side} */ side) => (humans.includes(side) ? "Human" : "Crownhead");
  const others = sheet.tags.filter(([tag]) => !/^(black|white)$/i.test(tag));
  return { ...sheet, tags: [...others, ["Black", name("black")], ["White", name("white")]] };
}
