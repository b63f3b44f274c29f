//! What a run will need of memory and disk, worked out before it starts.

use crownhead_config::{Bytes, Settings};
use crownhead_net::{Encoding, Inputs, Layout, Shape};
use crownhead_rules::conformance::explore;

use crate::networks::kind_of;
use crate::{ConfigError, TrainError, machine};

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
    settings: &Settings,
    layout: Layout,
    shape: &Shape,
    threads: usize,
) -> Result<(), TrainError> {
    let typical = typical(game, layout)?;
    let learner = &settings.learner;
    let network = &settings.network;
    let parameters = shape.parameters(layout) as f64;
    let held = (learner.window_samples + 2 * settings.run.round_samples) as f64;
    let simulations = f64::from(settings.search.simulations) * f64::from(settings.search.deepening);
    let kind = kind_of(shape);
    let own = kind.memory();
    let (side_by_side, leaf_bytes) = if kind.plays_in_batches() {
        let games = settings.selfplay.batch_games.min(settings.selfplay.job_games as usize);
        (games, GAME_THREAD_MEMORY + own.leaf_bytes)
    } else {
        (1, 0.0)
    };
    let trees = (threads * side_by_side) as f64;
    let batch_columns = layout.inputs + 8 * (own.units + network.head) + 4 * layout.policy_rows;
    let slices = learner.batch_size.div_ceil(learner.slice_size) as f64;
    let sample_bytes = 9.0 + typical.inputs + typical.moves + 2.0 * typical.rows;
    // Tables of patterns have no moments, and no gradient for each slice.
    let in_tables = kind.windows().map_or(0.0, |windows| (windows.rows() * network.head) as f64);
    let in_layers = parameters - in_tables;

    let memory = [
        ("learner.window_samples", held * sample_bytes),
        ("run.round_samples", settings.run.round_samples as f64 * (250.0 + 2.0 * sample_bytes)),
        ("learner.batch_size", 4.0 * (learner.batch_size * batch_columns) as f64),
        (own.key, (64.0 + 4.0 * slices) * in_layers),
        ("network.patterns", 48.0 * in_tables),
        ("search.simulations", trees * simulations * (128.0 + 64.0 * typical.moves)),
        ("selfplay.batch_games", trees * leaf_bytes),
    ];
    if let Some(available) = machine::memory() {
        fit(&memory, BASE_MEMORY, available, "memory, and this machine has")?;
    }
    let disk = [
        ("learner.window_samples", held * (18.0 + typical.moves)),
        ("storage.checkpoints", 4.0 * parameters * (settings.storage.checkpoints + 2) as f64),
        (own.key, 3.0 * 16.0 * in_layers),
        ("network.patterns", 3.0 * 8.0 * in_tables),
    ];
    fit(&disk, 0.0, settings.storage.disk_limit.0, "disk, and storage.disk_limit is")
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

fn typical<G: Encoding>(game: &G, layout: Layout) -> Result<Typical, TrainError> {
    let mut positions = 0;
    let mut active = 0;
    let mut moves = 0;
    let mut rows = 0;
    let mut inputs = Inputs::new(layout);
    let explored = explore(game, 8, 0, |history| {
        let legal = game.moves(history.position());
        inputs.encode(game, history.position());
        positions += 1;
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
    Ok(Typical { inputs: mean(active), moves: mean(moves), rows: mean(rows) })
}
