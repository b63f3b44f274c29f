//! The search below the root: fail-soft negamax, as a principal variation search.
//!
//! `negamax` deals with positions whose score the rules or the endgame tables give, `search_node`
//! with the transposition table and pruning, and `search_moves` with the loop over the moves.
//! There is no separate quiescence search: at depth 0, a position in which a capture is compulsory
//! is searched on, and only a quiet one is evaluated. Only a variant whose captures are optional
//! needs more, in `quiesce_optional_captures`.

use std::ops::Range;

use crownhead_rules::{Game, Outcome, SearchHints};
use crownhead_solver::Exact;

use super::pruning::{eval_reduction, late_move_reduction, prune};
use super::scorer::{MAX_EVAL, Scorer};
use super::transposition::{Bound, TableEntry};
use super::{AlphaBeta, MAX_PLY, WIN, Window};
use crate::repeats;

/// How the moves of a position are to be tried.
#[derive(Clone, Copy)]
struct MoveOrder {
    /// The stack index of the table's best move, which is tried first.
    table_move: Option<usize>,
    /// The plies to take off every other move, in addition to its late move reduction.
    reduction: f32,
}

impl<G: Game, S: Scorer<G>> AlphaBeta<G, S> {
    /// The score of the move that led to `next`, for the side that made it. Every move but a
    /// position's first is searched with a null window at a reduced depth. If it beats alpha, it is
    /// searched again at full depth, and if it still does, with the full window.
    #[inline]
    pub(super) fn search_move(
        &mut self,
        next: &G::Position,
        depth: i32,
        reduction: i32,
        ply: usize,
        (alpha, beta): Window,
        is_first: bool,
    ) -> i32 {
        if !is_first {
            let mut score = -self.negamax(next, depth - reduction, ply, (-alpha - 1, -alpha));
            if score > alpha && reduction > 0 && !self.stopped {
                score = -self.negamax(next, depth, ply, (-alpha - 1, -alpha));
            }
            if score <= alpha || score >= beta || self.stopped {
                return score;
            }
        }
        -self.negamax(next, depth, ply, (-beta, -alpha))
    }

    /// The position's score for its mover. `depth` is the plies left, and `ply` those from the root.
    fn negamax(&mut self, position: &G::Position, depth: i32, ply: usize, window: Window) -> i32 {
        self.nodes += 1;
        let interval = if self.scorer.is_slow() { 1 } else { 128 };
        self.stopped |= self.limits.should_stop(self.nodes, interval);
        let key = self.game.key(position);
        self.tt.prefetch(self.table_key(position, key));
        if self.stopped || repeats(key, &self.keys, self.game.reversible_plies(position)) {
            return 0;
        }
        let first = self.stack.moves.len();
        // Most leaves are evaluated without ever generating their moves.
        let skips_generation = self.game.search_hints().has_quiet_choice(position);
        if !skips_generation {
            self.game.generate(position, &mut self.stack.moves);
        }
        let moves = first..self.stack.moves.len();
        self.keys.push(key);
        let score = if moves.is_empty() && !skips_generation {
            match self.game.final_outcome(position) {
                Outcome::Win(side) if side == self.game.to_move(position) => WIN - ply as i32,
                Outcome::Win(_) => ply as i32 - WIN,
                Outcome::Draw => 0,
            }
        } else if self.game.is_drawn_by_count(position) {
            0
        } else if let Some(value) = self.probe_endgames(position) {
            match value {
                Exact::Win(plies) => WIN - ply as i32 - i32::from(plies),
                Exact::Draw => 0,
                Exact::Loss(plies) => ply as i32 + i32::from(plies) - WIN,
            }
        } else if ply >= MAX_PLY {
            self.scorer.score(&self.game, position)
        } else if moves.len() == 1
            && (S::IS_NETWORK
                || self.game.search_hints().is_compulsory_capture(self.stack.moves[first]))
        {
            // One-reply extension: with a network, a forced move costs no depth. For the baseline, a
            // lone capture costs a ply, and only skips the table.
            let next = self.game.play(position, self.stack.moves[first]);
            self.search_move(&next, depth - i32::from(!S::IS_NETWORK), 0, ply + 1, window, true)
        } else {
            self.search_node(position, key, moves, depth.max(0), ply, window)
        };
        self.keys.pop();
        self.stack.moves.truncate(first);
        score
    }

    /// The score of a position that is not over. `moves` is its range of the move stack, which is
    /// empty if the position is quiet and its moves have not been generated yet.
    #[inline]
    fn search_node(
        &mut self,
        position: &G::Position,
        key: u64,
        mut moves: Range<usize>,
        depth: i32,
        ply: usize,
        (alpha, beta): Window,
    ) -> i32 {
        let first = self.stack.moves[moves.clone()].first().copied();
        let may_capture =
            first.is_some_and(|first| self.game.search_hints().is_optional_capture(first));
        if may_capture && depth == 0 {
            return self.quiesce_optional_captures(position, moves, ply, (alpha, beta));
        }
        let is_quiet = !may_capture
            && !first.is_some_and(|first| self.game.search_hints().is_compulsory_capture(first));
        // A heuristic is cheap. A network's leaves go on, so that the table caches their evaluations.
        if depth == 0 && is_quiet && !S::IS_NETWORK {
            return self.scorer.score(&self.game, position);
        }
        let is_null_window = beta - alpha == 1;
        let key = self.table_key(position, key);
        let mut entry = self.tt.get(key).unwrap_or_default();
        let table_score = score_from_table(i32::from(entry.score), ply);
        let is_cut_off = match entry.bound {
            Bound::Unknown => false,
            Bound::Upper => table_score <= alpha,
            Bound::Lower => table_score >= beta,
            Bound::Exact => true,
        };
        // Above the leaves, a node of the principal variation is always searched.
        let allows_cut_off = (is_null_window || depth == 0) && i32::from(entry.depth) >= depth;
        if is_cut_off && allows_cut_off && self.proof_fits_draw_limits(position, entry.score.into())
        {
            return table_score;
        }
        let mut reduction = 0.0;
        if S::IS_NETWORK && is_quiet {
            let static_eval = entry
                .static_eval
                .map_or_else(|| self.scorer.score(&self.game, position), i32::from);
            entry.static_eval = Some(static_eval as i16);
            let without_search = match depth {
                0 => Some(static_eval),
                _ => prune(static_eval, (alpha, beta), depth),
            };
            if let Some(score) = without_search {
                self.tt.put(key, entry);
                return score;
            }
            reduction = eval_reduction(static_eval, (alpha, beta));
        }

        if moves.is_empty() {
            self.game.generate(position, &mut self.stack.moves);
            moves.end = self.stack.moves.len();
        }
        let table_move = entry.best.map(|best| moves.start + usize::from(best));
        let order = MoveOrder {
            table_move: table_move.filter(|&table_move| table_move < moves.end),
            reduction,
        };
        let (best, score) =
            self.search_moves(position, moves.clone(), order, depth, ply, (alpha, beta));
        if !self.stopped {
            let bound = match score {
                _ if score <= alpha => Bound::Upper,
                _ if score >= beta => Bound::Lower,
                _ => Bound::Exact,
            };
            let score = score_to_table(score, ply) as i16;
            let best = match bound {
                // No move beat alpha, so the earlier best move is still the best guess. The
                // baseline drops it, and is left so, since every strength is measured against it.
                Bound::Upper => entry.best.filter(|_| S::IS_NETWORK),
                _ => u8::try_from(best - moves.start).ok(),
            };
            self.tt.put(key, TableEntry { score, bound, depth: depth as u8, best, ..entry });
        }
        score
    }

    /// Whether a stored score holds here. A proven win or loss may come from a lower draw count, and
    /// holds only if it ends before any limit on the number of moves draws the game.
    #[inline]
    fn proof_fits_draw_limits(&self, position: &G::Position, score: i32) -> bool {
        if score.abs() <= MAX_EVAL {
            return true;
        }
        let plies = (WIN - score.abs()) as usize;
        let game = &self.game;
        (game.reversible_plies(position) == 0
            || plies <= game.search_hints().reversible_plies_left(position))
            && game.ending_plies_left(position).is_none_or(|left| plies <= left.into())
    }

    /// Quiescence search where capturing is optional: the best capture, or the static evaluation
    /// (standing pat) if there is a quiet move.
    #[cold]
    fn quiesce_optional_captures(
        &mut self,
        position: &G::Position,
        moves: Range<usize>,
        ply: usize,
        (alpha, beta): Window,
    ) -> i32 {
        let listed = &self.stack.moves[moves.clone()];
        let captures =
            listed.partition_point(|&played| self.game.search_hints().is_optional_capture(played));
        let may_stand_pat = captures < moves.len();
        let mut best = if may_stand_pat { self.scorer.score(&self.game, position) } else { -WIN };
        for index in moves.take(captures) {
            if best >= beta || self.stopped {
                break;
            }
            let next = self.game.play(position, self.stack.moves[index]);
            best = best.max(-self.negamax(&next, 0, ply + 1, (-beta, -alpha.max(best))));
        }
        best
    }

    /// The best move's stack index and its score. The table's move goes first, and if it causes a
    /// cut-off, the policy is never computed.
    #[inline]
    fn search_moves(
        &mut self,
        position: &G::Position,
        moves: Range<usize>,
        order: MoveOrder,
        depth: i32,
        ply: usize,
        (mut alpha, beta): Window,
    ) -> (usize, i32) {
        if self.stack.order_score.len() < moves.end {
            self.stack.order_score.resize(moves.end, 0.0);
        }
        let table_move = order.table_move;
        let mut best = (moves.start, -WIN);
        for moves_tried in 0..moves.len() {
            if moves_tried == usize::from(table_move.is_some()) {
                self.score_moves(position, moves.clone(), table_move);
            }
            let from_table = table_move.filter(|_| moves_tried == 0).map(|index| (index, 0.0));
            let Some((index, order_score)) =
                from_table.or_else(|| self.stack.take_best(moves.clone()))
            else {
                break;
            };
            let played = self.stack.moves[index];
            let mut reduction = 0;
            if S::IS_NETWORK && moves_tried > 0 {
                let plies = order.reduction + late_move_reduction(depth, moves_tried, order_score);
                reduction = (plies as i32).min(depth - 1).max(0);
            }
            let next = self.game.play(position, played);
            let score = self.search_move(
                &next,
                depth - 1,
                reduction,
                ply + 1,
                (alpha, beta),
                moves_tried == 0,
            );
            if score > best.1 {
                best = (index, score);
                alpha = alpha.max(score);
            }
            if score >= beta || self.stopped {
                if from_table.is_none() {
                    self.stack.update_history(moves, index, self.game.to_move(position), depth);
                }
                break;
            }
        }
        best
    }
}

/// A search counts the plies to a proven result from its root. The table counts them from the
/// entry's own position, which another line may reach at another ply.
#[inline]
fn score_to_table(score: i32, ply: usize) -> i32 {
    if score.abs() > MAX_EVAL { score + score.signum() * ply as i32 } else { score }
}

#[inline]
fn score_from_table(score: i32, ply: usize) -> i32 {
    if score.abs() > MAX_EVAL { score - score.signum() * ply as i32 } else { score }
}
