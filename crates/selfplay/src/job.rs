//! The self-play loop: search, record the targets, play a move, and repeat.

use std::ops::AddAssign;
use std::sync::atomic::{AtomicBool, Ordering};

use crownhead_net::Wdl;
use crownhead_net::math::ln;
use crownhead_rules::{Game, History, Outcome, Random, Side};
use crownhead_search::mcts::{Evaluator, GumbelRoot, PuctRoot, Tree};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::record::{start_fen, unsearched_plies};
use crate::{
    GameRecord, InnerNode, Ply, RootSearch, SearchSettings, SearchTargets, SelfPlaySettings, starts,
};

/// A block of games to play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    seed: u64,
    games: usize,
    search: SearchSettings,
    settings: SelfPlaySettings,
}

/// What a [`Job`] gives.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JobOutput {
    /// The games, in the order in which they were played.
    pub games: Vec<GameRecord>,
    /// The work that the games' searches took.
    pub counts: SearchCounts,
}

/// Counts over some searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SearchCounts {
    /// Positions searched.
    pub searches: u64,
    /// Simulations run.
    pub simulations: u64,
    /// The entropy of the network's policy, `−Σ p ln p`, summed over the positions searched.
    pub entropy: f64,
}

impl AddAssign for SearchCounts {
    fn add_assign(&mut self, other: SearchCounts) {
        self.searches += other.searches;
        self.simulations += other.simulations;
        self.entropy += other.entropy;
    }
}

impl Job {
    /// A job of `games` games. No two jobs of a run may share a seed.
    pub fn new(seed: u64, games: usize, search: SearchSettings, settings: SelfPlaySettings) -> Job {
        Job { seed, games, search, settings }
    }

    /// The number of games in the job.
    pub fn games(&self) -> usize {
        self.games
    }

    /// Divides the games among up to `batch_games` smaller jobs with seeds of their own. They are
    /// played side by side, so that their leaves can be evaluated in one batch.
    pub fn split(&self) -> Vec<Job> {
        let parts = self.settings.batch_games.max(1).min(self.games);
        let part = |number: usize| Job {
            seed: Random::stream(self.seed, &[number as u64]).random(),
            games: (self.games - number).div_ceil(parts),
            ..*self
        };
        (0..parts).map(part).collect()
    }

    /// Plays the games. Returns `None` if `stop` is set before they are finished.
    pub fn play<G: Game>(
        &self,
        game: &G,
        evaluator: &mut impl Evaluator<G>,
        stop: &AtomicBool,
    ) -> Option<JobOutput> {
        let settings = &self.settings;
        let random = Random::new(self.seed);
        let tree = Tree::new(self.search.puct());
        let mut player = JobPlayer {
            game,
            search: self.search,
            settings,
            evaluator,
            tree,
            random,
            stop,
            counts: SearchCounts::default(),
        };
        let mut games = Vec::new();
        let mut previous = None;
        for _ in 0..self.games {
            let mut history = starts::choose(
                game,
                settings,
                previous.as_ref(),
                player.evaluator,
                &mut player.random,
            );
            games.push(player.play_out(&mut history)?);
            previous = Some(history);
        }
        Some(JobOutput { games, counts: player.counts })
    }
}

/// The state that one job's games share.
struct JobPlayer<'a, G: Game, E> {
    game: &'a G,
    search: SearchSettings,
    settings: &'a SelfPlaySettings,
    evaluator: &'a mut E,
    tree: Tree<G>,
    random: Random,
    stop: &'a AtomicBool,
    counts: SearchCounts,
}

impl<G: Game, E: Evaluator<G>> JobPlayer<'_, G, E> {
    /// Plays a game on from its start. Returns `None` if the job is stopped.
    ///
    /// A game is *settled* when several searches in a row are sure of the same result. Most settled
    /// games are cut short, much as AlphaZero resigns, and the rest are played out so that the
    /// network still learns to finish them.
    fn play_out(&mut self, history: &mut History<G>) -> Option<GameRecord> {
        let game = self.game;
        let settings = self.settings;
        let mut plies = unsearched_plies(game, history);
        let may_stop_early = !self.random.random_bool(settings.played_out_share.into());
        let mut searches = 0;
        let mut last_searched = None;
        let mut settled_for = 0;
        let mut likeliest = Outcome::Draw;
        let (outcome, cut_short) = loop {
            let moves = match history.turn(game) {
                Ok(moves) => moves,
                Err(outcome) => break (outcome, false),
            };
            if (may_stop_early && settled_for >= settings.settled_plies)
                || plies.len() >= settings.longest_game as usize
            {
                break (likeliest, true);
            }
            if self.stop.load(Ordering::Relaxed) {
                return None;
            }
            let ply = if moves.len() == 1 {
                Ply { played: 0, search: None }
            } else {
                searches += 1;
                let plies_since = last_searched.replace(plies.len()).map(|last| plies.len() - last);
                self.search(history, plies_since, searches <= settings.exploring_plies)
            };
            if let Some(search) = &ply.search {
                let (result, chance) =
                    likeliest_result(search.search_wdl(), game.to_move(history.position()));
                let holds = chance >= settings.settled_chance && result == likeliest;
                settled_for = if holds { settled_for + 1 } else { 0 };
                likeliest = result;
            }
            history.play(game, moves[ply.played as usize]);
            plies.push(ply);
        };
        Some(GameRecord { start: start_fen(game, history), plies, outcome, cut_short })
    }

    /// Searches the current position and chooses a move. `plies_since` counts the plies since this
    /// game's last search, whose subtree is reused. While `exploring`, the move is sampled;
    /// afterwards it is the search's best.
    fn search(&mut self, history: &History<G>, plies_since: Option<usize>, exploring: bool) -> Ply {
        let JobPlayer { game, search, evaluator, tree, random, counts, .. } = self;
        let evaluation = match plies_since {
            Some(plies) => tree.advance_root(game, history, plies, *evaluator, random),
            None => tree.set_root(game, history, *evaluator, random),
        };
        let simulations = search.simulations;
        let entropy = -tree.root_priors().map(|prior| prior * ln(prior)).sum::<f32>();
        *counts +=
            SearchCounts { searches: 1, simulations: simulations.into(), entropy: entropy.into() };
        let choice = match search.root {
            RootSearch::Gumbel => {
                let root =
                    GumbelRoot { candidates: search.candidates, value_scale: search.value_scale };
                root.search(tree, game, *evaluator, random, simulations, exploring)
            }
            RootSearch::Puct => {
                let root = PuctRoot { alpha: search.noise_alpha, share: search.noise_share };
                root.search(tree, game, *evaluator, random, simulations, exploring)
            }
        };
        let inner_nodes = tree.inner_nodes(choice.played, search.inner_nodes);
        let targets = SearchTargets {
            inner_nodes: inner_nodes.into_iter().map(InnerNode::new).collect(),
            ..SearchTargets::new(&choice.policy, choice.chances, evaluation)
        };
        Ply { played: choice.played as u32, search: Some(targets) }
    }
}

/// The most probable outcome, and its chance.
fn likeliest_result(chances: Wdl, mover: Side) -> (Outcome, f32) {
    match chances {
        Wdl { win, draw, loss } if win > draw.max(loss) => (Outcome::Win(mover), win),
        Wdl { draw, loss, .. } if loss > draw => (Outcome::Win(!mover), loss),
        Wdl { draw, .. } => (Outcome::Draw, draw),
    }
}
