//! Fits the search's constants to a model, by games between slightly different sets of them.

mod spsa;
mod state;

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crownhead_net::{Model, NamedParams, Network};
use crownhead_rules::{Random, mix};
use crownhead_search::mcts::LONG_SEARCH_SIMULATIONS;
use crownhead_search::{Limits, Method, Playable, SearchParams};
use rand::RngExt;

use crate::{Arena, Openings, Player, PlayerError, PlayerSpec, Tally, Watcher, parallel};
use spsa::{BATCH_PAIRS, Perturbation, Spsa};
pub use state::TuningState;

/// The nodes of a move in alpha-beta, and the simulations in MCTS, unless others are given.
const DEFAULT_NODES: u64 = 4000;
const DEFAULT_SIMULATIONS: u64 = 1200;
/// The tuning games take turns at this many openings.
const OPENINGS: usize = 1000;

/// Tunes a model's search by SPSA, on the current rayon pool. After a given number of games, the
/// constants are the same on any number of threads, however often the tuning was resumed.
pub struct Tuner<G> {
    game: G,
    model: Model,
    network: Network,
    method: Method,
    /// The model's own values of the constants that are tuned.
    original: NamedParams,
    /// The values to start from that the options set.
    given: NamedParams,
    state: TuningState,
    stop: Arc<AtomicBool>,
}

impl<G: Playable> Tuner<G> {
    /// A tuner for a model, whose options may choose its search and set the constants to start from.
    /// Setting `stop` ends its games.
    pub fn new(
        game: &G,
        spec: &PlayerSpec,
        nodes: Option<u64>,
        seed: u64,
        stop: Arc<AtomicBool>,
    ) -> Result<Tuner<G>, PlayerError> {
        let (model, method) = spec.model_to_tune(game.default_search())?;
        let network = Network::new(model, game)?;
        let default = if method == Method::Mcts { DEFAULT_SIMULATIONS } else { DEFAULT_NODES };
        let nodes = nodes.unwrap_or(default);
        let is_long = nodes > LONG_SEARCH_SIMULATIONS && !network.is_slow();
        // A constant that does not affect the games would only drift.
        let tuned = SearchParams::ALL.iter().filter(|param| param.affects(method, is_long));
        let values = SearchParams::of(game, &network);
        let original: NamedParams =
            tuned.map(|param| (param.name.to_owned(), param.get(&values))).collect();
        let given = spec.search_params().clone();
        if let Some(name) = given.keys().find(|&name| !original.contains_key(name)) {
            let reason = format!("`param.{name}` has no effect on this model at --nodes {nodes}");
            return Err(PlayerError::Option(reason));
        }
        let start = original.clone().into_iter().chain(given.clone()).collect();
        let state = TuningState::new(model.checksum(), method.to_string(), nodes, seed, start);
        let (game, model) = (game.clone(), model.clone());
        Ok(Tuner { game, model, network, method, original, given, state, stop })
    }

    /// Goes on from a saved state, unless that is of another model, search, number of nodes or seed,
    /// or began from other values than the options set.
    pub fn resume(&mut self, state: TuningState) -> Result<(), String> {
        state.check_continues(&self.state)?;
        for (name, given) in &self.given {
            if let Some(start) = state.start.get(name).filter(|&start| start != given) {
                return Err(format!("it was begun with param.{name}={start}"));
            }
        }
        self.state = state;
        Ok(())
    }

    /// The tuning so far.
    pub fn state(&self) -> &TuningState {
        &self.state
    }

    /// The model's own values of the constants that are tuned.
    pub fn original_params(&self) -> &NamedParams {
        &self.original
    }

    /// The model, with the constants that have been found so far. The state remembers it as one of
    /// its [results](TuningState::has_result).
    pub fn take_result(&mut self) -> Model {
        let mut params = self.model.search_params().clone();
        params.extend(self.state.params().clone());
        let result = self.model.clone().with_search_params(params);
        self.state.results.insert(result.checksum());
        result
    }

    /// Plays pairs of games for as long as `goes_on` says so of the state, or until it is stopped.
    pub fn tune(&mut self, mut goes_on: impl FnMut(&TuningState) -> bool + Send) {
        let mut state = self.state.clone();
        if !goes_on(&state) {
            return;
        }
        let (began, seconds_before) = (Instant::now(), state.seconds);
        let openings = Openings::generate(&self.game, OPENINGS, state.seed);
        let mut flow = ControlFlow::Continue(());
        while flow.is_continue() && !self.stop.load(Ordering::Relaxed) {
            let batch = state.spsa.clone();
            let Ok(()) = parallel::run_in_order(
                (BATCH_PAIRS - batch.pairs % BATCH_PAIRS) as usize,
                rayon::current_num_threads(),
                || Ok::<_, Infallible>(()),
                |(), index| self.play_pair(&batch, &openings, batch.pairs + index as u64),
                |(delta, tally)| {
                    state.learn(&delta, &tally);
                    state.seconds = seconds_before + began.elapsed().as_secs_f64();
                    if !goes_on(&state) {
                        flow = ControlFlow::Break(());
                    }
                    flow
                },
            );
        }
        self.state = state;
    }

    /// Plays the pair with this number, between θ + Δ and θ − Δ, unless it is stopped.
    fn play_pair(
        &self,
        spsa: &Spsa,
        openings: &Openings<G>,
        number: u64,
    ) -> Option<(Perturbation, Tally)> {
        let mut random = Random::new(mix(self.state.seed, number));
        let delta = spsa.perturbation(&mut random);
        let limits = Limits { nodes: Some(self.state.nodes), ..Limits::default() };
        let [plus, minus] = spsa.rivals(&delta);
        let players = [self.player("plus", &plus, &limits), self.player("minus", &minus, &limits)];
        let opening = openings.only(number as usize);
        let tally = self.arena(opening, random.random()).play(players.each_ref());
        let tally = tally.expect("only an outside engine can fail to start");
        (tally.games() == 2).then_some((delta, tally))
    }

    /// The time of a move in the final match: the mean time of a move in the tuning games.
    pub fn move_time(&self) -> Duration {
        Duration::from_secs_f64(self.state.move_seconds)
    }

    /// Plays the tuned model against the model as it was, at equal time, with new openings and seeds.
    pub fn final_match(&self, games: usize, watcher: Watcher<G>) -> Result<Tally, PlayerError> {
        let mut limits = Limits::time(self.move_time());
        // MCTS has other constants for a search that may be long.
        if self.method == Method::Mcts && self.state.nodes <= LONG_SEARCH_SIMULATIONS {
            limits.simulations = Some(LONG_SEARCH_SIMULATIONS);
        }
        let tuned = self.player("tuned", self.state.params(), &limits);
        let original = self.player("original", &self.original, &limits);
        let seed = mix(!self.state.seed, self.state.games());
        let openings = Openings::generate(&self.game, games.div_ceil(2), seed);
        self.arena(openings, seed).with_games(games).play_watched([&tuned, &original], watcher)
    }

    fn arena(&self, openings: Openings<G>, seed: u64) -> Arena<G> {
        Arena::new(&self.game, openings)
            .with_seed(seed)
            .with_adjudication(None)
            .with_stop(self.stop.clone())
    }

    fn player(&self, name: &str, params: &NamedParams, limits: &Limits) -> Player<G> {
        let network = Arc::new(self.network.clone().with_search_params(params));
        let (game, method) = (self.game.clone(), self.method);
        Player::searching(name, limits.clone(), move || {
            crownhead_search::network(&game, network.clone(), method)
        })
    }
}
