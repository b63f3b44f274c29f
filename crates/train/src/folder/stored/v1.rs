//! Version 1 of a state and of a shard, which must always stay readable.
//!
//! Files store fields and variants by position. Never change one of these types, and never put a
//! type from another module in one. Only the conversions follow the current types.

use crownhead_net as net;
use crownhead_rules as rules;
use crownhead_selfplay as selfplay;
use serde::{Deserialize, Serialize};

use crate::folder::state as current;
use crate::learner::LearnerState;
use crate::schedule;

#[derive(Deserialize)]
pub struct StateV1 {
    config: String,
    counters: CountersV1,
    learner: Weights,
    moments: Vec<[Vec<f32>; 2]>,
    steps: u64,
    averaged: Weights,
    shards: Vec<u64>,
    metrics: String,
}

#[derive(Serialize, Deserialize)]
pub struct CountersV1 {
    round: u64,
    games: u64,
    samples: u64,
    seconds: f64,
    match_seconds: f64,
    owed_uses: f64,
    last_games: u64,
    last_samples: u64,
    last_seconds: f64,
}

#[derive(Deserialize)]
struct Weights {
    inputs: usize,
    most_active: usize,
    policy_rows: usize,
    shape: Shape,
    layers: Vec<Vec<f32>>,
}

#[derive(Deserialize)]
enum Shape {
    Sparse { hidden: usize, head: usize, policy: usize },
    Resnet { blocks: usize, channels: usize, head: usize, planes: Planes },
}

#[derive(Deserialize)]
struct Planes {
    count: usize,
    squares: Vec<[u8; 2]>,
}

#[derive(Serialize, Deserialize)]
pub struct ShardV1 {
    round: u64,
    games: Vec<Game>,
}

#[derive(Serialize, Deserialize)]
struct Game {
    start: Option<String>,
    plies: Vec<Ply>,
    outcome: Outcome,
    cut_short: bool,
}

#[derive(Serialize, Deserialize)]
struct Ply {
    played: u32,
    search: Option<Search>,
}

#[derive(Serialize, Deserialize)]
struct Search {
    policy: Vec<u8>,
    chances: [u16; 2],
    evaluation: [u16; 2],
}

#[derive(Serialize, Deserialize)]
enum Outcome {
    Win(Side),
    Draw,
}

#[derive(Serialize, Deserialize)]
enum Side {
    Black,
    White,
}

impl StateV1 {
    pub fn into_current(self) -> current::RunState {
        let StateV1 { config, counters, learner, moments, steps, averaged, shards, metrics } = self;
        current::RunState {
            config,
            counters: counters.into_current(),
            learner: LearnerState { weights: learner.into_current(), moments, steps },
            averaged: averaged.into_current(),
            shards,
            metrics,
            history: current::RunHistory::default(),
        }
    }
}

impl CountersV1 {
    pub fn from_current(counters: schedule::RunCounters) -> CountersV1 {
        CountersV1 {
            round: counters.round,
            games: counters.games,
            samples: counters.samples,
            seconds: counters.seconds,
            match_seconds: counters.match_seconds,
            owed_uses: counters.owed_uses,
            last_games: counters.last_round.games,
            last_samples: counters.last_round.samples,
            last_seconds: counters.last_round.seconds,
        }
    }

    pub fn into_current(self) -> schedule::RunCounters {
        schedule::RunCounters {
            round: self.round,
            games: self.games,
            samples: self.samples,
            seconds: self.seconds,
            match_seconds: self.match_seconds,
            owed_uses: self.owed_uses,
            last_round: schedule::RoundSize {
                games: self.last_games,
                samples: self.last_samples,
                seconds: self.last_seconds,
            },
        }
    }
}

impl Weights {
    fn into_current(self) -> net::Weights {
        let layout = net::Layout::new(self.inputs, self.most_active, self.policy_rows);
        net::Weights { layout, shape: self.shape.into_current(), layers: self.layers }
    }
}

impl Shape {
    fn into_current(self) -> net::Shape {
        match self {
            Shape::Sparse { hidden, head, policy } => net::Widths { hidden, head, policy }.into(),
            Shape::Resnet { blocks, channels, head, planes } => {
                let squares =
                    planes.squares.iter().map(|&[file, rank]| rules::Square { file, rank });
                let planes = net::Planes::new(planes.count, squares);
                net::Tower::new(planes, blocks, channels, head).into()
            }
        }
    }
}

impl ShardV1 {
    pub fn from_current(shard: &current::Shard) -> ShardV1 {
        ShardV1 { round: shard.round, games: shard.games.iter().map(Game::from_current).collect() }
    }

    pub fn into_current(self) -> current::Shard {
        let games = self.games.into_iter().map(Game::into_current).collect();
        current::Shard { round: self.round, games, move_digest: None }
    }
}

impl Game {
    fn from_current(game: &selfplay::GameRecord) -> Game {
        let ply = |ply: &selfplay::Ply| Ply {
            played: ply.played,
            search: ply.search.as_ref().map(Search::from_current),
        };
        Game {
            start: game.start.clone(),
            plies: game.plies.iter().map(ply).collect(),
            outcome: match game.outcome {
                rules::Outcome::Win(rules::Side::Black) => Outcome::Win(Side::Black),
                rules::Outcome::Win(rules::Side::White) => Outcome::Win(Side::White),
                rules::Outcome::Draw => Outcome::Draw,
            },
            cut_short: game.cut_short,
        }
    }

    fn into_current(self) -> selfplay::GameRecord {
        let ply = |ply: Ply| selfplay::Ply {
            played: ply.played,
            search: ply.search.map(Search::into_current),
        };
        let outcome = match self.outcome {
            Outcome::Win(Side::Black) => rules::Outcome::Win(rules::Side::Black),
            Outcome::Win(Side::White) => rules::Outcome::Win(rules::Side::White),
            Outcome::Draw => rules::Outcome::Draw,
        };
        let plies = self.plies.into_iter().map(ply).collect();
        selfplay::GameRecord { start: self.start, plies, outcome, cut_short: self.cut_short }
    }
}

impl Search {
    fn from_current(search: &selfplay::SearchTargets) -> Search {
        Search {
            policy: search.policy.clone(),
            chances: search.packed_search_wdl,
            evaluation: search.packed_network_wdl,
        }
    }

    fn into_current(self) -> selfplay::SearchTargets {
        selfplay::SearchTargets {
            policy: self.policy,
            packed_search_wdl: self.chances,
            packed_network_wdl: self.evaluation,
            inner_nodes: Vec::new(),
        }
    }
}
