//! Naming the usual ways in which a run goes wrong.

use std::time::Duration;

use crownhead_report::Metrics;

/// A sign must show for this many rounds in a row, and this many seconds, to count.
const ROUNDS: u32 = 10;
const SECONDS: f64 = 10.0;

/// The threads' work is compared with the processors' after this much of it.
const WORK_BETWEEN_LOOKS: Duration = Duration::from_secs(4);
/// Threads that run for less than this share of their work are kept waiting by others.
const LEAST_SHARE: f64 = 0.7;

struct Sign {
    shows: fn(&Metrics) -> bool,
    advice: &'static str,
}

const SIGNS: [Sign; 6] = [
    Sign {
        shows: |round| round.draw_rate > 0.95,
        advice: "nearly all self-play games are drawn, which leaves little to learn from: raise selfplay.opening_plies or selfplay.branch_share",
    },
    Sign {
        shows: |round| round.distinct_positions < 0.2,
        advice: "self-play is repeating itself: unless the game is tiny, raise selfplay.opening_plies or selfplay.exploring_plies",
    },
    Sign {
        shows: |round| {
            round
                .value_loss
                .zip(round.fresh_value_loss)
                .is_some_and(|(trained, fresh)| fresh > 1.15 * trained + 0.03)
        },
        advice: "the network is overfitting, and does worse on new games than on those it trains on: lower learner.uses or raise learner.window_samples",
    },
    Sign {
        shows: |round| round.threads_busy < 0.7 && round.learner_busy > 0.85,
        advice: "the workers stand idle, waiting for the learner: lower learner.slice_size or learner.uses, or raise search.simulations",
    },
    Sign {
        shows: |round| round.learner_busy < 0.1,
        advice: "the learner stands idle, waiting for games: raise learner.uses or lower search.simulations",
    },
    Sign {
        shows: |round| round.round_seconds > 15.0,
        advice: "rounds are so long that a crash could cost more than half a minute: lower run.round_samples",
    },
];

/// Watches the metrics, and gives each piece of advice once.
#[derive(Default)]
pub struct Adviser {
    /// For each sign: the rounds and the seconds that it has shown for, and whether it was named.
    streaks: [(u32, f64, bool); SIGNS.len()],
    has_named_few_jobs: bool,
    /// The processor time at the last look, and the threads' work since then.
    last_look: Option<(Duration, Duration)>,
    has_named_busy_machine: bool,
}

impl Adviser {
    pub fn consider(&mut self, round: &Metrics) -> Vec<String> {
        let mut advice = Vec::new();
        for (sign, (rounds, seconds, named)) in SIGNS.iter().zip(&mut self.streaks) {
            (*rounds, *seconds) = if (sign.shows)(round) {
                (*rounds + 1, *seconds + round.round_seconds)
            } else {
                (0, 0.0)
            };
            if *rounds >= ROUNDS && *seconds >= SECONDS && !std::mem::replace(named, true) {
                advice.push(sign.advice.to_owned());
            }
        }
        advice
    }

    /// For the time that so many threads spent on a round's work, by the wall clock.
    pub fn consider_machine(
        &mut self,
        work: Duration,
        threads: usize,
        processor_time: impl FnOnce() -> Option<Duration>,
    ) -> Option<String> {
        if let Some((_, since)) = &mut self.last_look {
            *since += work;
            if *since < WORK_BETWEEN_LOOKS || self.has_named_busy_machine {
                return None;
            }
        }
        let now = processor_time()?;
        let (before, work) = self.last_look.replace((now, Duration::ZERO))?;
        let share = now.saturating_sub(before).div_duration_f64(work);
        self.has_named_busy_machine = share < LEAST_SHARE;
        self.has_named_busy_machine.then(|| {
            let percent = 100.0 * share;
            let other_remedy = if threads > 1 { ", or lower --threads" } else { "" };
            format!(
                "The machine is busy: each thread gets {percent:.0}% of a core, so less is learnt in the time. Close other programs{other_remedy}."
            )
        })
    }

    /// For a round of full size, and the threads that play it.
    pub fn consider_jobs(&mut self, jobs: usize, threads: usize) -> Option<String> {
        (jobs < threads && !std::mem::replace(&mut self.has_named_few_jobs, true)).then(|| {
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
        let mut round = Metrics::default();
        round.round_seconds = 1.0;
        round.draw_rate = 0.6;
        round.distinct_positions = 0.9;
        round.value_loss = Some(0.5);
        round.fresh_value_loss = Some(0.52);
        round.learner_busy = 0.9;
        round.threads_busy = 0.98;
        spoil(&mut round);
        let mut adviser = Adviser::default();
        (0..rounds).flat_map(|_| adviser.consider(&round)).collect()
    }

    #[test]
    fn threads_without_a_job_are_named_once() {
        let mut adviser = Adviser::default();
        let named = [16, 17, 17].map(|threads| adviser.consider_jobs(16, threads).is_some());
        assert_eq!(named, [false, true, false]);
    }

    #[test]
    fn a_busy_machine_is_named_once() {
        let notices = |milliseconds: u64, threads| {
            let mut adviser = Adviser::default();
            let look = |round| {
                let run = Duration::from_millis(round * milliseconds);
                adviser.consider_machine(Duration::from_secs(1), threads, || Some(run))
            };
            (0..100).filter_map(look).collect::<Vec<_>>()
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
        let named = |spoil, words: &str| {
            assert_eq!(advice_over(9, spoil), [""; 0]);
            let advice = advice_over(100, spoil);
            assert!(advice.len() == 1 && advice[0].contains(words), "{advice:?}");
        };
        named(|round| round.draw_rate = 0.99, "drawn");
        named(|round| round.distinct_positions = 0.05, "repeating");
        named(|round| round.value_loss = Some(0.2), "overfitting");
        named(|round| round.threads_busy = 0.3, "workers stand idle");
        named(|round| round.learner_busy = 0.02, "learner stands idle");
        named(|round| round.round_seconds = 20.0, "rounds are so long");
        assert_eq!(advice_over(100, |_| {}), [""; 0]);
    }
}
