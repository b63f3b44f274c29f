//! Estimating the memory and disk that a run needs, to refuse or stop one that cannot fit.

use crownhead_config::{ByteCount, Settings};
use crownhead_net::{Encoding, Inputs, Layout, Weights};
use crownhead_rules::conformance::explore;

use crate::networks::kind_of;
use crate::schedule::RunCounters;
use crate::{Budget, ConfigError, TrainError, machine};

/// The memory of the program itself, its search tables and the allocator's reserve.
const BASE_MEMORY_BYTES: f64 = 100e6;
/// The stack and heap of a thread that holds one game of a batch.
const GAME_THREAD_BYTES: f64 = 250e3;

/// The speed of a slow core, for a network that evaluates one leaf at a time and for one that
/// evaluates batches.
const SLOW_SIMULATIONS_PER_SECOND: [f64; 2] = [250e3, 2.5e3];

/// A number of bytes, with the key of the setting that bounds it.
type Usage = (&'static str, f64);

/// The mean numbers of active inputs, legal moves and policy rows, from a few random games.
struct TypicalPosition {
    inputs: f64,
    moves: f64,
    rows: f64,
    /// How many positions of a game have more than one legal move.
    choices: f64,
}

/// What a run needs, in bytes. The number of samples that its budget will give is estimated low, so
/// that only a run that cannot fit is refused. A run that gives more is stopped before it runs out.
pub struct ResourceEstimate {
    machine_memory: Option<u64>,
    /// The memory for everything but the samples.
    memory: Vec<Usage>,
    /// The disk for everything but the games and the checkpoints.
    disk: Vec<Usage>,
    /// The bytes for a searched position, with its inner nodes.
    sample_memory: f64,
    sample_disk: f64,
    model_bytes: f64,
    round_samples: f64,
    samples_per_game: f64,
    samples_per_second: f64,
}

impl ResourceEstimate {
    pub fn new<G: Encoding>(
        game: &G,
        settings: &Settings,
        Weights { layout, shape, .. }: &Weights,
        threads: usize,
    ) -> Result<ResourceEstimate, TrainError> {
        let typical = typical(game, *layout)?;
        let Settings { learner, network, search, selfplay, .. } = settings;
        let parameters = shape.parameters(*layout) as f64;
        let simulations = f64::from(search.simulations) * f64::from(search.deepening);
        let kind = kind_of(shape);
        let kind_memory = kind.memory();
        let (games_per_thread, leaf_bytes) = if kind.plays_in_batches() {
            let games = selfplay.batch_games.min(selfplay.job_games as usize);
            (games, GAME_THREAD_BYTES + kind_memory.leaf_bytes)
        } else {
            (1, 0.0)
        };
        let trees = (threads * games_per_thread) as f64;
        let batch_columns =
            layout.inputs + 8 * (kind_memory.units + network.head) + 4 * layout.policy_rows;
        let slices = learner.batch_size.div_ceil(learner.slice_size) as f64;
        // Tables of patterns have no moments, and no gradient for each slice.
        let in_tables = kind.windows().map_or(0.0, |it| (it.rows() * network.head) as f64);
        let in_layers = parameters - in_tables;
        let inner_nodes = search.inner_nodes as f64;
        let cores = std::thread::available_parallelism().map_or(1, |it| it.get().min(threads));
        let pace = SLOW_SIMULATIONS_PER_SECOND[usize::from(kind.plays_in_batches())] * cores as f64;
        Ok(ResourceEstimate {
            machine_memory: machine::memory(),
            memory: vec![
                ("learner.batch_size", 4.0 * (learner.batch_size * batch_columns) as f64),
                (kind_memory.key, (64.0 + 4.0 * slices) * in_layers),
                ("network.patterns", 48.0 * in_tables),
                ("search.simulations", trees * simulations * (128.0 + 64.0 * typical.moves)),
                ("selfplay.batch_games", trees * leaf_bytes),
            ],
            disk: vec![
                (kind_memory.key, 3.0 * 16.0 * in_layers),
                ("network.patterns", 3.0 * 8.0 * in_tables),
            ],
            sample_memory: (1.0 + inner_nodes) * (9.0 + typical.inputs)
                + typical.moves
                + 2.0 * typical.rows,
            sample_disk: 19.0 + typical.moves + 8.0 * inner_nodes,
            model_bytes: 4.0 * parameters,
            round_samples: settings.run.round_samples as f64,
            // Self-play takes no samples from a random opening, and cuts a decided game short.
            samples_per_game: 0.5 * typical.choices.min(selfplay.longest_game.into()),
            samples_per_second: pace / simulations,
        })
    }

    /// Refuses a run that cannot fit by the end of its budget.
    pub fn check_budget(
        &self,
        settings: &Settings,
        counters: &RunCounters,
    ) -> Result<(), ConfigError> {
        let (to_come, seconds) = self.rest_of_budget(settings, counters);
        let samples = counters.samples as f64 + to_come;
        let at_the_end = RunCounters { samples: samples as u64, ..*counters };
        let buffer = at_the_end.buffer_capacity(settings) as f64;
        let round = self.round_samples.min(samples);
        // A checkpoint is written at the start, at the end, and at each save between.
        let saves = (seconds / settings.storage.save_every.0.as_secs_f64())
            .min(to_come / self.round_samples);
        let checkpoints = (2.0 + saves).min(settings.storage.checkpoints as f64);
        let growing = [
            ("learner.window_samples", (buffer + 2.0 * round) * self.sample_disk),
            ("storage.checkpoints", (checkpoints + 2.0) * self.model_bytes),
        ];
        let available = settings.storage.disk_limit.0;
        let parts = [&self.disk[..], &growing].concat();
        let disk_shortage = shortage(&parts, 0.0, available, "disk, and storage.disk_limit is");
        match self.memory_shortage(buffer, round).or(disk_shortage) {
            Some(shortage) => Err(ConfigError(format!("this config needs {shortage}"))),
            None => Ok(()),
        }
    }

    /// Stops a run whose replay buffer holds so many `samples` that another round would not fit.
    pub fn check_buffer(&self, samples: u64) -> Result<(), TrainError> {
        let samples = samples as f64;
        let shortage = self.memory_shortage(samples, self.round_samples.min(samples));
        shortage
            .map_or(Ok(()), |it| Err(TrainError::Failed(format!("another round would need {it}"))))
    }

    /// The samples and the seconds that are still to come. A run that has played a round goes by
    /// that round's rates.
    fn rest_of_budget(&self, settings: &Settings, counters: &RunCounters) -> (f64, f64) {
        let last = counters.last_round;
        let (per_game, per_second) = if last.samples > 0 && last.seconds > 0.0 {
            let samples = last.samples as f64;
            let deepening = f64::from(settings.search.deepening);
            (samples / last.games as f64, samples / last.seconds / deepening)
        } else {
            (self.samples_per_game, self.samples_per_second)
        };
        match settings.budget() {
            Budget::Games(games) => {
                let samples = games.saturating_sub(counters.games) as f64 * per_game;
                (samples, samples / per_second)
            }
            Budget::Time(time) => {
                let seconds = (time.as_secs_f64() - counters.seconds).max(0.0);
                (seconds * per_second, seconds)
            }
        }
    }

    fn memory_shortage(&self, buffer: f64, round: f64) -> Option<String> {
        let growing = [
            ("learner.window_samples", buffer * self.sample_memory),
            ("run.round_samples", round * (250.0 + 4.0 * self.sample_memory)),
        ];
        let parts = [&self.memory[..], &growing].concat();
        shortage(&parts, BASE_MEMORY_BYTES, self.machine_memory?, "memory, and this machine has")
    }
}

/// If the parts need more than is available, a message that says how much, and which setting to
/// lower.
fn shortage(parts: &[Usage], base: f64, available: u64, what: &str) -> Option<String> {
    let needed = ByteCount((base + parts.iter().map(|part| part.1).sum::<f64>()) as u64);
    let (key, _) = parts.iter().max_by(|one, other| one.1.total_cmp(&other.1))?;
    (needed.0 > available)
        .then(|| format!("about {needed} of {what} {}: lower {key}", ByteCount(available)))
}

fn typical<G: Encoding>(game: &G, layout: Layout) -> Result<TypicalPosition, TrainError> {
    const GAMES: u32 = 8;
    let mut positions = 0;
    let mut choices = 0;
    let mut active = 0;
    let mut moves = 0;
    let mut rows = 0;
    let mut inputs = Inputs::new(layout);
    let explored = explore(game, GAMES as usize, 0, |history| {
        let legal = game.moves(history.position());
        inputs.encode(game, history.position());
        positions += 1;
        choices += u32::from(legal.len() > 1);
        active += inputs.active().count();
        moves += legal.len();
        for played in legal {
            game.policy_rows(history.position(), played, |_| rows += 1);
        }
        Ok(())
    });
    explored.map_err(|violation| TrainError::Refused(violation.to_string()))?;
    // Self-play has fuller boards than random play.
    let mean = |sum: usize| 1.3 * sum as f64 / f64::from(positions);
    let choices = f64::from(choices) / f64::from(GAMES);
    Ok(TypicalPosition { inputs: mean(active), moves: mean(moves), rows: mean(rows), choices })
}

#[cfg(test)]
mod tests {
    use crownhead_config::Config;
    use crownhead_net::InputVersion;
    use crownhead_rules::with_game;

    use super::*;
    use crate::networks::resolve_shape;

    /// A new run of English on a machine of 1 GB.
    fn on_a_small_machine(budget: &str) -> (ResourceEstimate, Settings) {
        let (config, any) = Config::load("english".as_ref(), &[budget.to_owned()]).unwrap();
        let mut settings = config.settings().clone();
        let resources = with_game!(&any, game => {
            let (layout, shape) = resolve_shape(game, &mut settings, InputVersion::FIRST).unwrap();
            ResourceEstimate::new(game, &settings, &Weights::random(layout, shape, 1), 2).unwrap()
        });
        (ResourceEstimate { machine_memory: Some(1_000_000_000), ..resources }, settings)
    }

    #[test]
    fn a_small_machine_refuses_only_a_budget_that_fills_the_window() {
        let check = |budget| {
            let (resources, settings) = on_a_small_machine(budget);
            resources.check_budget(&settings, &RunCounters::default()).map_err(|it| it.to_string())
        };
        for budget in ["run.games=20", "run.games=200000", "run.time=10m"] {
            assert_eq!(check(budget), Ok(()), "{budget}");
        }
        for budget in ["run.games=1e8", "run.time=100h"] {
            assert!(check(budget).unwrap_err().contains("1.0 GB: lower learner.window_samples"));
        }
    }

    #[test]
    fn a_window_that_outgrows_the_machine_stops_the_run() {
        let (resources, _) = on_a_small_machine("run.time=10m");
        resources.check_buffer(3_000_000).unwrap();
        let stopped = resources.check_buffer(16_000_000).unwrap_err().to_string();
        assert!(stopped.contains("lower learner.window_samples") && stopped.contains("is saved"));
    }
}
