//! How self-play games are started, searched and ended.
//!
//! Jobs carry these tables to other machines, so a change here needs a new `FORMAT` in
//! `crownhead-cluster`.

use crownhead_search::mcts::{GumbelRoot, PuctParams, PuctRoot};
use crownhead_settings::table;
use serde::{Deserialize, Serialize};

/// How the simulations are shared among the root's moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RootSearch {
    /// Sequential halving with Gumbel noise: see [`GumbelRoot`].
    Gumbel,
    /// PUCT with Dirichlet noise: see [`PuctRoot`].
    Puct,
}

table!(#[derive(Copy)] "search": struct SearchSettings {
    /// The search at the root: "gumbel", or AlphaZero's "puct".
    root: RootSearch = RootSearch::Gumbel;
    /// Simulations a move at the start of the run.
    simulations: u32 = 48, in 2..=100_000;
    /// The factor by which the simulations have grown at the end of the run.
    deepening: f32 = 2.5, in 1.0..=100.0;
    /// The weight of the policy against the values in PUCT, which either root search uses below it.
    exploration: f32 = PuctParams::default().exploration, in 0.01..=100.0;
    /// First-play urgency: an untried move's value is its position's minus this.
    first_play_reduction: f32 = PuctParams::default().first_play_reduction, in -2.0..=2.0;
    /// The factor by which a win shrinks for each ply that it lies ahead. Below 1, faster wins
    /// are preferred. It applies to the value targets as well as in the search.
    discount: f32 = PuctParams::default().discount, in 0.9..=1.0;
    /// The share of a move's value that comes from minimax over its subtree. The rest is the mean
    /// of the subtree's evaluations, as in AlphaZero.
    minimax_share: f32 = PuctParams::default().minimax_share, in 0.0..=1.0;
    /// How many positions inside each search are learnt from as well, the most visited first.
    inner_nodes: usize = 0, in 0..=32;
    /// Gumbel: how many of the root's moves are sampled.
    candidates: usize = GumbelRoot::default().candidates, in 2..=256;
    /// Gumbel: the weight of the values against the policy.
    value_scale: f32 = GumbelRoot::default().value_scale, in 0.001..=10.0;
    /// PUCT at the root: the concentration of the Dirichlet noise.
    noise_alpha: f32 = PuctRoot::default().alpha, in 0.01..=100.0;
    /// PUCT at the root: the share of each prior that is noise.
    noise_share: f32 = PuctRoot::default().share, in 0.0..=1.0;
});

table!(#[derive(Copy)] "selfplay": struct SelfPlaySettings {
    /// Games in a job, which one worker plays without a break.
    job_games: u64 = 8, in 1..=10_000;
    /// ResNet: how many of a job's games are played side by side, so that their leaves are
    /// evaluated in one batch.
    batch_games: usize = 16, in 1..=1024;
    /// A game opens with up to this many random plies.
    opening_plies: u32 = 8, in 0..=200;
    /// The share of games that branch off the one before in their job, by a random move.
    branch_share: f32 = 0.4, in 0.0..=1.0;
    /// The share of games that start from a random endgame, however lopsided. Only draughts has
    /// those: in other games this share branches instead.
    endgame_share: f32 = 0.1, in 0.0..=1.0;
    /// A start whose value is further than this from 0 is replaced by another. 1 takes any.
    most_lopsided: f32 = 0.8, in 0.0..=1.0;
    /// How many searched moves of a game are sampled. The rest are the search's best.
    exploring_plies: u32 = 10, in 0..=10_000;
    /// A game is settled, and may be cut short, once the search keeps giving one result this chance.
    settled_chance: f32 = 0.9, in 0.5..=1.0;
    /// For how many searches in a row one result must have settled_chance for a game to be settled.
    settled_plies: u32 = 6, in 1..=1000;
    /// The share of games that are played to the end even if they are settled.
    played_out_share: f32 = 0.2, in 0.0..=1.0;
    /// Plies after which any game is cut short.
    longest_game: u32 = 600, in 10..=10_000;
});

impl SearchSettings {
    /// The settings once `progress`, from 0 to 1, of a run's budget is spent. The simulations grow
    /// linearly: `simulations × (1 + (deepening − 1) × progress)`.
    pub fn at_progress(self, progress: f64) -> SearchSettings {
        let growth = 1.0 + (f64::from(self.deepening) - 1.0) * progress;
        SearchSettings { simulations: (f64::from(self.simulations) * growth) as u32, ..self }
    }

    pub(crate) fn puct(self) -> PuctParams {
        let SearchSettings { exploration, first_play_reduction, discount, minimax_share, .. } =
            self;
        PuctParams { exploration, first_play_reduction, discount, minimax_share }
    }
}
