//! A position's moves, each searched on its own or the best few in one search.

use std::io::{self, Write};
use std::time::Instant;

use console::Term;
use crownhead_arena::analysis::{AnalysisLine, AnalysisLines, Analyst};
use crownhead_rules::{Game, History, Outcome, Side, fen};
use crownhead_solver::Exact;
use indicatif::HumanCount;
use serde::Serialize;

use super::opinion::Opinion;
use crate::commands::exit::failure;
use crate::commands::signals::stop_on_signal;

const SHOWN_PLIES: usize = 12;

#[derive(Serialize)]
struct Report {
    game: String,
    fen: String,
    to_move: Side,
    result: Option<String>,
    moves: Vec<Move>,
    #[serde(flatten)]
    work: Option<Work>,
    #[serde(skip)]
    outcome: Option<Outcome>,
}

#[derive(Serialize)]
struct Move {
    #[serde(flatten)]
    opinion: Opinion,
    #[serde(flatten)]
    standing: Option<Standing>,
}

/// What `--lines` adds to a move.
#[derive(Serialize)]
struct Standing {
    exact: Option<&'static str>,
    prior: Option<f32>,
}

/// What it adds to the report.
#[derive(Clone, Copy, Serialize)]
struct Work {
    depth: u32,
    nodes: u64,
    seconds: f64,
}

pub fn every_move<G: Game>(
    game: &G,
    analyst: &Analyst<G>,
    history: &History<G>,
    json: bool,
) -> anyhow::Result<()> {
    let candidates = analyst.rank_moves(history)?;
    let opinions = candidates.iter().map(|it| Opinion::new(game, history.position(), it));
    let moves = opinions.map(|opinion| Move { opinion, standing: None });
    Report::new(game, history, moves.collect(), None).print(json)
}

/// Shows the lines on standard error as they deepen. A terminal has only the latest.
pub fn best_lines<G: Game>(
    game: &G,
    analyst: &Analyst<G>,
    history: &History<G>,
    count: usize,
    json: bool,
) -> anyhow::Result<()> {
    let stop = stop_on_signal().map_err(failure)?;
    let started = Instant::now();
    let report = |&AnalysisLines { ref lines, depth, nodes, .. }: &AnalysisLines<G::Move>| {
        let moves = lines.iter().map(|line| Move::of(game, history.position(), line)).collect();
        let work = Work { depth, nodes, seconds: started.elapsed().as_secs_f64() };
        Report::new(game, history, moves, Some(work))
    };
    let screen = Term::stderr();
    let mut shown = 0;
    let found = analyst.lines(history, count, &stop, &mut |so_far| {
        let rows = report(so_far).rows();
        let _ = show(&screen, rows, &mut shown);
    })?;
    let _ = show(&screen, Vec::new(), &mut shown);
    report(&found).print(json)
}

/// The `moves` of `analyze --lines --json`.
pub fn lines_json<G: Game>(
    game: &G,
    position: &G::Position,
    found: &AnalysisLines<G::Move>,
) -> serde_json::Result<String> {
    let moves: Vec<_> = found.lines.iter().map(|line| Move::of(game, position, line)).collect();
    serde_json::to_string(&moves)
}

/// On a terminal, the rows take the place of the so many that are `shown`.
fn show(screen: &Term, mut rows: Vec<String>, shown: &mut usize) -> io::Result<()> {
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

impl Move {
    fn of<G: Game>(game: &G, position: &G::Position, line: &AnalysisLine<G::Move>) -> Move {
        let exact = line.exact.map(Exact::word);
        let standing = Some(Standing { exact, prior: line.prior });
        Move { opinion: Opinion::new(game, position, &line.candidate), standing }
    }

    fn evaluation(&self) -> String {
        match &self.standing {
            Some(Standing { exact: Some("draw"), .. }) => "draws".to_owned(),
            _ => self.opinion.evaluation.to_string(),
        }
    }
}

impl Report {
    fn new<G: Game>(
        game: &G,
        history: &History<G>,
        moves: Vec<Move>,
        work: Option<Work>,
    ) -> Report {
        let position = history.position();
        let outcome = history.outcome(game);
        Report {
            game: game.name().to_owned(),
            fen: fen::write(game, position),
            to_move: game.to_move(position),
            result: outcome.map(|outcome| match outcome {
                Outcome::Win(side) => side.to_string().to_lowercase(),
                Outcome::Draw => "draw".to_owned(),
            }),
            moves,
            work,
            outcome,
        }
    }

    fn print(&self, json: bool) -> anyhow::Result<()> {
        let mut out = io::stdout().lock();
        if json {
            return Ok(writeln!(out, "{}", serde_json::to_string(self)?)?);
        }
        writeln!(out, "{}", self.fen)?;
        match self.outcome {
            Some(outcome) => writeln!(out, "The game is over: {outcome}.")?,
            None => {
                writeln!(out, "{} to move in {}, the best move first:", self.to_move, self.game)?
            }
        }
        Ok(self.rows().iter().try_for_each(|row| writeln!(out, "{row}"))?)
    }

    fn rows(&self) -> Vec<String> {
        let widest = |text: fn(&Move) -> String| {
            self.moves.iter().map(|it| text(it).chars().count()).max().unwrap_or_default()
        };
        let names = widest(|it| it.opinion.name.clone());
        let prospects = widest(Move::evaluation);
        let row = |it: &Move| {
            let Opinion { name, line, .. } = &it.opinion;
            let shown = line[..line.len().min(SHOWN_PLIES)].join(" ");
            let more = if line.len() > SHOWN_PLIES { " …" } else { "" };
            format!("  {name:<names$}  {:<prospects$}  {shown}{more}", it.evaluation())
        };
        let work = self.work.filter(|work| work.nodes > 0).map(|Work { depth, nodes, seconds }| {
            format!("Depth {depth}, {} nodes in {seconds:.2}s", HumanCount(nodes))
        });
        self.moves.iter().map(row).chain(work).collect()
    }
}
