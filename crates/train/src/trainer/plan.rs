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
        requested_settings(game, root, &mut state, &stored, config)?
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
    check_changes(root, &pending_changes(&settings, &stored, &state), is_reshaped, allows_changes)?;
    // A missing or damaged model is no reason to refuse: it will be exported again.
    if let Some(Err(error)) = Model::load(root).ok().map(|model| model.check_encoding(game)) {
        return Err(TrainError::Refused(format!("{}: {error}", root.display())));
    }

    if settings.run.learn_from.as_ref().is_none_or(Vec::is_empty) {
        state.history.last_import_round = Some(0);
    }
    let changes = settings.changes_from(&stored);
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
    state: &mut RunState,
    stored: &Settings,
    config: &Config,
) -> Result<(Settings, Vec<String>), TrainError> {
    let file = root.join(config_file::NAME);
    let edited = stored.with_edits(&file)?;
    let mut remarks = Vec::new();
    if edited != *stored {
        // A kill may have left the file with the wider network, and the state without it.
        widen_with_budget(game, state, stored, &edited)?;
        let mut alone = edited.clone();
        let (_, shape) = networks::resolve_shape(game, &mut alone, state.averaged.layout.version)?;
        let changes = pending_changes(&alone, stored, state);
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
    let settings = config.following_budget(game, stored, resumed.settings)?;
    widen_with_budget(game, state, stored, &settings)?;
    Ok((settings, remarks))
}

/// Widens the state's network, if `settings` have the wider one that comes with their larger budget.
fn widen_with_budget<G: Encoding>(
    game: &G,
    state: &mut RunState,
    stored: &Settings,
    settings: &Settings,
) -> Result<(), TrainError> {
    let mut extended = stored.extended_to(game, settings)?;
    let widths = |it: &Settings| (it.network.hidden, it.network.policy);
    if widths(&extended) == widths(stored) || widths(&extended) != widths(settings) {
        return Ok(());
    }
    let (layout, shape) =
        networks::resolve_shape(game, &mut extended, state.averaged.layout.version)?;
    let fresh = Weights::random(layout, shape, stored.run.seed.unwrap_or_default());
    let averaged = networks::grow(&state.averaged, fresh.clone());
    if let Some(wider) = averaged.zip(state.learner.widened(fresh)) {
        (state.averaged, state.learner) = wider;
    }
    Ok(())
}

/// How `settings` differ from the stored ones, apart from sizes that the state has been widened to.
fn pending_changes(settings: &Settings, stored: &Settings, state: &RunState) -> Vec<SettingChange> {
    let mut changes = settings.changes_from(stored);
    for (key, size) in networks::kind_of(&state.averaged.shape).sizes() {
        changes.retain(|it| it.key != format!("network.{key}") || it.to != Some(size.to_string()));
    }
    changes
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

#[cfg(test)]
mod tests {
    use crownhead_rules::{AnyGame, with_game};

    use super::*;

    /// Resumes a one-minute run of English with these changes, and this text as its `config.toml`.
    fn resumed(changes: &[&str], file: impl Fn(&str) -> String) -> Result<StartPlan, TrainError> {
        with_game!(&AnyGame::named("english").unwrap(), game => {
            let folder = tempfile::tempdir().unwrap();
            let config = |changes: &[&str]| {
                let changes: Vec<_> = changes.iter().map(|&it| it.to_owned()).collect();
                Config::for_game(game, None, &changes).unwrap()
            };
            let short = begin(game, folder.path(), &config(&["run.time=1m", "run.seed=1"]))?.state;
            std::fs::write(folder.path().join(config_file::NAME), file(&short.config)).unwrap();
            resume(game, folder.path(), short, &config(changes), true)
        })
    }

    #[test]
    fn a_larger_budget_widens_the_network_however_it_is_given() {
        let short = resumed(&[], str::to_owned).unwrap().state;
        let long = resumed(&["run.time=1h"], str::to_owned).unwrap();
        assert_ne!(long.state.averaged.shape, short.averaged.shape);
        assert_eq!(long.state.averaged.shape, long.state.learner.weights.shape);
        assert!(long.notices.iter().any(|it| it.starts_with("Changed network.hidden")));

        let edited = resumed(&[], |file| file.replace(r#"time = "1m""#, r#"time = "1h""#));
        let killed = resumed(&["run.time=1h"], |_| long.state.config.clone());
        let with_inputs = resumed(&["run.time=1h", "network.inputs=1"], str::to_owned);
        for other in [edited, killed, with_inputs] {
            assert!(other.unwrap().state == long.state);
        }
    }

    #[test]
    fn any_other_change_of_the_network_is_refused_by_name() {
        let refusal = |changes| resumed(changes, str::to_owned).err().unwrap().to_string();
        assert!(refusal(&["network.hidden=512"]).contains("network.hidden"));
        assert!(refusal(&["run.time=1h", "network.head=64"]).contains("network.head"));
    }
}
