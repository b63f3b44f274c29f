//! The tables of settings that only the trainer uses. `[rules]` is declared in `crownhead-rules`,
//! and `[search]` and `[selfplay]` in `crownhead-selfplay`.
//!
//! `defaults.rs` adapts these defaults to a game. A new key may need a line in `migration.rs`.

use crownhead_net::{Patterns, Widths};
use crownhead_settings::table;
use serde::{Deserialize, Serialize};

use crate::units::{ByteCount, Time};

/// The architecture of the network.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NetworkKind {
    /// A shallow network whose hidden layer is updated incrementally.
    Sparse,
    /// A residual tower of convolutions, as in AlphaZero.
    Resnet,
}

table!("run": struct RunSettings {
    /// The budget in training time, summed over restarts: "10m", "1h30m" or seconds.
    time: Option<Time> = Some(Time::seconds(600));
    /// The budget in games, instead of time. On one type of CPU, it gives the same weights every
    /// time.
    games: Option<u64> = None;
    /// The random seed. Without it, a new run draws one and a resumed run keeps its own.
    seed: Option<u64> = None;
    /// A model file, a run folder or the game of a bundled model, whose weights a new run starts
    /// from. It may play a related game on the same board. Sizes that are left out match that
    /// model.
    start_from: Option<String> = None;
    /// A list of run folders and PDN files, whose games a new run copies and learns from as well.
    learn_from: Option<Vec<String>> = None;
    /// Positions searched in a round. Early rounds are smaller.
    round_samples: u64 = 40_000, in 100..=10_000_000;
});

table!("network": struct NetworkSettings {
    /// The architecture: "sparse", or AlphaZero's "resnet", which wants a GPU and has defaults of
    /// its own.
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
    /// square triples the tables. With 0, or in a game without planes, there are no patterns.
    patterns: usize = 6, in 0..=Patterns::MAX_SQUARES;
    /// ResNet: residual blocks, of two convolutions each.
    blocks: usize = 2;
    /// ResNet: channels on each square, a multiple of 16.
    channels: usize = 32;
});

table!("learner": struct LearnerSettings {
    /// Samples in a step of the optimiser.
    batch_size: usize = 1024, in 8..=65_536;
    /// Samples of a batch that one thread takes. Smaller slices keep more threads busy, at a cost.
    slice_size: usize = 256, in 8..=65_536;
    /// The replay ratio: how often a sample is trained on, on average.
    uses: f32 = 4.0, in 0.01..=100.0;
    /// The learning rate between the warm-up and the cooling.
    learning_rate: f32 = 0.003, in 0.0..=1e6;
    /// The last share of the budget, over which the learning rate falls to nearly 0.
    cooling_share: f32 = 0.6, in 0.0..=1.0;
    /// Steps at the start of the run over which the learning rate rises to its full value.
    warmup_steps: u64 = 20, in 0..=1_000_000;
    /// AdamW's beta1: the decay of the gradient's running mean.
    momentum: f32 = 0.9, in 0.0..=0.9999;
    /// AdamW's beta2: the decay of the squared gradient's running mean.
    variance_decay: f32 = 0.99, in 0.0..=0.9999;
    /// AdamW's decoupled weight decay.
    weight_decay: f32 = 0.02, in 0.0..=10.0;
    /// The weight of the policy loss, relative to the value loss.
    policy_weight: f32 = 0.5, in 0.0..=100.0;
    /// The lambda of the TD(lambda) value target: 0 is the search's own value, 1 the game's result.
    lambda: f32 = 0.85, in 0.0..=1.0;
    /// The share of the difference between a root's value target and its search's value that is
    /// added to the targets of its inner nodes.
    inner_correction: f32 = 0.4, in 0.0..=1.0;
    /// The decay of the moving average (EMA) of the weights, which plays the games: the share of
    /// it that is kept each round. The rest comes from the learner's newest weights.
    averaging: f32 = 0.6, in 0.0..=0.999;
    /// The share of all samples so far that the replay window holds, up to window_samples.
    window_share: f32 = 0.2, in 0.001..=1.0;
    /// The most samples in the replay window, not counting inner nodes, though it always holds one
    /// round. This bounds both memory and disk.
    window_samples: u64 = 2_500_000, in 100..=10_000_000_000;
});

table!("progress": struct ProgressSettings {
    /// The opponent that strength is measured against. Training never learns from it.
    baseline: String = "alphabeta,depth=3".to_owned();
    /// The search with which the network plays against the baseline.
    player: String = "search=mcts,sims=400".to_owned();
    /// Games in each match against the baseline during the run; by default fewer in a short run.
    /// With 0 there are no such matches.
    games: u64 = 40, in 0..=10_000;
    /// The largest share of the training time that matches against the baseline take; by default
    /// more in a short run.
    time_share: f32 = 0.02, in 0.0..=0.5;
    /// Games in the match against the baseline at the end of the run.
    final_games: u64 = 200, in 0..=100_000;
});

table!("storage": struct StorageSettings {
    /// How often the run is saved, at the end of a round.
    save_every: Time = Time::seconds(15), in Time::seconds(0)..=Time::seconds(86_400);
    /// How many earlier models are kept.
    checkpoints: usize = 16, in 2..=10_000;
    /// How many self-play games are kept in games.pdn.
    sample_games: usize = 50, in 0..=10_000;
    /// The run saves and stops before its folder grows past this size.
    disk_limit: ByteCount = ByteCount(2_000_000_000), in ByteCount(1_000_000)..=ByteCount(u64::MAX);
});
