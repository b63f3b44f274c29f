//! What a run will need of memory and disk, worked out from its budget.

use crownhead_config::{ByteCount, Settings};
use crownhead_net::{Encoding, Inputs, Layout, Weights};
use crownhead_rules::conformance::explore;

use crate::networks::kind_of;
use crate::schedule::Counters;
use crate::{Budget, ConfigError, TrainError, machine};

/// The program itself, its search tables and the allocator's reserve.
const BASE_MEMORY: f64 = 100e6;
/// The stack and heap of a thread that holds one game of a batch.
const GAME_THREAD_MEMORY: f64 = 250e3;

/// Simulations a second on a slow core, for a network that plays by itself and for one in batches.
const SLOW_PACE: [f64; 2] = [250e3, 2.5e3];

/// Some bytes, under the setting that bounds them.
type Part = (&'static str, f64);

/// A typical position, from a few random games.
struct Typical {
    inputs: f64,
    moves: f64,
    rows: f64,
    /// The positions of a game that have a choice of moves.
    choices: f64,
}

/// What a run needs. How many samples its budget will give is taken on the low side, so that only a
/// run that cannot fit is refused. One that gives more is stopped before it outgrows its room.
pub struct Footprint {
    machine_memory: Option<u64>,
    /// All but the replay window.
    memory: Vec<Part>,
    /// All but the replay window and the checkpoints.
    disk: Vec<Part>,
    sample_memory: f64,
    sample_disk: f64,
    model_bytes: f64,
    round_samples: f64,
    samples_a_game: f64,
    samples_a_second: f64,
}

impl Footprint {
    pub fn new<G: Encoding>(
        game: &G,
        settings: &Settings,
        Weights { layout, shape, .. }: &Weights,
        threads: usize,
    ) -> Result<Footprint, TrainError> {
        let typical = typical(game, *layout)?;
        let Settings { learner, network, search, selfplay, .. } = settings;
        let parameters = shape.parameters(*layout) as f64;
        let simulations = f64::from(search.simulations) * f64::from(search.deepening);
        let kind = kind_of(shape);
        let own = kind.memory();
        let (side_by_side, leaf_bytes) = if kind.plays_in_batches() {
            let games = selfplay.batch_games.min(selfplay.job_games as usize);
            (games, GAME_THREAD_MEMORY + own.leaf_bytes)
        } else {
            (1, 0.0)
        };
        let trees = (threads * side_by_side) as f64;
        let batch_columns = layout.inputs + 8 * (own.units + network.head) + 4 * layout.policy_rows;
        let slices = learner.batch_size.div_ceil(learner.slice_size) as f64;
        // Tables of patterns have no moments, and no gradient for each slice.
        let in_tables = kind.windows().map_or(0.0, |it| (it.rows() * network.head) as f64);
        let in_layers = parameters - in_tables;
        let cores = std::thread::available_parallelism().map_or(1, |it| it.get().min(threads));
        let pace = SLOW_PACE[usize::from(kind.plays_in_batches())] * cores as f64;
        Ok(Footprint {
            machine_memory: machine::memory(),
            memory: vec![
                ("learner.batch_size", 4.0 * (learner.batch_size * batch_columns) as f64),
                (own.key, (64.0 + 4.0 * slices) * in_layers),
                ("network.patterns", 48.0 * in_tables),
                ("search.simulations", trees * simulations * (128.0 + 64.0 * typical.moves)),
                ("selfplay.batch_games", trees * leaf_bytes),
            ],
            disk: vec![
                (own.key, 3.0 * 16.0 * in_layers),
                ("network.patterns", 3.0 * 8.0 * in_tables),
            ],
            sample_memory: 9.0 + typical.inputs + typical.moves + 2.0 * typical.rows,
            sample_disk: 18.0 + typical.moves,
            model_bytes: 4.0 * parameters,
            round_samples: settings.run.round_samples as f64,
            // Self-play skips a random opening, and cuts a settled game short.
            samples_a_game: 0.5 * typical.choices.min(selfplay.longest_game.into()),
            samples_a_second: pace / simulations,
        })
    }

    /// Refuses a run that cannot fit by the end of its budget.
    pub fn check_budget(
        &self,
        settings: &Settings,
        counters: &Counters,
    ) -> Result<(), ConfigError> {
        let (to_come, seconds) = self.rest_of_budget(settings, counters);
        let samples = counters.samples as f64 + to_come;
        let at_the_end = Counters { samples: samples as u64, ..*counters };
        let window = at_the_end.window_capacity(settings) as f64;
        let round = self.round_samples.min(samples);
        if let Some(fault) = self.memory_fault(window, round) {
            return Err(ConfigError(format!("this config needs {fault}")));
        }
        // A checkpoint is written at the start, at the end, and at each save between.
        let saves = (seconds / settings.storage.save_every.0.as_secs_f64())
            .min(to_come / self.round_samples);
        let checkpoints = (2.0 + saves).min(settings.storage.checkpoints as f64);
        let growing = [
            ("learner.window_samples", (window + 2.0 * round) * self.sample_disk),
            ("storage.checkpoints", (checkpoints + 2.0) * self.model_bytes),
        ];
        let room = settings.storage.disk_limit.0;
        match fault(
            &[&self.disk[..], &growing].concat(),
            0.0,
            room,
            "disk, and storage.disk_limit is",
        ) {
            Some(fault) => Err(ConfigError(format!("this config needs {fault}"))),
            None => Ok(()),
        }
    }

    /// Stops a run whose replay window, of so many samples, leaves no room for another round.
    pub fn check_window(&self, samples: u64) -> Result<(), TrainError> {
        let samples = samples as f64;
        let fault = self.memory_fault(samples, self.round_samples.min(samples));
        fault.map_or(Ok(()), |it| Err(TrainError::Failed(format!("another round would need {it}"))))
    }

    /// The samples and the seconds that are still to come. A run under way goes by its own figures.
    fn rest_of_budget(&self, settings: &Settings, counters: &Counters) -> (f64, f64) {
        let last = counters.last_round;
        let (a_game, a_second) = if last.samples > 0 && last.seconds > 0.0 {
            let samples = last.samples as f64;
            (
                samples / last.games as f64,
                samples / last.seconds / f64::from(settings.search.deepening),
            )
        } else {
            (self.samples_a_game, self.samples_a_second)
        };
        match settings.budget() {
            Budget::Games(games) => {
                let samples = games.saturating_sub(counters.games) as f64 * a_game;
                (samples, samples / a_second)
            }
            Budget::Time(time) => {
                let seconds = (time.as_secs_f64() - counters.seconds).max(0.0);
                (seconds * a_second, seconds)
            }
        }
    }

    fn memory_fault(&self, window: f64, round: f64) -> Option<String> {
        let growing = [
            ("learner.window_samples", window * self.sample_memory),
            ("run.round_samples", round * (250.0 + 4.0 * self.sample_memory)),
        ];
        let parts = [&self.memory[..], &growing].concat();
        fault(&parts, BASE_MEMORY, self.machine_memory?, "memory, and this machine has")
    }
}

/// How much is needed and which setting to lower, if that is more than the room.
fn fault(parts: &[Part], base: f64, room: u64, what: &str) -> Option<String> {
    let needed = ByteCount((base + parts.iter().map(|part| part.1).sum::<f64>()) as u64);
    let (key, _) = parts.iter().max_by(|one, other| one.1.total_cmp(&other.1))?;
    (needed.0 > room).then(|| format!("about {needed} of {what} {}: lower {key}", ByteCount(room)))
}

fn typical<G: Encoding>(game: &G, layout: Layout) -> Result<Typical, TrainError> {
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
        legal
            .into_iter()
            .for_each(|played| game.policy_rows(history.position(), played, |_| rows += 1));
        Ok(())
    });
    explored.map_err(|violation| TrainError::Refused(violation.to_string()))?;
    // Self-play has fuller boards than random play.
    let mean = |sum: usize| 1.3 * sum as f64 / f64::from(positions);
    let choices = f64::from(choices) / f64::from(GAMES);
    Ok(Typical { inputs: mean(active), moves: mean(moves), rows: mean(rows), choices })
}

#[cfg(test)]
mod tests {
    use crownhead_config::Config;
    use crownhead_net::InputVersion;
    use crownhead_rules::with_game;

    use super::*;
    use crate::networks::settle;

    /// A new run of English on a machine of 1 GB.
    fn on_a_small_machine(budget: &str) -> (Footprint, Settings) {
        let (config, any) = Config::load("english".as_ref(), &[budget.to_owned()]).unwrap();
        let mut settings = config.settings().clone();
        let footprint = with_game!(&any, game => {
            let (layout, shape) = settle(game, &mut settings, InputVersion::FIRST).unwrap();
            Footprint::new(game, &settings, &Weights::random(layout, shape, 1), 2).unwrap()
        });
        (Footprint { machine_memory: Some(1_000_000_000), ..footprint }, settings)
    }

    #[test]
    fn a_small_machine_refuses_only_a_budget_that_fills_the_window() {
        let check = |budget| {
            let (footprint, settings) = on_a_small_machine(budget);
            footprint.check_budget(&settings, &Counters::default()).map_err(|it| it.to_string())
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
        let (footprint, _) = on_a_small_machine("run.time=10m");
        footprint.check_window(3_000_000).unwrap();
        let stopped = footprint.check_window(16_000_000).unwrap_err().to_string();
        assert!(stopped.contains("lower learner.window_samples") && stopped.contains("is saved"));
    }
}
