use std::time::Duration;

use crownhead_cluster::WorkerRate;
use crownhead_report::Metrics;
use rustc_hash::FxHashSet;

use crate::played::Played;
use crate::schedule::Counters;
use crate::steps::StepTotals;

/// The metrics that follow from a round's work, once the counters include it.
pub fn of_round(
    counters: &Counters,
    played: &Played,
    totals: &StepTotals,
    threads: usize,
    workers: &[WorkerRate],
) -> Metrics {
    let statistics = &played.statistics;
    let seconds = counters.last_round.seconds.max(1e-9);
    let mean = |sum: f64, count: u64| (count > 0).then(|| rounded(sum / count as f64));
    let per_game = |sum: u64| mean(sum as f64, counters.last_round.games).unwrap_or_default();
    let per_sample = |sum: f64| mean(sum, counters.last_round.samples);
    let per_second = |count: u64| (count as f64 / seconds).round();
    let distinct = statistics.keys.iter().collect::<FxHashSet<_>>().len();

    let mut metrics = Metrics::default();
    metrics.round = counters.round;
    metrics.seconds = rounded(counters.seconds);
    metrics.round_seconds = rounded(seconds);
    metrics.games = counters.games;
    metrics.samples = counters.samples;
    metrics.policy_loss = mean(totals.losses.policy, totals.steps);
    metrics.value_loss = mean(totals.losses.value, totals.steps);
    metrics.fresh_value_loss = per_sample(statistics.value_loss);
    metrics.value_accuracy = per_sample(statistics.right_guesses as f64);
    metrics.policy_entropy = mean(played.tally.entropy, played.tally.searches);
    metrics.draw_rate = per_game(statistics.draws);
    metrics.game_length = per_game(statistics.plies);
    metrics.distinct_positions = per_sample(distinct as f64).unwrap_or_default();
    metrics.games_per_second = rounded(counters.last_round.games as f64 / seconds);
    metrics.simulations_per_second = per_second(played.tally.simulations);
    metrics.trained_per_second = per_second(totals.samples);
    // Unlike the round's time, the busy times go on while the process is suspended.
    let share = |busy: Duration| rounded((busy.as_secs_f64() / seconds).min(1.0));
    metrics.learner_busy = share(totals.busy);
    metrics.threads_busy = match workers.iter().map(|worker| worker.threads as u32).sum() {
        0 => share((totals.busy + played.busy) / threads as u32),
        remote_threads => share(played.busy / remote_threads),
    };
    metrics
}

/// Four decimals say all there is, and halve the log.
pub fn rounded(figure: f64) -> f64 {
    (figure * 1e4).round() / 1e4
}
