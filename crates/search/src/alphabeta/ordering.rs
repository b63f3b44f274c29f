//! Move ordering. A move's ordering score is `policy logit + HISTORY_WEIGHT × history`, minus the
//! largest such sum in its position. Without a network, only the history counts.

use std::hash::Hash;
use std::ops::Range;

use crownhead_rules::{Game, Side};

use super::AlphaBeta;
use super::move_hash::move_hash;
use super::params::{HISTORY_DIVISOR, HISTORY_WEIGHT};
use super::scorer::Scorer;

/// The ordering score of a move that has been searched.
const TRIED: f32 = f32::NEG_INFINITY;

#[derive(Clone, Copy)]
pub struct RootMove<M> {
    pub played: M,
    /// The move's logit, minus the largest logit at the root.
    pub order_score: f32,
}

/// The moves of every position on the line being searched, each with its ordering score.
pub struct MoveStack<M> {
    pub moves: Vec<M>,
    pub order_score: Vec<f32>,
    /// The history heuristic: from −1 to 1, how often each move has lately caused a cut-off. It is
    /// indexed by the move's hash.
    history: Vec<f32>,
}

impl<M: Copy + Hash> MoveStack<M> {
    const HISTORY_SLOTS: usize = 1 << 12;

    pub fn new() -> MoveStack<M> {
        MoveStack {
            moves: Vec::new(),
            order_score: Vec::new(),
            history: vec![0.0; Self::HISTORY_SLOTS],
        }
    }

    pub fn clear_history(&mut self) {
        self.history.fill(0.0);
    }

    #[inline]
    fn slot(&self, index: usize, side: Side) -> usize {
        move_hash((side, self.moves[index])) as usize % Self::HISTORY_SLOTS
    }

    /// The index and ordering score of the best untried move in the range, which then counts as tried.
    #[inline]
    pub fn take_best(&mut self, range: Range<usize>) -> Option<(usize, f32)> {
        let mut best = (0, TRIED);
        for (index, &order_score) in range.clone().zip(&self.order_score[range]) {
            best =
                std::hint::select_unpredictable(order_score > best.1, (index, order_score), best);
        }
        (best.1 > TRIED).then(|| {
            self.order_score[best.0] = TRIED;
            best
        })
    }

    /// Raises the history score of the move that caused a cut-off, and lowers those tried before it.
    pub fn update_history(&mut self, range: Range<usize>, best: usize, side: Side, depth: i32) {
        let rate = ((depth * depth) as f32 / HISTORY_DIVISOR).min(0.5);
        for index in range.filter(|&index| self.order_score[index] == TRIED) {
            let slot = self.slot(index, side);
            let target = if index == best { 1.0 } else { -1.0 };
            self.history[slot] += rate * (target - self.history[slot]);
        }
    }
}

impl<G: Game, S: Scorer<G>> AlphaBeta<G, S> {
    /// Sets the ordering scores of a position's moves, which are this range of the stack.
    #[inline]
    pub(super) fn score_moves(
        &mut self,
        position: &G::Position,
        range: Range<usize>,
        tried: Option<usize>,
    ) {
        let stack = &mut self.stack;
        stack.order_score[range.clone()].fill(0.0);
        self.scorer.logits(
            &self.game,
            position,
            &stack.moves[range.clone()],
            &mut stack.order_score[range.clone()],
        );
        let mut largest = TRIED;
        for index in range.clone() {
            let history = stack.history[stack.slot(index, self.game.to_move(position))];
            stack.order_score[index] +=
                if S::IS_NETWORK { HISTORY_WEIGHT * history } else { history };
            largest = largest.max(stack.order_score[index]);
        }
        stack.order_score[range].iter_mut().for_each(|order_score| *order_score -= largest);
        if let Some(index) = tried {
            stack.order_score[index] = TRIED;
        }
    }

    pub(super) fn sorted_by_policy(
        &mut self,
        position: &G::Position,
        moves: Vec<G::Move>,
    ) -> Vec<RootMove<G::Move>> {
        let mut logits = vec![0.0; moves.len()];
        self.scorer.logits(&self.game, position, &moves, &mut logits);
        let largest = logits.iter().copied().fold(TRIED, f32::max);
        let rate = |(played, logit)| RootMove { played, order_score: logit - largest };
        let mut rated: Vec<_> = moves.into_iter().zip(logits).map(rate).collect();
        rated.sort_by(|one, other| other.order_score.total_cmp(&one.order_score));
        rated
    }
}
