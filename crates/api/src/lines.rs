//! The best lines in a position, from one search that tells what it has as it deepens.

use std::num::NonZero;
use std::time::Duration;

use anyhow::ensure;
use crownhead_arena::analysis::{AnalysisLine, AnalysisLines};
use crownhead_search::Playable;
use crownhead_solver::Exact;
use serde::{Deserialize, Serialize};

use crate::opinions::{Candidate, MAX_CANDIDATES};
use crate::scoresheet::Scoresheet;
use crownhead_session::{Computer, Stop};

const LONGEST: Duration = Duration::from_secs(25);
/// The first depths pass faster than anyone could read them.
const FIRST_REPORT: Duration = Duration::from_millis(30);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    pub sheet: Scoresheet,
    lines: NonZero<usize>,
    milliseconds: Option<u64>,
    nodes: Option<u64>,
}

#[derive(Serialize)]
struct Answer {
    lines: Vec<Row>,
    depth: u32,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    candidate: Candidate,
    exact: Option<&'static str>,
    prior: Option<f32>,
}

pub fn search<G: Playable>(
    computer: &Computer<G>,
    request: &Request,
    stop: &Stop,
    progress: &mut dyn FnMut(String),
) -> anyhow::Result<String> {
    let time = request.milliseconds.map_or(LONGEST, Duration::from_millis);
    ensure!(time <= LONGEST, "a search has at most {} seconds", LONGEST.as_secs());
    let game = computer.opponent().game();
    let history = request.sheet.history(game)?;
    let mut limits = computer.limits(time, None);
    limits.nodes = request.nodes;
    let timer = limits.timer;
    let began = timer.now();
    let row = |line: &AnalysisLine<G::Move>| Row {
        candidate: Candidate::of(game, history.position(), &line.candidate),
        exact: line.exact.map(Exact::word),
        prior: line.prior,
    };
    let answer = |found: &AnalysisLines<G::Move>| {
        serde_json::to_string(&Answer {
            lines: found.lines.iter().map(row).collect(),
            depth: found.depth,
            nodes: found.nodes,
            seconds: timer.now().saturating_sub(began).as_secs_f64(),
        })
    };
    let mut report = |so_far: &AnalysisLines<G::Move>| {
        if timer.now() >= began + FIRST_REPORT {
            answer(so_far).into_iter().for_each(&mut *progress);
        }
    };
    let count = request.lines.get().min(MAX_CANDIDATES);
    let analyst = computer.opponent().analyst(limits);
    Ok(answer(&analyst.lines(&history, count, stop, &mut report)?)?)
}
