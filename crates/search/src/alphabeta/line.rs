//! The line that a search expects, read back from its table.

use crownhead_rules::{Game, Outcome};
use crownhead_solver::Exact;

use super::scorer::{LARGEST_ESTIMATE, Scorer};
use super::{AlphaBeta, WON};
use crate::repeats;

/// A move of the root, its score, and the play that gave that score.
pub struct Line<G: Game> {
    pub score: i32,
    pub moves: Vec<G::Move>,
    pub end: G::Position,
    /// Whether it ends in a draw by the rules or the endgame tables, or in a repetition.
    pub is_drawn: bool,
}

/// The plies to the end if the score is a proven one: positive for a win, negative for a loss.
pub fn proven_plies(score: i32) -> Option<i32> {
    (score.abs() > LARGEST_ESTIMATE).then(|| score.signum() * (WON - score.abs()))
}

impl<G: Game, S: Scorer<G>> AlphaBeta<G, S> {
    /// The move that has just been searched, and the replies that the table has for it. It must be
    /// read at once, since any further search changes the table.
    pub(super) fn line(
        &self,
        root: &G::Position,
        best: G::Move,
        score: i32,
        depth: u32,
    ) -> Line<G> {
        let longest = depth.max(proven_plies(score).map_or(0, i32::unsigned_abs)) as usize;
        let game = &self.game;
        let mut keys = self.keys.clone();
        let mut moves = vec![best];
        let mut end = game.play(root, best);
        loop {
            let key = game.key(&end);
            let legal = game.moves(&end);
            let is_drawn = if legal.is_empty() {
                game.final_outcome(&end) == Outcome::Draw
            } else {
                game.is_drawn_by_count(&end)
                    || self.known(&end) == Some(Exact::Draw)
                    || repeats(key, &keys, game.reversible_plies(&end))
            };
            let stored = self.table.get(self.table_key(&end, key)).and_then(|entry| entry.best);
            let place = if legal.len() == 1 { Some(0) } else { stored };
            let reply = place.and_then(|place| legal.get(usize::from(place)));
            let Some(&reply) = reply.filter(|_| !is_drawn && moves.len() < longest) else {
                return Line { score, moves, end, is_drawn };
            };
            keys.push(key);
            moves.push(reply);
            end = game.play(&end, reply);
        }
    }
}
