//! What a run starts with: a stored state if it is the run asked for, or else a new one.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Duration;

use crownhead_config::{Request, Settings};
use crownhead_net::{Encoding, Weights};

use super::inheritance::inherit;
use crate::folder::State;
use crate::networks;
use crate::schedule::Counters;
use crate::{ConfigError, TrainError, footprint};

pub struct Plan {
    pub settings: Settings,
    pub state: State,
    /// Where the run stands, and each setting that changes.
    pub notices: Vec<String>,
}

impl Plan {
    /// Refuses a run that cannot fit in memory or on disk.
    fn check_room<G: Encoding>(&self, game: &G, threads: usize) -> Result<(), TrainError> {
        let Weights { layout, shape, .. } = &self.state.averaged;
        footprint::check(game, &self.settings, *layout, shape, threads)
    }
}

/// A new run. Defaults have grown since the first edition, and a config that had room then still runs.
pub fn begin<G: Encoding>(
    game: &G,
    root: &Path,
    request: &Request,
    threads: usize,
) -> Result<Plan, TrainError> {
    let plan = fresh(game, root, request)?;
    let Err(too_large) = plan.check_room(game, threads) else { return Ok(plan) };
    let first = request.in_first_edition(game).ok().and_then(|it| fresh(game, root, &it).ok());
    match first.filter(|plan| plan.check_room(game, threads).is_ok()) {
        Some(mut plan) => {
            plan.notices
                .push(format!("It takes the smaller defaults of edition 1, as {too_large}."));
            Ok(plan)
        }
        None => Err(too_large),
    }
}

/// From the weights of `run.start_from`, or else from random ones.
fn fresh<G: Encoding>(game: &G, root: &Path, request: &Request) -> Result<Plan, TrainError> {
    let mut settings = request.settings().clone();
    let draw = || RandomState::new().hash_one(0) % 1_000_000;
    let seed = *settings.run.seed.get_or_insert_with(draw);
    let weights = match settings.run.start_from.clone() {
        Some(source) => inherit(game, &source, &mut settings, seed)?,
        None => {
            let inputs = networks::default_inputs(game, request);
            let (layout, shape) = networks::settle(game, &mut settings, inputs)?;
            Weights::random(layout, shape, seed)
        }
    };
    let notice = format!("Training {} in {}, with seed {seed}.", game.name(), root.display());
    Ok(Plan { state: State::fresh(settings.to_string(), weights), settings, notices: vec![notice] })
}

pub fn resume<G: Encoding>(
    game: &G,
    root: &Path,
    mut state: State,
    request: &Request,
    threads: usize,
    takes_changes: bool,
) -> Result<Plan, TrainError> {
    let root = root.display();
    let refuse = |other: &str| {
        Err(TrainError::Refused(format!("{root} holds a run {other}: choose another --out")))
    };
    let stored = Settings::stored(&state.config).map_err(ConfigError::of)?;
    if stored.game != game.name() {
        return refuse(&format!("of {}, not {}", stored.game, game.name()));
    }
    let settings = if takes_changes {
        request.resuming(&stored)
    } else {
        request.in_edition_of(&stored, game).map(|request| request.settings().clone())
    };
    let mut settings = settings.map_err(ConfigError::of)?;
    let (layout, shape) = networks::settle(game, &mut settings, state.averaged.layout.version)?;
    let changes = settings.changes_from(&stored);
    // The keys of another kind of network mean nothing to this run, and may differ.
    let is_reshaped = state.averaged.shape != shape || state.averaged.layout != layout;
    let is_fixed = |change: &&String| {
        change.starts_with("rules.") || (is_reshaped && change.starts_with("network."))
    };
    if let Some(change) = changes.iter().find(is_fixed) {
        return refuse(&format!("with other rules or another network ({change})"));
    }
    let affects_training = |change: &&String| !change.starts_with("storage.");
    if let Some(change) = changes.iter().find(affects_training).filter(|_| !takes_changes) {
        return refuse(&format!("with other settings ({change})"));
    }
    // A round's number says how far into the list it is.
    let sources = settings.run.learn_from.as_deref().unwrap_or_default();
    if !sources.is_empty() && settings.run.learn_from != stored.run.learn_from {
        let advice = "begin a new run from its model, with another --out and run.start_from";
        return Err(TrainError::Refused(format!(
            "{root} began with another run.learn_from: {advice}"
        )));
    }
    if is_reshaped {
        return refuse("with another encoding of the game");
    }

    let Counters { round, games, seconds, .. } = state.counters;
    let time = humantime::format_duration(Duration::from_secs(seconds.round() as u64));
    let seed = settings.run.seed.unwrap_or_default();
    let opening = if state.counters.is_spent(&settings) {
        format!(
            "{root} has spent its budget, with {games} games in {time}. A larger --time or --games extends it."
        )
    } else {
        format!("Resuming {root} after round {round}, {games} games and {time}, with seed {seed}.")
    };
    let notice = |change: &String| {
        let is_idle = change.starts_with("run.start_from");
        format!("Changed {change}{}", if is_idle { ", which only a new run heeds" } else { "" })
    };
    let notices = [opening].into_iter().chain(changes.iter().map(notice)).collect();
    state.config = settings.to_string();
    let plan = Plan { settings, state, notices };
    plan.check_room(game, threads)?;
    Ok(plan)
}
