//! Benchmarks of move generation, inference, both searches, self-play and the learner.

use std::hint::black_box;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crownhead_config::Settings;
use crownhead_net::{Encoding, Inference, Network, Simd, Weights};
use crownhead_rules::{Game, History, Random};
use crownhead_search::{Limits, Method};
use rand::RngExt;
use serde::Serialize;

use crate::encoded_games::EncodedGames;
use crate::learner::{BurnModel, Learner, LearnerState};
use crate::networks::{self, kind_of};
use crate::replay_buffer::ReplayBuffer;
use crate::{Config, Device, SelfPlayer, TrainError, pool};

/// The measurements take turns, and each keeps its best, so that a passing load favours none.
const TURNS: usize = 5;
const TURN: Duration = Duration::from_millis(400);
const SAMPLE_GAMES: usize = 8;
const BATCH_SIZES: [usize; 7] = [16, 64, 128, 256, 512, 1024, 4096];
/// Nothing stops a measurement.
static NEVER: AtomicBool = AtomicBool::new(false);

/// Rates a second, on one thread unless the name says otherwise.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Speeds {
    /// The game.
    pub game: String,
    /// Where burn ran: `cpu` or `gpu`.
    pub device: String,
    /// The instruction set of self-play's inference, or `burn` for a ResNet.
    pub simd: String,
    /// The number of threads behind each rate that ends in `all_threads`.
    pub threads: usize,
    /// Positions whose moves are generated and then each played.
    pub movegen_positions_per_s: f64,
    /// Positions through the network as the searches run it, for its value and its policy.
    pub inference_evals_per_s: f64,
    /// Nodes of alpha-beta with the network, from the starting position.
    pub alphabeta_nodes_per_s: f64,
    /// Simulations of MCTS with the network, from the starting position.
    pub mcts_sims_per_s: f64,
    /// Positions through burn's plain forward pass, on a batch that is ready made.
    pub burn_evals_per_s: f64,
    /// The batch size at which that is fastest.
    pub burn_batch_size: usize,
    /// Runs of the network in self-play, with all the time of the search counted.
    pub selfplay_evals_per_s: f64,
    /// Simulations in self-play. One that ends in a known result needs no run of the network.
    pub selfplay_sims_per_s: f64,
    /// Simulations in self-play, on all threads.
    pub selfplay_sims_per_s_all_threads: f64,
    /// Samples through the learner: batching, both passes and the optimiser.
    pub train_samples_per_s: f64,
    /// Samples through the learner, on all threads.
    pub train_samples_per_s_all_threads: f64,
}

/// Measures a game with its config, in about twenty seconds for a sparse network.
pub fn bench<G: Encoding>(
    game: &G,
    config: &Config,
    threads: usize,
    device: Device,
) -> Result<Speeds, TrainError> {
    let mut settings = config.settings().clone();
    let inputs = networks::default_inputs(game, config);
    let (layout, shape) = networks::resolve_shape(game, &mut settings, inputs)?;
    let settings = &settings;
    let (mut learner, buffer) = warm_up(game, settings, Weights::random(layout, shape, 0), device)?;
    let weights = learner.weights();
    let player = SelfPlayer::new(&weights, device)?;
    let model = BurnModel::new(&weights, &device.open()?);
    let mut random = Random::new(0);
    let one = pool::start(1)?;
    let all = pool::start(threads)?;
    let batches = BATCH_SIZES.map(|size| {
        let samples = buffer.fetch(&buffer.sample(size, &[], &mut random));
        model.batch(&samples.iter().collect::<Vec<_>>())
    });
    let network = &player.network;
    let positions = sample_positions(game, &mut random);
    let plays_on_burn = kind_of(&weights.shape).plays_in_batches();

    let mut speeds = Speeds {
        game: game.name().to_owned(),
        device: device.to_string(),
        simd: if plays_on_burn { "burn".to_owned() } else { Simd::best().to_string() },
        threads,
        ..Speeds::default()
    };
    let keep_best = |best: &mut f64, rate: f64| *best = best.max(rate.round());
    for _ in 0..TURNS {
        keep_best(&mut speeds.movegen_positions_per_s, generate_moves(game, &positions));
        keep_best(&mut speeds.inference_evals_per_s, infer(game, network, &positions));
        keep_best(&mut speeds.alphabeta_nodes_per_s, search(game, network, Method::AlphaBeta));
        keep_best(&mut speeds.mcts_sims_per_s, search(game, network, Method::Mcts));
        let [evaluations, simulations] = play(game, settings, &player, 0);
        keep_best(&mut speeds.selfplay_evals_per_s, evaluations);
        keep_best(&mut speeds.selfplay_sims_per_s, simulations);
        let each = all.broadcast(|thread| play(game, settings, &player, thread.index() as u64)[1]);
        keep_best(&mut speeds.selfplay_sims_per_s_all_threads, each.iter().sum());
        for (batch, size) in batches.iter().zip(BATCH_SIZES) {
            let [rate] = rates(TURN / 2, || {
                let output = model.forward(batch);
                black_box((output.policy.into_data(), output.value.into_data()));
                [size as u64]
            });
            if rate > speeds.burn_evals_per_s {
                speeds.burn_evals_per_s = rate.round();
                speeds.burn_batch_size = size;
            }
        }
        for (pool, best) in [
            (&one, &mut speeds.train_samples_per_s),
            (&all, &mut speeds.train_samples_per_s_all_threads),
        ] {
            let step = || {
                learner.step(&buffer, 0.0, &mut random, &NEVER);
                [settings.learner.batch_size as u64]
            };
            keep_best(best, pool.install(|| rates(TURN, step))[0]);
        }
    }
    Ok(speeds)
}

/// Trains for a moment: a network with opinions searches deeper, and so slower, than a random one.
fn warm_up<G: Encoding>(
    game: &G,
    settings: &Settings,
    weights: Weights,
    device: Device,
) -> Result<(Learner, ReplayBuffer), TrainError> {
    let layout = weights.layout;
    let state = LearnerState::new(weights);
    let mut learner =
        Learner::new(&state, &settings.learner, layout.version.symmetries(game), device)?;
    let mut buffer = ReplayBuffer::default();
    let mut random = Random::new(0);
    let start = Instant::now();
    for round in (0..).take_while(|&round| round == 0 || start.elapsed() < 5 * TURN) {
        let player = SelfPlayer::new(&learner.weights(), device)?;
        let job = settings.job(round, (8 * settings.selfplay.job_games).min(64) as usize, 0.0);
        let games = player.play(game, &job, &NEVER).unwrap_or_default().games;
        let encoded = EncodedGames::new(game, layout, games, settings);
        let encoded = encoded.map_err(|error| TrainError::Failed(error.to_string()))?;
        buffer.push(round, &encoded.samples, u64::MAX);
        if buffer.len() == 0 {
            return Err(TrainError::Refused(
                "the game has no position with a choice of moves".to_owned(),
            ));
        }
        for _ in 0..10 {
            learner.step(&buffer, settings.learner.learning_rate.into(), &mut random, &NEVER);
        }
    }
    Ok((learner, buffer))
}

/// Positions from random games, each with its legal moves.
fn sample_positions<G: Game>(game: &G, random: &mut Random) -> Vec<(G::Position, Vec<G::Move>)> {
    let mut positions = Vec::new();
    for _ in 0..SAMPLE_GAMES {
        let mut history = History::new(game, game.start());
        while let Ok(moves) = history.turn(game) {
            let played = random.pick(&moves);
            positions.push((*history.position(), moves));
            history.play(game, played);
        }
    }
    positions
}

fn generate_moves<G: Game>(game: &G, positions: &[(G::Position, Vec<G::Move>)]) -> f64 {
    let mut moves = Vec::new();
    let [rate] = rates(TURN / 2, || {
        for (position, _) in positions {
            game.generate(position, &mut moves);
            moves.drain(..).for_each(|played| _ = black_box(game.play(position, played)));
        }
        [positions.len() as u64]
    });
    rate
}

fn infer<G: Encoding>(
    game: &G,
    network: &Arc<Network>,
    positions: &[(G::Position, Vec<G::Move>)],
) -> f64 {
    let mut inference = Inference::new(network.clone());
    let mut logits = Vec::new();
    let [rate] = rates(TURN / 2, || {
        for (position, moves) in positions {
            logits.resize(moves.len(), 0.0);
            black_box(inference.evaluate(game, position, moves, &mut logits));
        }
        [positions.len() as u64]
    });
    rate
}

/// Nodes or simulations a second.
fn search<G: Encoding>(game: &G, network: &Arc<Network>, method: Method) -> f64 {
    let mut searcher = crownhead_search::network(game, network.clone(), method);
    let history = History::new(game, game.start());
    let limits = Limits { thorough: true, ..Limits::time(TURN / 2) };
    let [rate] = rates(TURN / 2, || {
        searcher.new_game();
        [searcher.search(&history, &limits, &mut Random::new(0)).map_or(0, |result| result.nodes)]
    });
    rate
}

/// Evaluations and simulations a second, in self-play.
fn play<G: Encoding>(game: &G, settings: &Settings, player: &SelfPlayer, seed: u64) -> [f64; 2] {
    let mut random = Random::new(seed);
    rates(TURN, || {
        let job = settings.job(random.random(), settings.selfplay.job_games as usize, 0.0);
        let (output, evaluations) = player.play_counted(game, &job, &NEVER).unwrap_or_default();
        [evaluations, output.counts.simulations]
    })
}

/// Repeats some work for a time, and gives the rate of each thing that it counts.
fn rates<const N: usize>(time: Duration, mut work: impl FnMut() -> [u64; N]) -> [f64; N] {
    let start = Instant::now();
    let mut totals = [0; N];
    while start.elapsed() < time {
        totals.iter_mut().zip(work()).for_each(|(total, count)| *total += count);
    }
    totals.map(|total| total as f64 / start.elapsed().as_secs_f64())
}
