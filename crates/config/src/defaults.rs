//! The defaults that suit a game and a kind of network, in editions.
//!
//! A run keeps the edition that it began with, so an edition never changes. To change a default, or
//! to add a key whose default changes how a run trains, add an edition to [`EDITIONS`] and see that
//! the earlier ones give what they did. A test holds each to its recorded values.

use crate::settings::Settings;
use crate::tables::Kind;
use crate::units::Time;

/// The defaults for the game of this name, and for the kind of network and the budget that are given.
pub type Edition = fn(&str, &Settings) -> Settings;

/// Numbered from 1. A new run takes the last.
pub const EDITIONS: &[Edition] = &[first, second];

/// About what two cores play.
const GAMES_A_SECOND: u64 = 250;
/// A match during the run has a pair of games for so many seconds of the budget.
const SECONDS_FOR_A_PAIR: u64 = 8;

fn first(game: &str, given: &Settings) -> Settings {
    let mut settings = Settings::default();
    // A ResNet sees a hundredth of the positions in the same time.
    if given.network.kind == Kind::Resnet {
        settings.run.round_samples = 2000;
        settings.search.simulations = 16;
        settings.search.deepening = 2.0;
        settings.selfplay.job_games = 16;
        settings.learner.batch_size = 128;
        settings.learner.slice_size = 32;
        settings.learner.learning_rate = 0.002;
        settings.learner.window_share = 0.5;
        settings.progress.player = "search=mcts,sims=50".to_owned();
        settings.progress.games = 10;
        settings.progress.final_games = 60;
    }
    if game != "english" {
        settings.progress.baseline = "alphabeta,depth=3".to_owned();
    }
    match game {
        "tic-tac-toe" => {
            settings.run.time = Some(Time::seconds(10));
            settings.network.hidden = 128;
            settings.learner.batch_size = 256;
            settings.learner.slice_size = 128;
            settings.selfplay.opening_plies = 6;
            settings.selfplay.most_lopsided = 1.0;
        }
        "english" => settings.network.hidden = 512,
        "fox-and-geese" => settings.selfplay.most_lopsided = 1.0,
        "goban" => settings.search.candidates = 16,
        _ => {}
    }
    settings
}

/// Tables of patterns, and a window that holds enough games for them.
fn second(game: &str, given: &Settings) -> Settings {
    let mut settings = first(game, given);
    if given.network.kind == Kind::Resnet || game == "tic-tac-toe" {
        return settings;
    }
    // A short run has time for few games against the baseline. Spread out, and given two seconds,
    // they still show a trend.
    let seconds = given.run.time.map(|time| time.0.as_secs());
    let seconds = seconds.or(given.run.games.map(|games| games / GAMES_A_SECOND));
    let seconds = seconds.unwrap_or(u64::MAX).max(1);
    let pairs = seconds / SECONDS_FOR_A_PAIR;
    settings.progress.games = 2 * pairs.clamp(2, settings.progress.games / 2);
    settings.progress.time_share = (200 / seconds).clamp(2, 10) as f32 / 100.0;
    settings.run.round_samples = 40_000;
    settings.learner.batch_size = 1024;
    settings.storage.save_every = Time::seconds(15);
    if game == "international" {
        settings.network.hidden = 512;
        settings.network.policy = 128;
    }
    match game {
        "english" | "international" => {
            settings.network.patterns = 8;
            settings.learner.window_samples = 16_000_000;
        }
        "fox-and-geese" => {}
        _ => settings.network.patterns = 6,
    }
    settings
}
