//! Adapts the default settings to a game, a kind of network and a budget.
//!
//! Only a new run takes these defaults, since a stored run has every key. So changing one does not
//! affect stored runs.

use crownhead_rules::{Game, GameInfo};

use crate::assignment::{Assignment, ConfigError};
use crate::settings::Settings;
use crate::tables::{LearnerSettings, NetworkKind};
use crate::units::Time;

/// About how fast two cores play. It converts a budget in games to one in seconds.
const GAMES_PER_SECOND: u64 = 250;
/// A match during the run has `budget in seconds / SECONDS_PER_GAME_PAIR` pairs of games.
const SECONDS_PER_GAME_PAIR: u64 = 8;

/// The defaults for this game, and for the kind of network and the budget that are `given`.
pub fn defaults(game: &impl Game, given: &Settings) -> Result<Settings, ConfigError> {
    let is_resnet = given.network.kind == NetworkKind::Resnet;
    let mut settings = Settings::default();
    if !is_resnet {
        adapt_to_budget(&mut settings, given);
    }
    for setting in GameInfo::of(game).into_iter().flat_map(|info| info.training_defaults) {
        settings = settings.with(&[Assignment::from_argument(setting)?])?;
    }
    if is_resnet {
        adapt_to_resnet(&mut settings);
    }
    Ok(settings)
}

/// Scales the run down for a ResNet, which evaluates a hundredth as many positions a second.
fn adapt_to_resnet(settings: &mut Settings) {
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
    settings.storage.save_every = Time::seconds(5);
}

/// Shrinks the matches against the baseline in a short run, so that several still fit and show a
/// trend. They get about two seconds in all, but between 2% and 10% of the run.
fn adapt_to_budget(settings: &mut Settings, given: &Settings) {
    let seconds = given.run.time.map(|time| time.0.as_secs());
    let seconds = seconds.or(given.run.games.map(|games| games / GAMES_PER_SECOND));
    let seconds = seconds.unwrap_or(u64::MAX).max(1);
    let pairs = seconds / SECONDS_PER_GAME_PAIR;
    settings.progress.games = 2 * pairs.clamp(2, settings.progress.games / 2);
    settings.progress.time_share = (200 / seconds).clamp(2, 10) as f32 / 100.0;
}
