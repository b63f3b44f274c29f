//! The format of `metrics.jsonl`, which has one line for each round of training.

use serde::{Deserialize, Deserializer, Serialize};

/// One line of `metrics.jsonl`: what happened in one round. Figures that a round does not have,
/// such as the losses before any learning, are `null`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Metrics {
    /// The round's number, from 1.
    pub round: u64,
    /// Training time so far, summed over restarts.
    pub seconds: f64,
    /// How long this round's play and learning took.
    pub round_seconds: f64,
    /// Self-play games so far.
    pub games: u64,
    /// Training samples made so far.
    pub samples: u64,
    /// Optimiser steps so far.
    pub steps: u64,
    /// Samples in the replay window.
    pub window: u64,
    /// The learning rate of this round's steps.
    pub learning_rate: f64,
    /// Cross-entropy of the policy against the search's, on the batches trained on.
    pub policy_loss: Option<f64>,
    /// Cross-entropy of win/draw/loss against its target, on the batches trained on.
    pub value_loss: Option<f64>,
    /// The value loss on this round's games, which no network has been trained on yet.
    pub fresh_value_loss: Option<f64>,
    /// How often the outcome that the network thought likeliest came true in this round's games.
    /// For a game that was cut short, the outcome is the search's own guess.
    pub value_accuracy: Option<f64>,
    /// The mean entropy of the network's policy, in nats.
    pub policy_entropy: Option<f64>,
    /// The share of this round's games that were drawn.
    #[serde(deserialize_with = "ratio")]
    pub draw_rate: f64,
    /// The mean length of this round's games, in plies.
    #[serde(deserialize_with = "ratio")]
    pub game_length: f64,
    /// The share of this round's samples whose position had not yet occurred in the round.
    #[serde(deserialize_with = "ratio")]
    pub distinct_positions: f64,
    /// Self-play games a second, over all threads.
    #[serde(deserialize_with = "ratio")]
    pub games_per_second: f64,
    /// Search simulations a second, over all threads.
    #[serde(deserialize_with = "ratio")]
    pub simulations_per_second: f64,
    /// Samples that the learner trained on per second.
    #[serde(deserialize_with = "ratio")]
    pub trained_per_second: f64,
    /// The learner's work as a share of one thread's time, at most 1.
    #[serde(deserialize_with = "ratio")]
    pub learner_busy: f64,
    /// The share of all the threads' time that went into any work.
    #[serde(deserialize_with = "ratio")]
    pub threads_busy: f64,
    /// The match against the baseline, in rounds that end with one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<Strength>,
    /// The openings that the network likes best, in rounds that end with a match.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub openings: Vec<FavouriteOpening>,
}

/// A match of the network against the baseline, from the network's side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Strength {
    /// How the network searched, such as `search=mcts,sims=400`.
    pub player: String,
    /// The baseline, such as `alphabeta,depth=6`.
    pub opponent: String,
    /// If the baseline is a model, a digest of its weights, since a file may change under its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent_weights: Option<String>,
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// The mean score per game, from 0 to 1.
    pub score: f64,
    /// The lower end of the score's 95% interval.
    pub score_low: f64,
    /// The upper end of the score's 95% interval.
    pub score_high: f64,
}

/// A line of play from the start position that the network's policy favours.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FavouriteOpening {
    /// The moves, such as `11-15 23-19 8-11`.
    pub moves: String,
    /// The chance that the policy, without a search, plays this line against itself.
    pub probability: f64,
}

/// Reads `null` as NaN, which is how JSON stores a ratio of 0 / 0.
fn ratio<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or(f64::NAN))
}
