// Reads what earlier releases left in a tab's `sessionStorage`: versions 1 and 2 of the page's storage.

import { ifAllowed, newId, ofThisTab } from "./storage.js";

/** @import { Node, Play } from "./api.js" */
/** @import { Work } from "./storage.js" */

const SITTING_1 = "crownhead.v1.sitting";
const TABLE_2 = `crownhead.v2.table ${location.pathname}`;
const COLLECTION_2 = `crownhead.v2.collection ${location.pathname}`;

/** @returns {Work | null} */
export function oldWork() {
  const [first, second] = [ofThisTab(SITTING_1), ofThisTab(TABLE_2)];
  return second ? fromVersion2(second, ofThisTab(COLLECTION_2)) : first && fromVersion1(first);
}

export const forgetOldWork = () =>
  ifAllowed(() => [SITTING_1, TABLE_2, COLLECTION_2].forEach((key) => sessionStorage.removeItem(key)));

/**
 * Version 1 had a scoresheet, and beside it any review, as an annotated copy.
 * @param {any} old
 * @returns {Work}
 */
function fromVersion1(old) {
  const { sheet, review, humans, level, ending, isFlipped } = old;
  const { moves, notes, comment, tags } = review?.sheet ?? sheet;
  /** @type {Node[]} */
  const nodes = [{ branches: [], comment: comment ?? undefined }];
  const add = (/** @type {number} */ from, /** @type {string} */ move) => {
    nodes[from].branches.push(nodes.length);
    return nodes.push({ move, branches: [] }) - 1;
  };
  // The main line comes first, so that a ply's number is its node's index.
  moves.reduce(add, 0);
  for (let ply = 0; ply < moves.length; ply++) {
    const { mark = null, comment, variation = [] } = notes[ply] ?? {};
    const verdict = review ? { value: review.values[ply], mark, better: variation[0] ?? null } : undefined;
    Object.assign(nodes[ply + 1], { mark: mark ?? undefined, comment: comment ?? undefined, verdict });
    variation.reduce(add, ply);
  }
  const play = {
    humans,
    level,
    ending,
    result: sheet.result,
    is_watching: old.isWatching,
    clock: old.clock,
    touch_and_move: old.touchAndMove,
    drawn_plies: old.drawnPlies,
    touched: old.touched,
    turn_began: sheet.result ? null : old.turnBegan,
  };
  return {
    state: {
      tree: { game: sheet.game, fen: sheet.fen, result: sheet.result, tags, nodes },
      cursor: old.cursor,
      play,
    },
    sitting: { isFlipped, level, place: null, unsaved: review ? "study" : "moves" },
    collection: null,
  };
}

/**
 * @param {any} table
 * @param {any} file The collection, which is missing if it did not fit in the storage.
 * @returns {Work}
 */
function fromVersion2({ state, sitting }, file) {
  const entry = (/** @type {any} */ old) => (old.tree ? gameOfVersion2(old) : old);
  return {
    state: gameOfVersion2(state),
    sitting: { ...sitting, place: file ? sitting.place : null },
    collection: file && { ...file, id: newId(), games: file.games.map(entry) },
  };
}

/**
 * Version 2 knew a problem only by how it was being played.
 * @param {any} old A state, or a changed game of a collection.
 */
function gameOfVersion2(old) {
  const { tree, play } = old;
  const [first] = tree.nodes[0].branches;
  const is_problem = Boolean(
    play?.is_practice && !play.drawn_plies && tree.fen && (!first || tree.nodes[first].before),
  );
  return { ...old, tree: { ...tree, is_problem }, play: play && { ...play, ...clockOfVersion2(play, "pdn" in old) } };
}

/**
 * Version 2 showed each side its next increment beforehand, and kept no times for a clock for each move.
 * @param {Play} play
 * @param {boolean} isPutAway
 */
function clockOfVersion2({ clock, times_left, turn_began, result, humans, is_watching }, isPutAway) {
  const wasRunning = !result && !isPutAway && (humans.length > 0 || is_watching);
  const shown = clock && "game_seconds" in clock && times_left?.map((left) => left + 1000 * clock.increment_seconds);
  return { times_left: shown || null, turn_began: wasRunning ? turn_began : null };
}
