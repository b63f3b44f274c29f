//! What `[search]` and `[selfplay]` tell a job.

use crownhead_search::mcts::{Dirichlet, Gumbel};
use crownhead_selfplay::RootSearch;

use crate::settings::Settings;
use crate::tables::Root;

impl Settings {
    /// A job's settings when this share of the budget is spent.
    pub fn for_job(&self, progress: f64) -> crownhead_selfplay::Settings {
        let Settings { search, selfplay, .. } = self;
        let mut job = crownhead_selfplay::Settings::default();
        job.root = match search.root {
            Root::Gumbel => {
                let mut gumbel = Gumbel::default();
                gumbel.candidates = search.candidates;
                gumbel.value_scale = search.value_scale;
                RootSearch::Gumbel(gumbel)
            }
            Root::Puct => {
                let mut dirichlet = Dirichlet::default();
                dirichlet.alpha = search.noise_alpha;
                dirichlet.share = search.noise_share;
                RootSearch::Puct(dirichlet)
            }
        };
        let growth = 1.0 + (f64::from(search.deepening) - 1.0) * progress;
        job.simulations = (f64::from(search.simulations) * growth) as u32;
        job.puct.exploration = search.exploration;
        job.puct.first_play_reduction = search.first_play_reduction;
        job.puct.discount = search.discount;
        job.batch_games = selfplay.batch_games;
        job.opening_plies = selfplay.opening_plies;
        job.branch_share = selfplay.branch_share;
        job.endgame_share = selfplay.endgame_share;
        job.most_lopsided = selfplay.most_lopsided;
        job.exploring_plies = selfplay.exploring_plies;
        job.settled_chance = selfplay.settled_chance;
        job.settled_plies = selfplay.settled_plies;
        job.played_out_share = selfplay.played_out_share;
        job.longest_game = selfplay.longest_game;
        job
    }
}
