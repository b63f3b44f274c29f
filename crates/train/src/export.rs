//! Exporting the replay buffer as a safetensors file, for other tools.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use crownhead_config::Settings;
use crownhead_net::{Encoding, Layout};
use crownhead_rules::with_game;
use crownhead_storage::output::{self, FileKind};
use safetensors::Dtype;
use safetensors::tensor::TensorView;

use crate::folder::{RunState, StateFolder, load_run};
use crate::replay_buffer::ReplayBuffer;
use crate::{TrainError, pool};

/// Models are safetensors too, so an export is known by a tensor that only it has.
const EXPORT: FileKind = FileKind { name: "export", signature: Some("\"input_offsets\":{") };

/// Writes the replay buffer of a run as safetensors, and returns the number of samples. The run
/// must be of a built-in game or a variant of one, and may be training.
pub fn export_samples(
    run: &Path,
    out: &Path,
    warn: &mut dyn FnMut(String),
) -> Result<usize, TrainError> {
    let (state, settings) = load_run(run, warn)?;
    // A user's own game may have a name that is an alias of a built-in one.
    let any = settings.built_in_game().filter(|any| any.name() == settings.game);
    let any = any.ok_or_else(|| {
        let reason = "which is not built in: use the program that trained it";
        TrainError::Refused(format!("{} is a run of {}, {reason}", run.display(), settings.game))
    })?;
    with_game!(&any, game => export(game, run, &state, &settings, out, warn))
}

/// Writes the replay buffer of a run of your own game as safetensors, and returns the number of
/// samples. The run may be training.
pub fn export_samples_of<G: Encoding>(
    game: &G,
    run: &Path,
    out: &Path,
    warn: &mut dyn FnMut(String),
) -> Result<usize, TrainError> {
    let (state, settings) = load_run(run, warn)?;
    export(game, run, &state, &settings, out, warn)
}

fn export<G: Encoding>(
    game: &G,
    run: &Path,
    state: &RunState,
    settings: &Settings,
    out: &Path,
    warn: &mut dyn FnMut(String),
) -> Result<usize, TrainError> {
    let shown = run.display();
    let name = game.name();
    if settings.game != name {
        return Err(TrainError::Refused(format!("{shown} is no run of {name}")));
    }
    let layout = state.averaged.layout;
    if !settings.has_rules_of(game) || layout.version.layout(game).ok() != Some(layout) {
        let reason = "with other rules or another encoding: use the program that trained it";
        return Err(TrainError::Refused(format!("{shown} is a run of {name} {reason}")));
    }
    output::check(out, EXPORT)?;
    let pool = pool::start(1)?;
    let never = AtomicBool::new(false);
    let buffer = StateFolder::new(run).load_buffer(state, game, settings, &pool, &never, warn)?;
    write(&buffer.unwrap_or_default(), name, layout, out)
}

fn write(
    buffer: &ReplayBuffer,
    game: &str,
    layout: Layout,
    out: &Path,
) -> Result<usize, TrainError> {
    let columns = columns(buffer);
    let tensors = columns.iter().map(|column| {
        let rows = column.bytes.len() * 8 / column.dtype.bitsize() / column.width;
        let shape = if column.width == 1 { vec![rows] } else { vec![rows, column.width] };
        let tensor = TensorView::new(column.dtype, shape, &column.bytes);
        (column.name, tensor.expect("the shape follows from the bytes"))
    });
    let metadata = [
        ("format", "1".to_owned()),
        ("game", game.to_owned()),
        ("inputs", layout.inputs.to_string()),
        ("input_version", layout.version.to_string()),
        ("policy_rows", layout.policy_rows.to_string()),
    ];
    let metadata: HashMap<_, _> =
        metadata.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
    let bytes = safetensors::serialize(tensors, Some(metadata));
    output::replace(out, EXPORT, &bytes.expect("the tensors are well formed"))?;
    Ok(buffer.roots())
}

/// One tensor of the file, with `width` numbers in each row.
struct Column {
    name: &'static str,
    dtype: Dtype,
    width: usize,
    bytes: Vec<u8>,
}

impl Column {
    fn new(name: &'static str, dtype: Dtype, width: usize) -> Column {
        Column { name, dtype, width, bytes: Vec::new() }
    }

    /// A column that holds where each group of another column starts, and then where the last ends.
    fn offsets(name: &'static str) -> Column {
        Column { bytes: 0i64.to_le_bytes().into(), ..Column::new(name, Dtype::I64, 1) }
    }

    fn mark_end_of(&mut self, other: &Column) {
        self.bytes.extend(((other.bytes.len() * 8 / other.dtype.bitsize()) as i64).to_le_bytes());
    }
}

fn columns(buffer: &ReplayBuffer) -> [Column; 8] {
    let mut round = Column::new("round", Dtype::I64, 1);
    let mut value = Column::new("value", Dtype::F32, 3);
    let mut inputs = Column::new("inputs", Dtype::I16, 1);
    let mut input_offsets = Column::offsets("input_offsets");
    let mut policy = Column::new("policy", Dtype::F32, 1);
    let mut move_offsets = Column::offsets("move_offsets");
    let mut rows = Column::new("rows", Dtype::I16, 1);
    let mut row_offsets = Column::offsets("row_offsets");
    for (number, samples) in buffer.rounds() {
        for sample in samples.unpacked().iter().filter(|sample| sample.is_root()) {
            round.bytes.extend(number.to_le_bytes());
            let target = sample.value().to_array();
            value.bytes.extend(target.iter().flat_map(|chance| chance.to_le_bytes()));
            inputs.bytes.extend(sample.inputs.iter().flat_map(|input| input.to_le_bytes()));
            input_offsets.mark_end_of(&inputs);
            for (probability, move_rows) in sample.policy() {
                policy.bytes.extend(probability.to_le_bytes());
                rows.bytes.extend(move_rows.iter().flat_map(|row| row.to_le_bytes()));
                row_offsets.mark_end_of(&rows);
            }
            move_offsets.mark_end_of(&policy);
        }
    }
    [round, value, inputs, input_offsets, policy, move_offsets, rows, row_offsets]
}
