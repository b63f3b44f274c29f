//! The search of one position.

use std::ops::Range;

use crownhead_rules::{Game, Outcome};
use crownhead_solver::Exact;

use super::pruning::{Outlook, late_move_reduction};
use super::scorer::{LARGEST_ESTIMATE, Scorer};
use super::table::{Bound, Entry};
use super::{AlphaBeta, LONGEST_LINE, WON, Window};
use crate::repeats;

/// How the moves of a position are to be tried.
#[derive(Clone, Copy)]
struct Plan {
    /// The move that goes first.
    hint: Option<usize>,
    /// The plies to take off every other move, besides those for coming late.
    reduction: f32,
}

impl<G: Game, S: Scorer<G>> AlphaBeta<G, S> {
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
            if score > alpha && reduction > 0 && !self.stopped {
                score = -self.visit(next, depth, ply, (-alpha - 1, -alpha));
            }
            if score <= alpha || score >= beta || self.stopped {
                return score;
            }
        }
        -self.visit(next, depth, ply, (-beta, -alpha))
    }

    fn visit(&mut self, position: &G::Position, depth: i32, ply: usize, window: Window) -> i32 {
        self.nodes += 1;
        let interval = if self.scorer.is_slow() { 1 } else { 128 };
        self.stopped |= self.budget.is_spent(self.nodes, interval);
        let key = self.game.key(position);
        self.table.prefetch(self.table_key(position, key));
        if self.stopped || repeats(key, &self.keys, self.game.reversible_plies(position)) {
            return 0;
        }
        let first = self.stack.moves.len();
        // Most positions are scored without a list of their moves.
        let is_unlisted = self.game.has_quiet_choice(position);
        if !is_unlisted {
            self.game.generate(position, &mut self.stack.moves);
        }
        let moves = first..self.stack.moves.len();
        self.keys.push(key);
        let score = if moves.is_empty() && !is_unlisted {
            match self.game.final_outcome(position) {
                Outcome::Win(side) if side == self.game.to_move(position) => WON - ply as i32,
                Outcome::Win(_) => ply as i32 - WON,
                Outcome::Draw => 0,
            }
        } else if self.game.is_drawn_by_count(position) {
            0
        } else if let Some(value) = self.known(position) {
            match value {
                Exact::Win(plies) => WON - ply as i32 - i32::from(plies),
                Exact::Draw => 0,
                Exact::Loss(plies) => ply as i32 + i32::from(plies) - WON,
            }
        } else if ply >= LONGEST_LINE {
            self.scorer.score(&self.game, position)
        } else if moves.len() == 1
            && (S::HAS_POLICY || self.game.is_capture(self.stack.moves[first]))
        {
            // With a policy, depth is spent on choices only.
            let next = self.game.play(position, self.stack.moves[first]);
            self.search_move(&next, depth - i32::from(!S::HAS_POLICY), 0, ply + 1, window, true)
        } else {
            self.choose(position, key, moves, depth.max(0), ply, window)
        };
        self.keys.pop();
        self.stack.moves.truncate(first);
        score
    }

    /// The score of a position that is not over, from the table if it is there. If it has no moves
    /// yet, they are quiet ones that are still to be listed.
    #[inline]
    fn choose(
        &mut self,
        position: &G::Position,
        key: u64,
        mut moves: Range<usize>,
        depth: i32,
        ply: usize,
        (alpha, beta): Window,
    ) -> i32 {
        let first = self.stack.moves[moves.clone()].first().copied();
        let may_capture = first.is_some_and(|first| self.game.is_optional_capture(first));
        if may_capture && depth == 0 {
            return self.capture_or_stand(position, moves, ply, (alpha, beta));
        }
        let is_quiet = !may_capture && !first.is_some_and(|first| self.game.is_capture(first));
        if depth == 0 && is_quiet && !S::HAS_POLICY {
            return self.scorer.score(&self.game, position);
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
        let is_deep_enough = i32::from(entry.depth) >= depth && (is_scout || depth == 0);
        if is_enough && is_deep_enough && self.outruns_the_counts(position, entry.score.into()) {
            return known;
        }
        let mut reduction = 0.0;
        if S::HAS_POLICY && is_quiet {
            let estimate =
                entry.estimate.map_or_else(|| self.scorer.score(&self.game, position), i32::from);
            entry.estimate = Some(estimate as i16);
            let outlook = Outlook { estimate, window: (alpha, beta) };
            if let Some(score) = if depth == 0 { Some(estimate) } else { outlook.futile(depth) } {
                self.table.put(key, entry);
                return score;
            }
            reduction = outlook.reduction();
        }

        if moves.is_empty() {
            self.game.generate(position, &mut self.stack.moves);
            moves.end = self.stack.moves.len();
        }
        let hint = entry.best.map(|best| moves.start + usize::from(best));
        let plan = Plan { hint: hint.filter(|&hint| hint < moves.end), reduction };
        let (best, score) =
            self.try_moves(position, moves.clone(), plan, depth, ply, (alpha, beta));
        if !self.stopped {
            let bound = match score {
                _ if score <= alpha => Bound::AtMost,
                _ if score >= beta => Bound::AtLeast,
                _ => Bound::Exact,
            };
            let score = from_here(score, ply) as i16;
            let best = match bound {
                // No move has stood out, so the one that did before is still the best guess.
                Bound::AtMost => entry.best.filter(|_| S::HAS_POLICY),
                _ => u8::try_from(best - moves.start).ok(),
            };
            self.table.put(key, Entry { score, bound, depth: depth as u8, best, ..entry });
        }
        score
    }

    /// Whether a stored score holds here. A proof that was found at a lower draw count may not.
    #[inline]
    fn outruns_the_counts(&self, position: &G::Position, score: i32) -> bool {
        if score.abs() <= LARGEST_ESTIMATE {
            return true;
        }
        let plies = (WON - score.abs()) as usize;
        let game = &self.game;
        (game.reversible_plies(position) == 0 || plies <= game.quiet_plies_left(position))
            && game.ending_plies_left(position).is_none_or(|left| plies <= left.into())
    }

    /// The end of a line where captures are optional: the best of them, or else the position's own
    /// score, if there is a quiet move to keep that by.
    #[cold]
    fn capture_or_stand(
        &mut self,
        position: &G::Position,
        moves: Range<usize>,
        ply: usize,
        (alpha, beta): Window,
    ) -> i32 {
        let listed = &self.stack.moves[moves.clone()];
        let captures = listed.partition_point(|&played| self.game.is_optional_capture(played));
        let may_stand = captures < moves.len();
        let mut best = if may_stand { self.scorer.score(&self.game, position) } else { -WON };
        for index in moves.take(captures) {
            if best >= beta || self.stopped {
                break;
            }
            let next = self.game.play(position, self.stack.moves[index]);
            best = best.max(-self.visit(&next, 0, ply + 1, (-beta, -alpha.max(best))));
        }
        best
    }

    /// The best move and its score. The hint goes first, and often spares rating the others.
    #[inline]
    fn try_moves(
        &mut self,
        position: &G::Position,
        moves: Range<usize>,
        plan: Plan,
        depth: i32,
        ply: usize,
        (mut alpha, beta): Window,
    ) -> (usize, i32) {
        if self.stack.promise.len() < moves.end {
            self.stack.promise.resize(moves.end, 0.0);
        }
        let hint = plan.hint;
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
            if S::HAS_POLICY && count > 0 {
                let plies = plan.reduction + late_move_reduction(depth, count, promise);
                reduction = (plies as i32).min(depth - 1).max(0);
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

/// The table counts the plies to a proven result from its own position, and a search from the root.
#[inline]
fn from_here(score: i32, ply: usize) -> i32 {
    if score.abs() > LARGEST_ESTIMATE { score + score.signum() * ply as i32 } else { score }
}

#[inline]
fn from_root(score: i32, ply: usize) -> i32 {
    if score.abs() > LARGEST_ESTIMATE { score - score.signum() * ply as i32 } else { score }
}
