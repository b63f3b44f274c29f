//! Ranks a position's moves, by a search for each or by one search for the best few (multi-PV).

use std::io::{self, Write};
use std::time::Instant;

use console::Term;
use crownhead_arena::analysis::{AnalysisLine, AnalysisLines, Analyst};
use crownhead_rules::{Game, History, Outcome, Side, fen};
use crownhead_solver::Exact;
use indicatif::HumanCount;
use serde::Serialize;

use super::move_analysis::MoveAnalysis;
use crate::commands::exit::failure;
use crate::commands::moves::winner_or_draw;
use crate::commands::signals::stop_on_signal;

const MAX_SHOWN_PLIES: usize = 12;

#[derive(Serialize)]
struct Report {
    game: String,
    fen: String,
    to_move: Side,
    #[serde(serialize_with = "winner_or_draw")]
    result: Option<Outcome>,
    moves: Vec<RankedMove>,
    #[serde(flatten)]
    stats: Option<SearchStats>,
}

#[derive(Serialize)]
struct RankedMove {
    #[serde(flatten)]
    analysis: MoveAnalysis,
    #[serde(flatten)]
    details: Option<LineDetails>,
}

/// What `--lines` adds to a move.
#[derive(Serialize)]
struct LineDetails {
    exact: Option<&'static str>,
    prior: Option<f32>,
}

/// What `--lines` adds to the report.
#[derive(Clone, Copy, Serialize)]
struct SearchStats {
    depth: u32,
    nodes: u64,
    seconds: f64,
}

pub fn print_all_moves<G: Game>(
    game: &G,
    analyst: &Analyst<G>,
    history: &History<G>,
    json: bool,
) -> anyhow::Result<()> {
    let candidates = analyst.rank_moves(history)?;
    let analyses = candidates.iter().map(|it| MoveAnalysis::new(game, history.position(), it));
    let moves = analyses.map(|analysis| RankedMove { analysis, details: None });
    Report::new(game, history, moves.collect(), None).print(json)
}

/// Prints the best `count` lines. While the search deepens, they are shown on standard error.
pub fn print_best_lines<G: Game>(
    game: &G,
    analyst: &Analyst<G>,
    history: &History<G>,
    count: usize,
    json: bool,
) -> anyhow::Result<()> {
    let stop = stop_on_signal().map_err(failure)?;
    let started = Instant::now();
    let report = |&AnalysisLines { ref lines, depth, nodes }: &AnalysisLines<G::Move>| {
        let moves =
            lines.iter().map(|line| RankedMove::new(game, history.position(), line)).collect();
        let stats = SearchStats { depth, nodes, seconds: started.elapsed().as_secs_f64() };
        Report::new(game, history, moves, Some(stats))
    };
    let screen = Term::stderr();
    let mut shown = 0;
    let found = analyst.lines(history, count, &stop, &mut |so_far| {
        let rows = report(so_far).rows();
        let _ = redraw(&screen, rows, &mut shown);
    })?;
    let _ = redraw(&screen, Vec::new(), &mut shown);
    report(&found).print(json)
}

/// The `moves` of `analyze --lines --json`.
pub fn lines_json<G: Game>(
    game: &G,
    position: &G::Position,
    found: &AnalysisLines<G::Move>,
) -> serde_json::Result<String> {
    let moves: Vec<_> =
        found.lines.iter().map(|line| RankedMove::new(game, position, line)).collect();
    serde_json::to_string(&moves)
}

/// Writes the rows. On a terminal they replace those of the last call, which `shown` counts.
fn redraw(screen: &Term, mut rows: Vec<String>, shown: &mut usize) -> io::Result<()> {
    if let Some((height, width)) = screen.size_checked() {
        screen.clear_line()?;
        screen.clear_last_lines(*shown)?;
        rows.truncate(usize::from(height).saturating_sub(1));
        for row in &mut rows {
            *row = console::truncate_str(row, usize::from(width).saturating_sub(1), "").into();
        }
        *shown = rows.len();
    }
    rows.iter().try_for_each(|row| screen.write_line(row))
}

impl RankedMove {
    fn new<G: Game>(game: &G, position: &G::Position, line: &AnalysisLine<G::Move>) -> RankedMove {
        let exact = line.exact.map(Exact::word);
        let details = Some(LineDetails { exact, prior: line.prior });
        RankedMove { analysis: MoveAnalysis::new(game, position, &line.candidate), details }
    }

    fn evaluation(&self) -> String {
        match &self.details {
            Some(LineDetails { exact: Some("draw"), .. }) => "draws".to_owned(),
            _ => self.analysis.evaluation.to_string(),
        }
    }
}

impl Report {
    fn new<G: Game>(
        game: &G,
        history: &History<G>,
        moves: Vec<RankedMove>,
        stats: Option<SearchStats>,
    ) -> Report {
        let position = history.position();
        Report {
            game: game.name().to_owned(),
            fen: fen::write(game, position),
            to_move: game.to_move(position),
            result: history.outcome(game),
            moves,
            stats,
        }
    }

    fn print(&self, json: bool) -> anyhow::Result<()> {
        let mut out = io::stdout().lock();
        if json {
            return Ok(writeln!(out, "{}", serde_json::to_string(self)?)?);
        }
        writeln!(out, "{}", self.fen)?;
        match self.result {
            Some(outcome) => writeln!(out, "The game is over: {outcome}.")?,
            None => {
                writeln!(out, "{} to move in {}, the best move first:", self.to_move, self.game)?
            }
        }
        Ok(self.rows().iter().try_for_each(|row| writeln!(out, "{row}"))?)
    }

    fn rows(&self) -> Vec<String> {
        let widest = |text: fn(&RankedMove) -> String| {
            self.moves.iter().map(|it| text(it).chars().count()).max().unwrap_or_default()
        };
        let name_width = widest(|it| it.analysis.name.clone());
        let evaluation_width = widest(RankedMove::evaluation);
        let row = |it: &RankedMove| {
            let MoveAnalysis { name, line, .. } = &it.analysis;
            let shown = line[..line.len().min(MAX_SHOWN_PLIES)].join(" ");
            let more = if line.len() > MAX_SHOWN_PLIES { " …" } else { "" };
            format!("  {name:<name_width$}  {:<evaluation_width$}  {shown}{more}", it.evaluation())
        };
        let stats = self.stats.filter(|stats| stats.nodes > 0).map(
            |SearchStats { depth, nodes, seconds }| {
                format!("Depth {depth}, {} nodes in {seconds:.2}s", HumanCount(nodes))
            },
        );
        self.moves.iter().map(row).chain(stats).collect()
    }
}
