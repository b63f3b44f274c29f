//! A player that uses the policy alone, with no search.

use crownhead_net::math::softmax;
use crownhead_net::{Encoding, Inference};
use crownhead_rules::{History, Random};

use crate::{Limits, SearchResult, Searcher, forced_moves};

/// Plays the policy's favourite move.
pub struct PolicyOnly<G> {
    pub game: G,
    pub inference: Inference,
}

impl<G: Encoding> Searcher<G> for PolicyOnly<G> {
    fn new_game(&mut self) {}

    fn search(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        _: &mut Random,
    ) -> Option<SearchResult<G::Move>> {
        let PolicyOnly { game, inference } = self;
        let position = history.position();
        let moves = limits.allowed(&game.moves(position));
        let mut logits = vec![0.0; moves.len()];
        let wdl = inference.evaluate(game, position, &moves, &mut logits);
        moves.first()?;
        let mut order: Vec<usize> = (0..moves.len()).collect();
        order.sort_by(|&one, &other| logits[one].total_cmp(&logits[other]));
        softmax(&mut logits);
        // The network's chances assume a choice among all the legal moves. If the move is forced or
        // one is excluded, the position after the move is evaluated instead.
        let has_free_choice = moves.len() > 1 && limits.excluded.is_none();
        let result = |index: usize| {
            let mut after =
                || forced_moves::chances(game, inference, &game.play(position, moves[index]));
            let wdl = if has_free_choice { wdl } else { after().flipped() };
            SearchResult {
                value: wdl.value(),
                wdl: Some(wdl),
                nodes: 1,
                prior: (limits.lines > 0).then_some(logits[index]),
                ..SearchResult::new(moves[index])
            }
        };
        let best = order.into_iter().rev().take(limits.lines.max(1));
        Some(SearchResult::from_lines(best.map(result).collect()))
    }
}
