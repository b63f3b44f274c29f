// Navigating a tree of moves, and setting its comments.

/** @import { Answer, Scoresheet, Tree } from "./api.js" */

/** @typedef {Pick<Answer, "state" | "positions">} View */

/**
 * The nodes from the start to this one.
 * @param {View} view
 * @param {number} node
 */
export function pathTo({ positions }, node) {
  const path = [];
  for (let at = /** @type {number | null} */ (node); at !== null; at = positions[at].parent) path.push(at);
  return path.reverse();
}

/**
 * The last node of the main line that goes on from a node.
 * @param {View} view
 * @param {number} node
 */
export function endFrom({ state }, node) {
  let at = node;
  while (state.tree.nodes[at].branches.length > 0) [at] = state.tree.nodes[at].branches;
  return at;
}

/**
 * The node and the others that follow from the same position.
 * @param {View} view
 * @param {number} node
 */
export function siblings({ state, positions }, node) {
  const { parent } = positions[node];
  return parent === null ? [node] : state.tree.nodes[parent].branches;
}

/** @type {(view: View, node: number) => boolean} */
export const isOnMainLine = (view, node) => pathTo(view, node).every((at) => siblings(view, at)[0] === at);

/**
 * The bare moves up to a node.
 * @param {View} view
 * @param {number} node
 * @returns {Scoresheet}
 */
export function sheetTo(view, node) {
  const { game, fen, nodes } = view.state.tree;
  return { game, fen, moves: pathTo(view, node).flatMap((at) => nodes[at].move ?? []) };
}

/**
 * @param {Tree} tree
 * @param {number} at
 * @param {string} text
 * @returns {Tree}
 */
export function withComment(tree, at, text) {
  // The keys stay in the engine's order, since trees are compared as JSON.
  const { unplayable, verdict, ...rest } = tree.nodes[at];
  return { ...tree, nodes: tree.nodes.with(at, { ...rest, comment: text.trim() || undefined, unplayable, verdict }) };
}
