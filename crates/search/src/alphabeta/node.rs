//! The search of one position.

use std::ops::Range;

use crownhead_rules::{Game, Outcome};

use super::judge::{Judge, LARGEST_ESTIMATE};
use super::table::{Bound, Entry};
use super::{AlphaBeta, LONGEST_LINE, WON};
use crate::repeats;

/// With a policy, a search this shallow is skipped where the network's own score is above beta by
/// this margin for each ply. The margin widens in decided positions, whose scores swing more.
const FUTILITY_DEPTH: i32 = 4;
const FUTILITY_MARGIN: i32 = 100;

/// Alpha and beta: only a score between them needs to be exact.
type Window = (i32, i32);

impl<G: Game, J: Judge<G>> AlphaBeta<G, J> {
    /// The score of the move that led to `next`, for the side that made it. All but the first move
    /// of a position are first asked only whether they beat alpha, and at a reduced depth.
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
            let mut score = -self.visit(next, depth - reduction, ply, (-alpha - 1, -alpha));
            if score > alpha && reduction > 0 {
                score = -self.visit(next, depth, ply, (-alpha - 1, -alpha));
            }
            if score <= alpha || score >= beta {
                return score;
            }
        }
        -self.visit(next, depth, ply, (-beta, -alpha))
    }

    fn visit(&mut self, position: &G::Position, depth: i32, ply: usize, window: Window) -> i32 {
        self.nodes += 1;
        let interval = if self.judge.is_slow() { 1 } else { 128 };
        self.stopped |= self.budget.is_spent(self.nodes, interval);
        let key = self.game.key(position);
        if self.stopped || repeats(key, &self.keys, self.game.reversible_plies(position)) {
            return 0;
        }
        let first = self.stack.moves.len();
        self.game.generate(position, &mut self.stack.moves);
        let moves = first..self.stack.moves.len();
        self.keys.push(key);
        let score = if moves.is_empty() {
            match self.game.final_outcome(position) {
                Outcome::Win(side) if side == self.game.to_move(position) => WON - ply as i32,
                Outcome::Win(_) => ply as i32 - WON,
                Outcome::Draw => 0,
            }
        } else if self.game.is_drawn_by_count(position) {
            0
        } else if ply >= LONGEST_LINE {
            self.judge.score(&self.game, position)
        } else if moves.len() == 1
            && (J::HAS_POLICY || self.game.is_capture(self.stack.moves[first]))
        {
            // With a policy, depth is spent on choices only.
            let next = self.game.play(position, self.stack.moves[first]);
            self.search_move(&next, depth - i32::from(!J::HAS_POLICY), 0, ply + 1, window, true)
        } else {
            self.choose(position, key, moves, depth.max(0), ply, window)
        };
        self.keys.pop();
        self.stack.moves.truncate(first);
        score
    }

    /// The score of a position that is not over, from the table if it is there.
    #[inline]
    fn choose(
        &mut self,
        position: &G::Position,
        key: u64,
        moves: Range<usize>,
        depth: i32,
        ply: usize,
        (alpha, beta): Window,
    ) -> i32 {
        let is_quiet = !self.game.is_capture(self.stack.moves[moves.start]);
        if depth == 0 && is_quiet && !J::HAS_POLICY {
            return self.judge.score(&self.game, position);
        }
        let is_scout = beta - alpha == 1;
        let key = self.table_key(position, key);
        let mut entry = self.table.get(key).unwrap_or_default();
        let known = from_root(i32::from(entry.score), ply);
        let is_enough = match entry.bound {
            Bound::Unknown => false,
            Bound::AtMost => known <= alpha,
            Bound::AtLeast => known >= beta,
            Bound::Exact => true,
        };
        if is_enough && i32::from(entry.depth) >= depth && (is_scout || depth == 0) {
            return known;
        }
        if J::HAS_POLICY && is_quiet && (depth == 0 || (is_scout && depth <= FUTILITY_DEPTH)) {
            let estimate =
                entry.estimate.map_or_else(|| self.judge.score(&self.game, position), i32::from);
            entry.estimate = Some(estimate as i16);
            let margin = depth * (FUTILITY_MARGIN + beta.abs() / 12);
            if depth == 0 || (estimate - margin >= beta && beta > -LARGEST_ESTIMATE) {
                self.table.put(key, entry);
                return estimate - margin;
            }
        }

        let hint = moves.start + usize::from(entry.best);
        let hint = (matches!(entry.bound, Bound::AtLeast | Bound::Exact) && hint < moves.end)
            .then_some(hint);
        let (best, score) =
            self.try_moves(position, moves.clone(), hint, depth, ply, (alpha, beta));
        if !self.stopped {
            let bound = match score {
                _ if score <= alpha => Bound::AtMost,
                _ if score >= beta => Bound::AtLeast,
                _ => Bound::Exact,
            };
            let (score, best) = (from_here(score, ply) as i16, (best - moves.start) as u16);
            self.table.put(key, Entry { score, bound, depth: depth as u8, best, ..entry });
        }
        score
    }

    /// The best move and its score. The hint goes first, and often spares rating the others.
    #[inline]
    fn try_moves(
        &mut self,
        position: &G::Position,
        moves: Range<usize>,
        hint: Option<usize>,
        depth: i32,
        ply: usize,
        (mut alpha, beta): Window,
    ) -> (usize, i32) {
        if self.stack.promise.len() < moves.end {
            self.stack.promise.resize(moves.end, 0.0);
        }
        let mut best = (moves.start, -WON);
        for count in 0..moves.len() {
            if count == usize::from(hint.is_some()) {
                self.rate_moves(position, moves.clone(), hint);
            }
            let hinted = hint.filter(|_| count == 0).map(|index| (index, 0.0));
            let Some((index, promise)) = hinted.or_else(|| self.stack.take_best(moves.clone()))
            else {
                break;
            };
            let played = self.stack.moves[index];
            let mut reduction = 0;
            if J::HAS_POLICY && count > 0 && !self.game.is_capture(played) {
                reduction = late_move_reduction(depth, count, promise);
            }
            let next = self.game.play(position, played);
            let score =
                self.search_move(&next, depth - 1, reduction, ply + 1, (alpha, beta), count == 0);
            if score > best.1 {
                best = (index, score);
                alpha = alpha.max(score);
            }
            if score >= beta || self.stopped {
                if hinted.is_none() {
                    self.stack.credit(moves, index, self.game.to_move(position), depth);
                }
                break;
            }
        }
        best
    }
}

/// The plies to take off a move that comes `count` moves late and `promise` logits behind.
#[inline]
fn late_move_reduction(depth: i32, count: usize, promise: f32) -> i32 {
    let lateness = 0.3 * (count as f32).sqrt() - 0.2 * promise;
    ((lateness * (depth as f32).sqrt()) as i32).min(depth - 1)
}

/// The table counts the plies to a proven result from its own position, and a search from the root.
#[inline]
fn from_here(score: i32, ply: usize) -> i32 {
    if score.abs() > LARGEST_ESTIMATE { score + score.signum() * ply as i32 } else { score }
}

#[inline]
fn from_root(score: i32, ply: usize) -> i32 {
    if score.abs() > LARGEST_ESTIMATE { score - score.signum() * ply as i32 } else { score }
}
