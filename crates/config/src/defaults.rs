//! Adapts the default settings to a game, a kind of network and a budget.
//!
//! Only a new run takes these defaults, since a stored run has every key. So changing one does not
//! affect stored runs.

use crownhead_net::Widths;
use crownhead_rules::{Family, Game, GameInfo, SearchHints};

use crate::assignment::{Assignment, ConfigError};
use crate::settings::Settings;
use crate::tables::{LearnerSettings, NetworkKind};
use crate::units::Time;

/// About how fast two cores play. It converts a budget in games to one in seconds.
const GAMES_PER_SECOND: u64 = 500;
/// A match during the run has `budget in seconds / SECONDS_PER_GAME_PAIR` pairs of games.
const SECONDS_PER_GAME_PAIR: u64 = 8;
/// In a shorter run, a wide network learns no more than the usual one, and plays fewer games.
const WIDE_NETWORK_SECONDS: u64 = 600;

/// The defaults for this game, and for the kind of network and the budget that are `given`.
pub fn defaults(game: &impl Game, given: &Settings) -> Result<Settings, ConfigError> {
    let is_resnet = given.network.kind == NetworkKind::Resnet;
    let mut settings = Settings::default();
    let seconds = budget_seconds(given);
    if !is_resnet {
        adapt_matches(&mut settings, seconds);
        if game.search_hints().family() != Family::Other {
            adapt_to_draughts(&mut settings, seconds);
        }
    }
    for setting in GameInfo::of(game).into_iter().flat_map(|info| info.training_defaults) {
        settings = settings.with(&[Assignment::from_argument(setting)?])?;
    }
    if is_resnet {
        adapt_to_resnet(&mut settings);
    } else if seconds < WIDE_NETWORK_SECONDS {
        let Widths { hidden, policy, .. } = Widths::default();
        settings.network.hidden = settings.network.hidden.min(hidden);
        settings.network.policy = settings.network.policy.min(policy);
    }
    Ok(settings)
}

fn budget_seconds(given: &Settings) -> u64 {
    let seconds = given.run.time.map(|time| time.0.as_secs());
    let seconds = seconds.or(given.run.games.map(|games| games / GAMES_PER_SECOND));
    seconds.unwrap_or(u64::MAX).max(1)
}

/// Draughts has few moves and sharp tactics, so a short search that backs up by minimax gives good
/// targets, at its inner nodes too. In Goban, which has many moves, none of that helps.
fn adapt_to_draughts(Settings { search, selfplay, learner, .. }: &mut Settings, seconds: u64) {
    search.simulations = 14;
    // A weak network gains most from many games, and a strong one from good ones. So deepening is
    // ⌈3 × ∛(seconds / 200)⌉, from 3 to 12. It is found in integers, to be the same on any machine.
    let suffices = |&deepening: &u8| 200 * u64::from(deepening).pow(3) / 27 >= seconds;
    search.deepening = (3..12).find(suffices).unwrap_or(12).into();
    search.exploration = 0.35;
    search.first_play_reduction = -0.1;
    search.discount = 0.9998;
    search.minimax_share = 0.6;
    search.inner_nodes = 2;
    search.candidates = 16;
    search.value_scale = 0.6;
    selfplay.exploring_plies = 6;
    selfplay.settled_chance = 0.85;
    selfplay.settled_plies = 4;
    selfplay.played_out_share = 0.1;
    learner.uses = 2.0;
    learner.averaging = 0.4;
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
fn adapt_matches(settings: &mut Settings, seconds: u64) {
    let pairs = seconds / SECONDS_PER_GAME_PAIR;
    settings.progress.games = 2 * pairs.clamp(2, settings.progress.games / 2);
    settings.progress.time_share = (200 / seconds).clamp(2, 10) as f32 / 100.0;
}
