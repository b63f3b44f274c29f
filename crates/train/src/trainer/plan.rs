//! Deciding the settings and the state that a run starts with, whether it is new or resumed.

use std::path::Path;
use std::time::Duration;

use crownhead_config::{Config, SettingChange, Settings};
use crownhead_net::{Encoding, Model, Weights};

use super::warm_start::{settings_with_shape, warm_start};
use crate::TrainError;
use crate::folder::{RunState, config_file};
use crate::networks;
use crate::schedule::RunCounters;

/// What a run starts with.
pub struct StartPlan {
    pub settings: Settings,
    pub state: RunState,
    /// Messages for the user: how far the run has come, and each setting that changes.
    pub notices: Vec<String>,
}

/// A new run, from the weights of `run.start_from` or else from random ones.
pub fn begin<G: Encoding>(game: &G, root: &Path, config: &Config) -> Result<StartPlan, TrainError> {
    let mut settings = config.settings().clone();
    let seed = settings.run.seed.unwrap_or_else(|| rand::random_range(0..1_000_000));
    let weights;
    if let Some(source) = &config.settings().run.start_from {
        (settings, weights) = warm_start(game, source, config, seed)?;
    } else {
        let inputs = networks::default_inputs(game, config);
        let (layout, shape) = networks::resolve_shape(game, &mut settings, inputs)?;
        weights = Weights::random(layout, shape, seed);
    }
    settings.run.seed = Some(seed);
    let mut state = RunState::new(settings.to_string(), weights);
    state.history.file_values = Some(config.file_values().unwrap_or_default());
    let notice = format!("Training {} in {}, with seed {seed}.", game.name(), root.display());
    Ok(StartPlan { state, settings, notices: vec![notice] })
}

/// Resumes a stored run. With `allows_changes`, the config is applied on top of the stored
/// settings. Without it, the run is refused unless a new run would have the same settings.
pub fn resume<G: Encoding>(
    game: &G,
    root: &Path,
    mut state: RunState,
    config: &Config,
    allows_changes: bool,
) -> Result<StartPlan, TrainError> {
    let stored = Settings::stored(&state.config)?;
    if stored.game != game.name() {
        return Err(refusal(root, &format!("of {}, not {}", stored.game, game.name())));
    }
    let (mut settings, mut remarks) = if allows_changes {
        requested_settings(game, root, &state, &stored, config)?
    } else if stored.run.start_from.is_some() {
        (settings_with_shape(game, config, &state.averaged.shape)?, Vec::new())
    } else {
        (config.settings().clone(), Vec::new())
    };
    if !allows_changes {
        // Storage settings do not affect training, and their defaults could delete checkpoints.
        let resumed = config.resuming(game, &stored, state.history.file_values.as_ref());
        settings.storage = resumed?.settings.storage;
    } else if settings.run.start_from != stored.run.start_from {
        settings.run.start_from.clone_from(&stored.run.start_from);
        remarks.push("Only a new run heeds run.start_from: for one, choose another --out.".into());
    }
    let (layout, shape) =
        networks::resolve_shape(game, &mut settings, state.averaged.layout.version)?;
    let is_reshaped = state.averaged.shape != shape || state.averaged.layout != layout;
    let changes = settings.changes_from(&stored);
    check_changes(root, &changes, is_reshaped, allows_changes)?;
    // A missing or damaged model is no reason to refuse: it will be exported again.
    if let Some(Err(error)) = Model::load(root).ok().map(|model| model.check_encoding(game)) {
        return Err(TrainError::Refused(format!("{}: {error}", root.display())));
    }

    if settings.run.learn_from.as_ref().is_none_or(Vec::is_empty) {
        state.history.last_import_round = Some(0);
    }
    let listed = changes.iter().map(|change| format!("Changed {change}"));
    let mut notices = vec![status_notice(root, &state.counters, &settings)];
    notices.extend(listed.chain(remarks));
    let round = state.counters.round;
    let dated = |SettingChange { key, from, to }| crownhead_report::Change {
        round,
        key: key.to_owned(),
        from,
        to,
    };
    state.history.changes.extend(changes.into_iter().map(dated));
    state.history.file_values = config.file_values().or(state.history.file_values);
    state.config = settings.to_string();
    Ok(StartPlan { settings, state, notices })
}

/// The stored settings, overridden by any edits of the run's `config.toml` and then by `config`.
/// Also returns notices of what a user might not expect.
fn requested_settings<G: Encoding>(
    game: &G,
    root: &Path,
    state: &RunState,
    stored: &Settings,
    config: &Config,
) -> Result<(Settings, Vec<String>), TrainError> {
    let file = root.join(config_file::NAME);
    let edited = stored.with_edits(&file)?;
    let mut remarks = Vec::new();
    if edited != *stored {
        let mut alone = edited.clone();
        let (_, shape) = networks::resolve_shape(game, &mut alone, state.averaged.layout.version)?;
        let changes = alone.changes_from(stored);
        if let Some(change) = changes.iter().find(|it| is_fixed(it, shape != state.averaged.shape))
        {
            let reason = format!("a run cannot change this ({change}): undo that edit");
            return Err(TrainError::Refused(format!("{}: {reason}", file.display())));
        }
        remarks.push(format!("It has read your edits of {}.", file.display()));
    }
    let resumed = config.resuming(game, &edited, state.history.file_values.as_ref())?;
    for SettingChange { key, from, to } in resumed.overruled {
        if let Some(from) = from {
            let of_file = to.as_deref().unwrap_or("budget");
            remarks.push(format!(
                "It keeps {key} = {from}, in place of the config file's {of_file}; --set changes it."
            ));
        }
    }
    Ok((resumed.settings, remarks))
}

/// Whether a run cannot make this change. A `[network]` key may change if the shape stays the same,
/// as it does for the keys of another kind of network.
fn is_fixed(change: &SettingChange, is_reshaped: bool) -> bool {
    change.key.starts_with("rules.") || (is_reshaped && change.key.starts_with("network."))
}

/// Refuses changes of settings that the stored run cannot take.
fn check_changes(
    root: &Path,
    changes: &[SettingChange],
    is_reshaped: bool,
    allows_changes: bool,
) -> Result<(), TrainError> {
    if let Some(change) = changes.iter().find(|it| is_fixed(it, is_reshaped)) {
        return Err(refusal(root, &format!("with other rules or another network ({change})")));
    }
    // A `[network]` key that got this far left the shape as it was, so the network ignores it.
    let affects_training =
        |change: &&SettingChange| !change.is_of_storage() && !change.key.starts_with("network.");
    if let Some(change) = changes.iter().find(affects_training).filter(|_| !allows_changes) {
        return Err(refusal(root, &format!("with other settings ({change})")));
    }
    // The games of `run.learn_from` were shared out among the rounds when the run began.
    let is_another_list = |it: &SettingChange| {
        it.key == "run.learn_from" && it.to.as_ref().is_some_and(|list| list != "[]")
    };
    if changes.iter().any(is_another_list) {
        let advice = "begin a new run from its model, with another --out and run.start_from";
        let root = root.display();
        return Err(TrainError::Refused(format!(
            "{root} began with another run.learn_from: {advice}"
        )));
    }
    if is_reshaped { Err(refusal(root, "with another encoding of the game")) } else { Ok(()) }
}

fn refusal(root: &Path, other: &str) -> TrainError {
    TrainError::Refused(format!("{} holds a run {other}: choose another --out", root.display()))
}

/// A sentence on how far a stored run has come.
fn status_notice(root: &Path, counters: &RunCounters, settings: &Settings) -> String {
    let root = root.display();
    let RunCounters { round, games, seconds, .. } = counters;
    let time = humantime::format_duration(Duration::from_secs(seconds.round() as u64));
    let seed = settings.run.seed.unwrap_or_default();
    if counters.is_budget_spent(settings) {
        format!(
            "{root} has spent its budget, with {games} games in {time}. A larger --time or --games extends it."
        )
    } else {
        format!("Resuming {root} after round {round}, {games} games and {time}, with seed {seed}.")
    }
}
