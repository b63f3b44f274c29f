// The list of moves, with its variations, marks and comments.

import { element, part, watchForChange } from "./dom.js";
import { resultText } from "./status.js";

/** @import { Table } from "./table.js" */

/** @type {Record<string, string>} The usual signs for PDN's numeric annotation glyphs. */
const GLYPHS = {
  $7: "□",
  $10: "=",
  $11: "=",
  $13: "∞",
  $14: "+=",
  $15: "=+",
  $16: "±",
  $17: "∓",
  $18: "+−",
  $19: "−+",
};

const hasOtherMoves = watchForChange();
const hasOtherCursor = watchForChange();

/** @param {Table} table */
export function drawScoresheet(table) {
  const list = part("moves");
  const hadFocus = list.contains(document.activeElement);
  if (hasOtherMoves(table.tree)) list.replaceChildren(...new Scoresheet(table).mainLine());
  if (!hasOtherCursor(table.tree, table.cursor, list.hidden)) return;

  const buttons = [...list.querySelectorAll("button")];
  const current = buttons.find((move) => move.value === String(table.cursor));
  for (const move of buttons) {
    move.ariaCurrent = String(move === current);
    // The list is one stop for the Tab key.
    move.tabIndex = move === (current ?? buttons[0]) ? 0 : -1;
  }
  if (hadFocus) (current ?? buttons[0])?.focus({ preventScroll: true });
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
}

class Scoresheet {
  #table;
  #nodes;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#nodes = table.tree.nodes;
  }

  /** The cells of the main line: two moves a row, with a break at each comment or variation. */
  mainLine() {
    const { game, view, tree } = this.#table;
    const cells = this.#comments(this.#nodes[0].comment);
    let ply = view.positions[0].to_move === game.first ? 0 : 1;
    let resumes = true;
    let at = 0;
    for (; this.#nodes[at].branches.length > 0; ply++) {
      const from = at;
      [at] = this.#nodes[from].branches;
      const opening = this.#comments(this.#nodes[at].before);
      cells.push(...opening);
      const isReply = ply % 2 === 1;
      if (!isReply || resumes || opening.length) cells.push(element("span", "number", String(Math.floor(ply / 2) + 1)));
      if (isReply && (resumes || opening.length)) cells.push(element("span", "gap", "…"));
      const variations = this.#variations(from, ply).map((words) => element("div", "variation", ...words));
      const asides = [...this.#comments(this.#nodes[at].comment), ...variations];
      cells.push(this.#move(at, ""), ...asides);
      resumes = asides.length > 0;
    }
    cells.push(...this.#unplayable(at).map((words) => element("div", "variation", ...words)));
    // A problem's result is its task, and not how an attempt has ended.
    if (tree.result && at !== 0 && !tree.is_problem) cells.push(element("p", "result", resultText(game, tree.result)));
    return cells;
  }

  /**
   * The elements of each variation that branches off at a node.
   * @param {number} from
   * @param {number} ply
   * @returns {HTMLElement[][]}
   */
  #variations(from, ply) {
    return [
      ...this.#nodes[from].branches.slice(1).map((first) => this.#variation(first, ply)),
      ...this.#unplayable(from),
    ];
  }

  /**
   * @param {number} first
   * @param {number} firstPly
   */
  #variation(first, firstPly) {
    const words = [];
    /** @type {HTMLElement[]} The variations of the move that comes next. */
    let nested = [];
    let resumes = true;
    for (let at = first, ply = firstPly; ; ply++) {
      const { before, comment, branches } = this.#nodes[at];
      const number = ply % 2 === 0 ? `${ply / 2 + 1}. ` : resumes ? `${(ply + 1) / 2}… ` : "";
      words.push(...this.#comments(before), this.#move(at, number), ...this.#comments(comment), ...nested);
      resumes = Boolean(comment) || nested.length > 0;
      if (branches.length === 0) return [...words, ...this.#unplayable(at).flat()];
      nested = this.#variations(at, ply + 1).map((inner) => element("span", "nested", ...inner));
      [at] = branches;
    }
  }

  /** @param {number} at */
  #unplayable(at) {
    const shown = (/** @type {string} */ text) =>
      Object.assign(element("span", "unplayable", text), { title: "The file has this, but it cannot be played here" });
    return (this.#nodes[at].unplayable ?? []).map((text) => [shown(text)]);
  }

  /**
   * @param {string} [text]
   * @returns {HTMLElement[]}
   */
  #comments(text) {
    return text ? [element("span", "comment", text)] : [];
  }

  /**
   * @param {number} at
   * @param {string} number
   */
  #move(at, number) {
    const { move, mark, glyphs = [] } = this.#nodes[at];
    const signs = glyphs.map((glyph) => ` ${GLYPHS[glyph] ?? glyph}`).join("");
    const shown = element("button", "", `${number}${move}${mark ?? ""}${signs}`);
    if (mark) shown.dataset.mark = mark;
    shown.value = String(at);
    shown.onclick = () => this.#table.goTo(at);
    return shown;
  }
}
