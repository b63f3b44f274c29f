//! How the models of a comparison play each other.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crownhead_arena::{Arena, Openings, Player, SearchOptions, Tally};
use crownhead_net::{Model, Network};
use crownhead_search::Playable;

use super::runs::interruption;

pub struct RatingSettings {
    /// The text of `search`.
    pub player: String,
    pub search: SearchOptions,
    /// The number of games that rate a variant or a run, over all its matches.
    pub games: usize,
    pub stop: Arc<AtomicBool>,
}

impl RatingSettings {
    /// The player of a model file or a run's folder.
    pub fn player<G: Playable>(&self, game: &G, model: &Path) -> anyhow::Result<Player<G>> {
        let network = Network::new(&Model::load(model)?, game)?;
        Ok(Player::network(&model.to_string_lossy(), game, network.into(), &self.search))
    }

    /// An arena for each match. No two share an opening, unless the game has too few.
    pub fn arenas<G: Playable>(&self, game: &G, matches: usize) -> Vec<Arena<G>> {
        let pairs = self.games.div_ceil(2 * matches);
        let openings = Openings::generate(game, pairs * matches, 1);
        let mut lines = openings.lines().iter().cycle().cloned();
        let arena = |seed| {
            let own = Openings::new(game, lines.by_ref().take(pairs)).expect("no opening is over");
            Arena::new(game, own).with_seed(seed).with_stop(self.stop.clone())
        };
        (1..=matches as u64).map(arena).collect()
    }

    /// Plays a whole match. One that is interrupted is an error.
    pub fn play<G: Playable>(
        &self,
        arena: &Arena<G>,
        players: [&Player<G>; 2],
    ) -> anyhow::Result<Tally> {
        let tally = arena.play(players)?;
        if self.stop.load(Ordering::Relaxed) { Err(interruption()) } else { Ok(tally) }
    }
}
