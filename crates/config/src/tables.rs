//! Every setting, with its comment, its default and its range.
//!
//! `defaults.rs` suits these defaults to a game. A new key may need a line in `migration.rs`.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crownhead_net::{Patterns, Widths};
use crownhead_rules::draughts::{CapturePriority, Crowning, Goal, MenCapture};
use crownhead_search::mcts::{Dirichlet, Gumbel};
use crownhead_selfplay::Settings;
use serde::{Deserialize, Serialize};

use crate::units::{Bytes, Time};

/// A setting's `table.name`, and the lines of its comment.
pub type Key = (&'static str, &'static [&'static str]);

/// Declares a table of the config. Each key's doc comment is also its comment in the file.
macro_rules! table {
    ($name:literal: struct $table:ident {
        $($(#[doc = $comment:literal])+ $key:ident: $kind:ty = $default:expr $(, in $range:expr)?;)*
    }) => {
        #[doc = concat!("The table `", $name, "`.")]
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct $table {
            $($(#[doc = $comment])+ pub $key: $kind,)*
        }

        impl Default for $table {
            fn default() -> $table {
                $table { $($key: $default,)* }
            }
        }

        impl $table {
            pub(crate) const KEYS: &[Key] =
                &[$((concat!($name, ".", stringify!($key)), &[$($comment),+]),)*];

            /// Each key that is out of its range, with the reason.
            pub(crate) fn faults(&self) -> Vec<Option<(&'static str, String)>> {
                vec![$($(fault(concat!($name, ".", stringify!($key)), &self.$key, $range),)?)*]
            }
        }
    };
}

fn fault<T: PartialOrd + Display>(
    key: &'static str,
    value: &T,
    range: RangeInclusive<T>,
) -> Option<(&'static str, String)> {
    let reason = || format!("{value} is out of range: use {} to {}", range.start(), range.end());
    (!range.contains(value)).then(|| (key, reason()))
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Sparse,
    Resnet,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Root {
    Gumbel,
    Puct,
}

table!("rules": struct Rules {
    /// The draughts game that this one is a variant of.
    base: Option<String> = None;
    /// What to call it.
    name: Option<String> = None;
    /// The length of the board's side, 6 to 12.
    size: Option<u8> = None;
    /// Rows of men for each side.
    rows: Option<u8> = None;
    /// "forward", "forward-and-sideways" or "all-directions".
    men_capture: Option<MenCapture> = None;
    /// Whether kings move any distance.
    flying_kings: Option<bool> = None;
    /// "any", "most-pieces", "czech", "spanish", "italian" or "frisian".
    capture_priority: Option<CapturePriority> = None;
    /// A man that reaches the far row in a capture "stops", "continues" as a king, or is crowned
    /// only "at-end".
    crowning_in_capture: Option<Crowning> = None;
    /// "ordinary", "give-away" or "first-king".
    goal: Option<Goal> = None;
    /// Plies without progress that draw the game.
    draw_plies: Option<u16> = None;
    /// false lets a player who can capture make another move.
    compulsory_capture: Option<bool> = None;
    /// The starting position as a FEN, such as "B:W21-32:B1-11".
    start: Option<String> = None;
});

table!("run": struct Run {
    /// The budget in training time, summed over restarts: "10m", "1h30m" or seconds.
    time: Option<Time> = Some(Time::seconds(600));
    /// The budget in games, instead. On one type of CPU, it gives the same weights every time.
    games: Option<u64> = None;
    /// Without a seed, a new run draws one and a resumed run keeps its own.
    seed: Option<u64> = None;
    /// A model file, a run folder or the game of a bundled model, whose weights a new run starts
    /// from. It may play a related game on the same board. Sizes that are left out suit it.
    start_from: Option<String> = None;
    /// A list of run folders and PDN files, whose games a new run copies and learns from as well.
    learn_from: Option<Vec<String>> = None;
    /// Positions searched in a round. Early rounds are smaller.
    round_samples: u64 = 15_000, in 100..=10_000_000;
});

table!("network": struct Network {
    /// "sparse", or AlphaZero's "resnet", which wants a GPU and has defaults of its own.
    kind: Kind = Kind::Sparse;
    /// The version of the game's inputs. Without it, a new run takes the newest.
    inputs: Option<u32> = None;
    /// Sparse: hidden units, a multiple of 128.
    hidden: usize = Widths::default().hidden;
    /// Units in the value head's own layer: a multiple of 32.
    head: usize = Widths::default().head;
    /// Sparse: how many of the hidden units the policy reads, a multiple of 64.
    policy: usize = Widths::default().policy;
    /// Sparse: the most squares in a window whose patterns of men have weights of their own. Each
    /// square triples the tables. 0, or a game without planes, has none.
    patterns: usize = 0, in 0..=Patterns::MOST_SQUARES;
    /// ResNet: residual blocks, of two convolutions each.
    blocks: usize = 2;
    /// ResNet: channels on each square, a multiple of 16.
    channels: usize = 32;
});

table!("search": struct Search {
    /// The search at the root: "gumbel", or AlphaZero's "puct".
    root: Root = Root::Gumbel;
    /// Simulations a move at the start of the run.
    simulations: u32 = Settings::default().simulations, in 2..=100_000;
    /// The factor by which they have grown at its end.
    deepening: f32 = 2.5, in 1.0..=100.0;
    /// PUCT: the weight of the policy against the values.
    exploration: f32 = Settings::default().puct.exploration, in 0.01..=100.0;
    /// PUCT: how much worse than its position an untried move is taken to be. Below 0: better.
    first_play_reduction: f32 = Settings::default().puct.first_play_reduction, in -2.0..=2.0;
    /// What is left of a win that lies a ply further off. Below 1, the shorter win is preferred.
    discount: f32 = Settings::default().puct.discount, in 0.9..=1.0;
    /// Gumbel: how many of the root's moves are sampled.
    candidates: usize = Gumbel::default().candidates, in 2..=256;
    /// Gumbel: the weight of the values against the policy.
    value_scale: f32 = Gumbel::default().value_scale, in 0.001..=10.0;
    /// PUCT at the root: the concentration of the Dirichlet noise.
    noise_alpha: f32 = Dirichlet::default().alpha, in 0.01..=100.0;
    /// PUCT at the root: the share of each prior that is noise.
    noise_share: f32 = Dirichlet::default().share, in 0.0..=1.0;
});

table!("selfplay": struct SelfPlay {
    /// Games that one worker plays at a stretch.
    job_games: u64 = 8, in 1..=10_000;
    /// ResNet: how many of them go side by side, their leaves evaluated in one batch.
    batch_games: usize = Settings::default().batch_games, in 1..=1024;
    /// A game opens with up to this many random plies.
    opening_plies: u32 = Settings::default().opening_plies, in 0..=200;
    /// The share of games that branch off the one before in their job, by a random move.
    branch_share: f32 = Settings::default().branch_share, in 0.0..=1.0;
    /// The share of games that start from a random endgame, however lopsided. Only draughts has
    /// those: in other games this share branches instead.
    endgame_share: f32 = Settings::default().endgame_share, in 0.0..=1.0;
    /// A start whose value is further than this from 0 is drawn again. 1 takes any.
    most_lopsided: f32 = Settings::default().most_lopsided, in 0.0..=1.0;
    /// How many searched moves of a game are drawn by chance. The rest are the search's best.
    exploring_plies: u32 = Settings::default().exploring_plies, in 0..=10_000;
    /// A game is settled, and may be cut short, when the search gives one result this chance...
    settled_chance: f32 = Settings::default().settled_chance, in 0.5..=1.0;
    /// ...and holds to it for this many searches.
    settled_plies: u32 = Settings::default().settled_plies, in 1..=1000;
    /// The share of games that are played out even so.
    played_out_share: f32 = Settings::default().played_out_share, in 0.0..=1.0;
    /// Plies after which any game is cut short.
    longest_game: u32 = Settings::default().longest_game, in 10..=10_000;
});

table!("learner": struct Learner {
    /// Samples in a step of the optimiser.
    batch_size: usize = 512, in 8..=65_536;
    /// Samples of a batch that one thread takes. Smaller slices keep more threads busy, at a cost.
    slice_size: usize = 256, in 8..=65_536;
    /// How often a sample is trained on, on average.
    uses: f32 = 4.0, in 0.01..=100.0;
    /// The learning rate, until it cools.
    learning_rate: f32 = 0.003, in 0.0..=1e6;
    /// The last share of the budget, over which the rate falls to nearly 0.
    cooling_share: f32 = 0.6, in 0.0..=1.0;
    /// Steps over which the rate first rises.
    warmup_steps: u64 = 20, in 0..=1_000_000;
    /// AdamW's first beta.
    momentum: f32 = 0.9, in 0.0..=0.9999;
    /// AdamW's second beta.
    variance_decay: f32 = 0.99, in 0.0..=0.9999;
    /// Decoupled weight decay.
    weight_decay: f32 = 0.02, in 0.0..=10.0;
    /// The weight of the policy's loss beside the value's.
    policy_weight: f32 = 0.5, in 0.0..=100.0;
    /// The value target runs from the search's own value at 0 to the game's result at 1.
    lambda: f32 = 0.85, in 0.0..=1.0;
    /// How much of the playing network is kept each round; the rest is the learner's newest.
    averaging: f32 = 0.6, in 0.0..=0.999;
    /// The replay window holds this share of all samples so far...
    window_share: f32 = 0.2, in 0.001..=1.0;
    /// ...but no more than this many, or one round if that is more. It bounds both memory and disk.
    window_samples: u64 = 2_500_000, in 100..=10_000_000_000;
});

table!("progress": struct Progress {
    /// The opponent that strength is measured against. Training never learns from it.
    baseline: String = "alphabeta,depth=6".to_owned();
    /// How the network plays it.
    player: String = "search=mcts,sims=400".to_owned();
    /// Games in each match during the run; by default fewer in a short run. 0 plays none.
    games: u64 = 40, in 0..=10_000;
    /// The most of the training time that those matches take; by default more in a short run.
    time_share: f32 = 0.02, in 0.0..=0.5;
    /// Games in the match at the end.
    final_games: u64 = 200, in 0..=100_000;
});

table!("storage": struct Storage {
    /// How often the run is saved, at the end of a round.
    save_every: Time = Time::seconds(5), in Time::seconds(0)..=Time::seconds(86_400);
    /// How many earlier models are kept.
    checkpoints: usize = 16, in 2..=10_000;
    /// How many self-play games are kept in games.pdn.
    sample_games: usize = 50, in 0..=10_000;
    /// The run stops, saved, before its folder grows past this.
    disk_limit: Bytes = Bytes(2_000_000_000), in Bytes(1_000_000)..=Bytes(u64::MAX);
});
