// Merging a review, or restoring deleted moves, into a tree that has changed meanwhile.

/** @import { Node, Tree } from "./api.js" */

/**
 * The branch of a node that is the same move as one in another tree.
 * @param {Node[]} nodes
 * @param {number | undefined} from
 * @param {Node} wanted
 */
function counterpart(nodes, from, wanted) {
  const same = nodes[from ?? -1]?.branches.filter((at) => nodes[at].move === wanted.move) ?? [];
  return same.find((at) => nodes[at].before === wanted.before) ?? same[0];
}

/**
 * Merges three versions of a comment: the user's text stays, followed by what the review has added.
 * @param {string} own
 * @param {string} sent
 * @param {string} reviewed
 */
function mergeComments(own = "", sent = "", reviewed = "") {
  if (own === sent || reviewed === sent) return own === sent ? reviewed : own;
  const added = (reviewed.startsWith(sent) ? reviewed.slice(sent.length) : reviewed).replace(/^[ |]+/, "");
  return [own, added].filter(Boolean).join(" | ");
}

/**
 * Merges a review into a tree. The nodes of `own` keep their indices. Where the user and the review have both marked a
 * move, the user's mark stands.
 * @param {Tree} own The tree as it is now.
 * @param {Tree} sent The tree as the review got it.
 * @param {Tree} reviewed The tree as the review left it.
 * @returns {Tree}
 */
export function withReview(own, sent, reviewed) {
  const nodes = structuredClone(own.nodes);
  /** @type {[number, number | undefined, number][]} The indices of one position in each of the three trees. */
  const due = [[0, 0, 0]];
  for (const [here, wasAt, foundAt] of due) {
    const [node, was, found] = [nodes[here], sent.nodes[wasAt ?? -1], reviewed.nodes[foundAt]];
    if (node.mark === was?.mark) node.mark = found.mark;
    node.comment = mergeComments(node.comment, was?.comment, found.comment) || undefined;
    node.verdict = found.verdict ?? node.verdict;
    for (const branch of found.branches) {
      const next = reviewed.nodes[branch];
      const sentAt = counterpart(sent.nodes, wasAt, next);
      let at = counterpart(nodes, here, next);
      // The user has deleted this move, or the one that it is better than.
      if (at === undefined && (sentAt !== undefined || (was && node.branches.length === 0))) continue;
      if (at === undefined)
        node.branches.push((at = nodes.push({ move: next.move, before: next.before, branches: [] }) - 1));
      due.push([at, sentAt, branch]);
    }
  }
  const signed = reviewed.tags.filter((tag) => !sent.tags.some((old) => String(old) === String(tag)));
  return { ...own, tags: [...new Map([...own.tags, ...signed])], nodes };
}

/**
 * Adds to `own` the moves and comments that only `earlier` has. The nodes of `own` keep their indices.
 * @param {Tree} own
 * @param {Tree} earlier
 * @returns {Tree}
 */
export function withRestored(own, earlier) {
  const nodes = structuredClone(own.nodes);
  const due = [[0, 0]];
  for (const [here, wasAt] of due) {
    const [node, was] = [nodes[here], earlier.nodes[wasAt]];
    node.comment ??= was.comment;
    for (const [rank, branch] of was.branches.entries()) {
      let at = counterpart(nodes, here, earlier.nodes[branch]);
      if (at === undefined) {
        at = nodes.push({ ...earlier.nodes[branch], branches: [] }) - 1;
        node.branches.splice(rank, 0, at);
      }
      due.push([at, branch]);
    }
  }
  return { ...own, nodes };
}
