//! What a run will need of memory and disk, worked out before it starts.

use crownhead_net::{Encoding, Inputs, Shape};
use crownhead_rules::conformance::explore;

use crate::config::Bytes;
use crate::{Config, ConfigError, TrainError};

/// The program itself, its search tables and the allocator's reserve.
const BASE_MEMORY: f64 = 100e6;
/// The stack and heap of a thread that holds one game of a batch.
const GAME_THREAD_MEMORY: f64 = 250e3;

/// A typical position, from a few random games.
struct Typical {
    inputs: f64,
    moves: f64,
    rows: f64,
}

/// Refuses a config that cannot fit.
pub fn check<G: Encoding>(
    game: &G,
    config: &Config,
    shape: &Shape,
    threads: usize,
) -> Result<(), TrainError> {
    let (layout, typical) = (game.layout(), typical(game)?);
    let (learner, network) = (&config.learner, &config.network);
    let parameters = shape.parameters(layout) as f64;
    let held = (learner.window_samples + 2 * config.run.round_samples) as f64;
    let simulations = f64::from(config.search.simulations) * f64::from(config.search.deepening);
    let (width_key, units, side_by_side, leaf_bytes) = match shape {
        Shape::Resnet(tower) => {
            let floats = tower.planes.squares() * tower.channels;
            let games = config.selfplay.batch_games.min(config.selfplay.job_games as usize);
            // A convolution holds each of its taps and their products, and keeps them to learn.
            let leaf_bytes = GAME_THREAD_MEMORY + 100.0 * floats as f64;
            ("network.channels", 6 * (tower.blocks + 1) * floats, games, leaf_bytes)
        }
        _ => ("network.hidden", network.hidden, 1, 0.0),
    };
    let trees = (threads * side_by_side) as f64;
    let batch_columns = layout.inputs + 8 * (units + network.head) + 4 * layout.policy_rows;
    let slices = learner.batch_size.div_ceil(learner.slice_size) as f64;
    let sample_bytes = 10.0 + 2.0 * (typical.inputs + typical.moves + typical.rows);

    let memory = [
        ("learner.window_samples", held * sample_bytes),
        ("run.round_samples", config.run.round_samples as f64 * (250.0 + 2.0 * sample_bytes)),
        ("learner.batch_size", 4.0 * (learner.batch_size * batch_columns) as f64),
        (width_key, (64.0 + 4.0 * slices) * parameters),
        ("search.simulations", trees * simulations * (128.0 + 64.0 * typical.moves)),
        ("selfplay.batch_games", trees * leaf_bytes),
    ];
    if let Some(available) = machine_memory() {
        fit(&memory, BASE_MEMORY, available, "memory, and this machine has")?;
    }
    let disk = [
        ("learner.window_samples", held * (18.0 + typical.moves)),
        ("storage.checkpoints", 4.0 * parameters * (config.storage.checkpoints + 2) as f64),
        (width_key, 3.0 * 16.0 * parameters),
    ];
    fit(&disk, 0.0, config.storage.disk_limit.0, "disk, and storage.disk_limit is")
}

fn fit(parts: &[(&str, f64)], base: f64, room: u64, what: &str) -> Result<(), TrainError> {
    let needed = Bytes((base + parts.iter().map(|part| part.1).sum::<f64>()) as u64);
    if needed.0 <= room {
        return Ok(());
    }
    let (key, _) =
        parts.iter().max_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or(&("", 0.0));
    Err(ConfigError(format!(
        "this config needs about {needed} of {what} {}: lower {key}",
        Bytes(room)
    ))
    .into())
}

fn machine_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    Some(system.total_memory().min(container)).filter(|&bytes| bytes > 0)
}

fn typical<G: Encoding>(game: &G) -> Result<Typical, TrainError> {
    let (mut positions, mut active, mut moves, mut rows) = (0, 0, 0, 0);
    let mut inputs = Inputs::new(game.layout());
    let explored = explore(game, 8, 0, |history| {
        let legal = game.moves(history.position());
        inputs.encode(game, history.position());
        (positions, active, moves) =
            (positions + 1, active + inputs.active().count(), moves + legal.len());
        legal
            .into_iter()
            .for_each(|played| game.policy_rows(history.position(), played, |_| rows += 1));
        Ok(())
    });
    explored.map_err(|violation| TrainError::Refused(violation.to_string()))?;
    // Self-play has fuller boards than random play.
    let mean = |sum: usize| 1.3 * sum as f64 / f64::from(positions);
    Ok(Typical { inputs: mean(active), moves: mean(moves), rows: mean(rows) })
}
