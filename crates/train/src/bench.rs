//! How fast this machine plays and learns.

use std::hint::black_box;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crownhead_net::{Encoding, Shape, Simd, Weights};
use crownhead_rules::Random;
use crownhead_selfplay::Job;
use serde::Serialize;

use crate::learner::{BurnModel, Learner, LearnerState};
use crate::round::pool;
use crate::samples::{Samples, Survey};
use crate::window::Window;
use crate::{Config, Device, SelfPlayer, TrainError};

/// The measurements take turns, and each keeps its best, so that a passing load favours none.
const TURNS: usize = 5;
const TURN: Duration = Duration::from_millis(400);
const BATCH_SIZES: [usize; 7] = [16, 64, 128, 256, 512, 1024, 4096];
/// Nothing stops a measurement.
static NEVER: AtomicBool = AtomicBool::new(false);

/// Rates a second, on one thread unless the name says otherwise.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Speeds {
    /// The game.
    pub game: String,
    /// Where burn ran: `cpu` or `gpu`.
    pub device: String,
    /// The instruction set of self-play's inference, or `burn` for a ResNet.
    pub simd: String,
    /// How many threads are all of them.
    pub threads: usize,
    /// Positions through burn's plain forward pass, on a batch that is ready made.
    pub burn_evals_per_s: f64,
    /// The batch size at which that is fastest.
    pub burn_batch_size: usize,
    /// Runs of the network in self-play, with all the time of the search counted.
    pub selfplay_evals_per_s: f64,
    /// Simulations in self-play. One that ends in a known result needs no run of the network.
    pub selfplay_sims_per_s: f64,
    /// The same on all threads.
    pub selfplay_sims_per_s_all_threads: f64,
    /// Samples through the learner: batching, both passes and the optimiser.
    pub train_samples_per_s: f64,
    /// The same on all threads.
    pub train_samples_per_s_all_threads: f64,
}

/// Measures a game with its config, in about fifteen seconds for a sparse network.
pub fn bench<G: Encoding>(
    game: &G,
    config: &Config,
    threads: usize,
    device: Device,
) -> Result<Speeds, TrainError> {
    let (mut learner, window) = warm_up(game, config, device)?;
    let weights = learner.weights();
    let (player, model) =
        (SelfPlayer::new(&weights, device)?, BurnModel::new(&weights, &device.open()?));
    let (mut random, one, all) = (Random::new(0), pool(1)?, pool(threads)?);
    let batches = BATCH_SIZES.map(|size| model.batch(&window.draw(size, &mut random)));
    let is_sparse = matches!(weights.shape, Shape::Sparse(_));

    let mut speeds = Speeds {
        game: game.name().to_owned(),
        device: device.to_string(),
        simd: if is_sparse { Simd::best().to_string() } else { "burn".to_owned() },
        threads,
        ..Speeds::default()
    };
    let keep_best = |best: &mut f64, rate: f64| *best = best.max(rate.round());
    for _ in 0..TURNS {
        let [evaluations, simulations] = play(game, config, &player, 0);
        keep_best(&mut speeds.selfplay_evals_per_s, evaluations);
        keep_best(&mut speeds.selfplay_sims_per_s, simulations);
        let each = all.broadcast(|thread| play(game, config, &player, thread.index() as u64)[1]);
        keep_best(&mut speeds.selfplay_sims_per_s_all_threads, each.iter().sum());
        for (batch, size) in batches.iter().zip(BATCH_SIZES) {
            let [rate] = rates(TURN / 2, || {
                let output = model.forward(batch);
                black_box((output.policy.into_data(), output.value.into_data()));
                [size as u64]
            });
            if rate > speeds.burn_evals_per_s {
                (speeds.burn_evals_per_s, speeds.burn_batch_size) = (rate.round(), size);
            }
        }
        for (pool, best) in [
            (&one, &mut speeds.train_samples_per_s),
            (&all, &mut speeds.train_samples_per_s_all_threads),
        ] {
            let step = || {
                learner.step(&window, 0.0, &mut random, &NEVER);
                [config.learner.batch_size as u64]
            };
            keep_best(best, pool.install(|| rates(TURN, step))[0]);
        }
    }
    Ok(speeds)
}

/// Trains for a moment: a network with opinions searches deeper, and so slower, than a random one.
fn warm_up<G: Encoding>(
    game: &G,
    config: &Config,
    device: Device,
) -> Result<(Learner, Window), TrainError> {
    let state = LearnerState::fresh(Weights::random(game.layout(), config.shape(game)?, 0));
    let (mut learner, mut window) =
        (Learner::new(&state, &config.learner, game.symmetries(), device)?, Window::default());
    let (mut random, start) = (Random::new(0), Instant::now());
    for round in (0..).take_while(|&round| round == 0 || start.elapsed() < 5 * TURN) {
        let player = SelfPlayer::new(&learner.weights(), device)?;
        let job = Job::new(
            round,
            (8 * config.selfplay.job_games).min(64) as usize,
            config.selfplay_settings(0.0),
        );
        let mut samples = Samples::default();
        for record in player.play(game, &job, &NEVER).unwrap_or_default().games {
            let added = samples.add_game(game, &record, config, &mut Survey::default());
            added.map_err(|error| TrainError::Failed(error.to_string()))?;
        }
        window.push(round, samples, u64::MAX);
        if window.len() == 0 {
            return Err(TrainError::Refused(
                "the game has no position with a choice of moves".to_owned(),
            ));
        }
        for _ in 0..10 {
            learner.step(&window, config.learner.learning_rate.into(), &mut random, &NEVER);
        }
    }
    Ok((learner, window))
}

/// Evaluations and simulations a second.
fn play<G: Encoding>(game: &G, config: &Config, player: &SelfPlayer, seed: u64) -> [f64; 2] {
    let mut random = Random::new(seed);
    rates(TURN, || {
        let job = Job::new(
            random.bits(),
            config.selfplay.job_games as usize,
            config.selfplay_settings(0.0),
        );
        let (harvest, evaluations) = player.play_counted(game, &job, &NEVER).unwrap_or_default();
        [evaluations, harvest.tally.simulations]
    })
}

/// Repeats some work for a time, and gives the rate of each thing that it counts.
fn rates<const N: usize>(time: Duration, mut work: impl FnMut() -> [u64; N]) -> [f64; N] {
    let (start, mut totals) = (Instant::now(), [0; N]);
    while start.elapsed() < time {
        totals.iter_mut().zip(work()).for_each(|(total, count)| *total += count);
    }
    totals.map(|total| total as f64 / start.elapsed().as_secs_f64())
}
