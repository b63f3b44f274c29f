//! The defaults that suit a game, a kind of network and a budget.
//!
//! Only a new run takes them, since a stored run has every key. So any of them may change.

use crownhead_rules::{Game, GameInfo};

use crate::assignment::{Assignment, ConfigError};
use crate::settings::Settings;
use crate::tables::{LearnerSettings, NetworkKind};
use crate::units::Time;

/// About what two cores play.
const GAMES_A_SECOND: u64 = 250;
/// A match during the run has a pair of games for so many seconds of the budget.
const SECONDS_FOR_A_PAIR: u64 = 8;

/// The defaults for this game, and for the kind of network and the budget that are `given`.
pub fn defaults(game: &impl Game, given: &Settings) -> Result<Settings, ConfigError> {
    let is_resnet = given.network.kind == NetworkKind::Resnet;
    let mut settings = Settings::default();
    if !is_resnet {
        suit_a_sparse_network(&mut settings);
        suit_the_budget(&mut settings, given);
    }
    for setting in GameInfo::of(game).into_iter().flat_map(|info| info.training_defaults) {
        settings = settings.with(&[Assignment::from_argument(setting)?])?;
    }
    if is_resnet {
        suit_a_resnet(&mut settings);
    }
    Ok(settings)
}

/// A ResNet sees a hundredth of the positions in the same time.
fn suit_a_resnet(settings: &mut Settings) {
    settings.run.round_samples = 2000;
    settings.network.patterns = 0;
    settings.search.simulations = 16;
    settings.search.deepening = 2.0;
    settings.selfplay.job_games = 16;
    settings.learner.batch_size = 128;
    settings.learner.slice_size = 32;
    settings.learner.learning_rate = 0.002;
    settings.learner.window_share = 0.5;
    settings.learner.window_samples = LearnerSettings::default().window_samples;
    settings.progress.player = "search=mcts,sims=50".to_owned();
    settings.progress.games = 10;
    settings.progress.final_games = 60;
}

/// Tables of patterns, and a window that holds enough games for them.
fn suit_a_sparse_network(settings: &mut Settings) {
    settings.run.round_samples = 40_000;
    settings.learner.batch_size = 1024;
    settings.storage.save_every = Time::seconds(15);
    settings.network.patterns = 6;
}

/// A short run has time for few games against the baseline. Spread out, and given two seconds, they
/// still show a trend.
fn suit_the_budget(settings: &mut Settings, given: &Settings) {
    let seconds = given.run.time.map(|time| time.0.as_secs());
    let seconds = seconds.or(given.run.games.map(|games| games / GAMES_A_SECOND));
    let seconds = seconds.unwrap_or(u64::MAX).max(1);
    let pairs = seconds / SECONDS_FOR_A_PAIR;
    settings.progress.games = 2 * pairs.clamp(2, settings.progress.games / 2);
    settings.progress.time_share = (200 / seconds).clamp(2, 10) as f32 / 100.0;
}
