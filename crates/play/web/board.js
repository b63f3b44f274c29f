// The drawn board: squares, pieces, marks and arrows.

import { drawing, element, shape, watchForChange } from "./dom.js";

/** @import { Game, Route } from "./api.js" */

/** Milliseconds for one step or jump. */
const STEP_DURATION = 220;
const sides = /** @type {const} */ (["black", "white"]);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** @type {Map<string, { cell: HTMLElement, column: number, row: number }>} */
  #squares = new Map();
  /** @type {Map<string, HTMLElement>} */
  #pieces = new Map();
  #arrows = shape("svg", { class: "arrows" });
  #isAnother = watchForChange();
  #game;

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   */
  constructor(root, game) {
    this.root = root;
    this.#game = game;
  }

  get columns() {
    return this.#game.files;
  }

  get anySquare() {
    return this.#game.squares[0].name;
  }

  /**
   * Lays out the squares, unless the game and the orientation are unchanged.
   * @param {Game} game
   * @param {boolean} isFlipped Whether Black is at the bottom.
   */
  setUp(game, isFlipped) {
    if (!this.#isAnother(game, isFlipped)) return;
    const { files, ranks, squares } = (this.#game = game);
    const focused = this.root.querySelector(":focus");
    const usesAll = squares.length === files * ranks;
    const cells = [];
    this.#squares.clear();
    this.#pieces.clear();
    for (let row = 0; row < ranks; row++) {
      for (let column = 0; column < files; column++) {
        const [file, rank] = isFlipped ? [files - 1 - column, row] : [column, ranks - 1 - row];
        const name = squares.find((square) => square.file === file && square.rank === rank)?.name;
        const isDark = usesAll ? (file + rank) % 2 === 0 : name !== undefined;
        const cell = element("div", isDark ? "square dark" : "square");
        if (/^\d/.test(squares[0].name)) {
          if (name) cell.append(element("span", "", name));
        } else {
          if (column === 0) cell.append(element("span", "", String(rank + 1)));
          if (row === ranks - 1) cell.append(element("span", "file", String.fromCharCode(97 + file)));
        }
        Object.assign(cell, { tabIndex: cells.length ? -1 : 0, role: "button", ariaLabel: "not played on" });
        if (name) {
          cell.dataset.square = name;
          this.#squares.set(name, { cell, column, row });
        }
        cells.push(cell);
      }
    }
    this.root.style.setProperty("--files", String(files));
    this.root.style.setProperty("--ranks", String(ranks));
    this.#arrows.setAttribute("viewBox", `0 0 ${files} ${ranks}`);
    this.root.replaceChildren(...cells, this.#arrows);
    for (const [side, goals] of Object.entries(game.goals)) {
      for (const goal of goals) this.cell(goal)?.append(element("i", `goal ${side}`));
    }
    if (focused) (this.cell(focused.getAttribute("data-square") ?? "") ?? this.cell(this.anySquare))?.focus();
  }

  /** @param {string} square */
  cell(square) {
    return this.#squares.get(square)?.cell;
  }

  /** @param {string} square */
  piece(square) {
    return this.#pieces.get(square);
  }

  /**
   * Shows a position, with the part of a move that has been made so far. Pieces that stay put are not redrawn.
   * @param {string} letters One for each square: `b`, `w`, a capital for a king, or a dot.
   * @param {Route | null} underway
   */
  place(letters, underway) {
    const wanted = new Map(this.#game.squares.map(({ name }, index) => [name, letters[index]]));
    if (underway && underway.squares.length > 1) {
      const [from] = underway.squares;
      const mover = wanted.get(from) ?? ".";
      const isCrowned = underway.squares.length > (underway.crowned_after ?? Infinity);
      if (this.#game.lifts_at_once) for (const square of underway.captured) wanted.set(square, ".");
      wanted.set(from, ".").set(underway.squares.at(-1) ?? from, isCrowned ? mover.toUpperCase() : mover);
    }
    for (const [square, letter] of wanted) {
      const current = this.#pieces.get(square);
      if ((current?.dataset.letter ?? ".") !== letter) {
        if (current) this.#remove(square, current);
        if (letter !== ".") this.#add(square, letter);
      }
      const isTaken = underway?.captured.includes(square) && underway.squares.at(-1) !== square;
      const piece = this.#pieces.get(square);
      piece?.classList.toggle("taken", Boolean(isTaken));
      this.cell(square)?.setAttribute("data-label", `${square}, ${piece?.dataset.piece ?? "empty"}`);
    }
  }

  /**
   * @param {string} square
   * @param {string} letter
   */
  #add(square, letter) {
    const side = letter.toLowerCase() === "b" ? "black" : "white";
    const kind = letter === letter.toLowerCase() ? "man" : this.#game.fox_squares.length ? "fox" : "king";
    const piece = element("div", "piece", drawing(kind, side));
    Object.assign(piece.dataset, { letter, on: square, piece: `${side} ${kind}` });
    piece.style.translate = this.#offset(square);
    this.#pieces.set(square, piece);
    this.root.append(piece);
  }

  /**
   * @param {string} square
   * @param {HTMLElement} piece
   */
  #remove(square, piece) {
    this.#pieces.delete(square);
    delete piece.dataset.on;
    if (!piece.classList.contains("taken") || reducedMotion.matches) return piece.remove();
    piece.animate({ opacity: 0 }, STEP_DURATION).onfinish = () => piece.remove();
  }

  /** @param {string} square */
  #offset(square) {
    const { column = 0, row = 0 } = this.#squares.get(square) ?? {};
    return `${column * 100}% ${row * 100}%`;
  }

  /**
   * Animates the piece that stands at a route's end along that route, jump by jump.
   * @param {Route} route
   */
  async glide({ squares, captured }) {
    const piece = this.#pieces.get(squares.at(-1) ?? "");
    if (!piece || squares.length < 2 || reducedMotion.matches) return;
    const stops = squares.map((square) => ({ translate: this.#offset(square), zIndex: 3, easing: "ease-in-out" }));
    const duration = STEP_DURATION * (squares.length - 1);
    piece.animate(stops, duration);
    for (const [jump, square] of captured.entries()) {
      const timing = {
        duration: STEP_DURATION / 2,
        delay: STEP_DURATION * (jump + 0.5),
        fill: /** @type {const} */ ("backwards"),
      };
      this.#pieces.get(square)?.animate([{ opacity: 1, offset: 0 }], timing);
    }
    // An animation in a hidden tab may never report its end.
    await new Promise((resolve) => setTimeout(resolve, duration));
  }

  /** @param {Record<string, string[]>} marks The squares that get each class; the others lose it. */
  mark(marks) {
    for (const [square, { cell }] of this.#squares) {
      for (const [name, squares] of Object.entries(marks)) cell.classList.toggle(name, squares.includes(square));
      const spoken = Object.entries({ selected: "in hand", forced: "must capture", target: "can go here" })
        .filter(([name]) => cell.classList.contains(name))
        .map(([, words]) => words);
      const goals = sides.filter((side) => this.#game.goals[side].includes(square));
      cell.ariaLabel = [
        cell.dataset.label,
        ...spoken,
        ...goals.map((side) => `goal for ${this.#game.sides[side]}`),
      ].join(", ");
    }
  }

  /** @param {Route[]} routes The moves to draw as arrows, or as rings if they place a piece. The first stands out. */
  point(routes) {
    this.#arrows.replaceChildren(...routes.filter(({ squares }) => squares.length).map((route) => this.#arrow(route)));
  }

  /** @param {Route} route */
  #arrow({ squares }) {
    const centres = squares.map((square) => {
      const { column = 0, row = 0 } = this.#squares.get(square) ?? {};
      return [column + 0.5, row + 0.5];
    });
    const [x, y] = centres[centres.length - 1];
    if (centres.length === 1) return shape("g", {}, shape("circle", { cx: x, cy: y, r: 0.34 }));
    const [beforeX, beforeY] = centres[centres.length - 2];
    const angle = Math.atan2(y - beforeY, x - beforeX);
    const shaft = centres.with(-1, [x - 0.4 * Math.cos(angle), y - 0.4 * Math.sin(angle)]);
    const transform = `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`;
    const head = shape("polygon", { points: "0,0 -0.45,0.27 -0.45,-0.27", transform });
    return shape("g", {}, shape("polyline", { points: shaft.join(" ") }), head);
  }
}

/**
 * Whether Black's end of the board is drawn at the bottom. Where neither side has an end of its own, a1 starts
 * at the bottom left for either player.
 * @param {Game} game
 * @param {boolean} isFlipped Whether Black sits at the bottom.
 * @param {string[]} humans The sides that people play.
 */
export function isTurned(game, isFlipped, humans) {
  const near = humans.length === 1 ? humans[0] : game.first;
  return isFlipped !== (!game.has_ends && near === "black");
}
