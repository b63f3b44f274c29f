//! `checkpoints/`: earlier models, spread evenly over the logarithm of the round.

use std::path::Path;

use super::files::{self, RoundFiles};
use crate::TrainError;

pub struct Checkpoints(pub RoundFiles);

impl Checkpoints {
    pub fn new(run: &Path) -> Checkpoints {
        Checkpoints(RoundFiles { folder: run.join("checkpoints"), extension: "safetensors" })
    }

    pub fn add(&self, round: u64, model: &[u8], max_count: usize) -> Result<(), TrainError> {
        files::replace(&self.0.path(round), model)?;
        let kept = thinned(self.0.rounds()?, max_count);
        self.0.retain(|round| kept.contains(&round))
    }
}

/// Drops the round whose neighbours are closest by ratio, until `max_count` are left. The first and
/// the last always stay.
fn thinned(mut rounds: Vec<u64>, max_count: usize) -> Vec<u64> {
    while rounds.len() > max_count.max(2) {
        let gap = |index: usize| (rounds[index + 1] + 1) as f64 / (rounds[index - 1] + 1) as f64;
        let crowded = (1..rounds.len() - 1).min_by(|&one, &other| gap(one).total_cmp(&gap(other)));
        rounds.remove(crowded.unwrap_or(1));
    }
    rounds
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_run_keeps_checkpoints_from_every_stage() {
        let mut rounds = vec![0];
        for round in (10..=100_000).step_by(10) {
            rounds.push(round);
            rounds = super::thinned(rounds, 16);
        }
        assert_eq!((rounds.len(), rounds[0], rounds[15]), (16, 0, 100_000));
        assert!(rounds[1..].windows(2).all(|pair| pair[1] <= 4 * pair[0]), "{rounds:?}");
    }
}
