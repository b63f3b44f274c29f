use crownhead_search::mcts::{Dirichlet, Gumbel, Puct};
use serde::{Deserialize, Serialize};

/// How the simulations are shared among the root's moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RootSearch {
    /// Sequential halving.
    Gumbel(Gumbel),
    /// PUCT with noise.
    Puct(Dirichlet),
}

/// How self-play games are started, searched and ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// Simulations for each move that is not forced.
    pub simulations: u32,
    /// The search at the root.
    pub root: RootSearch,
    /// The search below it.
    pub puct: Puct,
    /// How many searched moves of a game are drawn by chance; the rest are the search's best.
    pub exploring_plies: u32,
    /// The most random plies that open a game.
    pub opening_plies: u32,
    /// The share of games that branch off the one before, by a random move.
    pub branch_share: f32,
    /// The share of games that start from a random endgame, or branch if the game has none.
    pub endgame_share: f32,
    /// A start whose value is further than this from 0 is drawn again.
    pub most_lopsided: f32,
    /// A game is settled when the search gives one result this chance...
    pub settled_chance: f32,
    /// ...and holds to it for this many searches.
    pub settled_plies: u32,
    /// The share of games that are played out even when they are settled.
    pub played_out_share: f32,
    /// The plies after which any game is cut short.
    pub longest_game: u32,
    /// The games that go side by side where their leaves are evaluated in batches.
    pub batch_games: usize,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            simulations: 48,
            root: RootSearch::Gumbel(Gumbel::default()),
            puct: Puct::default(),
            exploring_plies: 10,
            opening_plies: 8,
            branch_share: 0.4,
            endgame_share: 0.1,
            most_lopsided: 0.8,
            settled_chance: 0.9,
            settled_plies: 6,
            played_out_share: 0.2,
            longest_game: 600,
            batch_games: 16,
        }
    }
}
