use std::ops::AddAssign;
use std::sync::atomic::{AtomicBool, Ordering};

use crownhead_net::Wdl;
use crownhead_net::math::ln;
use crownhead_rules::{Game, History, Outcome, Random, Side};
use crownhead_search::mcts::{Dirichlet, Evaluator, Gumbel, Tree};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::record::{unsearched, unusual_start};
use crate::{GameRecord, Ply, RootSearch, Search, SearchSettings, SelfPlaySettings, starts};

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
    /// Its games.
    pub games: Vec<GameRecord>,
    /// The work that went into them.
    pub tally: SearchCounts,
}

/// Counts over some searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SearchCounts {
    /// Positions searched.
    pub searches: u64,
    /// Simulations run.
    pub simulations: u64,
    /// The sum of the policy's entropy over the positions searched, in nats.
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
    /// A job of so many games. No two jobs of a run may share a seed.
    pub fn new(seed: u64, games: usize, search: SearchSettings, settings: SelfPlaySettings) -> Job {
        Job { seed, games, search, settings }
    }

    /// How many games it has.
    pub fn games(&self) -> usize {
        self.games
    }

    /// The same number of games as smaller jobs that can go side by side, for batching.
    pub fn split(&self) -> Vec<Job> {
        let lanes = self.settings.batch_games.max(1).min(self.games);
        let lane = |number: usize| Job {
            seed: Random::stream(self.seed, &[number as u64]).random(),
            games: (self.games - number).div_ceil(lanes),
            ..*self
        };
        (0..lanes).map(lane).collect()
    }

    /// Plays the games, unless `stop` is set first.
    pub fn play<G: Game>(
        &self,
        game: &G,
        evaluator: &mut impl Evaluator<G>,
        stop: &AtomicBool,
    ) -> Option<JobOutput> {
        let settings = &self.settings;
        let random = Random::new(self.seed);
        let tree = Tree::new(self.search.puct());
        let mut worker = Worker {
            game,
            search: self.search,
            settings,
            evaluator,
            tree,
            random,
            stop,
            tally: SearchCounts::default(),
        };
        let mut games = Vec::new();
        let mut previous = None;
        for _ in 0..self.games {
            let mut history = starts::choose(
                game,
                settings,
                previous.as_ref(),
                worker.evaluator,
                &mut worker.random,
            );
            games.push(worker.play_out(&mut history)?);
            previous = Some(history);
        }
        Some(JobOutput { games, tally: worker.tally })
    }
}

struct Worker<'a, G: Game, E> {
    game: &'a G,
    search: SearchSettings,
    settings: &'a SelfPlaySettings,
    evaluator: &'a mut E,
    tree: Tree<G>,
    random: Random,
    stop: &'a AtomicBool,
    tally: SearchCounts,
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    fn play_out(&mut self, history: &mut History<G>) -> Option<GameRecord> {
        let game = self.game;
        let settings = self.settings;
        let mut plies = unsearched(game, history);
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
                let since = last_searched.replace(plies.len()).map(|last| plies.len() - last);
                self.search(history, since, searches <= settings.exploring_plies)
            };
            if let Some(search) = &ply.search {
                let (result, chance) =
                    likeliest_result(search.chances(), game.to_move(history.position()));
                let holds = chance >= settings.settled_chance && result == likeliest;
                settled_for = if holds { settled_for + 1 } else { 0 };
                likeliest = result;
            }
            history.play(game, moves[ply.played as usize]);
            plies.push(ply);
        };
        Some(GameRecord { start: unusual_start(game, history), plies, outcome, cut_short })
    }

    /// `since` counts the plies since this game's last search.
    fn search(&mut self, history: &History<G>, since: Option<usize>, exploring: bool) -> Ply {
        let Worker { game, search, evaluator, tree, random, tally, .. } = self;
        let evaluation = match since {
            Some(plies) => tree.advance_root(game, history, plies, *evaluator, random),
            None => tree.set_root(game, history, *evaluator, random),
        };
        let simulations = search.simulations;
        let entropy = -tree.root_priors().map(|prior| prior * ln(prior)).sum::<f32>();
        *tally +=
            SearchCounts { searches: 1, simulations: simulations.into(), entropy: entropy.into() };
        let choice = match search.root {
            RootSearch::Gumbel => {
                let root =
                    Gumbel { candidates: search.candidates, value_scale: search.value_scale };
                root.search(tree, game, *evaluator, random, simulations, exploring)
            }
            RootSearch::Puct => {
                let root = Dirichlet { alpha: search.noise_alpha, share: search.noise_share };
                root.search(tree, game, *evaluator, random, simulations, exploring)
            }
        };
        Ply {
            played: choice.played as u32,
            search: Some(Search::new(&choice.policy, choice.chances, evaluation)),
        }
    }
}

fn likeliest_result(chances: Wdl, mover: Side) -> (Outcome, f32) {
    match chances {
        Wdl { win, draw, loss } if win > draw.max(loss) => (Outcome::Win(mover), win),
        Wdl { draw, loss, .. } if loss > draw => (Outcome::Win(!mover), loss),
        Wdl { draw, .. } => (Outcome::Draw, draw),
    }
}
