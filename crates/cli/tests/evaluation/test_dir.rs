//! Models for a test's folder, and the games of its matches.

use crownhead_net::{Model, Provenance, Widths};
use crownhead_rules::other_games::InARow;

use crate::common::TestDir;

impl TestDir {
    /// Saves an untrained tic-tac-toe model that claims `games` games of training.
    pub fn write_model(&self, name: &str, games: u64) {
        let game = InARow::tic_tac_toe();
        let provenance = Provenance { games, ..Provenance::default() };
        let weights = Model::untrained(&game, Widths::default(), games).weights().clone();
        self.write(name, Model::new(&game, weights, provenance).to_bytes());
    }
}

/// The words of a match's file, without its dates and times.
pub fn strip_times(pdn: &str) -> Vec<String> {
    let lines = pdn.lines().filter(|line| !line.starts_with("[Date"));
    let words = lines.flat_map(str::split_whitespace);
    words.filter(|word| !word.starts_with("0:0")).map(str::to_owned).collect()
}
