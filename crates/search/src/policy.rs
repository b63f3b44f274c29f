use crownhead_net::{Encoding, Inference};
use crownhead_rules::{History, Random};

use crate::{Limits, Searcher, Verdict};

/// Plays the policy's favourite move.
pub struct BarePolicy<G> {
    pub game: G,
    pub inference: Inference,
}

impl<G: Encoding> Searcher<G> for BarePolicy<G> {
    fn new_game(&mut self) {}

    fn search(
        &mut self,
        history: &History<G>,
        _: &Limits,
        _: &mut Random,
    ) -> Option<Verdict<G::Move>> {
        let moves = self.game.moves(history.position());
        let mut logits = vec![0.0; moves.len()];
        let wdl = self.inference.evaluate(&self.game, history.position(), &moves, &mut logits);
        let (best, _) =
            moves.into_iter().zip(logits).max_by(|one, other| one.1.total_cmp(&other.1))?;
        let (value, line) = (wdl.value(), vec![best]);
        Some(Verdict { best, line, value, wdl: Some(wdl), proven_plies: None, depth: 0, nodes: 1 })
    }
}
