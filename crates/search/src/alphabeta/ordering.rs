//! The order in which moves are tried.

use std::hash::Hash;
use std::ops::Range;

use crownhead_rules::{Game, Side};

use super::AlphaBeta;
use super::fingerprint::fingerprint;
use super::scorer::Scorer;

const TRIED: f32 = f32::NEG_INFINITY;
/// The most that a move's recent record adds to its logit, or takes off.
const MERIT_WEIGHT: f32 = 1.4;

#[derive(Clone, Copy)]
pub struct RootMove<M> {
    pub played: M,
    /// Its logit, less the largest.
    pub promise: f32,
}

/// The moves of every position on the line being searched, each with its promise.
pub struct MoveStack<M> {
    pub moves: Vec<M>,
    pub promise: Vec<f32>,
    /// How well each move has done lately, from −1 to 1, by its hash: the history heuristic.
    merit: Vec<f32>,
}

impl<M: Copy + Hash> MoveStack<M> {
    const MERIT_SLOTS: usize = 1 << 12;

    pub fn new() -> MoveStack<M> {
        MoveStack { moves: Vec::new(), promise: Vec::new(), merit: vec![0.0; Self::MERIT_SLOTS] }
    }

    pub fn forget(&mut self) {
        self.merit.fill(0.0);
    }

    #[inline]
    fn slot(&self, index: usize, side: Side) -> usize {
        fingerprint((side, self.moves[index])) as usize % Self::MERIT_SLOTS
    }

    /// The most promising of these moves that has not been taken yet, and its promise.
    #[inline]
    pub fn take_best(&mut self, range: Range<usize>) -> Option<(usize, f32)> {
        let mut best = (0, TRIED);
        for (index, &promise) in range.clone().zip(&self.promise[range]) {
            best = std::hint::select_unpredictable(promise > best.1, (index, promise), best);
        }
        (best.1 > TRIED).then(|| {
            self.promise[best.0] = TRIED;
            best
        })
    }

    /// Credits the move that caused a cut-off, and blames those that were taken before it.
    pub fn credit(&mut self, range: Range<usize>, best: usize, side: Side, depth: i32) {
        let rate = ((depth * depth) as f32 / 128.0).min(0.5);
        for index in range.filter(|&index| self.promise[index] == TRIED) {
            let slot = self.slot(index, side);
            let target = if index == best { 1.0 } else { -1.0 };
            self.merit[slot] += rate * (target - self.merit[slot]);
        }
    }
}

impl<G: Game, S: Scorer<G>> AlphaBeta<G, S> {
    /// Gives the top moves of the stack their promise, less that of the most promising, and rules
    /// out the one that has been tried.
    #[inline]
    pub(super) fn rate_moves(
        &mut self,
        position: &G::Position,
        range: Range<usize>,
        tried: Option<usize>,
    ) {
        let stack = &mut self.stack;
        stack.promise[range.clone()].fill(0.0);
        self.scorer.logits(
            &self.game,
            position,
            &stack.moves[range.clone()],
            &mut stack.promise[range.clone()],
        );
        let mut most = TRIED;
        for index in range.clone() {
            let merit = stack.merit[stack.slot(index, self.game.to_move(position))];
            stack.promise[index] += if S::HAS_POLICY { MERIT_WEIGHT * merit } else { merit };
            most = most.max(stack.promise[index]);
        }
        stack.promise[range].iter_mut().for_each(|promise| *promise -= most);
        if let Some(index) = tried {
            stack.promise[index] = TRIED;
        }
    }

    pub(super) fn sorted_by_policy(
        &mut self,
        position: &G::Position,
        moves: Vec<G::Move>,
    ) -> Vec<RootMove<G::Move>> {
        let mut logits = vec![0.0; moves.len()];
        self.scorer.logits(&self.game, position, &moves, &mut logits);
        let most = logits.iter().copied().fold(TRIED, f32::max);
        let rate = |(played, logit)| RootMove { played, promise: logit - most };
        let mut rated: Vec<_> = moves.into_iter().zip(logits).map(rate).collect();
        rated.sort_by(|one, other| other.promise.total_cmp(&one.promise));
        rated
    }
}
