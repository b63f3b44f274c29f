//! Detecting the usual ways in which a run goes wrong, and saying which setting to change.

use std::time::Duration;

use crownhead_report::Metrics;

/// A symptom is reported once it has lasted this many rounds in a row, and `MIN_STREAK_SECONDS`.
const MIN_STREAK_ROUNDS: u32 = 10;
const MIN_STREAK_SECONDS: f64 = 10.0;

/// The threads' busy time is compared with their CPU time after this much busy time.
const CPU_CHECK_INTERVAL: Duration = Duration::from_secs(4);
/// Threads whose CPU time is less than this share of their busy time compete with other programs.
const MIN_CPU_SHARE: f64 = 0.7;

struct Symptom {
    is_present: fn(&Metrics) -> bool,
    advice: &'static str,
}

const SYMPTOMS: [Symptom; 6] = [
    Symptom {
        is_present: |round| round.draw_rate > 0.95,
        advice: "nearly all self-play games are drawn, which leaves little to learn from: raise selfplay.opening_plies or selfplay.branch_share",
    },
    Symptom {
        is_present: |round| round.distinct_positions < 0.2,
        advice: "self-play is repeating itself: unless the game is tiny, raise selfplay.opening_plies or selfplay.exploring_plies",
    },
    Symptom {
        is_present: |round| {
            let losses = round.value_loss.zip(round.fresh_value_loss);
            losses.is_some_and(|(trained, fresh)| fresh > 1.15 * trained + 0.03)
        },
        advice: "the network is overfitting, and does worse on new games than on those it trains on: lower learner.uses or raise learner.window_samples",
    },
    Symptom {
        is_present: |round| round.threads_busy < 0.7 && round.learner_busy > 0.85,
        advice: "the workers stand idle, waiting for the learner: lower learner.slice_size or learner.uses, or raise search.simulations",
    },
    Symptom {
        is_present: |round| round.learner_busy < 0.1,
        advice: "the learner stands idle, waiting for games: raise learner.uses or lower search.simulations",
    },
    Symptom {
        is_present: |round| round.round_seconds > 15.0,
        advice: "rounds are so long that a crash could cost more than half a minute: lower run.round_samples",
    },
];

/// Watches the metrics, and gives each piece of advice once.
#[derive(Default)]
pub struct Diagnostics {
    /// For each symptom: the rounds and the seconds that it has lasted, and whether it was
    /// reported.
    streaks: [(u32, f64, bool); SYMPTOMS.len()],
    has_reported_few_jobs: bool,
    /// The CPU time at the last check, and the threads' busy time since then.
    last_cpu_check: Option<(Duration, Duration)>,
    has_reported_busy_machine: bool,
}

impl Diagnostics {
    /// Advice on each symptom that has just lasted long enough.
    pub fn check_round(&mut self, round: &Metrics) -> Vec<String> {
        let mut advice = Vec::new();
        for (symptom, (rounds, seconds, reported)) in SYMPTOMS.iter().zip(&mut self.streaks) {
            (*rounds, *seconds) = if (symptom.is_present)(round) {
                (*rounds + 1, *seconds + round.round_seconds)
            } else {
                (0, 0.0)
            };
            if *rounds >= MIN_STREAK_ROUNDS
                && *seconds >= MIN_STREAK_SECONDS
                && !std::mem::replace(reported, true)
            {
                advice.push(symptom.advice.to_owned());
            }
        }
        advice
    }

    /// A notice if other programs keep the threads off their cores. `work` is the threads' busy
    /// time in a round by the wall clock, summed.
    pub fn check_cpu_share(
        &mut self,
        work: Duration,
        threads: usize,
        processor_time: impl FnOnce() -> Option<Duration>,
    ) -> Option<String> {
        if let Some((_, since)) = &mut self.last_cpu_check {
            *since += work;
            if *since < CPU_CHECK_INTERVAL || self.has_reported_busy_machine {
                return None;
            }
        }
        let now = processor_time()?;
        let (before, work) = self.last_cpu_check.replace((now, Duration::ZERO))?;
        let share = now.saturating_sub(before).div_duration_f64(work);
        self.has_reported_busy_machine = share < MIN_CPU_SHARE;
        self.has_reported_busy_machine.then(|| {
            let percent = 100.0 * share;
            let other_remedy = if threads > 1 { ", or lower --threads" } else { "" };
            format!(
                "The machine is busy: each thread gets {percent:.0}% of a core, so less is learnt in the time. Close other programs{other_remedy}."
            )
        })
    }

    /// A notice if a round of full size has fewer jobs than there are threads to play them.
    pub fn check_job_count(&mut self, jobs: usize, threads: usize) -> Option<String> {
        (jobs < threads && !std::mem::replace(&mut self.has_reported_few_jobs, true)).then(|| {
            format!(
                "A round has {jobs} jobs for {threads} threads. To use them all, lower selfplay.job_games or raise run.round_samples."
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn advice_over(rounds: usize, spoil: fn(&mut Metrics)) -> Vec<String> {
        let mut round = Metrics {
            round_seconds: 1.0,
            draw_rate: 0.6,
            distinct_positions: 0.9,
            value_loss: Some(0.5),
            fresh_value_loss: Some(0.52),
            learner_busy: 0.9,
            threads_busy: 0.98,
            ..Metrics::default()
        };
        spoil(&mut round);
        let mut diagnostics = Diagnostics::default();
        (0..rounds).flat_map(|_| diagnostics.check_round(&round)).collect()
    }

    #[test]
    fn threads_without_a_job_are_named_once() {
        let mut diagnostics = Diagnostics::default();
        let reported =
            [16, 17, 17].map(|threads| diagnostics.check_job_count(16, threads).is_some());
        assert_eq!(reported, [false, true, false]);
    }

    #[test]
    fn a_busy_machine_is_named_once() {
        let notices = |milliseconds: u64, threads| {
            let mut diagnostics = Diagnostics::default();
            let check = |round| {
                let run = Duration::from_millis(round * milliseconds);
                diagnostics.check_cpu_share(Duration::from_secs(1), threads, || Some(run))
            };
            (0..100).filter_map(check).collect::<Vec<_>>()
        };
        assert_eq!(notices(950, 2), [""; 0]);
        let [several, one] = [2, 1].map(|threads| notices(330, threads));
        assert!(
            matches!(&several[..], [it] if it.contains("33% of a core") && it.contains("--threads"))
        );
        assert!(matches!(&one[..], [it] if it.ends_with("Close other programs.")));
    }

    #[test]
    fn each_failure_is_named_once_when_it_lasts() {
        let reported = |spoil, words: &str| {
            assert_eq!(advice_over(9, spoil), [""; 0]);
            let advice = advice_over(100, spoil);
            assert!(advice.len() == 1 && advice[0].contains(words), "{advice:?}");
        };
        reported(|round| round.draw_rate = 0.99, "drawn");
        reported(|round| round.distinct_positions = 0.05, "repeating");
        reported(|round| round.value_loss = Some(0.2), "overfitting");
        reported(|round| round.threads_busy = 0.3, "workers stand idle");
        reported(|round| round.learner_busy = 0.02, "learner stands idle");
        reported(|round| round.round_seconds = 20.0, "rounds are so long");
        assert_eq!(advice_over(100, |_| {}), [""; 0]);
    }
}
