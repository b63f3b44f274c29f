//! Adapts the default settings to a game, a kind of network and a budget.
//!
//! A stored run has every key, so changing a default does not affect it. It takes new values only
//! when it is [extended](Settings::extended_to).

use crownhead_net::Widths;
use crownhead_rules::{Family, Game, GameInfo, SearchHints, Solved};

use crate::assignment::{Assignment, ConfigError};
use crate::settings::Settings;
use crate::tables::{LearnerSettings, NetworkKind};
use crate::units::Time;

/// About how fast two cores play. It converts a budget in games to one in seconds.
const GAMES_PER_SECOND: u64 = 500;
/// A match during the run has `budget in seconds / SECONDS_PER_GAME_PAIR` pairs of games.
const SECONDS_PER_GAME_PAIR: u64 = 8;
/// A shorter run gains nothing from a wide network, and has too few samples for large batches.
const LONG_RUN_SECONDS: u64 = 600;
/// A game that starts with this many moves is too wide for a short search.
const MANY_MOVES: usize = 32;

/// The defaults for this game, and for the kind of network and the budget that are `given`.
pub fn defaults(game: &impl Game, given: &Settings) -> Result<Settings, ConfigError> {
    let is_resnet = given.network.kind == NetworkKind::Resnet;
    let mut settings = Settings::default();
    let seconds = budget_seconds(given);
    if !is_resnet {
        adapt_matches(&mut settings, seconds);
        adapt_self_play(&mut settings, game, seconds);
    }
    for setting in GameInfo::of(game).into_iter().flat_map(|info| info.training_defaults) {
        settings = settings.with(&[Assignment::from_argument(setting)?])?;
    }
    if is_resnet {
        adapt_to_resnet(&mut settings);
    } else if seconds < LONG_RUN_SECONDS {
        let Widths { hidden, policy, .. } = Widths::default();
        settings.network.hidden = settings.network.hidden.min(hidden);
        settings.network.policy = settings.network.policy.min(policy);
    }
    Ok(settings)
}

impl Settings {
    /// These stored settings, with the search and the sizes that suit the larger budget of `later`.
    /// Nothing changes if the search was chosen by the user or by an earlier release, and a size
    /// changes only if it was the default.
    pub fn extended_to(&self, game: &impl Game, later: &Settings) -> Result<Settings, ConfigError> {
        let (before, after) = (defaults(game, self)?, defaults(game, later)?);
        let mut extended = self.clone();
        if budget_seconds(later) > budget_seconds(self) && self.search == before.search {
            let widths = |it: &Settings| (it.network.hidden, it.network.policy);
            extended.search = after.search;
            if widths(self) == widths(&before) {
                (extended.network.hidden, extended.network.policy) = widths(&after);
            }
            if self.learner.batch_size == before.learner.batch_size {
                extended.learner.batch_size = after.learner.batch_size;
            }
        }
        Ok(extended)
    }
}

fn budget_seconds(given: &Settings) -> u64 {
    let seconds = given.run.time.map(|time| time.0.as_secs());
    let seconds = seconds.or(given.run.games.map(|games| games / GAMES_PER_SECOND));
    seconds.unwrap_or(u64::MAX).max(1)
}

/// Chooses the method by the game's size. A game that can be solved whole is learnt by any.
fn adapt_self_play(settings: &mut Settings, game: &impl Game, seconds: u64) {
    if GameInfo::of(game).is_some_and(|info| info.solved == Solved::Whole) {
        return;
    }
    settings.selfplay.settled_chance = 0.85;
    settings.selfplay.settled_plies = 4;
    settings.selfplay.played_out_share = 0.1;
    if game.search_hints().family() != Family::Other {
        adapt_to_few_moves(settings, seconds);
    } else if game.moves(&game.start()).len() < MANY_MOVES {
        adapt_to_few_moves(settings, seconds);
        explore_more(settings);
    } else {
        adapt_to_many_moves(settings);
    }
}

/// With few moves, a short search that backs up by minimax gives good targets, at its inner nodes
/// too. The values were fitted to draughts.
fn adapt_to_few_moves(Settings { search, selfplay, learner, .. }: &mut Settings, seconds: u64) {
    // Fewer simulations give a model that looks as good in a shallow search, and loses in a deep one.
    search.simulations = 32;
    // A weak network gains most from many games, and a strong one from good ones. So deepening is
    // ⌈3 × ∛(seconds / 600)⌉, from 3 to 8. It is found in integers, to be the same on any machine.
    let suffices = |&deepening: &u8| 600 * u64::from(deepening).pow(3) / 27 >= seconds;
    search.deepening = (3..8).find(suffices).unwrap_or(8).into();
    search.exploration = 0.35;
    search.first_play_reduction = -0.1;
    search.discount = 0.9998;
    search.minimax_share = 0.6;
    search.inner_nodes = 2;
    search.candidates = 16;
    search.value_scale = 0.6;
    selfplay.exploring_plies = 6;
    // A larger batch has more slices, and so keeps more cores busy.
    if seconds >= LONG_RUN_SECONDS {
        learner.batch_size *= 2;
    }
    learner.uses = 2.0;
    learner.averaging = 0.4;
}

/// Other games have no random endgames to start from, and need more variety than draughts. The values
/// were fitted to Connect Four, and checked on Shifting Pyramids.
fn explore_more(Settings { search, selfplay, learner, .. }: &mut Settings) {
    search.simulations = 20;
    search.exploration = 0.9;
    search.discount = 0.999;
    search.value_scale = 0.7;
    selfplay.opening_plies = 16;
    selfplay.branch_share = 0.65;
    learner.learning_rate = 0.006;
    learner.lambda = 0.88;
}

/// With many moves, a search sees few of them, so the policy matters more and minimax does not help.
/// The values were fitted to Goban.
fn adapt_to_many_moves(Settings { search, learner, .. }: &mut Settings) {
    search.deepening = 2.0;
    search.first_play_reduction = 0.08;
    search.discount = 0.997;
    search.candidates = 20;
    search.value_scale = 0.3;
    learner.learning_rate = 0.006;
    learner.policy_weight = 1.0;
    learner.lambda = 0.7;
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
