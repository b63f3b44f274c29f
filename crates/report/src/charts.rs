//! The list of charts of per-round metrics: what each one plots, and its caption.

use crate::Metrics;

pub struct Chart {
    pub section: Section,
    pub title: &'static str,
    pub scale: Scale,
    /// The first line is drawn solid, and a second one dashed.
    pub lines: &'static [ChartLine],
    pub caption: &'static str,
}

/// One metric that a chart plots.
pub struct ChartLine {
    /// The line's name in the legend. It is empty if the chart has only one line.
    pub label: &'static str,
    pub value: fn(&Metrics) -> Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Learning,
    SelfPlay,
    Throughput,
}

/// What a chart's vertical axis covers, and how its numbers are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// Numbers, over the range of the values.
    Fitted,
    /// Numbers, from zero up.
    FromZero,
    /// Percentages, over the range of the values.
    FittedShare,
    /// Percentages, from 0 to 100.
    Share,
}

const fn single(value: fn(&Metrics) -> Option<f64>) -> ChartLine {
    ChartLine { label: "", value }
}

pub const CHARTS: &[Chart] = &[
    Chart {
        section: Section::Learning,
        title: "Policy loss",
        scale: Scale::Fitted,
        lines: &[single(|round| round.policy_loss)],
        caption: "It falls as the network learns to guess the moves that its search will choose.",
    },
    Chart {
        section: Section::Learning,
        title: "Value loss",
        scale: Scale::Fitted,
        lines: &[
            ChartLine { label: "fresh games", value: |round| round.fresh_value_loss },
            ChartLine { label: "trained on", value: |round| round.value_loss },
        ],
        caption: "If the loss on fresh games climbs away from the loss on those trained on, \
                  the network is learning its games by heart.",
    },
    Chart {
        section: Section::Learning,
        title: "Value accuracy",
        scale: Scale::FittedShare,
        lines: &[single(|round| round.value_accuracy)],
        caption: "How often the network foretold win, draw or loss in games that it had not yet \
                  been trained on; higher is better.",
    },
    Chart {
        section: Section::Learning,
        title: "Policy entropy, in nats",
        scale: Scale::FromZero,
        lines: &[single(|round| round.policy_entropy)],
        caption: "It sinks as the network grows surer of its moves, and near zero it has stopped \
                  trying others.",
    },
    Chart {
        section: Section::Learning,
        title: "Learning rate",
        scale: Scale::FromZero,
        lines: &[single(|round| Some(round.learning_rate))],
        caption: "It cools towards the end of the budget, which usually brings a last gain in \
                  strength.",
    },
    Chart {
        section: Section::Learning,
        title: "Samples in the replay window",
        scale: Scale::FromZero,
        lines: &[single(|round| Some(round.window as f64))],
        caption: "The network trains on this many of the newest positions; more are harder to \
                  learn by heart, but older.",
    },
    Chart {
        section: Section::SelfPlay,
        title: "Draw rate",
        scale: Scale::Share,
        lines: &[single(|round| Some(round.draw_rate))],
        caption: "Draws grow common as play improves, but when nearly all games are drawn there \
                  is little left to learn from them.",
    },
    Chart {
        section: Section::SelfPlay,
        title: "Game length, in plies",
        scale: Scale::FromZero,
        lines: &[single(|round| Some(round.game_length))],
        caption: "If games lengthen along with the draw rate, more of them are running into a \
                  draw rule.",
    },
    Chart {
        section: Section::SelfPlay,
        title: "Distinct positions",
        scale: Scale::Share,
        lines: &[single(|round| Some(round.distinct_positions))],
        caption: "The share of a round's positions that are not repeats; a steep fall means that \
                  self-play is playing the same games again.",
    },
    Chart {
        section: Section::Throughput,
        title: "Games a second",
        scale: Scale::FromZero,
        lines: &[single(|round| Some(round.games_per_second))],
        caption: "The pace of self-play over all threads, which drops when games get longer.",
    },
    Chart {
        section: Section::Throughput,
        title: "Simulations a second",
        scale: Scale::FromZero,
        lines: &[single(|round| Some(round.simulations_per_second))],
        caption: "The speed of the search, in which a sudden dip usually means that the machine \
                  had other work.",
    },
    Chart {
        section: Section::Throughput,
        title: "Samples trained on a second",
        scale: Scale::FromZero,
        lines: &[single(|round| Some(round.trained_per_second))],
        caption: "The learner's pace, which follows that of self-play as long as it can keep up.",
    },
    Chart {
        section: Section::Throughput,
        title: "Time at work",
        scale: Scale::Share,
        lines: &[
            ChartLine { label: "all threads", value: |round| Some(round.threads_busy) },
            ChartLine { label: "the learner", value: |round| Some(round.learner_busy) },
        ],
        caption: "If the learner is near 100% and the threads are not, self-play is waiting for \
                  the learner.",
    },
];
