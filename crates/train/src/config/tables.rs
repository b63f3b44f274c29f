//! Every setting, with its default and its range.

use std::time::Duration;

use crownhead_net::Widths;
use crownhead_rules::draughts::{CapturePriority, Crowning, Goal, MenCapture, Variant};
use crownhead_search::mcts::{Dirichlet, Gumbel};
use crownhead_selfplay::{RootSearch, Settings};
use serde::{Deserialize, Serialize};

use super::field::{self, Field, table};
use super::network::Kind;
use super::value::{Bytes, Setting, Time, choices};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Root {
    Gumbel,
    Puct,
}

choices!(Kind, Root, MenCapture, CapturePriority, Crowning, Goal);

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
});

table!("run": struct Run {
    /// The budget in training time, summed over restarts: "10m", "1h30m" or seconds.
    time: Option<Time> = Some(Time::seconds(600));
    /// The budget in games, instead. On one type of CPU, it gives the same weights every time.
    games: Option<u64> = None;
    /// Without a seed, a new run draws one and a resumed run keeps its own.
    seed: Option<u64> = None;
    /// A model file or run folder whose weights a new run starts from.
    start_from: Option<String> = None;
    /// Positions searched in a round. Early rounds are smaller.
    round_samples: u64 = 15_000, in 100..=10_000_000;
});

table!("network": struct Network {
    /// "sparse", or AlphaZero's "resnet", which wants a GPU and has defaults of its own.
    kind: Kind = Kind::Sparse;
    /// Sparse: hidden units, a multiple of 128.
    hidden: usize = Widths::default().hidden;
    /// Units in the value head's own layer: a multiple of 32.
    head: usize = Widths::default().head;
    /// Sparse: how many of the hidden units the policy reads, a multiple of 64.
    policy: usize = Widths::default().policy;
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
    /// Games in each match during the run. 0 plays none.
    games: u64 = 40, in 0..=10_000;
    /// The most of the training time that those matches take.
    time_share: f32 = 0.02, in 0.0..=0.5;
    /// Games in the match at the end.
    final_games: u64 = 200, in 0..=100_000;
});

table!("storage": struct Storage {
    /// How often the run is saved, at the end of a round.
    save_every: Time = Time::seconds(5), in Time(Duration::ZERO)..=Time::seconds(86_400);
    /// How many earlier models are kept.
    checkpoints: usize = 16, in 2..=10_000;
    /// How many self-play games are kept in games.pdn.
    sample_games: usize = 50, in 0..=10_000;
    /// The run stops, saved, before its folder grows past this.
    disk_limit: Bytes = Bytes(2_000_000_000), in Bytes(1_000_000)..=Bytes(u64::MAX);
});

impl Rules {
    /// The variant of `base` that this table describes.
    pub fn variant(&self, base: &str) -> Variant {
        let mut variant = Variant::of(base);
        variant.name.clone_from(&self.name);
        variant.size = self.size;
        variant.rows = self.rows;
        variant.men_capture = self.men_capture;
        variant.flying_kings = self.flying_kings;
        variant.capture_priority = self.capture_priority;
        variant.crowning_in_capture = self.crowning_in_capture;
        variant.goal = self.goal;
        variant.draw_plies = self.draw_plies;
        variant
    }

    pub fn of(variant: &Variant) -> Rules {
        Rules {
            base: Some(variant.base.clone()),
            name: variant.name.clone(),
            size: variant.size,
            rows: variant.rows,
            men_capture: variant.men_capture,
            flying_kings: variant.flying_kings,
            capture_priority: variant.capture_priority,
            crowning_in_capture: variant.crowning_in_capture,
            goal: variant.goal,
            draw_plies: variant.draw_plies,
        }
    }
}

impl super::Config {
    /// The self-play settings when this share of the budget is spent.
    pub(crate) fn selfplay_settings(&self, progress: f64) -> Settings {
        let (search, games) = (&self.search, &self.selfplay);
        let (mut settings, mut gumbel, mut dirichlet) =
            (Settings::default(), Gumbel::default(), Dirichlet::default());
        (gumbel.candidates, gumbel.value_scale) = (search.candidates, search.value_scale);
        (dirichlet.alpha, dirichlet.share) = (search.noise_alpha, search.noise_share);
        settings.root = match search.root {
            Root::Gumbel => RootSearch::Gumbel(gumbel),
            Root::Puct => RootSearch::Puct(dirichlet),
        };
        let growth = 1.0 + (f64::from(search.deepening) - 1.0) * progress;
        settings.simulations = (f64::from(search.simulations) * growth) as u32;
        settings.puct.exploration = search.exploration;
        settings.puct.first_play_reduction = search.first_play_reduction;
        settings.puct.discount = search.discount;
        settings.batch_games = games.batch_games;
        settings.opening_plies = games.opening_plies;
        settings.branch_share = games.branch_share;
        settings.endgame_share = games.endgame_share;
        settings.most_lopsided = games.most_lopsided;
        settings.exploring_plies = games.exploring_plies;
        settings.settled_chance = games.settled_chance;
        settings.settled_plies = games.settled_plies;
        settings.played_out_share = games.played_out_share;
        settings.longest_game = games.longest_game;
        settings
    }

    /// Changes the defaults to those that suit a game and a kind of network.
    pub(super) fn suit(&mut self, game: &str, kind: Kind) {
        // A ResNet sees a hundredth of the positions in the same time.
        if kind == Kind::Resnet {
            self.run.round_samples = 2000;
            (self.search.simulations, self.search.deepening) = (16, 2.0);
            self.selfplay.job_games = 16;
            (self.learner.batch_size, self.learner.slice_size) = (128, 32);
            (self.learner.learning_rate, self.learner.window_share) = (0.002, 0.5);
            self.progress.player = "search=mcts,sims=50".to_owned();
            (self.progress.games, self.progress.final_games) = (10, 60);
        }
        if game != "english" {
            self.progress.baseline = "alphabeta,depth=3".to_owned();
        }
        match game {
            "tic-tac-toe" => {
                self.run.time = Some(Time::seconds(10));
                self.network.hidden = 128;
                (self.learner.batch_size, self.learner.slice_size) = (256, 128);
                self.selfplay.opening_plies = 6;
                self.selfplay.most_lopsided = 1.0;
            }
            "english" => self.network.hidden = 512,
            "fox-and-geese" => self.selfplay.most_lopsided = 1.0,
            "goban" => self.search.candidates = 16,
            _ => {}
        }
    }
}
