//! Principal variation search: the loop over a position's moves.

use std::ops::Range;

use crownhead_rules::Game;

use super::node::{HORIZON, Node, larger, smaller};
use super::ordering::{PolicyUse, history_slot};
use super::pruning::{MoveKind, depth_for_moves, move_reduction, node_reduction};
use super::scorer::Scorer;
use super::{AlphaBeta, WIN};

/// How the moves of a position are to be tried.
#[derive(Clone, Copy, Default)]
pub struct MovePlan {
    /// The index among the moves of the table's best move, which is tried first.
    pub table_move: Option<usize>,
    /// The plies to add to the depth of every move.
    pub extension: f32,
    /// The position's part in the late move reduction of every move but the first.
    pub reduction: f32,
    /// Whether the mover cannot capture.
    pub is_quiet: bool,
    /// Whether the scorer has just evaluated the position.
    pub is_just_evaluated: bool,
}

impl<G: Game, S: Scorer<G>> AlphaBeta<G, S> {
    /// The best move's index among the moves, and its score. `moves` is their range of the stack,
    /// which is empty if they have not been generated yet. The table's move goes first, and if it
    /// causes a cut-off, the policy is never computed.
    #[inline(never)]
    pub(super) fn search_moves(
        &mut self,
        position: &G::Position,
        mut moves: Range<usize>,
        mut plan: MovePlan,
        mut node: Node,
    ) -> (usize, i32) {
        let listed = self.stack.moves.len();
        if moves.is_empty() {
            self.game.generate(position, &mut self.stack.moves);
            moves.end = self.stack.moves.len();
        }
        let table_move = plan.table_move.filter(|&it| it < moves.len()).map(|it| moves.start + it);
        if S::IS_NETWORK {
            let quiet_moves = plan.is_quiet.then_some(moves.len());
            plan.reduction += node_reduction(&self.params, node);
            node.depth = depth_for_moves(&self.params, node, plan.extension, quiet_moves);
        }
        let sqrt_depth = larger(node.depth, HORIZON).sqrt();
        let max_reduction = node.child(1.0).depth - self.params.lmr_floor;
        let mut best = (moves.start, -WIN);
        for moves_tried in 0..moves.len() {
            if moves_tried == usize::from(table_move.is_some()) {
                let policy = if plan.is_quiet || node.depth >= self.params.capture_policy_depth {
                    let is_just_evaluated = plan.is_just_evaluated && moves_tried == 0;
                    PolicyUse::Compute { is_just_evaluated }
                } else {
                    PolicyUse::Skip
                };
                self.score_moves(position, policy, moves.clone(), table_move, node);
            }
            let from_table = table_move.filter(|_| moves_tried == 0);
            let (index, slot, order_score) = match from_table {
                Some(index) => {
                    (index, history_slot(self.game.to_move(position), self.stack.moves[index]), 0.0)
                }
                None => self.stack.take_best(moves.clone()),
            };
            let next = self.game.play(position, self.stack.moves[index]);
            let child = node.child(1.0);
            let score = if moves_tried == 0 {
                -self.negamax(&next, child)
            } else if S::IS_NETWORK && max_reduction > 0.0 {
                let mut kind = MoveKind::of(&self.game, &next);
                kind.is_sacrifice &= plan.is_quiet;
                let plies = plan.reduction
                    + move_reduction(&self.params, sqrt_depth, moves_tried, order_score, kind);
                let reduction = larger(smaller(plies, max_reduction), 0.0);
                self.search_later_move(&next, child, reduction)
            } else {
                self.search_later_move(&next, child, 0.0)
            };
            if self.stopped {
                break;
            }
            best = std::hint::select_unpredictable(score > best.1, (index, score), best);
            node.alpha = node.alpha.max(score);
            if score >= node.beta {
                self.update_history(
                    (index, slot),
                    from_table.is_none().then(|| moves.clone()),
                    node,
                );
                break;
            }
        }
        self.stack.moves.truncate(listed);
        (best.0 - moves.start, best.1)
    }

    /// The score of the move that led to `next`, for the side that made it. Every move but a
    /// position's first is searched with a null window at a reduced depth. If it beats alpha, it is
    /// searched again at full depth, and if it still does, with the full window.
    #[inline(always)]
    pub(super) fn search_later_move(
        &mut self,
        next: &G::Position,
        child: Node,
        reduction: f32,
    ) -> i32 {
        let (alpha, beta) = (-child.beta, -child.alpha);
        let scout = Node { alpha: child.beta - 1, is_cut: true, ..child };
        let mut score = -self.negamax(next, Node { depth: child.depth - reduction, ..scout });
        if score > alpha && reduction > self.params.research_min && !self.stopped {
            score = -self.negamax(next, Node { is_cut: child.is_cut, ..scout });
        }
        if score <= alpha || score >= beta || self.stopped {
            return score;
        }
        -self.negamax(next, child)
    }
}
