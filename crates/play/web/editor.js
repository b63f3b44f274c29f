// Setting up a position, piece by piece or from a FEN.

import * as api from "./api.js";
import { Board, isTurned } from "./board.js";
import { button, drawing, element, find, part } from "./dom.js";
import { attempt, errorText } from "./errors.js";
import { followKeys, squareOf } from "./input.js";
import { offerNewGame } from "./new-game.js";
import { Refusal } from "./refusal.js";

/** @import { Setup, Side } from "./api.js" */
/** @import { Table } from "./table.js" */

const dialog = find("editing", HTMLDialogElement);
const fen = find("edited-fen", HTMLInputElement);
const mover = find("mover", HTMLSelectElement);

export class Editor {
  /** The letter that a touch puts on a square, or takes off it. */
  #letter = "b";
  /** @type {Setup} */
  #setup = { pieces: "", to_move: "black", fen: null, fault: null };
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #table;
  #board;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#board = new Board(part("edited-board"), table.game);
    this.#board.root.onclick = (event) => this.#touch(squareOf(event.target));
    followKeys(this.#board, { touch: (square) => this.#touch(square), inHand: undefined, putBack() {} });
    mover.onchange = () => {
      // Read now: an earlier change that is still queued redraws the menu with the old side.
      const to_move = mover.value;
      this.#change(({ pieces }) => ({ pieces, to_move }));
    };
    fen.oninput = () => this.#change(() => ({ fen: fen.value }));
    fen.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      // The key would otherwise press the button that gets the focus back, and open the editor again.
      event.preventDefault();
      this.#finish((fen) => this.#study(fen));
    };
    button("clear").onclick = () =>
      this.#change(({ pieces, to_move }) => ({ pieces: ".".repeat(pieces.length), to_move }));
    button("reset").onclick = () => this.#change(() => ({ fen: table.game.fen }));
    button("study-position").onclick = () => this.#finish((fen) => this.#study(fen));
    button("play-position").onclick = () => this.#finish(async (fen) => offerNewGame(table, table.game.name, fen));
  }

  open() {
    const { game, position, sitting, play } = this.#table;
    const sides = /** @type {Side[]} */ (["black", "white"]);
    const letters = game.fox_squares.length ? "Bw" : game.has_kings ? "bBwW" : "bw";
    mover.replaceChildren(...sides.map((side) => new Option(`${game.sides[side]} to move`, side)));
    part("palette").replaceChildren(...[...letters, "."].map((letter) => this.#tool(letter)));
    this.#choose(letters[0]);
    this.#board.setUp(game, isTurned(game, sitting.isFlipped, play?.humans ?? []));
    this.#setup = { ...position, fault: null };
    this.#draw();
    dialog.showModal();
  }

  /** @param {string} letter */
  #tool(letter) {
    const { sides, fox_squares } = this.#table.game;
    const side = letter.toLowerCase() === "b" ? "black" : "white";
    const kind = letter === letter.toLowerCase() ? "man" : fox_squares.length ? "fox" : "king";
    const tool = element("button", "", letter === "." ? "✕" : drawing(kind, side));
    tool.ariaLabel = tool.title =
      letter === "." ? "Take off" : fox_squares.length ? sides[side] : `${sides[side]} ${kind}`;
    tool.value = letter;
    tool.onclick = () => this.#choose(letter);
    return tool;
  }

  /** @param {string} letter */
  #choose(letter) {
    this.#letter = letter;
    for (const tool of part("palette").querySelectorAll("button")) tool.ariaPressed = String(tool.value === letter);
  }

  /** @param {string} square */
  #touch(square) {
    const index = this.#table.game.squares.findIndex(({ name }) => name === square);
    const letter = this.#letter;
    if (index < 0) return;
    this.#change(({ pieces, to_move }) => ({
      pieces: [...pieces].with(index, pieces[index] === letter ? "." : letter).join(""),
      to_move,
    }));
  }

  /** @param {(before: Setup) => { fen?: string, pieces?: string, to_move?: string }} wanted */
  #change(wanted) {
    this.#queue = this.#queue.then(async () => {
      try {
        this.#setup = await api.position({ game: this.#table.game.name, ...wanted(this.#setup) });
      } catch (error) {
        this.#setup = { ...this.#setup, fen: null, fault: error instanceof Refusal ? error.message : errorText(error) };
      }
      this.#draw();
    });
  }

  #draw() {
    const setup = this.#setup;
    this.#board.place(setup.pieces, null);
    this.#board.mark({});
    mover.value = setup.to_move;
    if (document.activeElement !== fen) fen.value = setup.fen ?? "";
    part("fault").textContent = setup.fault ?? "";
    button("study-position").disabled = button("play-position").disabled = !setup.fen;
  }

  /** @param {(fen: string) => Promise<unknown>} use */
  #finish(use) {
    attempt(async () => {
      await this.#queue;
      if (!this.#setup.fen || !dialog.open) return;
      dialog.close();
      await use(this.#setup.fen);
    });
  }

  /** @param {string} fen */
  #study(fen) {
    const table = this.#table;
    const sit = () => ({ isFlipped: table.sitting.isFlipped, level: table.sitting.level, place: null });
    return table.seat({ sheet: { game: table.game.name, fen, moves: [] } }, { sit });
  }
}
