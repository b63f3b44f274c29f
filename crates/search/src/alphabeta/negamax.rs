//! The search of one position below the root: fail-soft negamax.
//!
//! `negamax` deals with positions whose score the rules or the endgame tables give, and with forced
//! moves. `search_node` consults the transposition table and the evaluation, before any move is
//! tried. There is no separate quiescence search: at a leaf, a position in which a capture is
//! compulsory is searched on, and only a quiet one is evaluated. Only a variant whose captures are
//! optional needs more, in `quiesce_optional_captures`.

use std::ops::Range;

use crownhead_rules::{Game, Outcome, SearchHints};
use crownhead_solver::Exact;

use super::eval::Eval;
use super::move_loop::MovePlan;
use super::node::{HORIZON, Node, larger};
use super::pruning::Standing;
use super::scorer::{MAX_EVAL, Scorer};
use super::transposition::{Bound, TableEntry};
use super::{AlphaBeta, MAX_PLY, WIN};
use crate::repeats;

/// A network's depth falls no lower, however long a line of captures is.
const MIN_DEPTH: f32 = -3.0;

impl<G: Game, S: Scorer<G>> AlphaBeta<G, S> {
    /// The position's score for its mover.
    pub(super) fn negamax(&mut self, position: &G::Position, node: Node) -> i32 {
        self.nodes += 1;
        let interval = if self.scorer.is_slow() { 1 } else { 128 };
        if self.stopped || self.limits.should_stop(self.nodes, interval) {
            self.stopped = true;
            return 0;
        }
        let first = self.stack.moves.len();
        // Most leaves are evaluated without ever generating their moves.
        if self.game.search_hints().has_quiet_choice(position) {
            return self.search_position(position, first..first, node);
        }
        self.game.generate(position, &mut self.stack.moves);
        let score = self.search_listed(position, first..self.stack.moves.len(), node);
        self.stack.moves.truncate(first);
        score
    }

    /// The score of a position whose moves have been generated, as this range of the stack.
    #[inline(always)]
    fn search_listed(&mut self, position: &G::Position, moves: Range<usize>, node: Node) -> i32 {
        match self.stack.moves[moves.clone()] {
            [] => match self.game.final_outcome(position) {
                Outcome::Win(side) if side == self.game.to_move(position) => {
                    WIN - i32::from(node.ply)
                }
                Outcome::Win(_) => i32::from(node.ply) - WIN,
                Outcome::Draw => 0,
            },
            // A lone capture is never part of a repetition, so its position needs no key.
            [only] if self.game.search_hints().is_compulsory_capture(only) => {
                match self.score_without_search(position, node) {
                    Some(score) => score,
                    None => self.play_forced(position, only, node),
                }
            }
            _ => self.search_listed_choice(position, moves, node),
        }
    }

    /// `search_position` for a position whose moves have been generated. This copy is kept out of
    /// `negamax`, whose own copy can then be compiled for an empty range of moves.
    #[inline(never)]
    fn search_listed_choice(
        &mut self,
        position: &G::Position,
        moves: Range<usize>,
        node: Node,
    ) -> i32 {
        self.search_position(position, moves, node)
    }

    /// One-reply extension: with a network, a forced move costs no depth. For the baseline, a lone
    /// capture costs a ply, and only skips the table.
    #[inline(always)]
    fn play_forced(&mut self, position: &G::Position, only: G::Move, node: Node) -> i32 {
        let next = self.game.play(position, only);
        -self.negamax(&next, node.child(if S::IS_NETWORK { 0.0 } else { 1.0 }))
    }

    /// The score of a position that has a move. `moves` is its range of the move stack, which is
    /// empty if the position is quiet and its moves have not been generated yet.
    #[inline(always)]
    fn search_position(&mut self, position: &G::Position, moves: Range<usize>, node: Node) -> i32 {
        let key = self.game.key(position);
        let table_key = self.table_key(position, key);
        self.tt.prefetch(table_key);
        if repeats(key, &self.keys, self.game.reversible_plies(position)) {
            return 0;
        }
        if let Some(score) = self.score_without_search(position, node) {
            return score;
        }
        self.keys.push(key);
        let score = if S::IS_NETWORK && moves.len() == 1 {
            self.play_forced(position, self.stack.moves[moves.start], node)
        } else {
            let depth = larger(node.depth, if S::IS_NETWORK { MIN_DEPTH } else { 0.0 });
            self.search_node(position, table_key, moves, Node { depth, ..node })
        };
        self.keys.pop();
        score
    }

    /// The score that a draw count or the endgame tables give, or else the evaluation if the line is
    /// as long as it may be.
    #[inline(always)]
    fn score_without_search(&mut self, position: &G::Position, node: Node) -> Option<i32> {
        if self.game.is_drawn_by_count(position) {
            return Some(0);
        }
        let ply = i32::from(node.ply);
        match self.probe_endgames(position) {
            Some(Exact::Win(plies)) => Some(WIN - ply - i32::from(plies)),
            Some(Exact::Draw) => Some(0),
            Some(Exact::Loss(plies)) => Some(ply + i32::from(plies) - WIN),
            None => (node.ply >= MAX_PLY).then(|| self.evaluate(position).score),
        }
    }

    #[inline(never)]
    fn evaluate(&mut self, position: &G::Position) -> Eval {
        self.scorer.evaluate(&self.game, position)
    }

    /// The score of a position that offers a choice: from the table, the evaluation or its moves.
    #[inline(always)]
    fn search_node(
        &mut self,
        position: &G::Position,
        key: u64,
        moves: Range<usize>,
        node: Node,
    ) -> i32 {
        let first = self.stack.moves[moves.clone()].first().copied();
        let may_capture =
            first.is_some_and(|first| self.game.search_hints().is_optional_capture(first));
        if may_capture && node.is_leaf() {
            return self.quiesce_optional_captures(position, moves, node);
        }
        let is_quiet = !may_capture
            && !first.is_some_and(|first| self.game.search_hints().is_compulsory_capture(first));
        // A heuristic is cheap. A network's leaves go on, so that the table caches their evaluations.
        if !S::IS_NETWORK && is_quiet && node.is_leaf() {
            return self.evaluate(position).score;
        }
        let mut entry = self.tt.get(key);
        let table_score = score_from_table(entry.score(), node.ply.into());
        if self.is_settled_by(entry, table_score, node)
            && self.proof_fits_draw_limits(position, entry.score())
        {
            return table_score;
        }

        let mut plan = MovePlan { table_move: entry.best(), is_quiet, ..MovePlan::default() };
        if S::IS_NETWORK && is_quiet {
            let static_eval = match entry.static_eval() {
                Some(eval) => eval,
                None => {
                    let eval = self.evaluate(position);
                    entry = entry.with_static_eval(eval);
                    self.tt.put(key, entry);
                    plan.is_just_evaluated = true;
                    eval
                }
            };
            let eval = Eval { score: within_bound(static_eval.score, entry), ..static_eval };
            let params = &self.params;
            // The evaluation of a threatened position is unreliable, so its horizon lies further on.
            if node.depth + params.threat_horizon < HORIZON {
                return eval.score;
            }
            let opponent = !self.game.to_move(position);
            let is_threatened = self.game.search_hints().must_capture(position, opponent);
            if node.is_leaf() & !is_threatened {
                return eval.score;
            }
            let standing = Standing::new(params, eval, is_threatened);
            if let Some(score) = standing.prune(params, node) {
                return score;
            }
            plan.extension = params.threat_extension * f32::from(is_threatened);
            plan.reduction = standing.reduction(params, node);
        } else {
            plan.extension = self.params.capture_extension;
        }

        let (best, score) = self.search_moves(position, moves, plan, node);
        if !self.stopped {
            let bound = Bound { is_lower: score > node.alpha, is_upper: score < node.beta };
            // If no move beat alpha, the earlier best move is still the best guess. The baseline
            // drops it, and is left so, since every strength is measured against it.
            let best =
                if bound.is_lower { Some(best) } else { entry.best().filter(|_| S::IS_NETWORK) };
            let score = score_to_table(score, node.ply.into());
            self.tt.put(key, entry.with_search(score, bound, node.depth, best));
        }
        score
    }

    /// Whether an earlier search, which gave this entry and score, makes another one needless. A
    /// network's search may have been too shallow, if its score is far enough outside the window.
    #[inline(always)]
    fn is_settled_by(&self, entry: TableEntry, score: i32, node: Node) -> bool {
        let Bound { is_lower, is_upper } = entry.bound();
        let steps_per_ply = TableEntry::STEPS_PER_PLY as f32;
        let needed = ((node.depth - self.params.table_slack) * steps_per_ply) as i32;
        let margin_per_step =
            if S::IS_NETWORK { (self.params.table_margin / steps_per_ply) as i32 } else { 2 * WIN };
        let margin = (needed - entry.depth_steps()).max(0) * margin_per_step;
        let is_high = is_lower & (score - node.beta >= margin);
        let is_low = is_upper & (node.alpha - score >= margin);
        // Above the leaves, a node of the principal variation is always searched.
        (is_high | is_low | (is_lower & is_upper & (margin == 0)))
            & (!node.is_pv() | node.is_leaf())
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
        node: Node,
    ) -> i32 {
        let listed = &self.stack.moves[moves.clone()];
        let captures =
            listed.partition_point(|&played| self.game.search_hints().is_optional_capture(played));
        let may_stand_pat = captures < moves.len();
        let mut best = if may_stand_pat { self.evaluate(position).score } else { -WIN };
        for index in moves.take(captures) {
            if best >= node.beta || self.stopped {
                break;
            }
            let next = self.game.play(position, self.stack.moves[index]);
            let raised = Node { alpha: node.alpha.max(best), ..node };
            best = best.max(-self.negamax(&next, raised.child(1.0)));
        }
        best
    }
}

/// A static score, moved within the bound that a search of its position has found. A proof is left
/// out, since it is no guess at the score.
#[inline]
fn within_bound(static_score: i32, entry: TableEntry) -> i32 {
    let (score, bound) = (entry.score(), entry.bound());
    let is_outside =
        bound.is_lower & (score > static_score) | bound.is_upper & (score < static_score);
    std::hint::select_unpredictable(is_outside & (score.abs() <= MAX_EVAL), score, static_score)
}

/// A search counts the plies to a proven result from its root. The table counts them from the
/// entry's own position, which another line may reach at another ply.
#[inline]
fn score_to_table(score: i32, ply: i32) -> i32 {
    if score.abs() > MAX_EVAL { score + score.signum() * ply } else { score }
}

#[inline]
fn score_from_table(score: i32, ply: i32) -> i32 {
    if score.abs() > MAX_EVAL { score - score.signum() * ply } else { score }
}
