//! Version 1 of a state and of a shard, which is read for ever.
//!
//! Files hold these types by the places of their fields and variants. Never change one, and never
//! put a live type in one. Only the conversions follow the live types.

use crownhead_net as net;
use crownhead_rules as rules;
use crownhead_selfplay as selfplay;
use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Serialize};

use crate::folder::state as live;
use crate::learner::LearnerState;
use crate::schedule;

#[derive(Serialize, Deserialize)]
pub struct State {
    config: String,
    counters: Counters,
    learner: Weights,
    moments: Vec<[Vec<f32>; 2]>,
    steps: u64,
    averaged: Weights,
    shards: Vec<u64>,
    metrics: String,
}

#[derive(Serialize, Deserialize)]
pub struct Counters {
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

#[derive(Serialize, Deserialize)]
struct Weights {
    inputs: usize,
    most_active: usize,
    policy_rows: usize,
    shape: Shape,
    layers: Vec<Vec<f32>>,
}

#[derive(Serialize, Deserialize)]
enum Shape {
    Sparse { hidden: usize, head: usize, policy: usize },
    Resnet { blocks: usize, channels: usize, head: usize, planes: Planes },
}

#[derive(Serialize, Deserialize)]
struct Planes {
    count: usize,
    squares: Vec<[u8; 2]>,
}

#[derive(Serialize, Deserialize)]
pub struct Shard {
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

impl State {
    pub fn live(self) -> live::State {
        let State { config, counters, learner, moments, steps, averaged, shards, metrics } = self;
        live::State {
            config,
            counters: counters.live(),
            learner: LearnerState { weights: learner.live(), moments, steps },
            averaged: averaged.live(),
            shards,
            metrics,
            history: live::History::default(),
        }
    }
}

impl Counters {
    pub fn of(counters: schedule::Counters) -> Counters {
        Counters {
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

    pub fn live(self) -> schedule::Counters {
        schedule::Counters {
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
    fn live(self) -> net::Weights {
        let layout = net::Layout::new(self.inputs, self.most_active, self.policy_rows);
        net::Weights::new(layout, self.shape.live(), self.layers)
    }
}

impl Shape {
    fn live(&self) -> net::Shape {
        match *self {
            Shape::Sparse { hidden, head, policy } => {
                let mut widths = net::Widths::default();
                widths.hidden = hidden;
                widths.head = head;
                widths.policy = policy;
                widths.into()
            }
            Shape::Resnet { blocks, channels, head, ref planes } => {
                let squares =
                    planes.squares.iter().map(|&[file, rank]| rules::Square { file, rank });
                let planes = net::Planes::new(planes.count, squares);
                net::Tower::new(planes, blocks, channels, head).into()
            }
        }
    }
}

impl Shard {
    pub fn of(shard: &live::Shard) -> Shard {
        Shard { round: shard.round, games: shard.games.iter().map(Game::of).collect() }
    }

    pub fn live(self) -> live::Shard {
        let games = self.games.into_iter().map(Game::live).collect();
        live::Shard { round: self.round, games, move_digest: None }
    }
}

impl Game {
    fn of(game: &selfplay::GameRecord) -> Game {
        let ply = |ply: &selfplay::Ply| Ply {
            played: ply.played,
            search: ply.search.as_ref().map(Search::of),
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

    fn live(self) -> selfplay::GameRecord {
        let ply = |Ply { played, search }| {
            let mut ply: selfplay::Ply = by_name([("played", played)]);
            ply.search = search.map(Search::live);
            ply
        };
        let outcome = match self.outcome {
            Outcome::Win(Side::Black) => rules::Outcome::Win(rules::Side::Black),
            Outcome::Win(Side::White) => rules::Outcome::Win(rules::Side::White),
            Outcome::Draw => rules::Outcome::Draw,
        };
        let mut game: selfplay::GameRecord = by_name([
            ("plies", serde_json::json!([])),
            ("outcome", serde_json::json!(outcome)),
            ("cut_short", self.cut_short.into()),
        ]);
        game.start = self.start;
        game.plies = self.plies.into_iter().map(ply).collect();
        game
    }
}

impl Search {
    fn of(search: &selfplay::Search) -> Search {
        let pack = |chances: net::Wdl| {
            [chances.win, chances.loss].map(|chance| (chance * f32::from(u16::MAX) + 0.5) as u16)
        };
        Search {
            policy: search.policy().to_vec(),
            chances: pack(search.chances()),
            evaluation: pack(search.evaluation()),
        }
    }

    fn live(self) -> selfplay::Search {
        by_name([
            ("policy", self.policy.into_iter().map(u16::from).collect()),
            ("chances", self.chances.to_vec()),
            ("evaluation", self.evaluation.to_vec()),
        ])
    }
}

/// A record's parts have no public constructors, so serde builds them from their fields' names.
fn by_name<T: DeserializeOwned, const N: usize>(
    fields: [(&'static str, impl IntoDeserializer<'static, serde_json::Error>); N],
) -> T {
    T::deserialize(MapDeserializer::new(fields.into_iter())).expect("it has these fields")
}
