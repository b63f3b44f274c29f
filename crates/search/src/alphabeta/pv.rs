//! The principal variation, which is read back from the transposition table.

use crownhead_rules::{Game, Outcome};
use crownhead_solver::Exact;

use super::scorer::{MAX_EVAL, Scorer};
use super::{AlphaBeta, WIN};
use crate::repeats;

/// A move of the root, its score, and the play that gave that score.
pub struct PrincipalVariation<G: Game> {
    pub score: i32,
    pub moves: Vec<G::Move>,
    pub end: G::Position,
    /// Whether it ends in a draw by the rules or the endgame tables, or in a repetition.
    pub is_drawn: bool,
}

/// The plies to the end if the score is a proven one: positive for a win, negative for a loss.
pub fn proven_plies(score: i32) -> Option<i32> {
    (score.abs() > MAX_EVAL).then(|| score.signum() * (WIN - score.abs()))
}

impl<G: Game, S: Scorer<G>> AlphaBeta<G, S> {
    /// The root move that has just been searched, and the best replies in the table. Call this
    /// at once, since any further search changes the table.
    pub(super) fn principal_variation(
        &self,
        root: &G::Position,
        best: G::Move,
        score: i32,
        depth: u32,
    ) -> PrincipalVariation<G> {
        let max_length = depth.max(proven_plies(score).map_or(0, i32::unsigned_abs)) as usize;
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
                    || self.probe_endgames(&end) == Some(Exact::Draw)
                    || repeats(key, &keys, game.reversible_plies(&end))
            };
            let stored = self.tt.get(self.table_key(&end, key)).best();
            let index = if legal.len() == 1 { Some(0) } else { stored };
            let reply = index.and_then(|index| legal.get(index));
            let Some(&reply) = reply.filter(|_| !is_drawn && moves.len() < max_length) else {
                return PrincipalVariation { score, moves, end, is_drawn };
            };
            keys.push(key);
            moves.push(reply);
            end = game.play(&end, reply);
        }
    }
}
