//! A round's metrics, from its games and the learner's totals.

use std::time::Duration;

use crownhead_cluster::WorkerRate;
use crownhead_report::Metrics;
use rustc_hash::FxHashSet;

use crate::encoded_games::EncodedGames;
use crate::learner_task::StepTotals;
use crate::schedule::RunCounters;

/// The metrics that follow from a round's work. `counters` must already include the round.
pub fn round_metrics(
    counters: &RunCounters,
    encoded: &EncodedGames,
    totals: &StepTotals,
    threads: usize,
    workers: &[WorkerRate],
) -> Metrics {
    let statistics = &encoded.statistics;
    let seconds = counters.last_round.seconds.max(1e-9);
    let mean = |sum: f64, count: u64| (count > 0).then(|| rounded(sum / count as f64));
    let per_game = |sum: u64| mean(sum as f64, counters.last_round.games).unwrap_or_default();
    let per_sample = |sum: f64| mean(sum, counters.last_round.samples);
    let per_second = |count: u64| (count as f64 / seconds).round();
    let distinct = statistics.keys.iter().collect::<FxHashSet<_>>().len();
    // The share is capped because busy times, unlike the round's, run on while the process is
    // suspended.
    let share = |busy: Duration| rounded((busy.as_secs_f64() / seconds).min(1.0));

    Metrics {
        round: counters.round,
        seconds: rounded(counters.seconds),
        round_seconds: rounded(seconds),
        games: counters.games,
        samples: counters.samples,
        policy_loss: mean(totals.losses.policy, totals.losses.roots),
        value_loss: mean(totals.losses.value, totals.losses.roots),
        fresh_value_loss: per_sample(statistics.value_loss),
        value_accuracy: per_sample(statistics.correct_predictions as f64),
        policy_entropy: mean(encoded.search_counts.entropy, encoded.search_counts.searches),
        draw_rate: per_game(statistics.draws),
        game_length: per_game(statistics.plies),
        distinct_positions: per_sample(distinct as f64).unwrap_or_default(),
        games_per_second: rounded(counters.last_round.games as f64 / seconds),
        simulations_per_second: per_second(encoded.search_counts.simulations),
        trained_per_second: per_second(totals.samples),
        learner_busy: share(totals.busy),
        threads_busy: match workers.iter().map(|worker| worker.threads as u32).sum() {
            0 => share((totals.busy + encoded.busy) / threads as u32),
            remote_threads => share(encoded.busy / remote_threads),
        },
        ..Metrics::default()
    }
}

/// Rounds to four decimals, which is enough for any metric and halves the size of the log.
pub fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
