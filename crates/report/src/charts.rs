//! The charts below the headline: what each shows, and how to read it.

use crate::Metrics;

pub struct Chart {
    pub section: Section,
    pub title: &'static str,
    pub scale: Scale,
    /// The first is drawn solid, and a second dashed.
    pub figures: &'static [Figure],
    pub reading: &'static str,
}

pub struct Figure {
    /// Tells it from the other figure in its chart, if there is one.
    pub label: &'static str,
    pub of: fn(&Metrics) -> Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Learning,
    SelfPlay,
    Throughput,
}

/// What a chart's axis covers, and how its numbers are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// No more than the values need.
    Fitted,
    /// From zero up.
    FromZero,
    /// Percentages, no more than the values need.
    FittedShare,
    /// 0 to 100%.
    Share,
}

const fn only(of: fn(&Metrics) -> Option<f64>) -> Figure {
    Figure { label: "", of }
}

pub const CHARTS: &[Chart] = &[
    Chart {
        section: Section::Learning,
        title: "Policy loss",
        scale: Scale::Fitted,
        figures: &[only(|round| round.policy_loss)],
        reading: "It falls as the network learns to guess the moves that its search will choose.",
    },
    Chart {
        section: Section::Learning,
        title: "Value loss",
        scale: Scale::Fitted,
        figures: &[
            Figure { label: "fresh games", of: |round| round.fresh_value_loss },
            Figure { label: "trained on", of: |round| round.value_loss },
        ],
        reading: "If the loss on fresh games climbs away from the loss on those trained on, \
                  the network is learning its games by heart.",
    },
    Chart {
        section: Section::Learning,
        title: "Value accuracy",
        scale: Scale::FittedShare,
        figures: &[only(|round| round.value_accuracy)],
        reading: "How often the network foretold win, draw or loss in games that it had not yet \
                  been trained on; higher is better.",
    },
    Chart {
        section: Section::Learning,
        title: "Policy entropy, in nats",
        scale: Scale::FromZero,
        figures: &[only(|round| round.policy_entropy)],
        reading: "It sinks as the network grows surer of its moves, and near zero it has stopped \
                  trying others.",
    },
    Chart {
        section: Section::Learning,
        title: "Learning rate",
        scale: Scale::FromZero,
        figures: &[only(|round| Some(round.learning_rate))],
        reading: "It cools towards the end of the budget, which usually brings a last gain in \
                  strength.",
    },
    Chart {
        section: Section::Learning,
        title: "Samples in the replay window",
        scale: Scale::FromZero,
        figures: &[only(|round| Some(round.window as f64))],
        reading: "The network trains on this many of the newest positions; more are harder to \
                  learn by heart, but older.",
    },
    Chart {
        section: Section::SelfPlay,
        title: "Draw rate",
        scale: Scale::Share,
        figures: &[only(|round| Some(round.draw_rate))],
        reading: "Draws grow common as play improves, but when nearly all games are drawn there \
                  is little left to learn from them.",
    },
    Chart {
        section: Section::SelfPlay,
        title: "Game length, in plies",
        scale: Scale::FromZero,
        figures: &[only(|round| Some(round.game_length))],
        reading: "If games lengthen along with the draw rate, more of them are running into a \
                  draw rule.",
    },
    Chart {
        section: Section::SelfPlay,
        title: "Distinct positions",
        scale: Scale::Share,
        figures: &[only(|round| Some(round.distinct_positions))],
        reading: "The share of a round's positions that are not repeats; a steep fall means that \
                  self-play is playing the same games again.",
    },
    Chart {
        section: Section::Throughput,
        title: "Games a second",
        scale: Scale::FromZero,
        figures: &[only(|round| Some(round.games_per_second))],
        reading: "The pace of self-play over all threads, which drops when games get longer.",
    },
    Chart {
        section: Section::Throughput,
        title: "Simulations a second",
        scale: Scale::FromZero,
        figures: &[only(|round| Some(round.simulations_per_second))],
        reading: "The speed of the search, in which a sudden dip usually means that the machine \
                  had other work.",
    },
    Chart {
        section: Section::Throughput,
        title: "Samples trained on a second",
        scale: Scale::FromZero,
        figures: &[only(|round| Some(round.trained_per_second))],
        reading: "The learner's pace, which follows that of self-play as long as it can keep up.",
    },
    Chart {
        section: Section::Throughput,
        title: "Time at work",
        scale: Scale::Share,
        figures: &[
            Figure { label: "all threads", of: |round| Some(round.threads_busy) },
            Figure { label: "the learner", of: |round| Some(round.learner_busy) },
        ],
        reading: "If the learner is near 100% and the threads are not, self-play is waiting for \
                  the learner.",
    },
];
