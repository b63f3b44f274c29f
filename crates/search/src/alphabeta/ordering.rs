//! Move ordering. A move's ordering score is its policy logit plus its weighted history score and
//! a bonus for the killer move, minus the largest such sum in its position. Without a network, only
//! the history counts.

use std::hash::Hash;
use std::ops::Range;

use crownhead_rules::{Game, Side};

use super::AlphaBeta;
use super::move_hash::move_hash;
use super::node::{Node, larger, smaller};
use super::scorer::Scorer;

/// The ordering score of a move that has been searched.
const TRIED: f32 = f32::NEG_INFINITY;
/// The baseline's `history_rate`, which no tuning may change.
const BASELINE_HISTORY_RATE: f32 = 1.0 / 128.0;
const HISTORY_SLOTS: usize = 1 << 12;

#[derive(Clone, Copy)]
pub struct RootMove<M> {
    pub played: M,
    /// The move's logit, minus the largest logit at the root.
    pub order_score: f32,
}

/// Where the logits that order a position's moves come from.
#[derive(Clone, Copy)]
pub enum PolicyUse {
    /// They all count as zero.
    Skip,
    /// They come from the scorer, which has done most of the work if it has just evaluated the position.
    Compute { is_just_evaluated: bool },
}

/// The moves of every position on the line being searched, each with its ordering score.
pub struct MoveStack<M> {
    pub moves: Vec<M>,
    order_scores: Vec<f32>,
    /// Each move's slot in `history`, once its position's moves have been scored.
    slots: Vec<u16>,
    /// The history heuristic: from −1 to 1, how often each move has lately caused a cut-off. It is
    /// indexed by the move's hash.
    history: Box<[f32; HISTORY_SLOTS]>,
    /// For each ply, the slot of the killer move: the last one to cause a cut-off there.
    killers: [u16; 256],
}

impl<M> MoveStack<M> {
    pub fn new() -> MoveStack<M> {
        MoveStack {
            moves: Vec::new(),
            order_scores: Vec::new(),
            slots: Vec::new(),
            history: Box::new([0.0; _]),
            killers: [0; _],
        }
    }

    pub fn clear_history(&mut self) {
        self.history.fill(0.0);
        self.killers.fill(0);
    }

    /// The index, history slot and ordering score of the best untried move in the range, which then
    /// counts as tried.
    #[inline]
    pub fn take_best(&mut self, range: Range<usize>) -> (usize, u16, f32) {
        let mut best = (range.start, TRIED);
        for (index, &order_score) in range.clone().zip(&self.order_scores[range]) {
            best.0 = std::hint::select_unpredictable(order_score > best.1, index, best.0);
            best.1 = larger(order_score, best.1);
        }
        self.order_scores[best.0] = TRIED;
        (best.0, self.slots[best.0], best.1)
    }

    /// Moves a history score this share of the way to `target`.
    #[inline]
    fn learn(&mut self, slot: u16, target: f32, rate: f32) {
        let history = &mut self.history[usize::from(slot) % HISTORY_SLOTS];
        *history += rate * (target - *history);
    }
}

#[inline]
pub fn history_slot(side: Side, played: impl Hash) -> u16 {
    (move_hash((side, played)) as usize % HISTORY_SLOTS) as u16
}

impl<G: Game, S: Scorer<G>> AlphaBeta<G, S> {
    /// Sets the ordering scores of a position's moves, which are this range of the stack. The
    /// move at `tried` has been searched already.
    #[inline]
    pub(super) fn score_moves(
        &mut self,
        position: &G::Position,
        policy: PolicyUse,
        range: Range<usize>,
        tried: Option<usize>,
        node: Node,
    ) {
        let AlphaBeta { game, scorer, stack, params, .. } = self;
        if stack.order_scores.len() < range.end {
            stack.order_scores.resize(range.end, 0.0);
            stack.slots.resize(range.end, 0);
        }
        let moves = &stack.moves[range.clone()];
        let order_scores = &mut stack.order_scores[range.clone()];
        match policy {
            PolicyUse::Skip => order_scores.fill(0.0),
            PolicyUse::Compute { is_just_evaluated } => {
                scorer.logits(game, position, is_just_evaluated, moves, order_scores);
            }
        }
        let (history_weight, killer_bonus) =
            if S::IS_NETWORK { (params.history_weight, params.killer_bonus) } else { (1.0, 0.0) };
        let killer = stack.killers[usize::from(node.ply)];
        let mut largest = TRIED;
        for ((&played, order_score), slot) in
            moves.iter().zip(&mut *order_scores).zip(&mut stack.slots[range])
        {
            *slot = history_slot(game.to_move(position), played);
            *order_score += history_weight * stack.history[usize::from(*slot)]
                + killer_bonus * f32::from(*slot == killer);
            largest = larger(largest, *order_score);
        }
        order_scores.iter_mut().for_each(|order_score| *order_score -= largest);
        if let Some(index) = tried {
            stack.order_scores[index] = TRIED;
        }
    }

    /// Raises the history score of the move that caused a cut-off, which has this stack index and
    /// slot. If its position's moves were `scored`, it lowers those that were tried before it.
    #[inline]
    pub(super) fn update_history(
        &mut self,
        (best, slot): (usize, u16),
        scored: Option<Range<usize>>,
        node: Node,
    ) {
        let rate = if S::IS_NETWORK {
            larger(node.depth, 1.0) * larger(node.depth, 1.0) * self.params.history_rate
        } else {
            node.depth * node.depth * BASELINE_HISTORY_RATE
        };
        let rate = smaller(rate, 0.5);
        let stack = &mut self.stack;
        stack.killers[usize::from(node.ply)] = slot;
        match scored {
            Some(range) => {
                for index in range {
                    // A rate of zero changes nothing, and costs less than a mispredicted branch.
                    let rate = rate * f32::from(stack.order_scores[index] == TRIED);
                    stack.learn(stack.slots[index], 2.0 * f32::from(index == best) - 1.0, rate);
                }
            }
            None if S::IS_NETWORK => stack.learn(slot, 1.0, rate),
            None => {}
        }
    }

    pub(super) fn sorted_by_policy(
        &mut self,
        position: &G::Position,
        moves: Vec<G::Move>,
    ) -> Vec<RootMove<G::Move>> {
        let mut logits = vec![0.0; moves.len()];
        self.scorer.logits(&self.game, position, false, &moves, &mut logits);
        let largest = logits.iter().copied().fold(TRIED, f32::max);
        let rate = |(played, logit)| RootMove { played, order_score: logit - largest };
        let mut rated: Vec<_> = moves.into_iter().zip(logits).map(rate).collect();
        rated.sort_by(|one, other| other.order_score.total_cmp(&one.order_score));
        rated
    }
}
