// A move as it is entered, square by square, by narrowing down the routes that the engine listed.

/** @import { Move, Route } from "./api.js" */

export class Entry {
  /** @type {string[]} The piece in hand, and the squares that it has landed on. */
  path = [];
  #legal;

  /** @param {Move[]} legal */
  constructor(legal) {
    this.#legal = legal;
  }

  get #fitting() {
    return this.#legal.filter(({ squares }) => this.path.every((square, index) => squares[index] === square));
  }

  /** The squares of the pieces that can move. */
  get movable() {
    return this.#legal.filter(({ squares }) => squares.length > 1).map(({ squares }) => squares[0]);
  }

  /** The squares on which a piece can be placed. */
  get free() {
    return this.#legal.filter(({ squares }) => squares.length === 1).map(({ squares }) => squares[0]);
  }

  get mustCapture() {
    return this.#legal.length > 0 && this.#legal.every(({ captured }) => captured.length > 0);
  }

  /** Where the piece in hand can land next. */
  get targets() {
    const landed = this.path.length;
    return landed ? this.#fitting.flatMap(({ squares }) => squares.slice(landed, landed + 1)) : [];
  }

  /** By square, the moves that end there, further off than the next landing. */
  get #farEnds() {
    /** @type {Map<string, Set<string>>} */
    const names = new Map();
    const near = [...this.targets, this.path.at(-1)];
    for (const { name, squares } of this.path.length ? this.#fitting : []) {
      const end = squares[squares.length - 1];
      if (!near.includes(end)) names.set(end, (names.get(end) ?? new Set()).add(name));
    }
    return names;
  }

  /** The end squares of longer moves, where only one move ends on that square. */
  get beyond() {
    return [...this.#farEnds].filter(([, moves]) => moves.size === 1).map(([end]) => end);
  }

  /** @param {string} end */
  isInDoubt(end) {
    return (this.#farEnds.get(end)?.size ?? 0) > 1;
  }

  /** The move that the path spells, if it may end here. With an empty path, that is a pass. */
  get whole() {
    return this.#fitting.find(({ squares }) => squares.length === this.path.length);
  }

  /** @returns {Route} */
  get soFar() {
    const jumps = Math.max(0, this.path.length - 1);
    const [route] = this.#fitting;
    return { ...route, squares: this.path, captured: route?.captured.slice(0, jumps) ?? [] };
  }

  /**
   * Takes the piece in hand to this square, or places one there, if that is legal.
   * @param {string} square
   * @returns {Route | null} The part of the route that the piece has just covered.
   */
  goTo(square) {
    const landed = this.path.length;
    if (this.targets.includes(square) || this.free.includes(square)) {
      this.path = [...this.path, square];
    } else if (this.beyond.includes(square)) {
      this.path = this.#fitting.find(({ squares }) => squares.at(-1) === square)?.squares ?? [];
    } else {
      return null;
    }
    const from = Math.max(0, landed - 1);
    return { squares: this.path.slice(from), captured: this.soFar.captured.slice(from) };
  }
}
