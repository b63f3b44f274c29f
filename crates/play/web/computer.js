// The computer's turns, and what a player can do in a game beside moving.

import * as api from "./api.js";
import { confirm } from "./confirm.js";
import { watchForChange } from "./dom.js";
import { attemptUntilDone } from "./errors.js";
import { pathTo, sheetTo } from "./tree.js";

/** @import { Answer, Play, Tree } from "./api.js" */
/** @import { Table } from "./table.js" */

/** The fewest milliseconds before the computer moves, so that a person can follow the game. */
const PAUSE = { replying: 250, watching: 600 };
/** A problem's position may be a draw from the start, so the player has to hold it for this many moves. */
const MOVES_BEFORE_A_DRAW = 5;

export class Computer {
  /** Whether the request for the computer's move has failed. */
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
    if (!play || !sheet || this.#thinking) return;
    const { signal } = (this.#thinking = new AbortController());
    const turn = { sheet, level: play.level, milliseconds: view.thinking_milliseconds };
    const pause = () =>
      new Promise((resolve) => setTimeout(resolve, play.is_watching ? PAUSE.watching : PAUSE.replying));
    const isHelping = play.humans.includes(view.positions[play.end].to_move);
    attemptUntilDone(async () => {
      const began = Date.now();
      try {
        const search = api.move(turn, signal).then((move) => {
          signal.throwIfAborted();
          // The computer's clock is charged for the search, but not for the pause before its move is shown.
          const now = Date.now();
          table.stopClock(now);
          return { action: { play: move.name }, now };
        });
        const [request] = await Promise.all([search, table.whenShown().then(pause)]);
        if (isHelping && !signal.aborted) table.update({ helpedAt: table.sitting.helpedAt ?? sheet.moves.length });
        await table.change(request, { signal, isUnasked: true });
      } catch (error) {
        if (!signal.aborted) this.#stall(began);
        throw error;
      }
    }, signal);
  }

  /** @param {number} since The clock is stopped as of this time, so a failed request costs the computer nothing. */
  #stall(since) {
    this.isStalled = true;
    this.#table.stopClock(since);
    this.#table.update();
  }
}

/**
 * Begins a game at the cursor, which leaves the tree's own moves and result as they are.
 * @param {Table} table
 * @param {Partial<Play>} options
 */
async function practise(table, options) {
  const { cursor, play, view, sitting, snapshot } = table;
  const drawn_plies = pathTo(view, cursor).length - 1;
  await table.change({ play: { end: cursor, is_practice: true, level: sitting.level, drawn_plies, ...options } });
  if (play && !play.result && !play.is_practice)
    table.lost = { ...snapshot, words: "The game is left unfinished.", kind: "study" };
  table.update({ showsLines: false, helpedAt: undefined });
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
export function toggleWatching(table) {
  const goesOn = table.toMove && (table.play?.is_watching || table.isAtGame);
  if (!goesOn) return practise(table, { humans: [], is_watching: true });
  return table.change(() => table.play && { play: { ...table.play, is_watching: !table.play.is_watching } });
}

/** @type {(tree: Tree) => number} Counts a tree's variations, comments and marks. */
const countStudy = ({ nodes }) =>
  nodes.flatMap(({ branches, comment, mark }) => [...branches.slice(1), comment, mark]).filter(Boolean).length;

/** @param {Table} table */
export async function undo(table) {
  const removesMoves = !table.play?.is_practice && !table.play?.ending;
  const isWanted = async (/** @type {Answer} */ after) =>
    countStudy(after.state.tree) === countStudy(table.tree) ||
    confirm("Variations or comments go with the move. Take it back?", "Take back", "Keep");
  const lost = removesMoves ? "The move is taken back." : undefined;
  await table.change(() => (table.view.can_undo ? { action: "undo" } : null), { lost, isWanted });
  if (table.plies <= (table.sitting.helpedAt ?? -1)) table.update({ helpedAt: undefined });
}

/** @param {Table} table */
export async function resign(table) {
  if (!(await confirm("Resign this game?", "Resign", "Play on"))) return;
  await table.change(() => table.toMove && { action: "resign" });
}

/** @param {Table} table */
export async function offerDraw(table) {
  const { toMove, play, game } = table;
  if (!toMove || !play) return;
  if (table.aim && table.plies < 2 * MOVES_BEFORE_A_DRAW) {
    return table.tell(`Crownhead declines: play ${MOVES_BEFORE_A_DRAW} moves of the problem first.`);
  }
  const question = `${game.sides[toMove]} offers a draw. Does ${game.sides[api.other(toMove)]} accept?`;
  if (play.humans.length === 2 && !(await confirm(question, "Accept", "Decline"))) return;
  await table.change(() => table.toMove && { action: "offer_draw" });
  if (!table.play?.result) table.tell("Crownhead declines the draw.");
}
