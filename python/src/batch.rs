//! Positions that are evaluated together, with their moves and policies end to end.

use std::ops::Range;

use crownhead::net::{Inference, math};
use crownhead::search::forced_moves;
use crownhead::{Encoding, History, Outcome, Wdl};
use prefetch_index::prefetch_index;

pub struct Batch<G: Encoding> {
    turns: Vec<Turn<G>>,
    moves: Vec<G::Move>,
    policy: Vec<f32>,
}

struct Turn<G: Encoding> {
    position: G::Position,
    outcome: Option<Outcome>,
    moves: Range<usize>,
}

impl<G: Encoding> Batch<G> {
    pub fn of(game: &G, histories: &[&History<G>]) -> Batch<G> {
        // Boards lie all over the heap, and fetching them one by one would take most of the time.
        for history in histories {
            let now = history.moves().len();
            prefetch_index(history.positions(), now);
            prefetch_index(history.keys(), now);
        }
        let mut batch = Batch { turns: Vec::new(), moves: Vec::new(), policy: Vec::new() };
        for history in histories {
            batch.add(game, history);
        }
        batch
    }

    fn add(&mut self, game: &G, history: &History<G>) {
        let first = self.moves.len();
        let outcome = history.turn(game).map(|moves| self.moves.extend(moves)).err();
        let moves = first..self.moves.len();
        self.turns.push(Turn { position: *history.position(), outcome, moves });
    }

    /// Appends the bytes of each position's chances. A game that is over has its result.
    pub fn run(&mut self, game: &G, inference: &mut Inference, chances: &mut Vec<u8>) {
        self.policy.resize(self.moves.len(), 0.0);
        for Turn { position, outcome, moves } in &self.turns {
            let wdl = match *outcome {
                Some(outcome) => Wdl::of(outcome, game.to_move(position)),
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
        self.turns.iter().map(|Turn { position, moves, .. }| {
            (position, &self.moves[moves.clone()], &self.policy[moves.clone()])
        })
    }
}
