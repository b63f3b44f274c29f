//! The route `lines`: the best lines in a position, reported as the search deepens.

use std::num::NonZero;
use std::time::Duration;

use anyhow::ensure;
use crownhead_arena::analysis::{AnalysisLine, AnalysisLines, Evaluation};
use crownhead_rules::notation;
use crownhead_search::{Limits, Playable};
use crownhead_session::{Computer, StopFlag};
use crownhead_solver::Exact;
use serde::{Deserialize, Serialize};

use crate::moves::MoveJson;
use crate::scoresheet::Scoresheet;

const MAX_TIME: Duration = Duration::from_secs(25);
const MAX_LINES: usize = 1000;
/// Only this many plies of each line are sent.
const MAX_LINE_PLIES: usize = 8;
/// Nothing is reported before this time, since the first depths pass too fast to be read.
const FIRST_REPORT_DELAY: Duration = Duration::from_millis(30);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LinesRequest {
    pub sheet: Scoresheet,
    lines: NonZero<usize>,
    milliseconds: Option<u64>,
    nodes: Option<u64>,
}

#[derive(Serialize)]
struct LinesResponse {
    lines: Vec<LineJson>,
    depth: u32,
    nodes: u64,
    seconds: f64,
}

/// A move, the line that it begins, and its value for the side that makes it.
#[derive(Serialize)]
struct LineJson {
    r#move: MoveJson,
    line: Vec<String>,
    #[serde(flatten)]
    evaluation: Evaluation,
    exact: Option<&'static str>,
    prior: Option<f32>,
}

pub fn search<G: Playable>(
    computer: &Computer<G>,
    request: &LinesRequest,
    stop: &StopFlag,
    progress: &mut dyn FnMut(String),
) -> anyhow::Result<String> {
    let time = request.milliseconds.map_or(MAX_TIME, Duration::from_millis);
    ensure!(time <= MAX_TIME, "a search has at most {} seconds", MAX_TIME.as_secs());
    let game = computer.opponent().game();
    let history = request.sheet.history(game)?;
    let limits = Limits { nodes: request.nodes, ..computer.limits(time, None) };
    let timer = limits.timer;
    let began = timer.now();
    let line_json = |line: &AnalysisLine<G::Move>| {
        let moves = &line.candidate.line;
        let shown = &moves[..moves.len().min(MAX_LINE_PLIES)];
        LineJson {
            r#move: MoveJson::new(game, history.position(), moves[0]),
            line: notation::write_line(game, history.position(), shown),
            evaluation: line.candidate.evaluation,
            exact: line.exact.map(Exact::word),
            prior: line.prior,
        }
    };
    let answer = |found: &AnalysisLines<G::Move>| {
        serde_json::to_string(&LinesResponse {
            lines: found.lines.iter().map(line_json).collect(),
            depth: found.depth,
            nodes: found.nodes,
            seconds: timer.now().saturating_sub(began).as_secs_f64(),
        })
    };
    let mut report = |so_far: &AnalysisLines<G::Move>| {
        if timer.now() >= began + FIRST_REPORT_DELAY {
            answer(so_far).into_iter().for_each(&mut *progress);
        }
    };
    let count = request.lines.get().min(MAX_LINES);
    let analyst = computer.opponent().analyst(limits);
    Ok(answer(&analyst.lines(&history, count, stop, &mut report)?)?)
}
