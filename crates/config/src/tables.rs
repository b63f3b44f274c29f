//! The tables of settings that only the trainer uses. `[rules]` is declared in `crownhead-rules`,
//! and `[search]` and `[selfplay]` in `crownhead-selfplay`.
//!
//! `defaults.rs` adapts these defaults to a game. A new key may need a line in `migration.rs`.

use crownhead_net::{Patterns, Widths};
use crownhead_settings::table;
use serde::{Deserialize, Serialize};

use crate::units::{ByteCount, Time};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NetworkKind {
    Sparse,
    Resnet,
}

table!("run": struct RunSettings {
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

table!("network": struct NetworkSettings {
    /// "sparse", or AlphaZero's "resnet", which wants a GPU and has defaults of its own.
    kind: NetworkKind = NetworkKind::Sparse;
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
    patterns: usize = 0, in 0..=Patterns::MAX_SQUARES;
    /// ResNet: residual blocks, of two convolutions each.
    blocks: usize = 2;
    /// ResNet: channels on each square, a multiple of 16.
    channels: usize = 32;
});

table!("learner": struct LearnerSettings {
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

table!("progress": struct ProgressSettings {
    /// The opponent that strength is measured against. Training never learns from it.
    baseline: String = "alphabeta,depth=3".to_owned();
    /// How the network plays it.
    player: String = "search=mcts,sims=400".to_owned();
    /// Games in each match during the run; by default fewer in a short run. 0 plays none.
    games: u64 = 40, in 0..=10_000;
    /// The most of the training time that those matches take; by default more in a short run.
    time_share: f32 = 0.02, in 0.0..=0.5;
    /// Games in the match at the end.
    final_games: u64 = 200, in 0..=100_000;
});

table!("storage": struct StorageSettings {
    /// How often the run is saved, at the end of a round.
    save_every: Time = Time::seconds(5), in Time::seconds(0)..=Time::seconds(86_400);
    /// How many earlier models are kept.
    checkpoints: usize = 16, in 2..=10_000;
    /// How many self-play games are kept in games.pdn.
    sample_games: usize = 50, in 0..=10_000;
    /// The run stops, saved, before its folder grows past this.
    disk_limit: ByteCount = ByteCount(2_000_000_000), in ByteCount(1_000_000)..=ByteCount(u64::MAX);
});
