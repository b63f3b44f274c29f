// The computer's turns, and what a player can do in a game beside moving.

import * as api from "./api.js";
import { watchForChange } from "./dom.js";
import { confirm } from "./question.js";
import { pathTo, sheetTo } from "./tree.js";
import { attempt } from "./trouble.js";

/** @import { Answer, Play, Tree } from "./api.js" */
/** @import { Table } from "./table.js" */

/** Milliseconds before the computer moves, at the least, so that the eye can follow. */
const PAUSE = { replying: 250, watching: 600 };

export class Computer {
  /** Whether asking for its move has failed. */
  isStalled = false;
  /** @type {AbortController | null} */
  #thinking = null;
  #isAnother = watchForChange();
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    table.addEventListener("seat", () => this.#stop());
  }

  #stop() {
    this.#thinking?.abort();
    this.#thinking = null;
    this.isStalled = false;
  }

  /** Thinks while it is the computer's turn. Study elsewhere in the tree does not disturb that. */
  follow() {
    const table = this.#table;
    const { play, view, isComputersTurn } = table;
    const sheet = play && isComputersTurn ? sheetTo(view, play.end) : null;
    if (this.#isAnother(JSON.stringify(sheet))) this.#stop();
    if (!play || !sheet || this.#thinking || table.underway) return;
    const { signal } = (this.#thinking = new AbortController());
    const turn = { sheet, level: play.level, milliseconds: view.thinking_milliseconds };
    attempt(async () => {
      const pause = new Promise((resolve) => setTimeout(resolve, play.is_watching ? PAUSE.watching : PAUSE.replying));
      this.#stall(false);
      try {
        const [move] = await Promise.all([api.move(turn, signal), pause]);
        await table.change({ action: { play: move.name }, now: Date.now() }, { signal });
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
    this.#table.tell("");
  }
}

/**
 * Begins a game at the cursor, which leaves the tree's own moves and result as they are.
 * @param {Table} table
 * @param {Partial<Play>} terms
 */
async function practise(table, terms) {
  const { cursor, play, view, sitting, collection } = table;
  const drawn_plies = pathTo(view, cursor).length - 1;
  await table.change({ play: { end: cursor, is_practice: true, level: sitting.level, drawn_plies, ...terms } });
  if (play && !play.result && !play.is_practice)
    table.lost = { words: "The game is left unfinished.", view, sitting, collection };
}

/** @param {Table} table */
export async function playOn(table) {
  const side = table.position.to_move;
  await practise(table, { humans: [side] });
  table.remark = `You play ${table.game.sides[side]} from here. The other moves are kept.`;
  table.update({ isFlipped: side === "black" });
}

/**
 * Lets the computer play both sides, or stops it.
 * @param {Table} table
 */
export async function toggleWatching(table) {
  const { play } = table;
  if (play && !play.result && (play.is_watching || table.isAtGame))
    return table.amend({ is_watching: !play.is_watching });
  await practise(table, { humans: [], is_watching: true });
  table.update();
}

/** @type {(tree: Tree) => number} How many variations, comments and marks it has. */
const study = ({ nodes }) =>
  nodes.flatMap(({ branches, comment, mark }) => [...branches.slice(1), comment, mark]).filter(Boolean).length;

/** @param {Table} table */
export function undo(table) {
  const removesMoves = !table.play?.is_practice && !table.play?.ending;
  const isWanted = async (/** @type {Answer} */ after) =>
    study(after.state.tree) === study(table.tree) ||
    confirm("Variations or comments go with the move. Take it back?", "Take back", "Keep");
  return table.change({ action: "undo" }, { lost: removesMoves ? "The move is taken back." : undefined, isWanted });
}

/** @param {Table} table */
export async function resign(table) {
  if (await confirm("Resign this game?", "Resign", "Play on")) await table.change({ action: "resign" });
}

/** @param {Table} table */
export async function offerDraw(table) {
  const { toMove, play, game } = table;
  if (!toMove || !play) return;
  const question = `${game.sides[toMove]} offers a draw. Does ${game.sides[api.other(toMove)]} accept?`;
  if (play.humans.length === 2 && !(await confirm(question, "Accept", "Decline"))) return;
  await table.change({ action: "offer_draw" });
  if (!table.play?.result) table.tell("Crownhead declines the draw.");
}
