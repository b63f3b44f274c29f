//! Copies positions out of Python boards, so that they can be evaluated without the GIL.

use std::ops::Range;

use crownhead::net::{Inference, math};
use crownhead::search::forced_moves;
use crownhead::{Encoding, History, Outcome, Wdl};
use prefetch_index::prefetch_index;

/// Positions to evaluate. All their moves are in one list, and the probabilities in another.
pub struct BoardBatch<G: Encoding> {
    entries: Vec<Entry<G>>,
    moves: Vec<G::Move>,
    policy: Vec<f32>,
}

struct Entry<G: Encoding> {
    position: G::Position,
    outcome: Option<Outcome>,
    moves: Range<usize>,
}

impl<G: Encoding> BoardBatch<G> {
    pub fn new(game: &G, histories: &[&History<G>]) -> BoardBatch<G> {
        // Boards lie all over the heap, and fetching them one by one would take most of the time.
        for history in histories {
            let now = history.moves().len();
            prefetch_index(history.positions(), now);
            prefetch_index(history.keys(), now);
        }
        let mut batch = BoardBatch { entries: Vec::new(), moves: Vec::new(), policy: Vec::new() };
        for history in histories {
            batch.add(game, history);
        }
        batch
    }

    fn add(&mut self, game: &G, history: &History<G>) {
        let first = self.moves.len();
        let outcome = history.turn(game).map(|moves| self.moves.extend(moves)).err();
        let moves = first..self.moves.len();
        self.entries.push(Entry { position: *history.position(), outcome, moves });
    }

    /// Evaluates each position, and appends its chances of a win, a draw and a loss as the bytes of
    /// three `f32`s. A finished game gets its result.
    pub fn run(&mut self, game: &G, inference: &mut Inference, chances: &mut Vec<u8>) {
        self.policy.resize(self.moves.len(), 0.0);
        for Entry { position, outcome, moves } in &self.entries {
            let wdl = match *outcome {
                Some(outcome) => Wdl::from_outcome(outcome, game.to_move(position)),
                None => {
                    let policy = &mut self.policy[moves.clone()];
                    let wdl =
                        inference.evaluate(game, position, &self.moves[moves.clone()], policy);
                    math::softmax(policy);
                    if moves.len() > 1 {
                        wdl
                    } else {
                        forced_moves::chances(game, inference, position)
                    }
                }
            };
            chances.extend(wdl.to_array().map(f32::to_ne_bytes).as_flattened());
        }
    }

    /// Each position, its legal moves and their probabilities.
    pub fn policies(&self) -> impl Iterator<Item = (&G::Position, &[G::Move], &[f32])> {
        self.entries.iter().map(|Entry { position, moves, .. }| {
            (position, &self.moves[moves.clone()], &self.policy[moves.clone()])
        })
    }
}
